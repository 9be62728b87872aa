//! What each rule matches in logos, as an expression that lexgen would match in the same way.

use lexgen::internals::diagnostics::Diagnostic;
use lexgen::internals::limits::PATTERN_DEPTH;
use regex_syntax::ast::parse::ParserBuilder;
use regex_syntax::hir::translate::TranslatorBuilder;
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Repetition};
use regex_syntax::utf8::Utf8Sequences;

use super::priority;
use super::subpatterns::Groups;
use super::syntax::{Case, Enum, Rule, mark};
use super::version::{LATEST, Version};

pub struct Meaning {
    /// It has no lazy quantifier, group or anchor. In a lexer of bytes, a character is a byte.
    pub hir: Hir,
    pub priority: usize,
    /// The rule as a pattern, with its subpatterns in place.
    pub pasted: String,
    /// Whether lexgen allows such a rule.
    pub is_possible: bool,
}

pub fn of_rules(item: &mut Enum, version: Version) -> Result<Vec<Meaning>, Diagnostic> {
    // One byte string used to make a lexer of bytes.
    item.is_binary |= version < LATEST && item.rules.iter().any(|rule| !rule.text.is_unicode);
    let mut groups = Groups::new(item, version)?;
    let meaning = |rule| of_rule(rule, &mut groups, item.is_binary, version);
    item.rules.iter_mut().map(meaning).collect()
}

fn of_rule(
    rule: &mut Rule,
    groups: &mut Groups,
    is_binary: bool,
    version: Version,
) -> Result<Meaning, Diagnostic> {
    let (span, is_unicode) = (rule.text.span, rule.text.is_unicode);
    let invalid = |cause| Diagnostic::error(format!("invalid pattern: {cause}"), span, "");
    let pasted = groups.paste(&rule.text.pattern(rule.is_token), span)?;
    let ast = ParserBuilder::new().nest_limit(PATTERN_DEPTH as u32).build().parse(&pasted);
    let ast = ast.map_err(|error| invalid(error.kind().to_string()))?;
    let mut translator = TranslatorBuilder::new();
    translator.utf8(false).unicode(is_unicode).case_insensitive(rule.case == Case::Any);
    let parsed = translator.build().translate(&pasted, &ast);
    let parsed = parsed.map_err(|error| invalid(error.kind().to_string()))?;
    if !is_binary && !parsed.properties().is_utf8() {
        return Err(invalid("it can match bytes that are not UTF-8".to_owned())
            .help("a lexer of bytes says `#[logos(utf8 = false)]`"));
    }

    let mut hir = map_leaves(&parsed, &|leaf| as_characters(leaf, is_binary));
    if rule.case == Case::AnyAscii {
        hir = map_leaves(&hir, &in_any_ascii_case);
    }
    if !parsed.properties().look_set().is_empty() {
        let help = "add a condition, such as `at end` or `not before /\\w/`, and check its ties";
        rule.marks.push(mark("an anchor is left out of the pattern", span, help));
    }
    let is_plain = if rule.is_token { rule.case == Case::Exact } else { !is_unicode };
    if version < LATEST && is_binary && !is_plain && has_high_byte(&hir) {
        let message = format!("logos 0.{version} is irregular on this rule's bytes above 7F");
        rule.marks.push(mark(message, span, "compare the tokens on input that has such bytes"));
    }
    if version < LATEST && !is_binary && splits_character(&hir, version >= 15, version) {
        let message = format!("logos 0.{version} can take one byte for `.` or `[^…]`");
        let help =
            "compare the tokens on input outside ASCII, since lexgen takes a whole character";
        rule.marks.push(mark(message, span, help));
    }
    let is_possible = hir.properties().minimum_len().is_some_and(|length| length > 0);
    if !is_possible {
        let help = "make it match at least one character, and take it out of the comment";
        rule.marks.push(mark("the rule can match the empty string, or nothing", span, help));
    }
    let priority =
        rule.priority.unwrap_or_else(|| priority::implicit(rule, &ast, &parsed, version));
    Ok(Meaning { hir, priority, pasted, is_possible })
}

