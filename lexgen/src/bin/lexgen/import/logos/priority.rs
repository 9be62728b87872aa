//! The priority that logos gives a rule that states none.

use regex_syntax::ast::{Ast, Flag, Flags, RepetitionKind, RepetitionRange};
use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange, Hir, HirKind};

use super::syntax::{Case, Rule};
use super::version::{LATEST, Version};

/// `ast` and `hir` are the rule's pattern as logos parses it.
pub fn implicit(rule: &Rule, ast: &Ast, hir: &Hir, version: Version) -> usize {
    let folds_after_parsing = rule.case == Case::AnyAscii && rule.text.is_unicode;
    if rule.is_token && (rule.case == Case::Exact || version >= LATEST) {
        2 * rule.text.bytes.len()
    } else if version < 14 {
        let any_case = rule.case != Case::Exact && !folds_after_parsing;
        before_0_14(ast, &mut { any_case })
    } else {
        2 * shortest(hir, folds_after_parsing)
    }
}

/// The length of the shortest match. A class is 1, and so is each byte or character of a literal.
fn shortest(hir: &Hir, in_bytes: bool) -> usize {
    let inner = |hir| shortest(hir, in_bytes);
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => 0,
        HirKind::Literal(literal) => match str::from_utf8(&literal.0) {
            Ok(text) if !in_bytes => text.chars().count(),
            _ => literal.0.len(),
        },
        HirKind::Class(_) => 1,
        HirKind::Repetition(repeat) => capped(repeat.min as usize, inner(&repeat.sub)),
        HirKind::Capture(group) => inner(&group.sub),
        HirKind::Concat(parts) => capped(1, parts.iter().map(inner).fold(0, usize::saturating_add)),
        HirKind::Alternation(choices) => choices.iter().map(inner).min().unwrap_or(0),
    }
}

/// A product that can still be doubled. The automaton's limit refuses a pattern that is so long.
fn capped(count: usize, length: usize) -> usize {
    count.saturating_mul(length).min(usize::MAX / 2)
}

/// A literal character counted 2 and a class 1, even `[a]`, or a letter in any case. The parser
/// of today simplifies those away, so this follows the pattern as written.
fn before_0_14(ast: &Ast, any_case: &mut bool) -> usize {
    let apply = |flags: &Flags, old| flags.flag_state(Flag::CaseInsensitive).unwrap_or(old);
    match ast {
        Ast::Empty(_) | Ast::Assertion(_) => 0,
        Ast::Flags(set) => {
            *any_case = apply(&set.flags, *any_case);
            0
        }
        Ast::Literal(literal) if !(*any_case && has_cases(literal.c)) => 2,
        Ast::Repetition(repeat) => {
            use RepetitionRange::{AtLeast, Bounded, Exactly};
            let least = match repeat.op.kind {
                RepetitionKind::ZeroOrOne | RepetitionKind::ZeroOrMore => 0,
                RepetitionKind::OneOrMore => 1,
                RepetitionKind::Range(Exactly(least) | AtLeast(least) | Bounded(least, _)) => least,
            };
            capped(least as usize, before_0_14(&repeat.ast, any_case))
        }
        Ast::Group(group) => {
            before_0_14(&group.ast, &mut group.flags().map_or(*any_case, |it| apply(it, *any_case)))
        }
        Ast::Concat(parts) => {
            parts.asts.iter().map(|it| before_0_14(it, any_case)).fold(0, usize::saturating_add)
        }
        Ast::Alternation(choices) => {
            choices.asts.iter().map(|it| before_0_14(it, any_case)).min().unwrap_or(0)
        }
        _ => 1,
    }
}

fn has_cases(c: char) -> bool {
    let mut class = ClassUnicode::new([ClassUnicodeRange::new(c, c)]);
    class.case_fold_simple();
    class.literal().is_none()
}
