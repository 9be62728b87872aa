//! Chooses how to write each rule.
//!
//! The ways are tried from the most readable down. lexgen's own front end reads each back, and
//! the first that means what the rule did is taken. The last resort is to print the expression.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use lexgen::internals::grammar::{Literal, Spelling};
use lexgen::internals::sources::Sources;
use lexgen::internals::{escape_slashes, load};
use regex_syntax::ast::parse::Parser;
use regex_syntax::ast::{Ast, GroupKind};
use regex_syntax::hir::{Class, Hir, HirKind};

use super::meaning::{Meaning, class, map_leaves};
use super::print;
use super::subpatterns::pieces;
use super::syntax::{Case, Enum, Rule};
use super::ties::Ranking;

pub struct Spellings {
    /// One for each rule.
    pub of_rules: Vec<String>,
    /// The name and the pattern of each fragment that they use.
    pub fragments: Vec<(String, String)>,
}

pub fn choose(item: &Enum, meanings: &[Meaning], ranking: &Ranking) -> Spellings {
    let subpatterns = item.subpatterns.iter().map(|(name, it)| (&**name, it.pattern(false)));
    let speller = Speller { subpatterns: subpatterns.collect(), is_binary: item.is_binary };
    let (mut of_rules, mut used) = (Vec::new(), BTreeSet::new());
    for (index, (rule, meaning)) in item.rules.iter().zip(meanings).enumerate() {
        let must_yield = ranking.loses[index] && ranking.wins[index];
        let literal = speller.literal(rule, &meaning.hir).filter(|_| !must_yield);
        let (spelling, names) = literal.map_or_else(|| speller.pattern(rule, meaning), alone);
        of_rules.push(spelling);
        used.extend(names.into_iter().filter(|_| ranking.wins[index]));
    }
    let names = item.subpatterns.iter().map(|it| &it.0).filter(|it| used.contains(it.as_str()));
    let fragments = names.map(|name| (name.clone(), speller.fragment(name))).collect();
    Spellings { of_rules, fragments }
}

/// A spelling, and the fragments that it needs.
type Spelled<'a> = (String, BTreeSet<&'a str>);

fn alone<'a>(spelling: String) -> Spelled<'a> {
    (spelling, BTreeSet::new())
}

struct Speller<'a> {
    subpatterns: BTreeMap<&'a str, String>,
    is_binary: bool,
}

impl<'a> Speller<'a> {
    fn literal(&self, rule: &Rule, hir: &Hir) -> Option<String> {
        if let HirKind::Literal(literal) = hir.kind() {
            return Some(print::literal(&String::from_utf8_lossy(&literal.0), self.is_binary));
        }
        // In logos `k` and `s` each have a third case, outside ASCII, which `'…'i` leaves out.
        let text = String::from_utf8(rule.text.bytes.clone()).ok()?;
        let literal = Literal { text, any_case: true };
        let letters = literal.letters().map(|cases| class(cases.into_iter().map(|c| (c, c))));
        let is_same = !literal.text.is_empty() && Hir::concat(letters.collect()) == *hir;
        is_same.then(|| print::literal(&literal.text, self.is_binary) + "i")
    }

