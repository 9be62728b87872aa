//! Offers what could come next. The parser knows that, if it is given the text up to the cursor.

use std::collections::BTreeSet;

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemTextEdit, CompletionParams,
    CompletionResponse, TextEdit,
};
use lexgen::internals::outline::{Class, Outline, Sort, is_name_char};

use super::documents::Documents;
use super::project::Project;

pub fn items(documents: &Documents, params: &CompletionParams) -> Option<CompletionResponse> {
    let (projects, at) = (Project::all(documents), &params.text_document_position_params);
    let (project, (file, end)) = projects.iter().find_map(|it| Some((it, it.place(at)?)))?;
    let before = file.text[..end].trim_end_matches(|c| is_name_char(c) || "%-.".contains(c));
    let outline = Outline::new(0, before);
    let in_pattern = || {
        let mut tokens = file.outline().tokens.iter();
        tokens.any(|(it, class)| *class == Class::Pattern && (it.start..=it.end).contains(&end))
    };
    let sort = if opens_fragment(before) && in_pattern() {
        Some(Sort::Fragment)
    } else {
        outline.next_name
    };

    let range = file.lines.range(before.len(), end);
    let item = |label: &str, kind| CompletionItem {
        label: label.to_owned(),
        kind: Some(kind),
        // Editors differ on whether `%`, `-` and `.` belong to a word.
        text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit {
            range,
            new_text: label.to_owned(),
        })),
        ..CompletionItem::default()
    };
    let words = BTreeSet::from_iter(&outline.next_words).into_iter();
    let words = words.filter(|word| word.contains(is_name_char));
    let mut items = Vec::from_iter(words.map(|word| item(word, CompletionItemKind::Keyword)));
    if let Some(wanted) = sort {
        let names = project.declared(wanted.namespace()).into_iter();
        let names = names.filter(|&(_, sort)| wanted == sort || wanted == Sort::Member);
        items.extend(names.map(|(name, sort)| item(name, icon(sort))));
    }
    Some(CompletionResponse::CompletionItemList(items))
}

/// Whether `text` ends in a brace that is not part of an escape, such as `\{` or `\p{`.
fn opens_fragment(text: &str) -> bool {
    text.strip_suffix('{').is_some_and(|rest| {
        !rest.strip_suffix(['p', 'P', 'x', 'u', 'U']).unwrap_or(rest).ends_with('\\')
    })
}

fn icon(sort: Sort) -> CompletionItemKind {
    match sort {
        Sort::Kind | Sort::Member => CompletionItemKind::EnumMember,
        Sort::Set => CompletionItemKind::Enum,
        Sort::Mode => CompletionItemKind::Module,
        Sort::Fragment => CompletionItemKind::Variable,
        Sort::Hook => CompletionItemKind::Method,
    }
}
