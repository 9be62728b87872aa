//! Warns of a character class that holds other characters than it seems to.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use regex_syntax::ast::{
    self, Ast, ClassAsciiKind, ClassBracketed, ClassSet, ClassSetItem, ClassSetRange, LiteralKind,
};

use super::example;
use crate::diagnostics::{Diagnostic, did_you_mean};
use crate::grammar::{Grammar, place, syntax_tree, with_groups_for_fragments};
use crate::spec::{Lint, Pattern};

const POSIX_NAMES: [&str; 14] = [
    "alnum", "alpha", "ascii", "blank", "cntrl", "digit", "graph", "lower", "print", "punct",
    "space", "upper", "word", "xdigit",
];

/// The runs of punctuation in ASCII. A range that spans one is meant.
const PUNCTUATION_RUNS: [(char, char); 4] = [(' ', '/'), ('!', '/'), (':', '@'), ('[', '`')];

pub fn warnings(grammar: &Grammar) -> impl Iterator<Item = (Lint, Diagnostic)> {
    let with_class = grammar.written.patterns.iter().filter(|pattern| pattern.text.contains('['));
    with_class.flat_map(|pattern| {
        let tree = syntax_tree(&with_groups_for_fragments(pattern));
        let found = tree.map(|tree| ast::visit(&tree, Classes { pattern, warnings: Vec::new() }));
        found.into_iter().flatten().flatten()
    })
}

/// Visits the classes of one pattern.
struct Classes<'p> {
    pattern: &'p Pattern,
    warnings: Vec<(Lint, Diagnostic)>,
}

impl ast::Visitor for Classes<'_> {
    type Output = Vec<(Lint, Diagnostic)>;
    type Err = Infallible;

    fn visit_pre(&mut self, node: &Ast) -> Result<(), Infallible> {
        if let Ast::ClassBracketed(class) = node {
            self.check(class);
        }
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Infallible> {
        if let ClassSetItem::Bracketed(class) = item {
            self.check(class);
        }
        Ok(())
    }

    fn finish(self) -> Result<Self::Output, Infallible> {
        Ok(self.warnings)
    }
}

impl Classes<'_> {
    fn check(&mut self, class: &ClassBracketed) {
        for items in operands(&class.kind) {
            let posix = self.posix_name(class, items).map(|it| (Lint::PosixClass, it));
            let range = self.stray_range(items).map(|it| (Lint::ClassRange, it));
            self.warnings.extend(posix.into_iter().chain(range));
        }
    }

    fn text(&self, span: &ast::Span) -> &str {
        &self.pattern.text[span.start.offset..span.end.offset]
    }

    /// `[:alpha:]` without its outer brackets, or `[[:alhpa:]]`, is only a list of characters.
    fn posix_name(&self, class: &ClassBracketed, items: &[ClassSetItem]) -> Option<Diagnostic> {
        let character = |item: &ClassSetItem| match item {
            ClassSetItem::Literal(literal) if literal.kind == LiteralKind::Verbatim => literal.c,
            _ => ' ',
        };
        let listed: String = items.iter().map(character).collect();
        let (between_colons, _) = listed.split_once(':')?.1.rsplit_once(':')?;
        let is_name = |it: &&str| it.len() > 3 && it.bytes().all(|c| c.is_ascii_alphabetic());
        let name = between_colons.split(':').map(|it| it.trim_start_matches('^')).find(is_name)?;
        let span = place(self.pattern, &class.span);
        let label = format!("this lists `:` and the letters of `{name}`");
        if ClassAsciiKind::from_name(name).is_none() {
            let help = did_you_mean(name, POSIX_NAMES)
                .unwrap_or_else(|| format!("the names are `{}`", POSIX_NAMES.join("`, `")));
            let message = format!("no POSIX class is called `{name}`");
            return Some(Diagnostic::warning(message, span, label).help(help));
        }
        let bracket = |text: String, name: String| text.replace(&name, &format!("[{name}]"));
        let names = [format!(":{name}:"), format!(":^{name}:")];
        let mended = names.into_iter().fold(self.text(&class.span).to_owned(), bracket);
        let message = "a POSIX class needs brackets of its own, inside the class";
        Some(Diagnostic::warning(message, span, label).help(format!("write `{mended}`")))
    }

    /// The first range that brings in a character which the class does not seem to want.
    fn stray_range(&self, items: &[ClassSetItem]) -> Option<Diagnostic> {
        let means_its_hyphens = items.iter().any(shows_care_with_ranges);
        let mended = |range: &ClassSetRange| {
            let (low, high) = (range.start.c, range.end.c);
            if is_by_number(range) || !high.is_ascii() || low.is_control() {
                None
            } else if low.is_alphanumeric() && high.is_alphanumeric() {
                without_punctuation(low, high)
            } else if means_its_hyphens || PUNCTUATION_RUNS.contains(&(low, high)) {
                None
            } else {
                Some(format!("{}\\-{}", self.text(&range.start.span), self.text(&range.end.span)))
            }
        };
        let (mut suspects, mut wanted) = (Vec::new(), 1 << b'-');
        for item in items {
            match item {
                ClassSetItem::Literal(literal) => wanted |= ascii_bits(literal.c..=literal.c),
                ClassSetItem::Range(range) => match mended(range) {
                    Some(mended) => suspects.push((range, mended)),
                    None => wanted |= ascii_bits(range.start.c..=range.end.c),
                },
                _ => {}
            }
        }
        suspects.into_iter().find_map(|(range, mended)| {
            let (low, high) = (range.start.c, range.end.c);
            let is_alphanumeric = low.is_alphanumeric() && high.is_alphanumeric();
            let stray = (low..high).skip(1).find(|&c| {
                wanted & ascii_bits(c..=c) == 0 && !(is_alphanumeric && c.is_alphanumeric())
            })?;
            let message =
                format!("`{}` is a range that holds more than it shows", self.text(&range.span));
            let label = format!("this includes {}", example(&stray.to_string()));
            let warning = Diagnostic::warning(message, place(self.pattern, &range.span), label);
            Some(warning.help(format!("write `{mended}`")))
        })
    }
}

