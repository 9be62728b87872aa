//! Lays out the Tokens file.

use std::collections::BTreeSet;
use std::io;

use lexgen::internals::diagnostics::Diagnostic;
use lexgen::internals::escape::visible;
use lexgen::internals::input::Root;
use lexgen::internals::{Options, analyze};

use super::callbacks::{Action, Code};
use super::spelling::Spellings;
use super::syntax::Enum;
use super::ties::Ranking;
use super::version::Version;
use crate::import::Draft;

/// A name that is longer does not push the others' spellings further right.
const MAX_COLUMN: usize = 24;

/// The warnings that only the translation can cause: logos was told what is a token, and what wins.
const MEANT: [&str; 2] = ["quoted-pattern", "shadowed-rule"];

pub fn draft(
    item: &Enum,
    version: Version,
    ranking: &Ranking,
    spellings: &Spellings,
    code: &Code,
) -> Draft {
    let names = item.variants.iter().map(|it| it.name.len()).filter(|&it| it <= MAX_COLUMN);
    let width = names.fold("%skip".len(), usize::max);
    let declared = vec![false; item.variants.len()];
    let mut writer = Writer { item, width, declared, lines: Vec::new(), marks: Vec::new() };
    writer.head(version, spellings);
    writer.rules(ranking, spellings, code);
    writer.values(code);
    writer.ensure_lexer(ranking, spellings, code);
    let Writer { lines, mut marks, .. } = writer;
    marks.sort_by_key(|mark| mark.labels[0].0);
    Draft { text: with_allowances(lines.join("\n").trim_end().to_owned() + "\n"), marks }
}

struct Writer<'a> {
    item: &'a Enum,
    /// That of the column of names.
    width: usize,
    /// For each variant, whether it has had a line.
    declared: Vec<bool>,
    lines: Vec<String>,
    marks: Vec<Diagnostic>,
}

