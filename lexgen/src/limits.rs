//! How much a Tokens file may ask for. Past a limit it is refused with a message that names it.

/// Bytes in a Tokens file and its includes together.
pub const FILE_BYTES: usize = 8 << 20;

/// `%include` lines followed in one run.
pub const INCLUDES: usize = 1_000;

/// Includes inside one another. This also stops a cycle that links hide.
pub const INCLUDE_DEPTH: usize = 32;

/// Token kinds, counting an error kind that lexgen adds.
pub const KINDS: usize = 30_000;

/// Names, literals, patterns, symbols and line ends in them. Each takes far more memory than text.
pub const WORDS: usize = 500_000;

/// Rules, of which each spelling is one.
pub const RULES: usize = 100_000;

/// Bytes in one pattern as written.
pub const PATTERN_BYTES: usize = 1 << 20;

/// Levels of groups, repeats, sequences and alternatives in a pattern, fragments included.
/// A pass may recurse this deep on a 2 MiB stack in a debug build.
pub const PATTERN_DEPTH: usize = 200;

/// Parts (characters, classes, operators) in all patterns together, with fragments substituted.
pub const PATTERN_PARTS: usize = 2_000_000;

/// The parts that a class such as `\w` or `\p{L}` counts for, as it holds hundreds of ranges.
pub const UNICODE_CLASS_PARTS: usize = 50;

/// Characters in all literals together. Each is a state of the automaton.
pub const LITERAL_CHARACTERS: usize = 500_000;

/// Characters in all the classes under `(?i)`, each of which is looked up for its other cases.
pub const FOLDED_CHARACTERS: usize = 30_000_000;

/// States in the automaton, besides those that spell out literals, unless an option raises it.
pub const STATES: usize = 50_000;

/// Errors reported in one run.
pub const ERRORS: usize = 1_000;

/// Warnings reported in one run.
pub const WARNINGS: usize = 100;

/// Modes, counting `main`.
pub const MODES: usize = 1_000;

/// Named sets of kinds.
pub const SETS: usize = 1_000;

/// Members of all sets together.
pub const SET_MEMBERS: usize = 200_000;

/// Members handed on: by sets to sets, by modes to modes, or by sets to the spellings that name them.
pub const COPIED_MEMBERS: usize = 1_000_000;

/// Conditions on one line.
pub const CONDITIONS: usize = 100;

/// Rules whose spelling is `''`.
pub const ZERO_WIDTH_RULES: usize = 128;

/// Different messages that `error` gives.
pub const ERROR_MESSAGES: usize = 2_000;

/// Rules that [have context](crate::grammar::Rule::has_context).
pub const CONTEXT_RULES: usize = 2_000;

/// Combinations of mode, previous token, bracket and place that conditions tell apart.
pub const SITUATIONS: usize = 50_000;

/// Pairs of a rule and a context in which it is tried.
pub const RULES_BY_STARTS: usize = 5_000_000;

/// Bytes in a type, a function or a list of traits. Rust's parser may recurse at each.
pub const RUST_BYTES: usize = 400;

/// `%remove` lines, each of which looks at every line above it.
pub const REMOVALS: usize = 1_000;
