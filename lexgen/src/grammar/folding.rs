//! Measures the work of `(?i)` before it is done.
//!
//! `regex_syntax` folds a class one character at a time, and again for each bracket around it.

use regex_syntax::ast::{self, Ast, ClassSetItem, Flag};
use regex_syntax::hir::{Class, HirKind, translate::Translator};

/// How many code points there are.
const ALL: usize = 0x11_0000;

/// At least as many characters as will be folded in the pattern `text`, whose tree is `ast`.
pub fn folded_characters(text: &str, ast: &Ast) -> usize {
    let Ok(total) = ast::visit(ast, Count { text, may_fold: false, brackets: 0, total: 0 });
    total
}

struct Count<'a> {
    text: &'a str,
    /// Whether `i` has been turned on anywhere so far.
    may_fold: bool,
    /// How many brackets are open.
    brackets: usize,
    total: usize,
}

impl Count<'_> {
    /// The size of a named class. One that does not exist is reported later.
    fn size(&self, class: &Ast) -> usize {
        match Translator::new().translate(self.text, class).map(|hir| hir.into_kind()) {
            Ok(HirKind::Class(Class::Unicode(class))) => class.iter().map(|it| it.len()).sum(),
            _ => 0,
        }
    }

    fn add(&mut self, characters: usize) {
        self.total = self.total.saturating_add(characters * self.brackets.max(1));
    }
}

impl ast::Visitor for Count<'_> {
    type Output = usize;
    type Err = std::convert::Infallible;

    fn visit_pre(&mut self, node: &Ast) -> Result<(), Self::Err> {
        let folds = |flags: &ast::Flags| flags.flag_state(Flag::CaseInsensitive) == Some(true);
        match node {
            Ast::Flags(set) => self.may_fold |= folds(&set.flags),
            Ast::Group(group) => self.may_fold |= group.flags().is_some_and(folds),
            Ast::ClassBracketed(_) => self.brackets = 1,
            Ast::ClassUnicode(class) if self.may_fold => {
                // It is folded before it is negated.
                let size = self.size(node);
                self.add(if class.is_negated() { ALL - size } else { size });
            }
            _ => {}
        }
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Self::Err> {
        if !self.may_fold {
            return Ok(());
        }
        self.add(match item {
            ClassSetItem::Range(range) => range.end.c as usize - range.start.c as usize,
            ClassSetItem::Unicode(class) => self.size(&Ast::class_unicode(class.clone())),
            ClassSetItem::Perl(class) => self.size(&Ast::class_perl(class.clone())),
            ClassSetItem::Ascii(class) if class.negated => ALL,
            ClassSetItem::Bracketed(class) if class.negated => ALL,
            _ => 1,
        });
        self.brackets += usize::from(matches!(item, ClassSetItem::Bracketed(_)));
        Ok(())
    }

    fn visit_class_set_item_post(&mut self, item: &ClassSetItem) -> Result<(), Self::Err> {
        self.brackets -= usize::from(self.may_fold && matches!(item, ClassSetItem::Bracketed(_)));
        Ok(())
    }

    fn finish(self) -> Result<usize, Self::Err> {
        Ok(self.total)
    }
}
