//! Chooses how the next tokens are found.
//!
//! ```text
//! lanes ──── out of phase, or too little text ───→ serial scanner
//!   │                                                  │
//!   └──── a candidate is no answer ───→ matcher ←──────┘
//! ```
//!
//! Each scanner keeps its candidates, so after the matcher has had its turn they are taken up again
//! at any that starts where the matcher stopped.

use super::commit::Stepped;
use super::matching::Starved;
use super::scan::Request;
use super::{BOM, Engine, Input, Lanes, Ready};
use crate::Kind;
use crate::hooks::Hooks;
use crate::tables::{LOST, Place, Tables};

/// After this many turns in a row without a candidate from the lanes, they count as out of phase.
const PATIENCE: u32 = 3;

/// Why a batch ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stop {
    /// It is full. Only then is the engine's state just that after the batch's last token.
    Full,
    /// The next token needs a hook, and none may run.
    Hook,
    /// Nothing can be decided until more of a stream comes.
    Starved,
    Ended,
}

impl Engine<'_> {
    /// Fills `batch` with the next tokens, and tells how many there are.
    #[inline(never)]
    pub fn fill<K: Kind>(
        &mut self,
        input: &Input,
        lanes: Option<&mut Lanes>,
        hooks: Option<&mut dyn Hooks>,
        batch: &mut [Ready],
    ) -> (usize, Stop) {
        self.fill_by::<K>(input, lanes, hooks, batch, Self::step)
    }

    /// The same, with `step` for each turn of the matcher, so that a profile can measure it.
    #[inline(always)]
    pub(super) fn fill_by<K: Kind>(
        &mut self,
        input: &Input,
        mut lanes: Option<&mut Lanes>,
        mut hooks: Option<&mut dyn Hooks>,
        batch: &mut [Ready],
        mut step: impl FnMut(&mut Self, &Input, Option<&mut dyn Hooks>) -> Result<Stepped, Starved>,
    ) -> (usize, Stop) {
        let tables = K::TABLES.unwrap_or(self.tables);
        if self.state.origin.is_none() && !self.begin(input, tables) {
            return (0, Stop::Starved);
        }
        let (mut count, mut misses) = (0, 0);
        while count < batch.len() {
            if let Some(request) = self.request(input, tables) {
                let offset = self.state.offset;
                let from_lanes =
                    lanes.as_mut().and_then(|it| it.candidates(&request, &mut self.work));
                let mut is_stuck = true;
                if let Some(candidates) = from_lanes {
                    (count, is_stuck) =
                        self.state.commit::<K, _>(candidates, &request, batch, count);
                }
                misses = if self.state.offset == offset { misses + 1 } else { 0 };
                let is_out_of_phase =
                    lanes.as_ref().is_none_or(|it| misses > PATIENCE || it.is_spent(offset));
                let needs_serial =
                    is_stuck && misses > 0 && is_out_of_phase && self.state.context.is_at_rest();
                let serial = needs_serial.then(|| self.serial.candidates(&request, &mut self.work));
                if let Some(candidates) = serial.flatten() {
                    (count, is_stuck) =
                        self.state.commit::<K, _>(candidates, &request, batch, count);
                }
                if !is_stuck || count == batch.len() {
                    continue;
                }
                self.work.redone = self.work.redone.wrapping_add(1);
            } else if tables.is_context_free()
                && input.is_complete
                && self.state.offset == input.end()
            {
                return (count, Stop::Ended);
            }
            match step(self, input, hooks.as_mut().map(|hooks| &mut **hooks as _)) {
                Ok(Stepped::Token(token)) => {
                    batch[count] = Ready { token, scope: self.state.scope() };
                    count += 1;
                }
                Ok(Stepped::Moved) => {}
                Ok(Stepped::Ended) => return (count, Stop::Ended),
                Err(Starved::Hook) => return (count, Stop::Hook),
                Err(starved) => {
                    self.starved = Some(starved);
                    return (count, Stop::Starved);
                }
            }
        }
        (count, Stop::Full)
    }

    /// The index of the next candidate in `lanes`, if they have it.
    #[inline(always)]
    pub fn first_candidate<K: Kind>(&mut self, input: &Input, lanes: &mut Lanes) -> Option<usize> {
        let tables = K::TABLES.unwrap_or(self.tables);
        // A byte order mark is left to a batch, whose anchor hides that a peek has passed it.
        let has_begun = self.state.origin.is_some();
        (has_begun || !input.bytes.starts_with(BOM) && self.begin(input, tables)).then_some(())?;
        let request = self.request(input, tables)?;
        lanes.candidates(&request, &mut self.work).map(|list| list.next)
    }

    /// Passes any byte order mark, unless too little of a stream has come to tell.
    #[inline(always)]
    pub(super) fn begin(&mut self, input: &Input, tables: &Tables) -> bool {
        if !tables.keep_bom {
            if input.bytes.starts_with(BOM) {
                self.state.offset = BOM.len();
            } else if !input.is_complete && BOM.starts_with(input.bytes) {
                return false;
            }
        }
        self.state.origin = Some(self.state.offset as u8);
        if !tables.roles.is_empty() {
            self.state.context.begin(tables, self.state.offset);
        }
        true
    }

    /// What to ask of the scanners, unless only the matcher can go on.
    #[inline(always)]
    fn request<'a>(&self, input: &'a Input<'a>, tables: &'a Tables<'a>) -> Option<Request<'a>> {
        let Self { state, level, with_hidden, .. } = self;
        // While a search is starved, a scanner would only read its text again.
        let is_busy =
            self.starved.is_some() || !tables.is_context_free() && !state.context.is_at_rest();
        if is_busy || state.offset == input.end() {
            return None;
        }
        let place = state.place(input, tables);
        let start = state.start(place, tables);
        // Cases know nothing of the start of the input.
        let is_usual = !state.is_at_origin()
            || !tables.folded.uses.line_starts
                && start == state.start(Place { line: 1, ..place }, tables);
        (is_usual && start.2 != LOST).then(|| Request {
            tables,
            input,
            offset: state.offset,
            entry: start.2,
            mode: if tables.modes.len() > 1 { state.scope().mode() } else { 0 },
            level: *level,
            with_hidden: *with_hidden,
        })
    }
}