    fn pattern(&self, rule: &Rule, meaning: &Meaning) -> Spelled<'a> {
        let flags = if rule.case == Case::Exact { "" } else { "(?i)" };
        let written = rule.text.pattern(rule.is_token);
        let mut ways = [written, meaning.pasted.replace("(?u:", "(?:")]
            .into_iter()
            .map(|text| (between_slashes(&format!("{flags}{text}")), self.needed_by(&text)));
        ways.find(|way| !meaning.is_possible || self.read_back(way).as_ref() == Some(&meaning.hir))
            .unwrap_or_else(|| alone(format!("/{}/", print::pattern(&meaning.hir, self.is_binary))))
    }

    fn fragment(&self, name: &str) -> String {
        between_slashes(&self.subpatterns[name])
    }

    /// The subpatterns that `pattern` names, and those that they name.
    fn needed_by(&self, pattern: &str) -> BTreeSet<&'a str> {
        let (mut needed, mut unread) = (BTreeSet::new(), vec![pattern]);
        while let Some(text) = unread.pop() {
            let names = pieces(text).into_iter().filter_map(|(_, name)| name);
            for (name, inner) in names.filter_map(|name| self.subpatterns.get_key_value(name)) {
                unread.extend(needed.insert(*name).then_some(inner.as_str()));
            }
        }
        needed
    }

    /// What lexgen takes a pattern to mean, unless it refuses it or finds it lazy.
    fn read_back(&self, (pattern, fragments): &Spelled) -> Option<Hir> {
        let input = if self.is_binary { "%input bytes\n" } else { "" };
        let lets = fragments.iter().map(|name| format!("%let {name} {}\n", self.fragment(name)));
        let file = format!("{input}{}RULE {pattern}\n", String::from_iter(lets));
        let mut no_includes = |_: &Path| Err(io::ErrorKind::NotFound.into());
        let grammar =
            load(Path::new(""), file.as_bytes(), &mut no_includes, &mut Sources::default());
        let [rule] = &grammar.ok()?.rules[..] else { return None };
        let Spelling::Pattern(hir) = &rule.spelling else { return None };
        (!is_lazy(hir)).then(|| map_leaves(hir, &|leaf| self.within_alphabet(leaf)))
    }

    /// `leaf` as a class of characters, less those that the input cannot have.
    fn within_alphabet(&self, leaf: &Hir) -> Hir {
        let last = if self.is_binary { '\u{ff}' } else { char::MAX };
        match leaf.kind() {
            HirKind::Class(Class::Bytes(all)) => class(all.iter().map(|it| (it.start(), it.end()))),
            HirKind::Class(Class::Unicode(all)) => {
                let possible = all.iter().filter(|it| it.start() <= last);
                class(possible.map(|it| (it.start(), it.end().min(last))))
            }
            _ => leaf.clone(),
        }
    }
}

fn is_lazy(hir: &Hir) -> bool {
    matches!(hir.kind(), HirKind::Repetition(repeat) if !repeat.greedy)
        || hir.kind().subs().iter().any(is_lazy)
}

/// A pattern of logos as one of lexgen, with as little changed as may be.
fn between_slashes(pattern: &str) -> String {
    let with_names = |open: char, close: char| {
        let piece = |(text, name): (&str, Option<&str>)| {
            name.map_or(text.to_owned(), |name| format!("{text}{open}{name}{close}"))
        };
        String::from_iter(pieces(pattern).into_iter().map(piece))
    };
    // `(name)` can be parsed, and is as long as `{name}`, so the offsets hold for both.
    let mut needless = BTreeSet::new();
    if let Ok(ast) = Parser::new().parse(&with_names('(', ')')) {
        find_needless(&ast, &mut needless);
    }
    let spans_lines = pattern.starts_with("(?x)");
    let (mut text, mut is_escaped) = (String::new(), false);
    for (_, c) in with_names('{', '}').char_indices().filter(|it| !needless.contains(&it.0)) {
        let shown = if spans_lines && c == '\n' { c.into() } else { print::character(c, false) };
        text += if is_escaped && shown.len() > c.len_utf8() { &shown[1..] } else { &shown };
        is_escaped = c == '\\' && !is_escaped;
    }
    // Only the file's own comments start a line.
    format!("/{}/", escape_slashes(&text).replace("\n#", "\n #"))
}

/// Adds the offsets of each lazy `?`, group's name and anchor.
fn find_needless(ast: &Ast, offsets: &mut BTreeSet<usize>) {
    match ast {
        Ast::Assertion(anchor) => offsets.extend(anchor.span.start.offset..anchor.span.end.offset),
        Ast::Repetition(repeat) => {
            offsets.extend((!repeat.greedy).then(|| repeat.op.span.end.offset - 1));
            find_needless(&repeat.ast, offsets);
        }
        Ast::Group(group) => {
            if let GroupKind::CaptureName { name, .. } = &group.kind {
                offsets.extend(group.span.start.offset + 1..=name.span.end.offset);
            }
            find_needless(&group.ast, offsets);
        }
        Ast::Concat(parts) => parts.asts.iter().for_each(|it| find_needless(it, offsets)),
        Ast::Alternation(choices) => choices.asts.iter().for_each(|it| find_needless(it, offsets)),
        _ => {}
    }
}
