//! Builds a mode's fast path.
//!
//! ```text
//! view → choose shapes → answers ┬→ verdicts → hash
//!                                └→ letters
//! ```

mod answers;
mod choose;
mod hash;
mod letters;
mod probe;
mod shapes;
mod verdicts;
mod view;

use lexgen_runtime::tables::{
    self, ByteTables, Classes, Listing, Lookup, Planes, Tuning, Verdict, tag,
};

use super::bytes::{Bytes, byte_set, has, members};
use crate::automata::StateId;
use answers::{Answer, Extenders, Graph};
use hash::Hash;
pub use letters::Letters;
pub use probe::Probe;
pub use shapes::Shapes;
use verdicts::Verdicts;
pub(super) use view::{StatePair, Terms, View, differences, may_start, surely_fires};

/// So few keys are not a language's keywords and operators, but the odd literal of a data format.
const FEW_KEYS: usize = 12;

/// Owns what [`tables::FastPath`] borrows.
#[derive(Debug)]
pub struct FastPath {
    /// How text is cut into candidates.
    pub shapes: Shapes,
    /// The characters outside ASCII that words may hold.
    pub letters: Option<Letters>,
    /// What each candidate is.
    pub list: List,
    start: StateId,
    /// The ASCII first bytes for which no situation makes a difference.
    pub steady: Bytes,
    /// Whether the same holds for all others.
    pub steady_unicode: bool,
    fingerprints: Vec<u64>,
    verdicts: Vec<u32>,
    bytes: ByteTables,
}

/// Owns what a [`Listing`] borrows.
#[derive(Debug)]
pub struct List {
    hash: Hash,
    folds_case: bool,
    usual: Vec<(Vec<u8>, Verdict)>,
    exceptions: Vec<(Vec<u8>, Verdict)>,
    doubts: Doubts,
}

impl FastPath {
    /// `None` if it would answer for no candidate, unless it `is_required`.
    /// `start` is the state that the view is taken from.
    pub(super) fn new(view: &View, start: StateId, is_required: bool) -> Option<Self> {
        let shapes = Shapes::choose(view);
        let graph = Graph::new(view, &shapes);
        let list = List::new(Verdicts::new(&graph), &view.terms.doubts);
        if !is_required && list.verdicts().all(|verdict| verdict == Verdict::UNKNOWN) {
            return None;
        }
        let letters = Letters::find(view, &shapes, &graph);
        let (steady, steady_unicode) = (view.terms.steady, view.terms.steady_unicode.is_some());
        let mut fingerprints = vec![0; 1 << (64 - list.hash.shift)];
        let mut verdicts = vec![0; fingerprints.len()];
        let bytes = list.with_listing(|listing| listing.expand(&mut fingerprints, &mut verdicts));
        Some(Self {
            shapes,
            letters,
            list,
            start,
            steady,
            steady_unicode,
            fingerprints,
            verdicts,
            bytes,
        })
    }

    /// How many slots its lookup has.
    pub fn slots(&self) -> usize {
        self.verdicts.len()
    }

    /// The engine's view, given its id for each state.
    pub(super) fn tables(&self, ids: &[tables::StateId]) -> tables::FastPath<'_> {
        let Self { shapes, list, fingerprints, verdicts, bytes, .. } = self;
        tables::FastPath {
            start: ids[self.start],
            steady: byte_set(self.steady).table(self.steady_unicode),
            shapes: tables::Shapes {
                planes: Planes::new(shapes.classes.map(byte_set)),
                digits_in_words: shapes.digits_in_words,
                blanks: shapes.blanks,
                escapes_extend_blanks: shapes.escapes_extend_blanks,
                unicode_extends_blanks: shapes.unicode_extends_blanks,
                unicode_in_strings: shapes.unicode_in_strings,
            },
            letters: self.letters.as_ref().map(|letters| tables::Letters {
                stand_in: letters.stand_in,
                set: &letters.set.set,
                inert: &letters.inert.set,
            }),
            lookup: Lookup {
                shift: list.hash.shift,
                fingerprints,
                verdicts,
                bytes,
                tuning: list.tuning(&shapes.classes),
            },
        }
    }
}

