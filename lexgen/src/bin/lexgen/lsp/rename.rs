//! Renames a kind, a set, a mode or a fragment, unless that would change what the file means.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use gen_lsp_types::{
    PrepareRenameParams, PrepareRenamePlaceholder, PrepareRenameResult, RenameParams, TextEdit,
    Uri, WorkspaceEdit,
};
use lexgen::internals::escape::visible;
use lexgen::internals::load;
use lexgen::internals::outline::{KeywordList, Mention, Sort, is_name};
use lexgen::internals::sources::Sources;

use super::documents::Documents;
use super::navigation::Symbol;
use super::project::{File, Project};

/// Stretches of a file, in order, and what replaces each.
type Changes = Vec<(Range<usize>, String)>;

pub fn prepare(documents: &Documents, params: &PrepareRenameParams) -> Option<PrepareRenameResult> {
    let projects = Project::all(documents);
    let Symbol { asked, projects } = Symbol::at(&projects, &params.text_document_position_params)?;
    let range = projects[0].location(asked.span).range;
    let placeholder = asked.name.rsplit('.').next()?.to_owned();
    let prepared = PrepareRenamePlaceholder { range, placeholder };
    Some(PrepareRenameResult::PrepareRenamePlaceholder(prepared))
}

pub fn edit(documents: &Documents, params: &RenameParams) -> Result<WorkspaceEdit, String> {
    let (projects, new) = (Project::all(documents), &params.new_name);
    let symbol = Symbol::at(&projects, &params.text_document_position_params)
        .ok_or("there is no name here")?;
    check_name(&symbol, new)?;

    let mut by_file: HashMap<&Uri, (&File, Vec<&Mention>)> = HashMap::new();
    for (project, mention) in symbol.mentions() {
        let file = &project.files[mention.span.file];
        by_file.entry(&file.uri).or_insert((file, Vec::new())).1.push(mention);
    }
    let (mut edits, mut renamed) = (HashMap::new(), documents.clone());
    for (file, mentions) in by_file.into_values() {
        let changes = changes(file, &mentions, new)?;
        renamed.set(file.uri.clone(), 0, &changed(&file.text, 0..file.text.len(), &changes));
        let line_end = line_end(documents, &file.path);
        let edit = |(range, text): (Range<usize>, String)| TextEdit {
            range: file.lines.range(range.start, range.end),
            new_text: text.replace('\n', line_end),
        };
        edits.insert(file.uri.clone(), changes.into_iter().map(edit).collect());
    }
    for project in &symbol.projects {
        // A faulty line may hide a use of the name.
        let path = &project.files[0].path;
        let before = census(documents, path).map_err(|it| format!("mend this first: {it}"))?;
        if before != census(&renamed, path).map_err(|it| format!("that gives an error: {it}"))? {
            return Err(format!("`{}` or `{new}` has a meaning of its own", symbol.asked.name));
        }
    }
    Ok(WorkspaceEdit { changes: Some(edits), ..WorkspaceEdit::default() })
}

fn check_name(symbol: &Symbol, new: &str) -> Result<(), String> {
    let Mention { name, sort, .. } = symbol.asked;
    let whole = name.split_once('.').map_or(new.to_owned(), |(kind, _)| format!("{kind}.{new}"));
    if *sort == Sort::Hook {
        Err("a hook is a method in your Rust, which would not be renamed with it".to_owned())
    } else if !symbol.mentions().iter().any(|(_, it)| it.declares) {
        Err(format!("no line declares `{name}`"))
    } else if !is_name(new) {
        Err(format!("`{}` is not a valid name", visible(new)))
    } else if symbol.projects.iter().any(|it| it.declared(sort.namespace()).contains_key(&*whole)) {
        Err(format!("the name `{whole}` is taken"))
    } else {
        Ok(())
    }
}

/// How many kinds and modes a Tokens file has, or its first error. lexgen adds `main` and
/// `ERRORTOKEN` to a file that lacks them, so renaming those shows here.
fn census(documents: &Documents, path: &Path) -> Result<(usize, usize), String> {
    let bytes = documents.read(path).map_err(|cause| cause.to_string())?;
    let grammar = load(path, &bytes, &mut |it| documents.read(it), &mut Sources::default())
        .map_err(|errors| visible(&errors[0].message))?;
    Ok((grammar.kinds.len(), grammar.lexer.map_or(0, |lexer| lexer.modes.len())))
}

fn changes(file: &File, mentions: &[&Mention], new: &str) -> Result<Changes, String> {
    let written = mentions.iter().filter(|it| it.list.is_none());
    let mut changes = Vec::from_iter(written.map(|it| (it.span.start..it.span.end, new.into())));
    changes.sort_by_key(|(range, _)| range.start);
    for mention in mentions {
        let Some(list) = mention.list else { continue };
        let (line, text) = take_out(file, mention, list, new, &changes)?;
        changes.retain(|(range, _)| !line.contains(&range.start));
        changes.insert(changes.partition_point(|(it, _)| it.start < line.start), (line, text));
    }
    Ok(changes)
}

/// A keyword is named after its text, so to have another name it needs a line of its own. The list
/// is cut in two around it, which keeps the kinds' numbers.
fn take_out(
    file: &File,
    word: &Mention,
    KeywordList { set, words, end }: KeywordList,
    new: &str,
    changes: &Changes,
) -> Result<(Range<usize>, String), String> {
    let text = &file.text;
    let quoted = text[words.start..words.end].trim_end_matches('i');
    let (quote, close) = (&quoted[..1], words.start + quoted.len() - 1);
    if quoted.contains('\\') || quoted.matches(['\'', '"']).count() != 2 || !quoted.ends_with(quote)
    {
        return Err("first write the list of keywords in plain quotes, with no escape".to_owned());
    }
    let start = file.lines.around(set.start).start;
    let (head, tail) = (&text[start..=words.start], changed(text, close..end, changes));
    let list = |part: Range<usize>| {
        let part = text[part].trim();
        if part.is_empty() { String::new() } else { format!("{head}{part}{tail}\n") }
    };
    let (before, after) = (list(words.start + 1..word.span.start), list(word.span.end..close));
    let (word, set) = (&text[word.span.start..word.span.end], &text[set.start..set.end]);
    Ok((start..end, format!("{before}{new} {quote}{word}{tail}\n{after}%set {set} {new}")))
}

/// A `part` of `text`, after the changes that lie in it.
fn changed(text: &str, part: Range<usize>, changes: &Changes) -> String {
    let (mut result, mut done) = (String::new(), part.start);
    for (range, new) in changes.iter().filter(|(range, _)| part.contains(&range.start)) {
        result.extend([&text[done..range.start], new]);
        done = range.end;
    }
    result + &text[done..part.end]
}

fn line_end(documents: &Documents, path: &Path) -> &'static str {
    let bytes = documents.read(path).unwrap_or_default();
    match bytes.iter().position(|&byte| byte == b'\r') {
        Some(at) if bytes.get(at + 1) == Some(&b'\n') => "\r\n",
        Some(_) => "\r",
        None => "\n",
    }
}
