//! Tokens with the values that `%value` declares. A value is made only when it is asked for.

mod conversion;
mod error;
mod values;

use core::ops::{Index, Range};

use crate::{Language, Token};
pub use conversion::{Converted, Failure, convert, parse};
pub use error::ValueError;
pub use values::{SpannedValues, Values};

/// A generated token enum whose Tokens file has a `%value`.
pub trait Valued: Language {
    /// The generated `TokenValue` enum.
    type Value<'s>;

    /// The value of a kind that has no `%value`.
    #[doc(hidden)]
    fn bare_value<'s>(self) -> Option<Self::Value<'s>>;

    /// The value of one that has.
    #[doc(hidden)]
    fn value_from(self, text: &str) -> Result<Self::Value<'_>, Failure>;

    /// Its name in the Tokens file.
    #[doc(hidden)]
    fn name(self) -> &'static str;
}

/// A string, or bytes.
pub trait Text {
    /// The string, unless the bytes are not UTF-8.
    #[doc(hidden)]
    fn as_text(&self) -> Option<&str>;
}

impl Text for str {
    #[inline(always)]
    fn as_text(&self) -> Option<&str> {
        Some(self)
    }
}

impl Text for [u8] {
    #[inline]
    fn as_text(&self) -> Option<&str> {
        str::from_utf8(self).ok()
    }
}

impl<K: Valued> Token<K> {
    /// Its kind with its value. `source` is the string or the bytes that were lexed.
    ///
    /// ```
    /// # use calc::token::{TokenValue, lex};
    /// let source = "2.5 * r";
    /// assert_eq!(lex(source).next().unwrap().value(source), Ok(TokenValue::Number(2.5)));
    /// ```
    ///
    /// # Errors
    ///
    /// If it is an error token, or its text cannot be converted.
    #[inline(always)]
    pub fn value<'s, T>(&self, source: &'s T) -> Result<K::Value<'s>, ValueError>
    where
        T: Index<Range<usize>, Output: Text> + ?Sized,
    {
        self.value_with(|| self.text(source).as_text())
    }

    /// As [`value`](Self::value), given only the token's own `text`, as a stream yields it.
    ///
    /// # Errors
    ///
    /// If it is an error token, or its text cannot be converted.
    #[inline(always)]
    pub fn value_of<'s, T: Text + ?Sized>(&self, text: &'s T) -> Result<K::Value<'s>, ValueError> {
        self.value_with(|| text.as_text())
    }

    #[inline(always)]
    fn value_with<'s>(
        self,
        text: impl FnOnce() -> Option<&'s str>,
    ) -> Result<K::Value<'s>, ValueError> {
        if let Some(error) = self.error() {
            return Err(error.into());
        } else if let Some(value) = self.kind.bare_value() {
            return Ok(value);
        }
        let text = text().ok_or_else(|| Failure::new(crate::Reason::InvalidUtf8));
        let value = text.and_then(|text| self.kind.value_from(text));
        value.map_err(|failure| ValueError::of_conversion(self, failure))
    }
}