impl Writer<'_> {
    fn head(&mut self, version: Version, spellings: &Spellings) {
        let item = self.item;
        self.comment(&format!("From the enum `{}`, as logos 0.{version} reads it.", item.name));
        self.blank();
        item.comment.iter().for_each(|line| self.comment(line));
        self.blank();
        self.todo(&item.marks);
        self.blank();
        self.lines.push("%names keep".to_owned());
        self.lines.push(if item.is_binary { "%input bytes" } else { "%bom keep" }.to_owned());
        self.lines.extend(item.error.map(|it| format!("%error {}", item.variants[it].name)));
        self.blank();
        let width = spellings.fragments.iter().map(|it| it.0.len()).max().unwrap_or(0);
        for (name, pattern) in &spellings.fragments {
            self.lines.push(format!("%let {name:0$} {pattern}", width.min(MAX_COLUMN)));
        }
        self.blank();
    }

    fn rules(&mut self, ranking: &Ranking, spellings: &Spellings, code: &Code) {
        let item = self.item;
        let owner = |rule: usize| {
            let is_dropped = code.actions[rule] == Action::Skip;
            item.rules[rule].variant.filter(|&it| !(is_dropped && item.error == Some(it)))
        };
        let live = (0..item.rules.len()).filter(|&rule| ranking.wins[rule]);
        let spelled = BTreeSet::from_iter(live.filter_map(owner));
        let mut bare = (0..item.variants.len()).filter(|it| !spelled.contains(it)).peekable();
        for &index in &ranking.order {
            let rule = &item.rules[index];
            while let Some(variant) = bare.next_if(|&it| Some(it) <= rule.variant) {
                self.bare(variant);
            }
            let name = owner(index).map_or("%skip", |it| &item.variants[it].name);
            let action = match &code.actions[index] {
                Action::Skip if owner(index).is_some() => "  -> skip".to_owned(),
                Action::Scan(hook) => format!("  -> scan {hook}"),
                _ => String::new(),
            };
            let line = format!("{name:0$} {1}{action}", self.width, spellings.of_rules[index]);
            if let Some(variant) = owner(index).filter(|_| ranking.wins[index]) {
                self.introduce(variant);
            }
            self.todo(&rule.marks);
            if ranking.wins[index] {
                self.lines.push(line);
            } else {
                let why = if ranking.loses[index] { "Other rules always win: " } else { "" };
                self.comment(&format!("{why}{line}"));
                self.blank();
            }
        }
        bare.for_each(|variant| self.bare(variant));
    }

    fn bare(&mut self, variant: usize) {
        self.introduce(variant);
        self.lines.push(self.item.variants[variant].name.clone());
    }

    /// Writes what stands above a variant's first line.
    fn introduce(&mut self, index: usize) {
        let variant = &self.item.variants[index];
        if !std::mem::replace(&mut self.declared[index], true) {
            if variant.follows_blank_line {
                self.blank();
            }
            variant.comment.iter().for_each(|line| self.comment(line));
            self.todo(&variant.marks);
        }
    }

    fn values(&mut self, code: &Code) {
        self.blank();
        let (item, before) = (self.item, self.lines.len());
        for (variant, value) in item.variants.iter().zip(&code.values) {
            let Some((rust_type, by)) = value else { continue };
            let by = by.as_ref().map_or(String::new(), |by| format!(" by {by}"));
            self.lines.push(format!("%value {:1$} {rust_type}{by}", variant.name, self.width));
        }
        let is_derived = |name: &&str| item.derives.iter().any(|it| it == name);
        let added = ["Copy", "Eq", "Hash", "PartialOrd", "Ord"].into_iter().filter(is_derived);
        let lacking = ["Clone", "Debug", "PartialEq"].into_iter().filter(|it| !is_derived(it));
        let not = lacking.clone().next().map(|_| "not");
        let words = Vec::from_iter(added.chain(not).chain(lacking));
        if self.lines.len() > before && !words.is_empty() {
            self.lines.push(format!("%derive {}", words.join(" ")));
        }
    }

    /// Literals alone give only an enum. Any line about errors asks for a lexer.
    fn ensure_lexer(&mut self, ranking: &Ranking, spellings: &Spellings, code: &Code) {
        let is_plain = |rule: usize| {
            self.item.rules[rule].variant.is_some()
                && code.actions[rule] == Action::Keep
                && !spellings.of_rules[rule].starts_with('/')
        };
        let mut live = (0..self.item.rules.len()).filter(|&rule| ranking.wins[rule]);
        if live.all(is_plain) && code.values.iter().all(Option::is_none) {
            self.lines.push("%unmatched join  # Literals alone would give no lexer.".to_owned());
        }
    }

    fn todo(&mut self, marks: &[Diagnostic]) {
        for mark in marks {
            let help = mark.help.as_deref().unwrap_or_default();
            self.comment(&format!("TODO: {}; {help}", mark.message));
            self.marks.push(mark.clone());
        }
    }

    fn comment(&mut self, text: &str) {
        self.lines.push(format!("# {}", visible(text)).trim_end().to_owned());
    }

    fn blank(&mut self) {
        if self.lines.last().is_some_and(|line| !line.is_empty()) {
            self.lines.push(String::new());
        }
    }
}

/// `text` with an `%allow` above each line that draws one of the [`MEANT`] warnings.
fn with_allowances(mut text: String) -> String {
    let root = Root { path: "Tokens".into(), bytes: text.clone().into() };
    let analysis =
        analyze(&root, &mut |_| Err(io::ErrorKind::NotFound.into()), &Options::default());
    let mut places = BTreeSet::new();
    for warning in analysis.map(|it| it.warnings).unwrap_or_default() {
        let help = warning.help.unwrap_or_default();
        if let Some(lint) = MEANT.iter().find(|lint| help.contains(&format!("`%allow {lint}`"))) {
            // It goes above the comment, which would otherwise no longer describe the kind.
            let above = text[..warning.labels[0].0.start].split_inclusive('\n').rev();
            let own = above.enumerate().take_while(|(at, line)| *at == 0 || line.starts_with('#'));
            let length = own.map(|(_, line)| line.len()).sum::<usize>();
            places.insert((warning.labels[0].0.start - length, lint));
        }
    }
    for (offset, lint) in places.into_iter().rev() {
        text.insert_str(offset, &format!("%allow {lint}\n"));
    }
    text
}
