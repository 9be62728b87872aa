//! Matches one spelling at the start of a text.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{NFA, State};
use regex_automata::{Anchored, Input, MatchKind};
use regex_syntax::hir::{Hir, HirKind};

use crate::rules::{CAPTURE, Closer, Repeat, Spelling};

pub enum Matcher<'r> {
    Literal {
        text: &'r str,
        any_case: bool,
    },
    Template(&'r str, Repeat),
    Pattern(Box<(DFA, RefCell<Cache>)>),
    /// A pattern with a lazy quantifier.
    Lazy(NFA),
    Capturing(Box<[Self; 3]>),
}

/// Where a spelling is tried.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub text: &'a str,
    /// The current mode's capture.
    pub kept: &'a str,
    /// Counts what patterns read.
    pub bytes_read: &'a Cell<usize>,
}

impl Site<'_> {
    pub fn skip(self, length: usize) -> Self {
        Self { text: &self.text[length..], ..self }
    }
}

impl<'r> Matcher<'r> {
    pub fn new(spelling: &'r Spelling) -> Self {
        match spelling {
            Spelling::Literal { text, any_case } => Self::Literal { text, any_case: *any_case },
            Spelling::Template(text, repeat) => Self::Template(text, *repeat),
            Spelling::Pattern(pattern) => Self::pattern(pattern),
            Spelling::Capturing(parts) => Self::Capturing(Box::new(parts.map(Self::pattern))),
        }
    }

    fn pattern(pattern: &str) -> Self {
        if is_lazy(&regex_syntax::parse(pattern).unwrap()) {
            return Self::Lazy(NFA::new(pattern).unwrap());
        }
        let config = DFA::config().match_kind(MatchKind::All).cache_capacity(1 << 30);
        let dfa = DFA::builder().configure(config).build(pattern).unwrap();
        let cache = dfa.create_cache().into();
        Self::Pattern(Box::new((dfa, cache)))
    }

    /// The length of the most preferred match that is `wanted`.
    pub fn find(&self, site: Site, wanted: impl Fn(usize) -> bool) -> Option<usize> {
        match self {
            Self::Lazy(nfa) => backtrack(nfa, site, wanted),
            _ => self.lengths(site).into_iter().rfind(|&length| wanted(length)),
        }
    }

    /// The lengths of all matches, shortest first.
    pub fn lengths(&self, site: Site) -> Vec<usize> {
        let text = site.text;
        match self {
            Self::Literal { text: literal, any_case: false } if text.starts_with(*literal) => {
                vec![literal.len()]
            }
            Self::Literal { any_case: false, .. } => Vec::new(),
            Self::Literal { text: literal, any_case: true } => {
                let mut found = text.chars();
                let matches = literal.chars().all(|a| found.next().is_some_and(|b| alike(a, b)));
                Vec::from_iter(matches.then(|| text.len() - found.as_str().len()))
            }
            Self::Template(template, repeat) => {
                let wanted = fill(template, *repeat, site.kept);
                let matches = !wanted.is_empty() && starts_with(text, &wanted, *repeat);
                Vec::from_iter(matches.then_some(wanted.len()))
            }
            Self::Pattern(pattern) => {
                pattern_lengths(&pattern.0, &mut pattern.1.borrow_mut(), site)
            }
            Self::Lazy(_) => unreachable!("no part of a capturing pattern is lazy"),
            Self::Capturing(_) => {
                let mut lengths = Vec::from_iter(self.divisions(site).iter().map(|ends| ends[2]));
                lengths.sort_unstable();
                lengths
            }
        }
    }

    /// What the group takes in a match of this `length`, if there is a group.
    pub fn capture<'a>(&self, site: Site<'a>, length: usize) -> Option<&'a str> {
        let [start, end, _] =
            self.divisions(site).into_iter().filter(|it| it[2] == length).max()?;
        Some(&site.text[start..end])
    }

    /// Every way in which the three parts of a capturing pattern can end.
    fn divisions(&self, site: Site) -> Vec<[usize; 3]> {
        let Self::Capturing(parts) = self else { return Vec::new() };
        let ends =
            |part: usize, at| parts[part].lengths(site.skip(at)).into_iter().map(move |n| at + n);
        let mut all = Vec::new();
        for start in ends(0, 0) {
            for end in ends(1, start) {
                all.extend(ends(2, end).map(|last| [start, end, last]));
            }
        }
        all
    }
}

