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

/// A language with values, and with tokens that are scanned by hand.
pub mod scanned {
    include!(concat!(env!("OUT_DIR"), "/scanned.rs"));

    /// How many times a hook has run.
    #[derive(Clone, Debug, Default)]
    pub struct Runs(pub usize);

    impl Hooks for Runs {
        fn comment(&mut self, scan: &mut Scan<'_>) {
            self.0 += 1;
            let rest = scan.remainder();
            scan.bump(rest.find('\n').unwrap_or(rest.len()));
            if rest.starts_with('#') {
                scan.set_kind(TokenKind::DOC);
            }
        }

        fn blob(&mut self, scan: &mut Scan<'_>) {
            self.0 += 1;
            match scan.text().trim_end_matches(':').parse::<u8>() {
                Ok(length) => scan.bump(length.into()),
                Err(_) => scan.fail("a blob has at most 255 bytes"),
            }
        }
    }

    fn unquote(text: &str) -> Result<String, &'static str> {
        let inside = &text[1..text.len() - 1];
        if inside.contains('\t') { Err("a tab must be escaped") } else { Ok(inside.to_owned()) }
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/api.md")]
struct ApiGuide;
