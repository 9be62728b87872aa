//! A JSON parser. `json.tokens` gives it strings and numbers as values.

mod convert;
mod error;
mod parser;
mod token {
    include!(concat!(env!("OUT_DIR"), "/token.rs"));
}

use std::borrow::Cow;
use std::collections::BTreeMap;

pub use error::Error;
pub use parser::{MAX_DEPTH, parse};

/// A JSON value. A string with no escape borrows from the source.
#[derive(Clone, Debug, PartialEq)]
pub enum Json<'s> {
    /// `null`
    Null,
    /// `true` or `false`
    Bool(bool),
    /// The nearest `f64`, which is finite.
    Number(f64),
    /// A string, with its escapes decoded.
    String(Cow<'s, str>),
    /// `[…]`
    Array(Vec<Self>),
    /// `{…}`. Of two members with one name, the last counts.
    Object(BTreeMap<Cow<'s, str>, Self>),
}
