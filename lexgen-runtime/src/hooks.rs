//! How the engine reaches the methods that rules name with `if` and `call`.

/// Joins a token enum to the user's state `S`. Generated code implements it.
pub trait Dispatch<S> {
    /// Asks the `if` hook with this number about a match.
    #[doc(hidden)]
    fn test(state: &S, hook: u16, text: &str) -> bool;

    /// Tells the `call` hook with this number of a match.
    #[doc(hidden)]
    fn call(state: &mut S, hook: u16, text: &str);
}

/// A lexer with no hooks has no state.
impl<K> Dispatch<()> for K {
    fn test((): &(), _: u16, _: &str) -> bool {
        false
    }

    fn call((): &mut (), _: u16, _: &str) {}
}

/// The user's state with its type erased, so that the engine is compiled once.
pub(crate) trait Hooks {
    fn test(&self, hook: u16, text: &str) -> bool;
    fn call(&mut self, hook: u16, text: &str);
}

/// The user's state, and the token enum that knows its hooks.
#[derive(Clone, Debug)]
pub(crate) struct Hooked<K, S> {
    pub state: S,
    kind: core::marker::PhantomData<K>,
}

impl<K, S> Hooked<K, S> {
    pub fn new(state: S) -> Self {
        Self { state, kind: core::marker::PhantomData }
    }
}

impl<K: Dispatch<S>, S> Hooks for Hooked<K, S> {
    fn test(&self, hook: u16, text: &str) -> bool {
        K::test(&self.state, hook, text)
    }

    fn call(&mut self, hook: u16, text: &str) {
        K::call(&mut self.state, hook, text);
    }
}
