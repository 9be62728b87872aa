//! The passes, for this repository's command, tests and benchmarks. Any commit may change them.

pub use crate::options::Options;
pub use crate::passes::{Analysis, analyze, compile, load};
pub use crate::spec::escape_slashes;
pub use crate::spec::outline;
pub use crate::stack::on_deep_stack;

/// A private module cannot be exported, but its public items can.
macro_rules! expose {
    ($($name:ident),*) => { $(pub mod $name { pub use crate::$name::*; })* };
}

expose!(
    advice,
    automata,
    comparison,
    diagnostics,
    escape,
    github,
    grammar,
    input,
    limits,
    output,
    plan,
    sources,
    testing
);
#[cfg(feature = "cli")]
expose!(cpython);
