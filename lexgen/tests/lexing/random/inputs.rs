//! Inputs made of the rules' own matches, near misses and noise.

use fastrand::Rng;
use regex_syntax::hir::{Class, Hir, HirKind};

use super::{AWKWARD, one_in, pick, word};
use crate::rules::{RuleSet, Spelling};

/// Inputs from empty to thousands of tokens.
pub fn inputs(rng: &mut Rng, rules: &RuleSet) -> Vec<String> {
    let trees = |patterns_only: bool| {
        let spellings = rules.rules.iter().map(|rule| &rule.spelling);
        let chosen = spellings.filter(|it| !patterns_only || matches!(it, Spelling::Pattern(_)));
        chosen.map(Spelling::tree).collect()
    };
    let mut writer = Writer { rng, all: trees(false), patterns: trees(true) };
    let mut inputs = Vec::from([0, 1, 1, 2, 3, 5, 8, 15, 30, 60, 300].map(|n| writer.text(n)));
    inputs.push(format!("\u{feff}{}", writer.text(4)));
    if one_in(writer.rng, 4) {
        inputs.push(writer.text(3000));
    }
    if one_in(writer.rng, 6) {
        inputs.push(writer.text(20) + &writer.long_match(70_000) + &writer.text(20));
    }
    inputs
}

struct Writer<'r> {
    rng: &'r mut Rng,
    all: Vec<Hir>,
    patterns: Vec<Hir>,
}

impl Writer<'_> {
    fn text(&mut self, pieces: usize) -> String {
        // Clean text stays on the fast path for whole windows, and dense text fills batches.
        let flaws_in_100 = pick(self.rng, &[0, 3, 15, 40]);
        let spaces_in_100 = pick(self.rng, &[0, 30, 90]);
        let mut text = String::new();
        for _ in 0..pieces {
            let is_flawed = self.rng.usize(..100) < flaws_in_100;
            text += &if is_flawed { self.flawed() } else { self.short_match() };
            if self.rng.usize(..100) < spaces_in_100 {
                text += pick(self.rng, &[" ", " ", " ", "  ", "\n"]);
            }
        }
        text
    }

    fn short_match(&mut self) -> String {
        let trees = if self.rng.bool() { &self.all } else { &self.patterns };
        let (index, repeats) = (self.rng.usize(..trees.len()), pick(self.rng, &[1, 3, 3, 10]));
        sample(self.rng, &trees[index], repeats)
    }

    /// A match in which one loop, if there is any, goes round `repeats` times.
    fn long_match(&mut self, repeats: usize) -> String {
        let tree = &self.patterns[self.rng.usize(..self.patterns.len())];
        Sampler::new(self.rng, 2, Some(repeats)).sample(tree)
    }

    fn flawed(&mut self) -> String {
        let mut piece: Vec<char> = self.short_match().chars().collect();
        let at = self.rng.usize(..piece.len());
        let noise = word(self.rng, AWKWARD, 1..=1).remove(0);
        match self.rng.usize(..16) {
            0..3 => piece = vec![noise],
            3..5 => piece.truncate(at),
            5..7 => piece.insert(at, noise),
            7..9 => piece.push(noise),
            9 => piece[at] = noise,
            10 => piece[at] = self.rng.char('\0'..='\x7f'),
            // The bit that a hash which folds case ignores.
            11..13 => piece[at] = char::from_u32(u32::from(piece[at]) ^ 0x20).unwrap(),
            13 => piece = vec![piece[at]; self.rng.usize(2..80)],
            _ => {
                let repeats = self.rng.usize(50..140);
                return self.long_match(repeats);
            }
        }
        String::from_iter(piece)
    }
}

/// Text that `tree` matches, with each loop taken up to `repeats` more times than it must be.
pub fn sample(rng: &mut Rng, tree: &Hir, repeats: usize) -> String {
    Sampler::new(rng, repeats, None).sample(tree)
}

struct Sampler<'r> {
    repeats: usize,
    /// How many times the next endless loop goes round.
    long_loop: Option<usize>,
    prefers_ascii: bool,
    rng: &'r mut Rng,
}

impl<'r> Sampler<'r> {
    fn new(rng: &'r mut Rng, repeats: usize, long_loop: Option<usize>) -> Self {
        Self { repeats, long_loop, prefers_ascii: !one_in(rng, 5), rng }
    }

    fn sample(&mut self, tree: &Hir) -> String {
        match tree.kind() {
            HirKind::Empty | HirKind::Look(_) => String::new(),
            HirKind::Literal(literal) => String::from_utf8(literal.0.to_vec()).unwrap(),
            HirKind::Class(class) => self.member(class).into(),
            HirKind::Capture(capture) => self.sample(&capture.sub),
            HirKind::Concat(parts) => parts.iter().map(|part| self.sample(part)).collect(),
            HirKind::Alternation(parts) => {
                // In a string's body the first is the plain character.
                let index = if self.rng.bool() { 0 } else { self.rng.usize(..parts.len()) };
                self.sample(&parts[index])
            }
            HirKind::Repetition(repetition) => {
                let min = repetition.min as usize;
                let max = repetition.max.map_or(min + self.repeats, |max| max as usize);
                let long = self.long_loop.take_if(|_| repetition.max.is_none());
                let count = long.unwrap_or_else(|| self.rng.usize(min..=max));
                (0..count).map(|_| self.sample(&repetition.sub)).collect()
            }
        }
    }

    fn member(&mut self, class: &Class) -> char {
        let Class::Unicode(class) = class else { unreachable!("every pattern is Unicode") };
        let ranges = class.ranges();
        let ascii = ranges.partition_point(|range| range.start().is_ascii());
        let is_ascii = ascii > 0 && (self.prefers_ascii || self.rng.bool());
        let range = pick(self.rng, if is_ascii { &ranges[..ascii] } else { ranges });
        let (first, last) = (range.start(), range.end());
        let last = if is_ascii { last.min('\x7f') } else { last };
        match self.rng.usize(..8) {
            0 => first,
            1 => last,
            _ => self.rng.char(first..=last),
        }
    }
}
