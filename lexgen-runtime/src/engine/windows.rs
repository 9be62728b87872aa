//! The fast path.
//!
//! A lexer that reads a byte at a time mispredicts a branch or two for every token. This one cuts
//! 64 bytes into candidates at once (`cut.rs`), then takes each one's verdict from a perfect hash
//! table or, on a miss, from its first byte, by conditional moves.
//!
//! A verdict lists *doubts*: for one, the bytes that could make the token longer, as `"` does after
//! Python's `b`. If none is raised, the verdict is the automaton's own, for the generator got it by
//! running the automaton. Otherwise the automaton runs here, from the candidate's start.

use core::hint::select_unpredictable;

use super::batch::{Batch, SLOTS, Slot};
use super::cut::{Cut, Cutter};
use super::{Engine, Input};
use crate::tables::{Blanks, FastPath, Verdict};
use crate::vector::{Job, Vector};

/// A window, and the bytes that a load at its last candidate reaches.
type Window = [u8; 64 + 8];

/// Scans until the batch is nearly full or the input ends.
pub(super) struct Windows<'a, 't> {
    pub engine: &'a mut Engine<'t>,
    pub input: Input<'a>,
    pub batch: &'a mut Batch,
}

impl Job for Windows<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run(self, vector: impl Vector) {
        let Self { engine, input, batch } = self;
        let path = &engine.tables.fast_path;
        let drops_blanks = match path.shapes.blanks {
            Blanks::Visible => false,
            Blanks::Hidden => !engine.with_hidden,
            Blanks::Skipped => true,
        };
        let cutter = Cutter::new(&path.shapes, drops_blanks);
        let doubts = if engine.with_hidden { 0 } else { Verdict::HIDDEN };
        let mut padded: Window;

        let mut base = engine.offset;
        'windows: while base < input.bytes.len() {
            let rest = &input.bytes[base..];
            let window = if let Some(window) = rest.first_chunk() {
                window
            } else {
                // No character holds 0xff, so the padding extends no token.
                padded = [0xff; size_of::<Window>()];
                padded[..rest.len()].copy_from_slice(rest);
                &padded
            };
            let Some(first_64) = window.first_chunk() else { unreachable!() };
            let mut cut = cutter.cut(vector.classify(first_64, &path.shapes.classes));
            let last_bound = cut.bounds.ilog2() as usize;

            loop {
                if batch.len + cut.ends.count_ones() as usize >= batch.limit {
                    batch.close();
                    engine.offset = base + cut.bounds.trailing_zeros() as usize;
                    return;
                }
                let doubted = take_candidates(path, window, base, &mut cut, doubts, batch);
                if doubted.is_none() && !cut.stuck && last_bound != 0 {
                    base += last_bound;
                    continue 'windows;
                }
                engine.offset = input.bytes.len().min(base + doubted.unwrap_or(last_bound));
                if engine.offset == input.bytes.len() {
                    return;
                }
                engine.step(input, batch);
                if batch.is_full() {
                    return;
                }
                // Candidates depend only on their own bytes, so any bound is a place to go on from.
                let passed = engine.offset - base;
                if passed >= last_bound || cut.bounds >> passed & 1 == 0 {
                    base = engine.offset;
                    continue 'windows;
                }
                cut.bounds &= !0 << passed;
                cut.starts &= !0 << passed;
                cut.ends &= !1 << passed;
            }
        }
        engine.offset = input.bytes.len();
    }
}

/// Turns candidates into tokens until one is doubted, and returns where that one starts.
#[inline(always)]
fn take_candidates(
    path: &FastPath,
    window: &Window,
    base: usize,
    cut: &mut Cut,
    doubts: u16,
    batch: &mut Batch,
) -> Option<usize> {
    let padding = path.hash.padding();
    let (mut starts, mut ends, mut len) = (cut.starts, cut.ends, batch.len);
    let mut doubted = None;
    while ends != 0 {
        let start = starts.trailing_zeros() as usize;
        let end = ends.trailing_zeros() as usize;
        let length = end.wrapping_sub(start);
        let Some(&bytes) = window[start..].first_chunk() else { unreachable!() };
        let key = u64::from_le_bytes(bytes) | padding[length % 64];
        let word = &path.words[usize::from(path.index[path.hash.of(key)])];
        let usual = Verdict(path.by_first_byte[usize::from(bytes[0])]);
        let verdict = select_unpredictable(word.key == key, word.verdict, usual);
        if verdict.is_doubted(doubts | path.doubts[usize::from(window[end])]) {
            doubted = Some(start);
            break;
        }
        batch.slots[len % SLOTS] =
            Slot { start: (base + start) as u32, length: length as u16, tag: verdict.tag() };
        len += 1;
        starts &= starts.wrapping_sub(1);
        ends &= ends - 1;
    }
    batch.len = len;
    doubted
}