/// Tries each way through `nfa` in order of preference, as a backtracking regex engine does.
fn backtrack(nfa: &NFA, site: Site, wanted: impl Fn(usize) -> bool) -> Option<usize> {
    let (mut untried, mut tried) = (vec![(nfa.start_anchored(), 0)], HashSet::new());
    while let Some((id, at)) = untried.pop() {
        if !tried.insert((id, at)) {
            continue;
        }
        site.bytes_read.update(|count| count + 1);
        let text = site.text.as_bytes();
        let read = match nfa.state(id) {
            State::ByteRange { trans } => trans.matches(text, at).then_some(trans.next),
            State::Sparse(transitions) => transitions.matches(text, at),
            State::Dense(transitions) => transitions.matches(text, at),
            State::Match { .. } if wanted(at) => return Some(at),
            _ => None,
        };
        let branches = match nfa.state(id) {
            State::Union { alternates } => &alternates[..],
            State::BinaryUnion { alt1, alt2 } => &[*alt1, *alt2],
            State::Capture { next, .. } => &[*next],
            _ => &[],
        };
        untried.extend(read.map(|next| (next, at + 1)));
        untried.extend(branches.iter().rev().map(|&next| (next, at)));
    }
    None
}

fn pattern_lengths(dfa: &DFA, cache: &mut Cache, site: Site) -> Vec<usize> {
    let mut state =
        dfa.start_state_forward(cache, &Input::new("").anchored(Anchored::Yes)).unwrap();
    let mut lengths = Vec::new();
    // This automaton reports each match one byte late.
    for (length, byte) in site.text.bytes().enumerate() {
        site.bytes_read.update(|count| count + 1);
        state = dfa.next_state(cache, state, byte).unwrap();
        if state.is_match() {
            lengths.push(length);
        } else if state.is_dead() {
            return lengths;
        }
    }
    let matches_all = dfa.next_eoi_state(cache, state).unwrap().is_match();
    lengths.extend(matches_all.then_some(site.text.len()));
    lengths
}

/// What `template` stands for, given a capture.
fn fill(template: &str, repeat: Repeat, kept: &str) -> String {
    let Repeat::Counted(only, piece) = repeat else { return template.replace(CAPTURE, kept) };
    let count = kept.chars().filter(|&c| only.is_none_or(|only| only == c)).count();
    template.replace(CAPTURE, &piece.map_or(String::from_iter(only), Into::into).repeat(count))
}

fn starts_with(text: &str, wanted: &str, repeat: Repeat) -> bool {
    match repeat {
        Repeat::AnyCase => {
            text.get(..wanted.len()).is_some_and(|it| it.eq_ignore_ascii_case(wanted))
        }
        _ => text.starts_with(wanted),
    }
}

/// The length of the text at `site` through its closer, which `end` matches.
pub fn closed_length(closer: &Closer, end: &Matcher, site: Site) -> Option<usize> {
    let filled = match *end {
        Matcher::Template(template, repeat) => Some((fill(template, repeat, site.kept), repeat)),
        _ => None,
    };
    let length_in = |text| match &filled {
        Some((wanted, repeat)) => starts_with(text, wanted, *repeat).then_some(wanted.len()),
        None => end.find(Site { text, ..site }, |_| true),
    };
    let (body, mut rest, mut depth) = (site.text, site.text, 1);
    while depth > 0 && filled.as_ref().is_none_or(|(wanted, _)| !wanted.is_empty()) {
        if let Some(after) = closer.escape.and_then(|escape| rest.strip_prefix(escape)) {
            rest = after.strip_prefix(|_| true)?;
        } else if let Some(length) = length_in(rest) {
            (rest, depth) = (&rest[length..], depth - 1);
        } else if let Some(after) = closer.nested.and_then(|opener| rest.strip_prefix(opener)) {
            (rest, depth) = (after, depth + 1);
        } else {
            rest = rest.strip_prefix(|_| true)?;
        }
    }
    Some(body.len() - rest.len())
}

/// Whether two letters differ only in case. This is simple folding for the letters that tests use.
fn alike(a: char, b: char) -> bool {
    if a.is_ascii() || b.is_ascii() {
        a.eq_ignore_ascii_case(&b)
    } else {
        a.to_uppercase().eq(b.to_uppercase())
    }
}

pub fn is_lazy(tree: &Hir) -> bool {
    matches!(tree.kind(), HirKind::Repetition(repetition) if !repetition.greedy)
        || tree.kind().subs().iter().any(is_lazy)
}
