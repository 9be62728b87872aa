//! Writes a Tokens file's rules as a user of each rival would.

pub mod logos;
pub mod re2c;
pub mod rules;
