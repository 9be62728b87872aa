//! Reads a grammar and those that it imports, and lists their rules in the order that breaks ties.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use lexgen::internals::diagnostics::{Diagnostic, Severity};
use lexgen::internals::escape::visible_path;
use lexgen::internals::input::{Inputs, Root};
use lexgen::internals::limits;
use lexgen::internals::sources::Sources;

use super::cursor::Cursor;
use super::parser::parse;
use super::syntax::{DEFAULT_MODE, Grammar, Rule};
use super::words::Cutter;

pub fn load(
    root: &Root,
    inputs: &mut Inputs,
    sources: &mut Sources,
) -> Result<Grammar, Diagnostic> {
    let seen = HashSet::from([root.path.clone()]);
    let mut loader = Loader { cutter: Cutter::new(), inputs, sources, seen, bytes: 0 };
    let mut grammar = loader.file(&root.path, &root.bytes, None, 0)?;
    add_implied_rules(&mut grammar);
    if grammar.rules.iter().all(|rule| rule.is_fragment) {
        return Err(refuse(&root.path, "has no lexer rule"));
    }
    let mut modes = HashSet::from([DEFAULT_MODE.to_owned()]);
    grammar.modes.retain(|(name, _)| modes.insert(name.clone()));
    if modes.len() > limits::MODES {
        return Err(refuse(&root.path, &format!("has more than {} modes", limits::MODES)));
    }
    if grammar.rules.len() > limits::KINDS {
        return Err(refuse(&root.path, &format!("has more than {} rules", limits::KINDS)));
    }
    Ok(grammar)
}

struct Loader<'a> {
    cutter: Cutter,
    inputs: &'a mut Inputs,
    sources: &'a mut Sources,
    seen: HashSet<PathBuf>,
    bytes: usize,
}

impl Loader<'_> {
    fn file(
        &mut self,
        path: &Path,
        bytes: &[u8],
        importer: Option<&Grammar>,
        depth: usize,
    ) -> Result<Grammar, Diagnostic> {
        self.bytes += bytes.len();
        if self.bytes > limits::FILE_BYTES {
            let cause = format!("makes the grammar larger than {} MiB", limits::FILE_BYTES >> 20);
            return Err(refuse(path, &cause));
        }
        if depth > limits::INCLUDE_DEPTH {
            return Err(refuse(path, &format!("is over {} imports deep", limits::INCLUDE_DEPTH)));
        }
        let text = str::from_utf8(bytes).map_err(|_| refuse(path, "is not UTF-8"))?;
        let file = self.sources.add(path, text);
        let text = &self.sources.file(file).text;
        let mut grammar = parse(Cursor::new(text, self.cutter.cut(text, file)?), importer)?;

        for (name, span) in std::mem::take(&mut grammar.imports) {
            let path = path.with_file_name(format!("{name}.g4"));
            if self.seen.insert(path.clone()) {
                let bytes = self.inputs.read(&path).map_err(|cause| {
                    Diagnostic::error(format!("cannot read {name}.g4: {cause}"), span, "")
                        .help("put it beside this file")
                })?;
                let imported = self.file(&path, &bytes, Some(&grammar), depth + 1)?;
                merge(&mut grammar, imported);
            }
        }
        Ok(grammar)
    }
}

fn refuse(path: &Path, cause: &str) -> Diagnostic {
    Diagnostic::unplaced(Severity::Error, format!("{} {cause}", visible_path(path)))
}

/// Imported rules come last, and give way to a rule of the same name.
fn merge(grammar: &mut Grammar, mut imported: Grammar) {
    let names = grammar.rules.iter().map(|rule| &rule.name);
    let names: HashSet<_> = names.chain(grammar.parser_rules.iter().map(|it| &it.name)).collect();
    imported.rules.retain(|rule| !names.contains(&rule.name));
    imported.parser_rules.retain(|rule| !names.contains(&rule.name));
    if let Some(first) = imported.rules.first_mut() {
        first.above.splice(0..0, [String::new()].into_iter().chain(imported.heading));
    }
    grammar.rules.extend(imported.rules);
    grammar.parser_rules.extend(imported.parser_rules);
    grammar.declared.extend(imported.declared);
    grammar.modes.extend(imported.modes);
    grammar.marks.extend(imported.marks);
}

/// A literal of a parser rule that no lexer rule names gets a rule above all the others.
fn add_implied_rules(grammar: &mut Grammar) {
    let mut named: HashSet<_> = grammar.rules.iter().map(|rule| rule.alias.clone()).collect();
    let literals = grammar.parser_rules.drain(..).flat_map(|rule| rule.literals);
    let unnamed = literals.filter(|rule| named.insert(rule.alias.clone())).enumerate();
    let implied = unnamed.map(|(number, rule)| Rule { name: format!("T__{number}"), ..rule });
    grammar.rules.splice(0..0, implied);
}
