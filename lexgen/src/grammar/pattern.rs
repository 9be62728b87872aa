//! Parses one pattern, with a hole for each fragment that it uses.
//!
//! `{name}` is handed to the `regex` crate's parser as the group `(name)`. That is as long, so
//! every offset in an error is an offset in the file. The group is later replaced in the tree,
//! which is why a fragment keeps its own flags and precedence.

use std::collections::HashMap;
use std::fmt::Display;

use regex_syntax::ast::{self, AssertionKind, Ast, ClassSetItem, ErrorKind};
use regex_syntax::hir::{self, Capture, Hir, HirKind, Repetition};

use super::{folding, foreign};
use crate::diagnostics::{Diagnostic, Span};
use crate::limits;
use crate::spec::Pattern;

/// How large a pattern is, in the units of [`limits`].
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub parts: usize,
    pub depth: usize,
}

/// A parsed pattern whose fragments are still to be filled in.
pub struct Template<'a> {
    pattern: &'a Pattern,
    text: String,
    ast: Ast,
    size: Size,
    /// By the index of the group that stands in for a fragment.
    holes: HashMap<u32, Hole>,
}

struct Hole {
    /// Its place in [`Pattern::uses`].
    usage: usize,
    depth: usize,
}

/// A pattern with every fragment filled in.
pub struct Expanded {
    pub hir: Hir,
    pub size: Size,
}

impl<'a> Template<'a> {
    pub fn parse(pattern: &'a Pattern) -> Result<Self, Diagnostic> {
        if pattern.text.len() > limits::PATTERN_BYTES {
            let message = format!("the pattern is longer than {} MiB", limits::PATTERN_BYTES >> 20);
            let slash = Span { end: pattern.text_start(), ..pattern.span };
            return Err(Diagnostic::error(message, slash, "").help("split it into several rules"));
        }
        let text = with_groups_for_fragments(pattern);
        let ast = parser().parse(&text).map_err(|error| syntax_error(pattern, &error))?;
        let survey = Survey { pattern, depth: 0, size: Size::default(), holes: HashMap::new() };
        let (size, holes) = ast::visit(&ast, survey)?;
        Ok(Self { pattern, text, ast, size, holes })
    }

    /// The size that [`Self::fill`] would give.
    pub fn size_with(&self, fragments: &[&Expanded]) -> Size {
        self.holes.values().fold(self.size, |size, hole| {
            let inner = fragments[hole.usage].size;
            Size {
                parts: size.parts.saturating_add(inner.parts),
                depth: size.depth.max(hole.depth + inner.depth),
            }
        })
    }

    /// How many characters [`Self::fill`] may have to fold.
    pub fn folded_characters(&self) -> usize {
        folding::folded_characters(&self.text, &self.ast)
    }

    /// Builds the pattern. `fragments` has one entry for each of [`Pattern::uses`].
    pub fn fill(&self, fragments: &[&Expanded]) -> Result<Hir, Diagnostic> {
        match hir::translate::Translator::new().translate(&self.text, &self.ast) {
            Ok(hir) => Ok(self.substitute(hir, fragments)),
            Err(error) => {
                Err(invalid(self.pattern, error.kind(), error.span()).help(match error.kind() {
                    hir::ErrorKind::InvalidUtf8 | hir::ErrorKind::UnicodeNotAllowed => {
                        "tokens are made of whole characters: remove the `-u` flag"
                    }
                    _ => "use a Unicode category, script or property: `\\p{L}`, `\\p{XID_Start}`",
                }))
            }
        }
    }

