//! Inputs made of the rules' own matches, near misses and noise.

use fastrand::Rng;
use regex_syntax::hir::{Class, Hir, HirKind};

use super::{AWKWARD, one_in, pick, word};
use crate::reference::{LIMIT, MOST_UNCLOSED};
use crate::rules::{Change, Rule, RuleSet, Spelling, has};

/// Inputs from empty to thousands of tokens.
pub fn inputs(rng: &mut Rng, rules: &RuleSet) -> Vec<String> {
    let mut writer = Writer::new(rng, rules);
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

/// Adds indented lines, deep nesting, long runs of pieces, and text that makes rules read far in vain.
pub fn with_context(rng: &mut Rng, rules: &RuleSet) -> Vec<String> {
    let mut inputs = inputs(rng, rules);
    inputs.retain(|input| input.len() < 5000 || one_in(rng, 4));
    let mut writer = Writer::new(rng, rules);
    inputs.extend([2, 5, 20, 40].map(|count| writer.lines(count)));
    for rule in rules.rules.iter().filter(|rule| nests(rule, rules)) {
        let depth = pick(writer.rng, &[5, 62, 70, 70, 130, LIMIT + 3]);
        inputs.push(writer.nested(rule, depth));
    }
    for rule in rules.rules.iter().filter(|rule| matches!(rule.spelling, Spelling::Capturing(_))) {
        let length = writer.rng.usize(505..515);
        let opener = Sampler::new(writer.rng, 1, Some(length)).sample(&rule.spelling.tree());
        inputs.push(opener + &writer.lines(2));
    }
    if !rules.layout.line_enders.is_empty() && one_in(writer.rng, 2) {
        let line = |width| "\t".repeat(width / 8) + &" ".repeat(width % 8) + "a\n";
        inputs.push(String::from_iter((0..LIMIT + 3).map(line)) + &writer.lines(5));
    }
    if let Some(rule) = rules.rules.iter().find(|rule| rule.context.opens_block) {
        let (opener, rests) =
            (rule.spelling.tree(), [" ", " ", " a\n", "\n", "\n    ", "\t", " (", ") "]);
        inputs.push(writer.runs(|rng| sample(rng, &opener, 1) + pick(rng, &rests)));
    }
    let pieces = Vec::from_iter(rules.rules.iter().filter(|rule| rule.joins()).map(token_tree));
    if !pieces.is_empty() {
        inputs.push(writer.runs(|rng| {
            let tree = rng.choice(&pieces).unwrap();
            sample(rng, tree, 2)
        }));
    }
    if rules.layout.joins_unmatched {
        inputs.push(writer.runs(|rng| word(rng, "\x01\u{80}\u{ffff}", 1..=1)));
    }
    let delimited = rules.rules.iter().find(|rule| rule.context.closer.is_some());
    if let Some(rule) = delimited.filter(|_| rules.layout.stops_at_opener) {
        let opener = sample(writer.rng, &rule.spelling.tree(), 1);
        inputs.push(opener.repeat(MOST_UNCLOSED + 3) + &writer.text(3));
    }
    let has_far_reader = rules.kinds().contains(&"FAR");
    if has_far_reader || one_in(writer.rng, 4) {
        inputs.push(writer.wasteful(has_far_reader));
    }
    if has_far_reader {
        // About as long as a match that a hook may refuse.
        inputs.push(word(writer.rng, "~^", 511..=520) + "!");
    }
    inputs
}

/// Whether `rule` opens a bracket or a block, or pushes a mode.
fn nests(rule: &Rule, rules: &RuleSet) -> bool {
    let pushes = |change: &Change| matches!(change, Change::Push(_)) || change.waits();
    rule.context.changes.iter().any(pushes)
        || rule.context.opens_block
        || rules.layout.brackets.iter().any(|pair| has(&pair[..1], rule.kind.as_deref()))
}

/// What a whole token of `rule` may look like.
fn token_tree(rule: &Rule) -> Hir {
    let Some(closer) = &rule.context.closer else { return rule.spelling.tree() };
    let end = closer.text.tree();
    let marks = [closer.nested, closer.escape, Some("a"), Some(" \n")].into_iter().flatten();
    let piece = Hir::alternation(marks.map(|mark| Hir::literal(mark.as_bytes())).collect());
    let piece = Hir::alternation(vec![piece, end.clone()]);
    Hir::concat(vec![rule.spelling.tree(), piece.clone(), piece, end.clone(), end])
}

struct Writer<'r> {
    rng: &'r mut Rng,
    all: Vec<Hir>,
    patterns: Vec<Hir>,
}

