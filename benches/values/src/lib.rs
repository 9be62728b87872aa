//! A parser's loop over tokens with values: `at` twice and `bump` once for each, none inlined.

pub mod convert;

use std::hint::black_box;
use std::marker::PhantomData;
use std::ops::Range;

use contender::{Contender, Scan, fold};

/// What a parser finds when it matches on a token.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'s> {
    None,
    Text(&'s str),
    Integer(u64),
    Float(f64),
    Error,
}

impl<'s> From<&'s str> for Value<'s> {
    #[inline(always)]
    fn from(text: &'s str) -> Self {
        Self::Text(text)
    }
}

impl From<u64> for Value<'_> {
    #[inline(always)]
    fn from(integer: u64) -> Self {
        Self::Integer(integer)
    }
}

impl From<f64> for Value<'_> {
    #[inline(always)]
    fn from(float: f64) -> Self {
        Self::Float(float)
    }
}

/// What a parser needs of a lexer with values. Mark its functions `#[inline(always)]`.
pub trait Valued {
    type Lexer<'s>;
    /// The lexer's own enum, or its error.
    type Token<'s>;

    /// A kind's name, as in the Tokens file.
    fn kind_name(kind: u16) -> &'static str;
    fn start(source: &str) -> Self::Lexer<'_>;
    fn peek_kind(lexer: &mut Self::Lexer<'_>) -> Option<u16>;
    fn take<'s>(lexer: &mut Self::Lexer<'s>) -> Option<(Self::Token<'s>, Range<usize>)>;
    fn unpack<'s>(token: Self::Token<'s>) -> (u16, Value<'s>);
}

/// One lexer in that loop.
pub struct ValueLoop {
    pub contender: Contender,
    /// What is checked, besides the contender's tokens.
    pub values: fn(&str) -> Vec<Value<'_>>,
}

impl ValueLoop {
    /// Keep the result in a static beside the lexer, so that the loop is compiled with it.
    pub const fn new<V: Valued>(name: &'static str) -> Self {
        let contender = Contender { checksum: checksum::<V>, ..Contender::new::<Kinds<V>>(name) };
        Self { contender, values: values::<V> }
    }
}

/// The tokens without their values.
struct Kinds<V>(PhantomData<V>);

impl<V: Valued> Scan for Kinds<V> {
    fn kind_name(kind: u16) -> &'static str {
        V::kind_name(kind)
    }

    fn scan(source: &str, mut visit: impl FnMut(u16, Range<usize>, bool)) {
        parse::<V>(source, |kind, span, value| visit(kind, span, value == Value::Error));
    }
}

fn values<V: Valued>(source: &str) -> Vec<Value<'_>> {
    let mut values = Vec::new();
    parse::<V>(source, |_, _, value| values.push(value));
    values
}

fn checksum<V: Valued>(source: &str) -> u64 {
    let mut sum = 0;
    parse::<V>(source, |kind, span, value| {
        let bits = match value {
            Value::None | Value::Error => 0,
            Value::Text(text) => (text.as_ptr().addr() ^ text.len()) as u64,
            Value::Integer(integer) => integer,
            Value::Float(float) => float.to_bits(),
        };
        sum = fold(sum, kind, span) ^ bits;
    });
    sum
}

/// As `contender::parser::parse`, whose tokens have no room for a value.
#[inline(always)]
fn parse<'s, V: Valued>(source: &'s str, mut visit: impl FnMut(u16, Range<usize>, Value<'s>)) {
    let [first, second] = black_box([1, 2]);
    let (lexer, mut hits) = (&mut V::start(source), 0);
    loop {
        hits += usize::from(at::<V>(lexer, first)) + usize::from(at::<V>(lexer, second));
        let Some((token, span)) = bump::<V>(lexer) else { break };
        let (kind, value) = V::unpack(token);
        visit(kind, span, value);
    }
    black_box(hits);
}

#[inline(never)]
fn at<V: Valued>(lexer: &mut V::Lexer<'_>, kind: u16) -> bool {
    V::peek_kind(lexer) == Some(kind)
}

#[inline(never)]
fn bump<'s, V: Valued>(lexer: &mut V::Lexer<'s>) -> Option<(V::Token<'s>, Range<usize>)> {
    V::take(lexer)
}
