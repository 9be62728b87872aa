//! What minimising forgets: which rules compete for each text.

use super::Machine;
use super::situations::StartPair;
use crate::automata::PatternId;

/// The automaton as it was built, kept for advice on the rules.
#[derive(Debug)]
pub struct Contest {
    /// The automaton before it was minimised. Its starts are in the same order as after.
    pub automaton: Machine,
    /// For each of its states, the patterns that match there, in the order that breaks ties.
    pub matches: Vec<Vec<PatternId>>,
    /// For each pattern that is a rule's, that rule's index in the grammar.
    pub rules: Vec<usize>,
    /// For each start, the patterns that it tries.
    pub tried: Vec<Vec<PatternId>>,
    /// For each mode and situation, the start for the rules that go `first` and that for the rest.
    pub starts: Vec<Vec<StartPair>>,
}