    /// Fills the holes, and unwraps groups that have no name.
    fn substitute(&self, hir: Hir, fragments: &[&Expanded]) -> Hir {
        if hir.properties().explicit_captures_len() == 0 {
            return hir;
        }
        let one = |sub: Hir| self.substitute(sub, fragments);
        match hir.into_kind() {
            HirKind::Capture(group) => match self.holes.get(&group.index) {
                Some(hole) => fragments[hole.usage].hir.clone(),
                None if group.name.is_none() => one(*group.sub),
                None => Hir::capture(Capture { sub: Box::new(one(*group.sub)), ..group }),
            },
            HirKind::Repetition(repeat) => {
                Hir::repetition(Repetition { sub: Box::new(one(*repeat.sub)), ..repeat })
            }
            HirKind::Concat(subs) => Hir::concat(subs.into_iter().map(one).collect()),
            HirKind::Alternation(subs) => Hir::alternation(subs.into_iter().map(one).collect()),
            _ => unreachable!("a leaf holds no group"),
        }
    }
}

fn parser() -> ast::parse::Parser {
    ast::parse::ParserBuilder::new().nest_limit(limits::PATTERN_DEPTH as u32).build()
}

/// `text` as a regular expression, if it is one.
pub fn syntax_tree(text: &str) -> Option<Ast> {
    parser().parse(text).ok()
}

/// The text of `pattern` as the `regex` crate's parser is given it.
pub fn with_groups_for_fragments(pattern: &Pattern) -> String {
    let mut text = String::with_capacity(pattern.text.len());
    for usage in &pattern.uses {
        text.push_str(&pattern.text[text.len()..usage.span.start - pattern.text_start()]);
        text.extend(["(", &usage.value, ")"]);
    }
    text.push_str(&pattern.text[text.len()..]);
    text
}

/// Measures a pattern, finds its holes and refuses its anchors.
struct Survey<'a> {
    pattern: &'a Pattern,
    depth: usize,
    size: Size,
    holes: HashMap<u32, Hole>,
}

impl ast::Visitor for Survey<'_> {
    type Output = (Size, HashMap<u32, Hole>);
    type Err = Diagnostic;

    fn visit_pre(&mut self, node: &Ast) -> Result<(), Diagnostic> {
        match node {
            Ast::Assertion(assertion) => return Err(anchor(self.pattern, assertion)),
            Ast::Group(group) => {
                let start = place(self.pattern, &group.span).start;
                let usage = self.pattern.uses.binary_search_by_key(&start, |used| used.span.start);
                if let (Ok(usage), Some(index)) = (usage, group.capture_index()) {
                    self.holes.insert(index, Hole { usage, depth: self.depth + 1 });
                }
            }
            _ => {}
        }
        self.size.parts += parts(matches!(node, Ast::ClassUnicode(_) | Ast::ClassPerl(_)));
        self.size.depth = self.size.depth.max(self.depth);
        self.depth += 1;
        Ok(())
    }

    fn visit_post(&mut self, _: &Ast) -> Result<(), Diagnostic> {
        self.depth -= 1;
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Diagnostic> {
        self.size.parts += parts(matches!(item, ClassSetItem::Unicode(_) | ClassSetItem::Perl(_)));
        Ok(())
    }

    fn finish(self) -> Result<Self::Output, Diagnostic> {
        Ok((self.size, self.holes))
    }
}

fn parts(is_unicode_class: bool) -> usize {
    if is_unicode_class { limits::UNICODE_CLASS_PARTS } else { 1 }
}

/// Whether the empty string is a match. `Properties::minimum_len` cannot tell: it gives up as
/// soon as any branch matches nothing.
pub fn matches_empty(hir: &Hir) -> bool {
    can_match(hir, &|leaf| matches!(leaf, HirKind::Empty))
}

/// Whether any string at all is a match.
pub fn matches_anything(hir: &Hir) -> bool {
    can_match(hir, &|leaf| !matches!(leaf, HirKind::Class(class) if class.is_empty()))
}

