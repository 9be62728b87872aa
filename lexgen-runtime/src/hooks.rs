//! How the engine reaches the methods that rules name with `if`, `call` and `scan`.

use alloc::boxed::Box;
use alloc::string::String;
use core::ops::Range;

use crate::Scan;
use crate::engine::Input;
use crate::scan::Scanned;
use crate::tables::Encoding;

/// Joins a token enum to the user's state `S`, which is `()` if there are no hooks. Generated code
/// implements it.
pub trait Dispatch<S>: Sized {
    /// Asks the `if` hook with this number about a match.
    #[doc(hidden)]
    fn test(_state: &S, _hook: u16, _text: &str) -> bool {
        false
    }

    /// Tells the `call` hook with this number of a match.
    #[doc(hidden)]
    fn call(_state: &mut S, _hook: u16, _text: &str) {}

    /// Hands a match to the `scan` hook with this number.
    #[doc(hidden)]
    fn scan(_state: &mut S, _hook: u16, _scan: &mut Scan<Self>) {}
}

/// The user's state with its type erased, so that the engine is compiled once.
pub(crate) trait Hooks {
    fn test(&self, hook: u16, text: &str) -> bool;
    fn call(&mut self, hook: u16, input: &Input, span: Range<usize>);
    /// `input` is whole.
    fn scan(&mut self, hook: u16, input: &Input, found: Scanned) -> Scanned;
}

/// The user's state, and the token enum that knows its hooks.
#[derive(Clone, Debug)]
pub(crate) struct Hooked<K, S> {
    pub state: S,
    /// What `scan` hooks see of input that is not a string.
    source: Option<Box<str>>,
    kind: core::marker::PhantomData<K>,
}

impl<K, S> Hooked<K, S> {
    #[inline(always)]
    pub fn new(state: S) -> Self {
        Self { state, source: None, kind: core::marker::PhantomData }
    }
}

impl<K: Dispatch<S>, S> Hooks for Hooked<K, S> {
    fn test(&self, hook: u16, text: &str) -> bool {
        K::test(&self.state, hook, text)
    }

    fn call(&mut self, hook: u16, input: &Input, span: Range<usize>) {
        K::call(&mut self.state, hook, &input.lossy_text(span.start, span.end));
    }

    fn scan(&mut self, hook: u16, input: &Input, found: Scanned) -> Scanned {
        let source = match input.text {
            Some(text) => text,
            None => self.source.get_or_insert_with(|| with_substitutes(input)),
        };
        let mut scan = Scan::new(source, input.bytes, found);
        K::scan(&mut self.state, hook, &mut scan);
        scan.finish()
    }
}

/// The input, with U+001A for each byte that is not read as UTF-8. Unlike U+FFFD, that moves no
/// offset.
fn with_substitutes(input: &Input) -> Box<str> {
    let mut text = String::with_capacity(input.bytes.len());
    let piece = if input.encoding == Encoding::Bytes { 1 } else { usize::MAX };
    for chunk in input.bytes.chunks(piece).flat_map(<[u8]>::utf8_chunks) {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|_| '\x1a'));
    }
    text.into()
}
