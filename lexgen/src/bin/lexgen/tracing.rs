//! What `lex --trace` and `explain --profile` share: each step of the engine, in the grammar's terms.

use lexgen::Error;
use lexgen::internals::grammar::{Grammar, KindId, LexerOptions};
use lexgen::internals::plan::Traced;
use lexgen::internals::sources::Sources;
use lexgen_runtime::Token;
use lexgen_runtime::trace::{Found, Setting, Tracer};

use crate::lex::Number;

/// A match, a token, or both.
pub struct Event {
    pub found: Option<Found>,
    pub token: Option<Token<Number>>,
    /// The index of the rule that matched or, for a token made of pieces, that matched the last.
    pub rule: Option<usize>,
    /// What that rule's conditions saw.
    pub setting: Setting,
    pub previous: Option<KindId>,
}

/// The plan to trace `grammar` with.
pub fn plan(
    grammar: &Grammar,
    options: &LexerOptions,
    sources: &Sources,
    max_states: usize,
) -> Result<Traced, Error> {
    Traced::new(grammar, options, max_states).map_err(|error| {
        let error = error.help("only a trace passes this limit, since it tells all rules apart");
        Error::Invalid { diagnostics: vec![error], sources: sources.clone() }
    })
}

/// The events of one text.
pub struct Events<'a> {
    pub tracer: Tracer<'a>,
    traced: &'a Traced,
    previous: Option<KindId>,
    /// The rule, the setting and the previous token of a piece that is not a token yet.
    held: Option<(Option<usize>, Setting, Option<KindId>)>,
}

impl<'a> Events<'a> {
    /// `tracer` must run on the tables of `traced`.
    pub fn new(tracer: Tracer<'a>, traced: &'a Traced) -> Self {
        Self { tracer, traced, previous: None, held: None }
    }
}

impl Iterator for Events<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        loop {
            let step = self.tracer.step()?;
            let (found, token) = (step.found, step.token);
            let rule = found.as_ref().and_then(|found| self.traced.rule(found.outcome?));
            let held = self.held.take().filter(|_| found.is_none());
            let (rule, setting, previous) = held.unwrap_or((rule, step.setting, self.previous));
            if found.as_ref().is_some_and(|found| found.is_piece) {
                self.held = Some((rule, setting.clone(), previous));
            }
            let counts = |kind: &KindId| !self.traced.plan.options.trivia.contains(kind);
            self.previous = step.passed.map(KindId::from).filter(counts).or(self.previous);
            if found.is_some() || token.is_some() {
                return Some(Event { found, token, rule, setting, previous });
            }
        }
    }
}
