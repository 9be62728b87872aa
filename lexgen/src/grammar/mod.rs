//! A Tokens file with its names resolved and its rules checked.

mod literal;
mod model;

pub use literal::Literal;
pub use model::*;