/// Whether there is a way through `hir` that meets only leaves that are `passable`.
fn can_match(hir: &Hir, passable: &dyn Fn(&HirKind) -> bool) -> bool {
    match hir.kind() {
        HirKind::Capture(group) => can_match(&group.sub, passable),
        HirKind::Repetition(repeat) => repeat.min == 0 || can_match(&repeat.sub, passable),
        HirKind::Concat(subs) => subs.iter().all(|sub| can_match(sub, passable)),
        HirKind::Alternation(subs) => subs.iter().any(|sub| can_match(sub, passable)),
        leaf => passable(leaf),
    }
}

/// The error for a pattern past [`limits::PATTERN_DEPTH`].
pub fn too_deep(pattern: &Pattern) -> Diagnostic {
    let message = format!("the pattern is nested more than {} deep", limits::PATTERN_DEPTH);
    Diagnostic::error(message, pattern.span, "")
        .help("flatten it; groups, repeats, sequences, alternatives and fragments all count")
}

fn anchor(pattern: &Pattern, assertion: &ast::Assertion) -> Diagnostic {
    let written = &pattern.text[assertion.span.start.offset..assertion.span.end.offset];
    let help = match assertion.kind {
        AssertionKind::StartLine => "use the condition `at line-start`, or `\\^` for a caret",
        AssertionKind::StartText => "use the condition `at start`",
        AssertionKind::EndLine => {
            "use the condition `before /\\n/` or `at end`, or `\\$` for a dollar sign"
        }
        AssertionKind::EndText => "use the condition `at end`",
        AssertionKind::NotWordBoundary => "use the condition `before /\\w/`",
        AssertionKind::WordBoundaryStartAngle | AssertionKind::WordBoundaryEndAngle => {
            "write `<` and `>` with no backslash; for a word's end use `not before /\\w/`"
        }
        _ => "the longest match usually makes it needless; if not, use `not before /\\w/`",
    };
    let message = format!("a pattern cannot hold the anchor `{written}`");
    Diagnostic::error(message, place(pattern, &assertion.span), "").help(help)
}

fn syntax_error(pattern: &Pattern, error: &ast::Error) -> Diagnostic {
    if let Some(diagnostic) = foreign::syntax(pattern, error) {
        return diagnostic;
    }
    let help = match error.kind() {
        ErrorKind::NestLimitExceeded(_) => return too_deep(pattern),
        ErrorKind::UnsupportedLookAround => "use a condition: `before`, `not before` or `after`",
        ErrorKind::UnsupportedBackreference => {
            "name the group, `(?<q>…)`, and repeat it in quoted text: `/(?<q>#+)/ .. '{q}'`"
        }
        ErrorKind::GroupUnclosed | ErrorKind::GroupUnopened => {
            "balance the group, or write `\\(` and `\\)` for parentheses"
        }
        ErrorKind::RepetitionMissing => "put a backslash before it to match the character itself",
        ErrorKind::RepetitionCountDecimalEmpty | ErrorKind::RepetitionCountUnclosed => {
            "braces hold a count, `{2,3}`, or a fragment, `{name}`; write `\\{` for a brace"
        }
        ErrorKind::ClassRangeInvalid | ErrorKind::ClassRangeLiteral => {
            "a range runs from a lower character to a higher one; write `\\-` for a hyphen"
        }
        _ => "patterns use the syntax of the `regex` crate",
    };
    let diagnostic = invalid(pattern, error.kind(), error.span()).help(help);
    match error.auxiliary_span() {
        Some(first) => diagnostic.also(place(pattern, first), "first used here"),
        None => diagnostic,
    }
}

fn invalid(pattern: &Pattern, cause: &dyn Display, span: &ast::Span) -> Diagnostic {
    Diagnostic::error(format!("invalid pattern: {cause}"), place(pattern, span), "")
}

/// Where a part of a pattern is in its file.
pub fn place(pattern: &Pattern, span: &ast::Span) -> Span {
    let base = pattern.text_start();
    Span { start: base + span.start.offset, end: base + span.end.offset, ..pattern.span }
}
