//! What generated code calls to turn a token's text into its value.

use alloc::boxed::Box;
use alloc::string::ToString;
use core::fmt::Display;
use core::str::FromStr;

/// Why a text has no value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Failure(pub(super) Box<str>);

impl Failure {
    #[cold]
    #[inline(never)]
    pub(super) fn new(cause: impl Display) -> Self {
        Self(cause.to_string().into())
    }
}

/// What the function after `by` may return, for a value of type `T`.
#[diagnostic::on_unimplemented(
    message = "this `%value` has the type `{T}`, but its function returns `{Self}`",
    label = "the comment on this line tells where the `%value` is",
    note = "return `{T}`, `Option<{T}>`, or `Result<{T}, E>` where `E: Display`"
)]
pub trait Converted<T> {
    /// The value, or why there is none.
    fn into_value(self) -> Result<T, Failure>;
}

impl<T> Converted<T> for T {
    #[inline(always)]
    fn into_value(self) -> Result<T, Failure> {
        Ok(self)
    }
}

impl<T> Converted<T> for Option<T> {
    #[inline(always)]
    fn into_value(self) -> Result<T, Failure> {
        self.ok_or_else(|| Failure::new("it has no value"))
    }
}

impl<T, E: Display> Converted<T> for Result<T, E> {
    #[inline(always)]
    fn into_value(self) -> Result<T, Failure> {
        self.map_err(Failure::new)
    }
}

/// The value that `by` gives for `text`.
#[inline(always)]
pub fn convert<'s, T, R: Converted<T>>(
    text: &'s str,
    by: impl FnOnce(&'s str) -> R,
) -> Result<T, Failure> {
    by(text).into_value()
}

/// The value that [`FromStr`] gives for `text`.
#[inline(always)]
pub fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, Failure> {
    text.parse().map_err(Failure::new)
}
