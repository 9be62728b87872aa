//! The logos lexers that compile in seconds.

pub mod arithmetic;
pub mod markup;
pub mod with_values;

logos_loops::from_rules!(html html_attributes shell toml yaml);
