//! The fast path for text that windows do not suit, such as markup, or rules whose tokens are not
//! runs of one class.
//!
//! When many matches in a row have needed the automaton, it is run over a stretch of text without
//! stopping, and the tokens are taken afterwards. Only lexers with no context do this.

mod scan;

use core::hint::select_unpredictable;
use core::marker::PhantomData;

use super::{Engine, Input, Progress, Raw, Speed};
use crate::Kind;
use crate::lazy::{Initial, Lazy};
use crate::tables::{Automaton, StateId, tag};
use crate::vector::{Job, Vector};
use scan::{End, LANES, Trace};

/// A match that ends this soon after the last shows that windows are of little use.
const SOON: usize = 12;
/// How many such matches in a row it takes to make a batch.
const HOT: u32 = 8;
/// Tokens are short if they have at most this many bytes on average.
const SHORT: usize = 6;
/// A batch with fewer matches than this was not worth making.
const FEW: usize = 5;
/// How far to go without a batch after such a one.
const REST: usize = 256;
/// After this many batches in a row, the window gets another try.
const STREAK: u32 = 8;

#[derive(Clone)]
// `Engine` says why the order matters.
#[repr(C)]
pub(super) struct Batch {
    /// The entries of the trace that end a match, and have not been taken.
    ends: u64,
    /// The same, while they are held back.
    held: u64,
    /// The offset of the first character.
    base: usize,
    pub last_end: usize,
    rests_until: usize,
    /// How many more batches may follow this one at once.
    streak: u32,
    /// How many matches by the automaton in a row a window has been of little use between.
    heat: u32,
    /// Whether the last batch had short tokens.
    is_dense: bool,
    lanes: Lazy<Lanes>,
}

/// What a scan found. The first trace is the one being taken.
#[derive(Clone)]
struct Lanes {
    traces: [Trace; LANES],
    /// The ends in each of the others.
    waiting: [u64; LANES],
}

impl Initial for Lanes {
    const INITIAL: Self = Self { traces: [[End::NONE; 64]; LANES], waiting: [0; LANES] };
    const SHARED: &'static Self = &Self::INITIAL;
}

impl Batch {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            lanes: Lazy::Initial,
            ends: 0,
            held: 0,
            base: 0,
            streak: 0,
            is_dense: false,
            heat: 0,
            last_end: 0,
            rests_until: 0,
        }
    }

    /// The next token, unless a match comes first that is not plain, or would have to back up.
    /// It moves `offset` past that token, and past skipped matches.
    #[inline(always)]
    pub fn take(
        &mut self,
        automaton: &Automaton,
        offset: &mut usize,
        with_hidden: bool,
    ) -> Option<Raw> {
        while self.ends != 0 {
            let entry = self.lanes.own()?.traces[0][self.ends.trailing_zeros() as usize];
            let (tag, end) = (automaton.header(entry.state()).tag(), self.base + entry.offset());
            let is_wanted = if with_hidden { tag::is_kind(tag) } else { tag < tag::FIRST_LISTED };
            if !is_wanted && !tag::is_plain(tag) {
                break;
            }
            self.ends &= self.ends - 1;
            let start = core::mem::replace(offset, end);
            if is_wanted {
                return Some(Raw::new(tag, start, end));
            }
        }
        None
    }

    #[inline]
    pub fn clear(&mut self) {
        (self.ends, self.held) = (0, 0);
    }

    pub fn hold(&mut self) {
        self.held |= core::mem::take(&mut self.ends);
    }

    pub fn release(&mut self) {
        self.ends |= core::mem::take(&mut self.held);
    }

    /// Notes a match by the automaton, and tells whether a batch should follow it. It `is_next` if
    /// at most one token came since the last.
    #[inline(always)]
    pub fn is_due_after(&mut self, end: usize, is_next: bool) -> bool {
        let is_close = is_next | (end.wrapping_sub(self.last_end) < SOON);
        self.heat = select_unpredictable(is_close, self.heat.wrapping_add(1), 0);
        self.last_end = end;
        let is_due = self.heat >= HOT && end >= self.rests_until;
        if is_due {
            (self.streak, self.lanes.waiting) = (STREAK, [0; LANES]);
        }
        is_due
    }

    /// Once `take` has stopped, moves on to the next lane's ends, if it has any.
    #[inline(always)]
    fn next_lane(&mut self) -> bool {
        let Lanes { traces, waiting } = &mut *self.lanes;
        let lane = waiting.iter().position(|&ends| ends != 0);
        let Some(lane) = lane.filter(|_| self.ends == 0) else { return false };
        (self.ends, traces[0]) = (core::mem::take(&mut waiting[lane]), traces[lane]);
        true
    }

    /// Otherwise, tells whether another batch should follow at `offset`.
    #[inline(always)]
    fn goes_on(&mut self, offset: usize) -> bool {
        let goes_on = self.ends == 0 && self.streak != 0;
        // Text that was scanned in vain is not scanned again.
        self.rests_until = self.rests_until.max(self.base + self.length());
        (self.ends, self.last_end) = (0, offset);
        goes_on
    }

    /// How far from `base` the last of the `ends` is.
    #[inline(always)]
    fn length(&self) -> usize {
        self.ends.checked_ilog2().map_or(0, |last| self.lanes.traces[0][last as usize].offset())
    }

    /// Scans `input` from `base` on.
    #[inline(always)]
    fn fill(
        &mut self,
        automaton: &Automaton,
        start: StateId,
        input: &Input,
        base: usize,
        vector: impl Vector,
    ) {
        let (text, Lanes { traces, waiting }) = (input.rest(base), &mut *self.lanes);
        let ends = if automaton.states.len() > scan::MAX_STATE as usize {
            0
        } else if !self.is_dense {
            scan::by_match(automaton, start, text, input.is_utf8, &mut traces[0], vector)
        } else if let Some(ends) = scan::by_lane(automaton, start, text, traces) {
            *waiting = ends;
            core::mem::take(&mut waiting[0])
        } else {
            scan::by_character(automaton, start, text, &mut traces[0])
        };
        let count = ends.count_ones() as usize;
        (self.ends, self.base, self.streak) = (ends, base, self.streak - 1);
        // Walks stop early outside ASCII, so a poor batch has the next one try the other way.
        self.is_dense = if count < FEW { !self.is_dense } else { self.length() <= count * SHORT };
        if count < FEW {
            (self.streak, self.heat, self.rests_until) = (0, 0, base + REST);
        }
    }
}

/// Makes the next batch, or else goes back to the window.
pub(super) struct AfterBatch<'a, 't, K>(
    pub &'a mut Engine<'t>,
    pub &'a Input<'a>,
    pub PhantomData<K>,
);

impl<K: Kind> Job for AfterBatch<'_, '_, K> {
    type Output = Option<Progress>;

    #[inline(always)]
    fn run(self, vector: impl Vector) -> Option<Progress> {
        let Self(engine, input, _) = self;
        let path =
            engine.known_path::<K>().or(engine.path).filter(|_| engine.speed == Speed::Batch)?;
        if engine.batch.next_lane() {
            return Some(Progress::Moved);
        } else if engine.batch.goes_on(engine.offset) {
            let automaton = &engine.tables_of::<K>().automaton;
            engine.batch.fill(automaton, path.start, input, engine.offset, vector);
        } else {
            engine.speed = Speed::Window;
            engine.window.start_at(engine.offset);
        }
        Some(Progress::Moved)
    }
}
