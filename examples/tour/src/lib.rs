//! The lexers on which `docs/api.md` shows, and `tests/` tests, the generated API.

/// A small language with brackets, indentation and modes.
pub mod script {
    include!(concat!(env!("OUT_DIR"), "/script.rs"));
}

/// A language whose names become types once they are declared.
pub mod hooked {
    include!(concat!(env!("OUT_DIR"), "/hooked.rs"));

    /// The types declared so far, in order.
    #[derive(Clone, Debug, Default)]
    pub struct Types(pub Vec<String>);

    impl Hooks for Types {
        fn declare(&mut self, text: &str) {
            self.0.push(text[1..].to_owned());
        }

        fn is_type(&self, text: &str) -> bool {
            self.0.iter().any(|name| name == text)
        }
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/api.md")]
struct ApiGuide;