/// The lists of items on either side of each `--`, `&&` and `~~`.
fn operands(set: &ClassSet) -> Vec<&[ClassSetItem]> {
    match set {
        ClassSet::Item(ClassSetItem::Union(union)) => vec![&union.items],
        ClassSet::Item(item) => vec![std::slice::from_ref(item)],
        ClassSet::BinaryOp(pair) => [operands(&pair.lhs), operands(&pair.rhs)].concat(),
    }
}

/// Whether `item` shows that its author knew a hyphen makes a range: it is a hyphen by itself, or
/// a range that runs to the end of printable ASCII, as in `[ !#-\[\]-~]`.
fn shows_care_with_ranges(item: &ClassSetItem) -> bool {
    match item {
        ClassSetItem::Literal(literal) => literal.c == '-',
        // URLs have `_`, `.`, `-` and `~` side by side.
        ClassSetItem::Range(range) => {
            range.end.c >= '~' && range.start.c.is_ascii() && !"_.".contains(range.start.c)
        }
        _ => false,
    }
}

fn is_by_number(range: &ClassSetRange) -> bool {
    let mut ends = [&range.start, &range.end].into_iter();
    ends.any(|end| matches!(end.kind, LiteralKind::HexFixed(_) | LiteralKind::HexBrace(_)))
}

/// What `A-z` or `0-F` was meant to be. `None` if the range holds no punctuation.
fn without_punctuation(low: char, high: char) -> Option<String> {
    let (upper, lower) = (high.to_ascii_uppercase(), low.to_ascii_lowercase());
    match (low, high) {
        ('0'..='9', 'A'..='Z') => Some(format!("{low}-9A-{high}")),
        ('0'..='9', 'a'..='z') => Some(format!("{low}-9A-{upper}a-{high}")),
        ('A'..='Z', 'a'..='z') if low <= upper => Some(format!("{low}-{upper}{lower}-{high}")),
        ('A'..='Z', 'a'..='z') => Some(format!("{low}-Za-{high}")),
        _ => None,
    }
}

fn ascii_bits(range: RangeInclusive<char>) -> u128 {
    range.take_while(char::is_ascii).fold(0, |bits, c| bits | 1 << u32::from(c))
}
