//! The slow, obvious lexer: at each offset it tries every rule. It shares no code with lexgen.

use std::cmp::Reverse;
use std::ops::Range;

use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::{Anchored, Input, MatchKind};
use regex_syntax::hir::{Hir, HirKind};

use crate::rules::{Action, RuleSet, Spelling};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: usize,
    pub span: Range<usize>,
    pub is_hidden: bool,
}

pub struct Reference<'r> {
    rules: &'r RuleSet,
    kinds: Vec<&'r str>,
    /// One for each rule.
    matchers: Vec<Matcher<'r>>,
}

enum Matcher<'r> {
    Literal { text: &'r str, any_case: bool },
    Pattern(Box<(DFA, Cache)>),
}

/// The tokens that a lexer yields, out of all that [`Reference::lex`] gives.
pub fn yielded(tokens: &[Token], with_hidden: bool) -> Vec<Token> {
    tokens.iter().filter(|token| with_hidden || !token.is_hidden).cloned().collect()
}

impl<'r> Reference<'r> {
    pub fn new(rules: &'r RuleSet) -> Self {
        let matchers = rules.rules.iter().map(|rule| Matcher::new(&rule.spelling)).collect();
        Self { rules, kinds: rules.kinds(), matchers }
    }

    /// The tokens of `text`, hidden ones included. It gives up on a long text that makes patterns
    /// read far ahead again and again, which would take quadratic time.
    pub fn lex(&mut self, text: &str) -> Option<Vec<Token>> {
        let mut tokens = Vec::new();
        let mut bytes_read = 0;
        let skips_bom = !self.rules.keep_bom && text.starts_with('\u{feff}');
        let mut start = if skips_bom { '\u{feff}'.len_utf8() } else { 0 };
        while let Some(first) = text[start..].chars().next() {
            let (length, kind, action) = match self.winner(&text[start..], &mut bytes_read) {
                Some((length, index)) => {
                    let rule = &self.rules.rules[index];
                    (length, rule.kind.as_deref(), rule.action)
                }
                None => (first.len_utf8(), Some("ERRORTOKEN"), Action::Yield),
            };
            if let Some(name) = kind.filter(|_| action != Action::Skip) {
                let kind = self.kinds.iter().position(|&kind| kind == name).unwrap();
                let (span, is_hidden) = (start..start + length, action == Action::Hide);
                tokens.push(Token { kind, span, is_hidden });
            }
            start += length;
            if bytes_read > 100_000 + 100 * text.len() {
                return None;
            }
        }
        Some(tokens)
    }

    /// The length and the rule of the longest match. A tie goes to a literal, then the earlier rule.
    fn winner(&mut self, text: &str, bytes_read: &mut usize) -> Option<(usize, usize)> {
        let matches = self.matchers.iter_mut().enumerate().filter_map(|(index, matcher)| {
            let length = matcher.length(text, bytes_read)?;
            Some((length, matches!(matcher, Matcher::Literal { .. }), Reverse(index)))
        });
        matches.max().map(|(length, _, Reverse(index))| (length, index))
    }
}

impl<'r> Matcher<'r> {
    fn new(spelling: &'r Spelling) -> Self {
        match spelling {
            Spelling::Literal { text, any_case } => Self::Literal { text, any_case: *any_case },
            Spelling::Pattern(pattern) => {
                // A search that keeps all matches ends with the longest.
                let is_lazy = is_lazy(&spelling.tree());
                let kind = if is_lazy { MatchKind::LeftmostFirst } else { MatchKind::All };
                let config = DFA::config().match_kind(kind).cache_capacity(1 << 30);
                let dfa = DFA::builder().configure(config).build(pattern).unwrap();
                let cache = dfa.create_cache();
                Self::Pattern(Box::new((dfa, cache)))
            }
        }
    }

    /// The length of the match at the start of `text`.
    fn length(&mut self, text: &str, bytes_read: &mut usize) -> Option<usize> {
        match self {
            Self::Literal { text: literal, any_case: false } => {
                text.starts_with(*literal).then_some(literal.len())
            }
            Self::Literal { text: literal, any_case: true } => {
                let mut found = text.chars();
                let matches = literal.chars().all(|a| found.next().is_some_and(|b| alike(a, b)));
                matches.then(|| text.len() - found.as_str().len())
            }
            Self::Pattern(pattern) => {
                let (dfa, cache) = &mut **pattern;
                let before = cache.search_total_len();
                let found = dfa.try_search_fwd(cache, &Input::new(text).anchored(Anchored::Yes));
                *bytes_read += cache.search_total_len() - before;
                found.unwrap().map(|end| end.offset())
            }
        }
    }
}

/// Whether two letters differ only in case. This is simple folding for the letters that tests use.
fn alike(a: char, b: char) -> bool {
    if a.is_ascii() || b.is_ascii() {
        a.eq_ignore_ascii_case(&b)
    } else {
        a.to_uppercase().eq(b.to_uppercase())
    }
}

fn is_lazy(tree: &Hir) -> bool {
    matches!(tree.kind(), HirKind::Repetition(repetition) if !repetition.greedy)
        || tree.kind().subs().iter().any(is_lazy)
}

#[test]
fn gives_up_on_quadratic_work() {
    let spelling = Spelling::Pattern("=+>".into());
    let rule = crate::rules::Rule { kind: None, spelling, action: Action::Skip };
    let rules = RuleSet { rules: vec![rule], ..RuleSet::default() };
    let count = |length| Reference::new(&rules).lex(&"=".repeat(length)).map(|all| all.len());
    assert_eq!([count(100), count(70_000)], [Some(100), None]);
}
