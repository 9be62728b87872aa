//! The arithmetic of `examples/calc`, parsed from its generated lexer by four libraries.

pub mod with_chumsky;
pub mod with_lalrpop;
pub mod with_rowan;
pub mod with_winnow;
