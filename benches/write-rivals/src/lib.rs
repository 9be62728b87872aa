//! Writes a Tokens file's rules as a user of each rival would.

mod callbacks;
pub mod logos;
pub mod re2c;
pub mod rules;