impl List {
    fn new(verdicts: Verdicts, after: &[u16]) -> Self {
        let hash = Hash::new(&verdicts);
        let Verdicts { usual: answers, exceptions, folds_case, .. } = verdicts;
        let mut doubts = Doubts::default();
        let mut usual: Vec<(Vec<u8>, Verdict)> = Vec::new();
        for (byte, answer) in
            (0..).zip(answers).filter(|(_, answer)| matches!(answer, Answer::Token(..)))
        {
            let verdict = doubts.verdict(answer, after[usize::from(byte)]);
            match usual.iter_mut().find(|(_, known)| *known == verdict) {
                Some((bytes, _)) => bytes.push(byte),
                None => usual.push((vec![byte], verdict)),
            }
        }
        let exception = |(text, answer): (Vec<u8>, Answer)| {
            let first = usize::from(text[0]);
            let verdict = doubts
                .verdict(answer, after[first] | if folds_case { after[first & !0x20] } else { 0 });
            (text, verdict)
        };
        let exceptions: Vec<_> = exceptions.into_iter().map(exception).collect();
        Self { hash, folds_case, usual, exceptions, doubts }
    }

    fn verdicts(&self) -> impl Iterator<Item = Verdict> + '_ {
        self.usual.iter().chain(&self.exceptions).map(|&(_, verdict)| verdict)
    }

    /// The verdict on candidates that start with `byte` and are no exception.
    fn usual(&self, byte: u8) -> Verdict {
        let usual = self.usual.iter().find(|(firsts, _)| firsts.contains(&byte));
        usual.map_or(Verdict::UNKNOWN, |&(_, verdict)| verdict)
    }

    fn tuning(&self, classes: &Classes<Bytes>) -> Tuning {
        let firsts = || self.exceptions.iter().map(|(text, _)| text[0]);
        // However few such keys are, every name with their first letter needs a look-up.
        let starts_names =
            |byte| has(classes.word & !classes.digit, byte) && self.usual(byte) != Verdict::UNKNOWN;
        let doubts = self.verdicts().fold(0, |all, Verdict(_, doubts)| all | doubts);
        Tuning {
            has_many_keys: self.exceptions.len() > FEW_KEYS || firsts().any(starts_names),
            doubts_line_ends: !has(classes.blank, b'\n')
                && firsts().all(|byte| byte != b'\n')
                && self.usual(b'\n').1 & Verdict::ALWAYS != 0,
            state_doubts: doubts & (Verdict::HIDDEN | Verdict::AFTER_ANY),
        }
    }

    /// Calls `run` with the listing that generated code would hold.
    pub fn with_listing<R>(&self, run: impl FnOnce(&Listing) -> R) -> R {
        fn borrowed<T: Copy>(list: &[(Vec<u8>, T)]) -> Vec<(&[u8], T)> {
            list.iter().map(|(bytes, value)| (&bytes[..], *value)).collect()
        }
        let sets =
            || self.doubts.sets.iter().zip(Doubts::FIRST_BIT..).map(|(set, bit)| (set, 1 << bit));
        let doubts = sets()
            .filter(|(set, _)| set.ascii != 0)
            .map(|(set, bit)| (members(set.ascii).collect(), bit));
        run(&Listing {
            shift: self.hash.shift,
            multipliers: &borrowed(&self.hash.multipliers),
            folds_case: self.folds_case,
            usual: &borrowed(&self.usual),
            exceptions: &borrowed(&self.exceptions),
            doubts: &borrowed(&doubts.collect::<Vec<_>>()),
            unicode_doubts: sets().filter(|(set, _)| set.unicode).map(|(_, bit)| bit).sum(),
        })
    }
}

/// Gives each set of extenders a bit. When bits run out, sets share the last, which is only slower.
#[derive(Debug, Default)]
struct Doubts {
    sets: Vec<Extenders>,
}

impl Doubts {
    const FIRST_BIT: usize = Verdict::FIRST_BY_BYTE.ilog2() as usize;

    fn verdict(&mut self, answer: Answer, after: u16) -> Verdict {
        let Answer::Token(tag, extenders) = answer else { return Verdict::UNKNOWN };
        let hidden = match tag {
            tag::SKIP => Verdict::ALWAYS,
            tag::HIDDEN.. => Verdict::HIDDEN,
            _ => 0,
        };
        Verdict(tag, after | hidden | self.bit(extenders))
    }

    fn bit(&mut self, extenders: Extenders) -> u16 {
        if extenders == Extenders::default() {
            return 0;
        }
        let index = self.sets.iter().position(|&set| set == extenders).unwrap_or_else(|| {
            let is_full = Self::FIRST_BIT + self.sets.len() == 16;
            let shared = if is_full { self.sets.pop() } else { None };
            self.sets.push(extenders.union(shared.unwrap_or_default()));
            self.sets.len() - 1
        });
        1 << (Self::FIRST_BIT + index)
    }
}
