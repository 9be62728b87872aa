//! Reads an enum's attributes and variants.

use std::collections::BTreeSet;

use lexgen::internals::diagnostics::Diagnostic;
use lexgen::internals::limits::{KINDS, RULES};
use proc_macro2::Delimiter::{Brace, Parenthesis};
use proc_macro2::TokenTree;
use syn::Lit;

use super::find::Found;
use super::rust::{File, inside, is, list, mentions, take_attributes};
use super::syntax::{Case, Enum, Rule, Text, Variant, mark};

type Read<T = ()> = Result<T, Diagnostic>;

pub fn item(file: &File, found: Found) -> Read<Enum> {
    let (name, comment) = (found.name.to_string(), docs(&found.attributes));
    let mut reader = Reader { file, item: Enum { name, comment, ..Enum::default() } };
    found.attributes.iter().try_for_each(|attribute| reader.enum_attribute(attribute))?;
    let mut end = file.span(found.body).start;
    let mut names = BTreeSet::new();
    for trees in list(&inside(found.body, Brace).unwrap_or_default()) {
        let variant = reader.variant(trees, end)?;
        if !names.insert(variant.name.clone()) {
            return Err(Diagnostic::error("two variants have this name", variant.span, ""));
        }
        reader.item.variants.push(variant);
        end = file.span(&trees[trees.len() - 1]).end;
    }
    drop_routine_blank_lines(&mut reader.item.variants);
    let Enum { variants, rules, .. } = &reader.item;
    let fault = if variants.is_empty() || rules.is_empty() {
        "the enum has no variant or no rule".to_owned()
    } else if variants.len() > KINDS || rules.len() > RULES {
        format!("the enum has more than {KINDS} variants or {RULES} rules")
    } else {
        return Ok(reader.item);
    };
    Err(Diagnostic::error(fault, file.span(found.name), ""))
}

/// Blank lines that part most of the variants mark no groups.
fn drop_routine_blank_lines(variants: &mut [Variant]) {
    if 2 * variants.iter().filter(|it| it.follows_blank_line).count() > variants.len() {
        variants.iter_mut().for_each(|it| it.follows_blank_line &= !it.comment.is_empty());
    }
}

struct Reader<'f> {
    file: &'f File,
    item: Enum,
}

