//! Lexing bytes that may not be UTF-8.

use crate::engine::Input;
use crate::tables::Tables;
use crate::{Kind, Lexer};

impl<'s, K: Kind, S> Lexer<'s, K, S> {
    /// What `lex_bytes` and `lex_bytes_with` call.
    #[doc(hidden)]
    #[inline]
    pub fn over_bytes(tables: &'s Tables<'s>, bytes: &'s [u8], state: S) -> Self {
        Self::over(tables, Input { bytes, base: 0, is_complete: true, text: None }, state)
    }
}