impl<'r> Writer<'r> {
    fn new(rng: &'r mut Rng, rules: &RuleSet) -> Self {
        // Numbered kinds with a literal are mostly keywords, which would crowd out the rest.
        let is_keyword = |rule: &Rule| {
            matches!(rule.spelling, Spelling::Literal { .. })
                && rule.kind.as_ref().is_none_or(|kind| kind.starts_with('K'))
        };
        let all = rules.rules.iter().filter(|rule| !rule.is_zero_width());
        let patterns = all.clone().filter(|rule| !is_keyword(rule)).map(token_tree).collect();
        Self { rng, all: all.map(token_tree).collect(), patterns }
    }

    fn lines(&mut self, count: usize) -> String {
        let margins = ["", "", "  ", "  ", "    ", "        ", "\t", " \t", "\t ", " \x0c "];
        let ends = ["\n", "\n", "\n", "\r\n", "\r", "\n\u{a0}", "\\\n", "\\\r\n", "\\\r", "\nA\n"];
        let mut text = String::new();
        for _ in 0..count {
            let pieces = self.rng.usize(..5);
            text = text + pick(self.rng, &margins) + &self.text(pieces) + pick(self.rng, &ends);
        }
        text
    }

    /// Goes `depth` deep by `rule`, and then wanders out by brackets.
    fn nested(&mut self, rule: &Rule, depth: usize) -> String {
        let opener = sample(self.rng, &rule.spelling.tree(), 1);
        let filler = pick(self.rng, &["", "", " ", "a ", "${", "`"]);
        let mut text = (opener + filler).repeat(depth) + &self.text(10);
        for _ in 0..depth.min(200) {
            text += pick(self.rng, &[")", ")", ")", "]", "] ", "[", "a,\n", "}", "`"]);
        }
        text + &self.text(20)
    }

    /// Runs of `piece` with little between them, which cross batches, lanes and blocks.
    fn runs(&mut self, piece: impl Fn(&mut Rng) -> String) -> String {
        let mut text = String::new();
        while text.len() < 4500 {
            let count = pick(self.rng, &[1, 2, 2, 3, 3, 5, 8, 100]);
            text.extend((0..count).map(|_| piece(self.rng)));
            text += &if self.rng.bool() { self.text(1) } else { word(self.rng, " \n", 1..=2) };
        }
        text
    }

    /// Runs that are long enough to waste over 64 KB, and then to go on using the engine's notes.
    fn wasteful(&mut self, has_far_reader: bool) -> String {
        let mut text = String::new();
        for length in [450, 200, 40, 100] {
            if has_far_reader {
                text += &word(self.rng, "~~^", length..=length + 1);
                text += pick(self.rng, &[">", "!", " ", "a"]);
            } else {
                let unit: String = self.short_match().chars().take(self.rng.usize(1..4)).collect();
                text += &unit.repeat(length / unit.len().min(2));
            }
            text += &self.text(3);
        }
        text
    }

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
            HirKind::Class(class) => String::from_iter(self.member(class)),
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

    fn member(&mut self, class: &Class) -> Option<char> {
        let class = match class {
            Class::Unicode(class) => class,
            Class::Bytes(class) => &class.to_unicode_class()?,
        };
        let ranges = class.ranges();
        let ascii = ranges.partition_point(|range| range.start().is_ascii());
        let is_ascii = ascii > 0 && (self.prefers_ascii || self.rng.bool());
        let range = self.rng.choice(if is_ascii { &ranges[..ascii] } else { ranges })?;
        let (first, last) = (range.start(), range.end());
        let last = if is_ascii { last.min('\x7f') } else { last };
        Some(match self.rng.usize(..8) {
            0 => first,
            1 => last,
            _ => self.rng.char(first..=last),
        })
    }
}