/// `hir` with each literal and class replaced, every repeat greedy, and no group or anchor.
pub fn map_leaves(hir: &Hir, replace: &dyn Fn(&Hir) -> Hir) -> Hir {
    let inner = |hir| map_leaves(hir, replace);
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => Hir::empty(),
        HirKind::Literal(_) | HirKind::Class(_) => replace(hir),
        HirKind::Capture(group) => inner(&group.sub),
        HirKind::Repetition(repeat) => {
            let sub = Box::new(inner(&repeat.sub));
            Hir::repetition(Repetition { sub, greedy: true, ..*repeat })
        }
        HirKind::Concat(parts) => Hir::concat(parts.iter().map(inner).collect()),
        HirKind::Alternation(choices) => Hir::alternation(choices.iter().map(inner).collect()),
    }
}

/// The class of these ranges, both ends included.
pub fn class(ranges: impl IntoIterator<Item = (impl Into<char>, impl Into<char>)>) -> Hir {
    let ranges = ranges.into_iter().map(|it| ClassUnicodeRange::new(it.0.into(), it.1.into()));
    Hir::class(Class::Unicode(ClassUnicode::new(ranges)))
}

/// `leaf` as lexgen reads its text. With `%input bytes`, each byte is a character.
fn as_characters(leaf: &Hir, is_binary: bool) -> Hir {
    match leaf.kind() {
        HirKind::Class(Class::Bytes(bytes)) => class(bytes.iter().map(|it| (it.start(), it.end()))),
        HirKind::Class(Class::Unicode(characters)) if is_binary => {
            let all = characters.iter().flat_map(|it| Utf8Sequences::new(it.start(), it.end()));
            let (ascii, longer): (Vec<_>, Vec<_>) = all.partition(|it| it.len() == 1);
            let ascii = ascii.iter().flatten().map(|it| (it.start, it.end));
            let longer = longer.iter().map(|bytes| {
                Hir::concat(bytes.into_iter().map(|it| class([(it.start, it.end)])).collect())
            });
            let ascii = Some(class(ascii)).filter(|it| *it != Hir::fail());
            Hir::alternation(ascii.into_iter().chain(longer).collect())
        }
        HirKind::Literal(literal) if is_binary => {
            Hir::literal(String::from_iter(literal.0.iter().map(|&it| char::from(it))).into_bytes())
        }
        _ => leaf.clone(),
    }
}

fn in_any_ascii_case(leaf: &Hir) -> Hir {
    let widen = |ranges: &[ClassUnicodeRange]| {
        let ranges = ranges.iter().map(|it| (it.start(), it.end()));
        let ascii = ranges.clone().flat_map(|(start, end)| start..=end.min('z'));
        let cases = ascii.flat_map(|c| [c.to_ascii_lowercase(), c.to_ascii_uppercase()]);
        class(ranges.chain(cases.map(|c| (c, c))))
    };
    match leaf.kind() {
        HirKind::Class(Class::Unicode(characters)) => widen(characters.ranges()),
        HirKind::Literal(literal) => {
            let text = String::from_utf8_lossy(&literal.0);
            Hir::concat(text.chars().map(|c| widen(&[ClassUnicodeRange::new(c, c)])).collect())
        }
        _ => leaf.clone(),
    }
}

fn has_high_byte(hir: &Hir) -> bool {
    match hir.kind() {
        HirKind::Literal(literal) => !literal.0.is_ascii(),
        HirKind::Class(Class::Unicode(characters)) => !characters.is_ascii(),
        kind => kind.subs().iter().any(has_high_byte),
    }
}

/// Whether an old logos takes one byte for a class that holds all but some ASCII. That is harmless
/// in a loop, and from 0.15 on it happens only under a quantifier. `is_safe` says so of `hir` itself.
fn splits_character(hir: &Hir, is_safe: bool, version: Version) -> bool {
    let splits = |hir, is_safe| splits_character(hir, is_safe, version);
    match hir.kind() {
        HirKind::Class(Class::Unicode(characters)) => {
            let last = characters.ranges().last();
            !is_safe && last.is_some_and(|it| it.start().is_ascii() && it.end() == char::MAX)
        }
        HirKind::Repetition(repeat) => splits(&repeat.sub, repeat.min <= 1 && repeat.max.is_none()),
        HirKind::Alternation(choices) => choices.iter().any(|it| splits(it, is_safe)),
        kind => kind.subs().iter().any(|it| splits(it, version >= 15)),
    }
}