impl Reader<'_> {
    fn enum_attribute(&mut self, attribute: &[TokenTree]) -> Read {
        let [name, group] = attribute else { return Ok(()) };
        let arguments = inside(group, Parenthesis).unwrap_or_default();
        if is(name, "derive") {
            let traits = list(&arguments).filter_map(<[_]>::last);
            self.item.derives.extend(traits.map(TokenTree::to_string));
        } else if is(name, "logos") {
            list(&arguments).try_for_each(|setting| self.setting(setting))?;
        } else if is(name, "cfg_attr") && mentions(&arguments, &["skip", "subpattern", "utf8"]) {
            self.item.marks.push(self.conditional(name));
        }
        Ok(())
    }

    /// One argument of `#[logos(…)]`.
    fn setting(&mut self, trees: &[TokenTree]) -> Read {
        match (word(&trees[0]).as_str(), &trees[1..]) {
            ("skip", [only]) => {
                let arguments = inside(only, Parenthesis).unwrap_or_else(|| vec![only.clone()]);
                let rule = self.rule(&trees[0], &arguments, None)?;
                // logos reads `ignore` on a skip, and does nothing with it.
                self.item.rules.push(Rule { case: Case::Exact, ..rule });
            }
            ("subpattern", [name, _, text]) => {
                let text = self.text(text)?;
                self.item.subpatterns.push((word(name), text));
            }
            ("type", [name, _, rest @ ..]) => self.item.types.push((word(name), rest.to_vec())),
            ("utf8", [_, value]) if is(value, "true") || is(value, "false") => {
                self.item.is_binary = is(value, "false");
                self.item.sign_of_version = Some(16);
            }
            ("source", [_, value]) if ["str", "[u8]"].contains(&value.to_string().as_str()) => {
                self.item.is_binary = !is(value, "str");
                self.item.sign_of_version.get_or_insert(15);
            }
            ("lifetime", _) => self.item.sign_of_version = Some(16),
            ("crate" | "error" | "export_dir" | "extras", _) => {}
            _ => self.item.marks.push(self.unknown(&trees[0])),
        }
        Ok(())
    }

    /// The previous variant ends at the offset `after`.
    fn variant(&mut self, whole: &[TokenTree], after: usize) -> Read<Variant> {
        let mut trees = whole;
        let attributes = take_attributes(&mut trees);
        let [name @ TokenTree::Ident(_), rest @ ..] = trees else {
            return Err(self.expected("a variant", trees.first().unwrap_or(&whole[0])));
        };
        if let Some(fields) = rest.first().filter(|it| inside(it, Brace).is_some()) {
            return Err(self.expected("one field in parentheses", fields));
        }
        let mut payload = rest.first().and_then(|fields| inside(fields, Parenthesis));
        if let Some(field) = &mut payload {
            field.pop_if(|last| is(last, ","));
        }
        let gap = self.file.text.get(after..self.file.span(&whole[0]).start).unwrap_or("");
        let lines = || gap.split_inclusive('\n').skip(1).filter(|line| line.ends_with('\n'));
        let remarks = lines().filter_map(|line| line.trim().strip_prefix("//")).map(comment_line);
        let mut variant = Variant {
            name: word(name),
            span: self.file.span(name),
            comment: remarks.chain(docs(&attributes)).collect(),
            follows_blank_line: lines().any(|line| line.trim().is_empty()),
            payload,
            marks: Vec::new(),
        };
        rename(&mut variant);
        attributes.iter().try_for_each(|it| self.variant_attribute(it, &mut variant))?;
        Ok(variant)
    }

    fn variant_attribute(&mut self, attribute: &[TokenTree], variant: &mut Variant) -> Read {
        let [name, rest @ ..] = attribute else { return Ok(()) };
        let arguments = rest.first().and_then(|it| inside(it, Parenthesis)).unwrap_or_default();
        let index = Some(self.item.variants.len());
        match word(name).as_str() {
            "token" | "regex" => {
                let rule = self.rule(name, &arguments, index)?;
                self.item.rules.push(rule);
            }
            "error" if rest.is_empty() => {
                self.item.error = index;
                self.item.sign_of_version = Some(12);
            }
            "cfg" => variant.marks.push(self.conditional(name)),
            "cfg_attr" if mentions(&arguments, &["token", "regex"]) => {
                variant.marks.push(self.conditional(name));
            }
            _ => {}
        }
        Ok(())
    }

    fn rule(
        &mut self,
        name: &TokenTree,
        trees: &[TokenTree],
        variant: Option<usize>,
    ) -> Read<Rule> {
        let mut arguments = list(trees);
        let Some([text]) = arguments.next() else {
            return Err(self.expected("a string as its first argument", name));
        };
        let mut rule = Rule {
            variant,
            text: self.text(text)?,
            is_token: is(name, "token"),
            case: Case::Exact,
            priority: None,
            callback: Vec::new(),
            marks: Vec::new(),
        };
        for (position, argument) in arguments.enumerate() {
            let is_setting = argument.get(1).is_some_and(|next| is(next, "="));
            match (word(&argument[0]).as_str(), &argument[1..]) {
                ("priority", [_, number]) if is_setting => {
                    let priority = number.to_string().parse();
                    rule.priority = Some(priority.map_err(|_| self.expected("a number", number))?);
                }
                ("callback", [_, callback @ ..]) if is_setting => rule.callback = callback.to_vec(),
                ("allow_greedy", _) if is_setting => self.item.sign_of_version = Some(16),
                ("ignore", flags) if mentions(flags, &["case"]) => rule.case = Case::Any,
                ("ignore", flags) if mentions(flags, &["ascii_case"]) => {
                    rule.case = Case::AnyAscii;
                    self.item.sign_of_version.get_or_insert(15);
                }
                _ if position == 0 && !is_setting => rule.callback = argument.to_vec(),
                _ => rule.marks.push(self.unknown(&argument[0])),
            }
        }
        Ok(rule)
    }

    fn text(&self, tree: &TokenTree) -> Read<Text> {
        let (bytes, is_unicode) = match literal(tree) {
            Some(Lit::Str(text)) => (text.value().into_bytes(), true),
            Some(Lit::ByteStr(text)) => (text.value(), false),
            _ => return Err(self.expected("a string or a byte string", tree)),
        };
        Ok(Text { bytes, is_unicode, span: self.file.span(tree) })
    }

    fn expected(&self, wanted: &str, tree: &TokenTree) -> Diagnostic {
        Diagnostic::error(format!("expected {wanted}"), self.file.span(tree), "")
    }

    fn unknown(&self, tree: &TokenTree) -> Diagnostic {
        let help = "check whether it changes the tokens";
        mark("an unknown argument is left out", self.file.span(tree), help)
    }

    fn conditional(&self, tree: &TokenTree) -> Diagnostic {
        let help = "choose one configuration, and add or remove rules to suit it";
        mark("the rules depend on `cfg`", self.file.span(tree), help)
    }
}

/// Gives a variant a name that a kind can have.
fn rename(variant: &mut Variant) {
    let name = &variant.name;
    if name.is_ascii() && name.trim_start_matches('_').starts_with(char::is_alphabetic) {
        return;
    }
    let message = format!("a kind cannot be called `{name}`");
    variant.marks.push(mark(message, variant.span, "give it a name of ASCII letters"));
    variant.name = format!("Kind{}", variant.span.start);
}

/// The word that `tree` is, with no `r#`, or nothing.
fn word(tree: &TokenTree) -> String {
    let TokenTree::Ident(word) = tree else { return String::new() };
    word.to_string().trim_start_matches("r#").to_owned()
}

fn literal(tree: &TokenTree) -> Option<Lit> {
    let TokenTree::Literal(literal) = tree else { return None };
    Some(Lit::new(literal.clone()))
}

fn docs(attributes: &[Vec<TokenTree>]) -> Vec<String> {
    let mut lines = Vec::new();
    for attribute in attributes {
        if let [name, _, text] = &attribute[..]
            && is(name, "doc")
            && let Some(Lit::Str(text)) = literal(text)
        {
            lines.extend(text.value().split('\n').map(comment_line));
        }
    }
    lines
}

fn comment_line(line: &str) -> String {
    line.strip_prefix(' ').unwrap_or(line).trim_end().to_owned()
}
