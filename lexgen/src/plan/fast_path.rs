//! Builds the fast path's tables: shapes, then answers, then verdicts, then a perfect hash.

use lexgen_runtime::tables::{self, Hash, Verdict, Word, tag};

use super::answers::{Answer, Extenders, Graph};
use super::bytes::has;
use super::shapes::{Shapes, View};
use super::verdicts::Verdicts;

/// Owns what [`tables::FastPath`] borrows.
#[derive(Debug)]
pub struct FastPath {
    shapes: tables::Shapes,
    hash: Hash,
    index: Vec<u16>,
    words: Vec<Word>,
    /// The text of each word.
    pub texts: Vec<Vec<u8>>,
    by_first_byte: [u32; 256],
    doubts: [u16; 256],
}

impl FastPath {
    pub(super) fn new(view: &View) -> Self {
        let shapes = Shapes::choose(view);
        let Verdicts { usual, mut exceptions, folds_case, .. } =
            Verdicts::new(&Graph::new(view, &shapes));
        if exceptions.is_empty() {
            // The index needs something to point at.
            exceptions.push((vec![0xff], Answer::Unknown));
        }

        let mut doubts = Doubts::default();
        let by_first_byte = std::array::from_fn(|byte| {
            let (tag, doubts) = doubts.verdict(usual.get(byte).copied().unwrap_or(Answer::Unknown));
            Verdict::new(tag, doubts).0
        });
        let word = |(text, answer): &(Vec<u8>, Answer)| {
            let (tag, doubts) = doubts.verdict(*answer);
            Word::new(text, tag, doubts)
        };
        let words: Vec<_> = exceptions.iter().map(word).collect();

        let hash = perfect_hash(&words, folds_case);
        let mut index = vec![0; 1 << (64 - hash.shift)];
        hash.place(&words, &mut index);
        let texts = exceptions.into_iter().map(|(text, _)| text).collect();
        Self {
            shapes: shapes.tables(),
            hash,
            index,
            words,
            texts,
            by_first_byte,
            doubts: doubts.by_next_byte(),
        }
    }

    /// The engine's view.
    pub fn tables(&self) -> tables::FastPath<'_> {
        tables::FastPath {
            shapes: self.shapes.clone(),
            hash: self.hash,
            index: &self.index,
            words: &self.words,
            by_first_byte: self.by_first_byte,
            doubts: self.doubts,
        }
    }
}

/// Gives each set of extenders a bit. When bits run out, sets share the last, which is only slower.
#[derive(Default)]
struct Doubts {
    sets: Vec<Extenders>,
}

impl Doubts {
    const FIRST_BIT: usize = Verdict::HIDDEN.ilog2() as usize + 1;

    fn verdict(&mut self, answer: Answer) -> (tables::Tag, u16) {
        let Answer::Token(tag, extenders) = answer else { return (0, Verdict::ALWAYS) };
        let hidden = if tag & tag::HIDDEN == 0 { 0 } else { Verdict::HIDDEN };
        (tag, hidden | self.bit(extenders))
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

    fn by_next_byte(&self) -> [u16; 256] {
        std::array::from_fn(|byte| {
            let byte = byte as u8;
            let starts_unicode = (0xc2..=0xf4).contains(&byte);
            let raised = self
                .sets
                .iter()
                .enumerate()
                .filter(|(_, set)| has(set.ascii, byte) || set.unicode && starts_unicode);
            raised
                .fold(Verdict::ALWAYS, |doubts, (index, _)| doubts | 1 << (Self::FIRST_BIT + index))
        })
    }
}

/// Tries multipliers in a fixed order, growing the table whenever a few hundred have failed.
fn perfect_hash(words: &[Word], folds_case: bool) -> Hash {
    // n keys miss each other in m slots with a chance of about exp(-n² / 2m).
    let mut bits = (words.len().pow(2) / 12).max(2).next_power_of_two().ilog2();
    let mut multiplier: u64 = 1;
    loop {
        let mut taken_in = vec![0; 1 << bits];
        for attempt in 1..1000_u16 {
            multiplier =
                multiplier.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
            let hash = Hash { multiplier: multiplier | 1, shift: 64 - bits, folds_case };
            if words
                .iter()
                .all(|word| std::mem::replace(&mut taken_in[hash.of(word.key)], attempt) != attempt)
            {
                return hash;
            }
        }
        bits += 1;
    }
}
