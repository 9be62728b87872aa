//! Watches the engine at work on a whole text, for `lexgen lex --trace` and `explain --profile`.
//!
//! The tables must have no hooks. Nothing here matches text or changes the context.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::commit::Stepped;
use super::matching::Decided;
pub use super::matching::probe::{Attempt, Probe, Refusal};
use super::{Engine, Input, Lanes, Ready, State, Stop};
use crate::tables::{Piece, Place, Scope, Tables, Tag, tag};
use crate::{Kind, Level, Reason, Token};

/// Runs the matcher alone, a step at a time.
pub struct Tracer<'t> {
    engine: Engine<'t>,
    input: Input<'t>,
    /// For each frame of the stack, the kind that added it. The engine keeps only its class.
    openers: Vec<u16>,
}

/// What one step did. Kinds in it may be sub-kinds.
pub struct Step<K: Kind> {
    /// What the step began in.
    pub setting: Setting,
    /// The match that it committed.
    pub found: Option<Found>,
    /// The token that it yielded.
    pub token: Option<Token<K>>,
    /// The kind of the visible token that the context has now passed.
    pub passed: Option<u16>,
}

/// What conditions that look back are asked about, but for the previous token.
#[derive(Clone)]
pub struct Setting {
    /// The stack of modes, from the bottom.
    pub modes: Vec<u16>,
    /// The kind that opened the innermost bracket of the current mode.
    pub bracket: Option<u16>,
    /// The place.
    pub place: Place,
    state: State,
}

/// A match that was committed.
#[derive(Clone)]
pub struct Found {
    /// What the automaton made of it, unless no rule matched.
    pub outcome: Option<Tag>,
    /// Its text.
    pub span: Range<usize>,
    /// Where the part that competed ends, which is before any closer.
    pub competed: usize,
    /// Whether it is held as a piece of a token.
    pub is_piece: bool,
    tag: Tag,
}

impl<'t> Tracer<'t> {
    /// One at the start of `bytes`.
    pub fn new(tables: &'t Tables<'t>, bytes: &'t [u8]) -> Self {
        let input = Input::of_bytes(bytes, tables.encoding);
        let mut engine = Engine::new(tables, Level::best());
        engine.yield_hidden();
        engine.begin(&input, tables);
        Self { engine, input, openers: Vec::new() }
    }

    /// Takes the next step, unless the text has ended.
    pub fn step<K: Kind>(&mut self) -> Option<Step<K>> {
        let Self { engine, input, openers } = self;
        let (tables, held) = (engine.tables, engine.state.context.held);
        let mut seen = None;
        let watch = |engine: &Engine, decided: &Decided| {
            seen = Some((Setting::of(engine, input, openers), Found::of(engine, input, decided)));
        };
        let token = match engine.watched_step(input, None, watch).ok()? {
            Stepped::Token(token) => Some(token),
            Stepped::Moved => None,
            Stepped::Ended => return None,
        };
        let (setting, mut found) = seen.unzip();
        let setting = setting.unwrap_or_else(|| Setting::of(engine, input, openers));

        let context = &*engine.state.context;
        let piece = context.held.map(|held| held.piece);
        let passed = if let Some(found) = &mut found {
            found.is_piece = piece.is_some();
            // A limit may have made the match an error.
            let error = token.map(|token| token.tag).filter(|&tag| !tag::is_kind(tag));
            (piece != Some(Piece::More)).then(|| error.unwrap_or(found.tag))
        } else {
            held.filter(|held| held.piece == Piece::More && piece.is_none()).map(|held| held.tag)
        };
        let passed = passed.filter(|&tag| tag::is_visible(tag)).map(|tag| tables.kind(tag));
        openers.resize(context.nesting.depth(), passed.unwrap_or_default());
        Some(Step { setting, found, token: token.map(Token::new), passed })
    }

    /// Tries one rule where a match began. `None` says that its spelling is not there.
    pub fn attempt(&self, setting: &Setting, probe: Probe) -> Option<Attempt> {
        setting.state.attempt(probe, self.engine.tables, &self.input)
    }
}

impl Setting {
    fn of(Engine { state, tables, .. }: &Engine, input: &Input, openers: &[u16]) -> Self {
        let nesting = &state.context.nesting;
        Self {
            modes: nesting.modes(),
            bracket: state.scope().has(Scope::IN_BRACKET).then(|| openers[nesting.depth() - 1]),
            place: state.place(input, tables),
            state: state.clone(),
        }
    }
}

impl Found {
    fn of(Engine { state, tables, .. }: &Engine, input: &Input, decided: &Decided) -> Self {
        let &Decided { tag, end, .. } = decided;
        let winner = if decided.is_unmatched || tag == Reason::TooManyRereadings.tag() {
            None
        } else if decided.rule.is_some() || tag::is_plain(tag) {
            Some(decided.found)
        } else {
            // An error stands in for the match, as when its closer never comes.
            state.winner(tables, input)
        };
        Self {
            outcome: winner.map(|winner| winner.outcome),
            span: state.offset..end,
            competed: winner.map_or(state.offset, |winner| winner.end),
            is_piece: false,
            tag,
        }
    }
}

/// A turn of the matcher.
pub struct Turn {
    /// The text that it committed, which may be none.
    pub span: Range<usize>,
    /// How many bytes it read, counting each reading.
    pub steps: u64,
}

/// The turns that the matcher has when the whole engine, scanners and all, lexes `bytes`.
pub fn turns<K: Kind>(tables: &Tables, bytes: &[u8]) -> Vec<Turn> {
    let input = Input::of_bytes(bytes, tables.encoding);
    let mut engine = Engine::new(tables, Level::best());
    let (mut lanes, mut batch) = (Box::new(Lanes::EMPTY), [Ready::NONE; 256]);
    let mut turns = Vec::new();
    loop {
        let (_, stop) = engine.fill_by::<K>(
            &input,
            Some(&mut lanes),
            None,
            &mut batch,
            |engine, input, hooks| {
                let (start, before) = (engine.state.offset, engine.memo.steps);
                let stepped = engine.step(input, hooks);
                let steps = engine.memo.steps - before;
                turns.push(Turn { span: start..engine.state.offset, steps });
                stepped
            },
        );
        if stop != Stop::Full {
            return turns;
        }
    }
}
