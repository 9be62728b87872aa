//! What a lexer must do: the record of one that never peeks, is never copied and never goes back.

use lexgen_runtime::tables::Tables;
use lexgen_runtime::{Kind, Lexer, Token};

use super::{Checked, HookState};

/// A parser's change of mode, of blocks or of offset. Modes are numbered.
#[derive(Clone, Copy, Debug)]
pub enum Steer {
    Push(usize),
    Switch(usize),
    Pop,
    CloseBlock,
    Seek(usize),
}

impl Steer {
    pub fn apply<K: Checked<S>, S>(self, lexer: &mut Lexer<K, S>) {
        match self {
            // A refusal shows in the tokens that follow.
            Self::Push(mode) => _ = lexer.push_mode(K::ALL_MODES[mode]),
            Self::Switch(mode) => lexer.switch_mode(K::ALL_MODES[mode]),
            Self::Pop => lexer.pop_mode(),
            Self::CloseBlock => _ = lexer.close_block(),
            Self::Seek(offset) => lexer.seek(offset).unwrap(),
        }
    }
}

/// What a lexer shows between tokens.
#[derive(Debug, PartialEq)]
pub struct View<S> {
    pub offset: usize,
    pub mode: Option<u16>,
    pub state: S,
}

impl<S: HookState> View<S> {
    pub fn of<K: Checked<S>>(lexer: &Lexer<K, S>, tables: &Tables) -> Self {
        // With one mode, generated code has no `mode()`, and batches do not record it.
        let mode = (tables.modes.len() > 1).then(|| lexer.mode().into());
        Self { offset: lexer.offset(), mode, state: lexer.state().clone() }
    }
}

/// A *position* is a number of calls of `next`, with hidden tokens yielded.
pub struct Course<K: Kind, S> {
    /// Each with its position, in order.
    pub changes: Vec<(usize, Steer)>,
    /// What each call gives. The last gives `None`.
    pub tokens: Vec<Option<Token<K>>>,
    /// One for each position, after its changes.
    pub views: Vec<View<S>>,
}

impl<K: Checked<S>, S: HookState> Course<K, S> {
    pub fn new(tables: &Tables, text: &str, changes: Vec<(usize, Steer)>) -> Self {
        let mut lexer = Lexer::with_state(tables, text, S::default()).with_hidden();
        let (mut tokens, mut views, mut waiting) = (Vec::new(), Vec::new(), &changes[..]);
        let last_change = changes.last().map_or(0, |&(position, _)| position);
        loop {
            let due = waiting.partition_point(|&(position, _)| position == tokens.len());
            for (_, change) in waiting.split_off(..due).unwrap() {
                change.apply(&mut lexer);
            }
            views.push(View::of(&lexer, tables));
            if tokens.len() > last_change && tokens.last() == Some(&None) {
                return Self { changes, tokens, views };
            }
            tokens.push(lexer.next());
        }
    }

    /// The token that comes after `skipped` others from `position` on, and the position after it.
    pub fn nth(
        &self,
        position: usize,
        skipped: usize,
        with_hidden: bool,
    ) -> (Option<Token<K>>, usize) {
        let is_wanted = |token: Token<K>| with_hidden || !token.is_hidden();
        let rest = self.tokens[position..].iter().copied().zip(position + 1..);
        let mut wanted = rest.filter(|(token, _)| token.is_none_or(is_wanted));
        wanted.nth(skipped).unwrap_or((None, self.tokens.len()))
    }
}
