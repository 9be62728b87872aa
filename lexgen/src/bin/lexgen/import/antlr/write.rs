//! Writes the Tokens file.

use std::collections::{BTreeSet, HashSet};

use super::effect::{Change, Names};
use super::empty::Ending;
use super::expression::Expression;
use super::lines::{Entry, Form, Line, Spelling};
use super::notation;
use super::page::Page;
use super::syntax::Grammar;

/// A rule's spellings go on to another line past this many bytes.
const SPELLINGS_WIDTH: usize = 72;
/// A mode with no rules. It is made up, as the `_` says.
const LAST_MODE: &str = "_end_of_input";

pub struct Section<'g> {
    pub mode: &'g str,
    pub above: &'g [String],
    pub entries: Vec<Entry<'g>>,
    pub ending: Ending,
}

pub fn write(grammar: &Grammar, names: &Names, sections: &[Section]) -> String {
    let entries = || sections.iter().flat_map(|section| &section.entries);
    let lines: Vec<_> = entries().flat_map(|entry| &entry.lines).collect();
    let mut writer = Writer {
        page: Page::default(),
        used: HashSet::new(),
        spelt: lines.iter().map(|line| &line.effect.kind[..]).collect(),
    };
    lines.iter().for_each(|line| writer.note_fragments_of(line));
    let leaves = sections.iter().any(|section| section.ending == Ending::Leave);

    writer.page.lines(&grammar.heading);
    writer.page.line("");
    writer.page.todo(&grammar.marks);
    writer.directives(names, &lines, leaves);
    grammar.declared.iter().for_each(|kind| writer.page.rule(kind, ""));
    sections.iter().for_each(|section| writer.section(section));
    if leaves {
        writer.page.line("");
        writer.page.line(format!("%mode {LAST_MODE}"));
    }
    writer.page.lines(&grammar.ending);
    writer.page.finish()
}

struct Writer<'e> {
    page: Page,
    /// The fragments that some pattern names.
    used: HashSet<&'e str>,
    /// The kinds that have a line.
    spelt: HashSet<&'e str>,
}

impl<'e> Writer<'e> {
    fn note_fragments_of(&mut self, line: &'e Line) {
        for spelling in line.spellings.iter().filter(|it| it.literal.is_none()) {
            self.note_fragments(&spelling.expression);
        }
        if let Form::AtEnd { exception } = &line.form {
            self.note_fragments(exception);
        }
    }

    fn note_fragments(&mut self, expression: &'e Expression) {
        if !matches!(expression, Expression::Fragment(it) if !self.used.insert(&it.name)) {
            expression.children().iter().for_each(|child| self.note_fragments(child));
        }
    }

    fn directives(&mut self, names: &Names, lines: &[&Line], leaves: bool) {
        self.page.line("%names keep");
        self.page.line("%bom keep");
        let mut error = "ERRORTOKEN".to_owned();
        while names.kinds.contains(&error[..]) {
            error.push('_');
        }
        if error.ends_with('_') {
            self.page.line(format!("%error {error}"));
        }
        let changes = || lines.iter().flat_map(|line| &line.effect.changes);
        if changes().any(|change| matches!(change, Change::Push(_))) {
            let targets = changes().filter_map(|change| match change {
                Change::Push(mode) | Change::Switch(mode) => Some(&mode[..]),
                Change::Pop => None,
            });
            let modes = BTreeSet::from_iter(targets.chain(leaves.then_some(LAST_MODE)));
            self.page.line(format!("%may-end {}", Vec::from_iter(modes).join(" ")));
        }
        if lines.iter().flat_map(|line| &line.spellings).all(|it| it.literal.is_some()) {
            self.page.line("%mode main  # literals alone would give no lexer");
        }
        self.page.line("");
    }

    fn section(&mut self, section: &Section) {
        self.page.line("");
        if section.mode != "main" {
            self.page.lines(section.above);
            self.page.line(format!("%mode {}", section.mode));
        }
        section.entries.iter().for_each(|entry| self.entry(entry));
        match section.ending {
            Ending::Nothing => {}
            Ending::Drop => self.page.rule("%skip", "''  at end  # drops what `more` holds"),
            Ending::Leave => self.page.rule("%skip", format!("''  at end  -> switch {LAST_MODE}")),
        }
    }

    fn entry(&mut self, entry: &Entry) {
        let (name, body) = (&entry.rule.name, &entry.fragment.body);
        let is_used = self.used.contains(&name[..]);
        let mut rows = Vec::new();
        if is_used {
            rows.push((format!("%let {name}"), notation::pattern(body)));
        }
        for line in &entry.lines {
            let spell = |spelling: &Spelling| match &spelling.literal {
                Some(literal) => notation::literal(literal),
                None => notation::pattern(&spelling.expression),
            };
            let patterns = line.spellings.iter().filter(|it| it.literal.is_none());
            let whole = Expression::choice(patterns.map(|it| it.expression.clone()));
            // Alternatives of one lazy pattern do not act as separate spellings do.
            let spellings =
                if is_used && whole == *body && (line.spellings.len() == 1 || !body.is_lazy()) {
                    vec![format!("/{{{name}}}/")]
                } else {
                    wrap(line.spellings.iter().map(spell))
                };
            rows.extend(
                spellings.into_iter().map(|it| (line.effect.kind.clone(), it + &suffix(line))),
            );
        }
        if entry.lines.is_empty() && !entry.rule.is_fragment && !self.spelt.contains(&name[..]) {
            rows.push((name.clone(), String::new()));
        }
        if let (Some((_, rest)), Some(comment)) = (rows.last_mut(), &entry.rule.beside) {
            *rest = format!("{rest}  {comment}").trim_start().to_owned();
        }
        self.page.lines(&entry.rule.above);
        self.page.lines(&entry.notes);
        self.page.todo(&entry.marks);
        rows.into_iter().for_each(|(name, rest)| self.page.rule(name, rest));
    }
}

/// Joins spellings into lines. With none, the one line is `''`.
fn wrap(spellings: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for spelling in spellings {
        match lines.last_mut() {
            Some(line) if line.len() + spelling.len() < SPELLINGS_WIDTH => {
                line.extend([" | ", &spelling])
            }
            _ => lines.push(spelling),
        }
    }
    if lines.is_empty() { vec!["''".to_owned()] } else { lines }
}

/// What follows the spellings.
fn suffix(line: &Line) -> String {
    let form = match &line.form {
        Form::Plain | Form::Fallback => String::new(),
        Form::AtEnd { exception } if *exception == Expression::NEVER => "  at end".to_owned(),
        Form::AtEnd { exception } => format!("  except {}  at end", notation::pattern(exception)),
        Form::Nested { closer } => format!(" .. {} nested", notation::quoted(closer)),
        Form::EmptyInput => "  at start at end".to_owned(),
    };
    let actions = line.effect.actions();
    if actions.is_empty() { form } else { format!("{form}  -> {}", actions.join(", ")) }
}
