//! Semantic tokens. They need only the outline, so a faulty file has them too.

use gen_lsp_types::{Position, Range, SemanticToken, SemanticTokens, SemanticTokensParams};
use lexgen::internals::outline::{Class, Sort};

use super::documents::Documents;
use super::project::{File, Project};

/// The protocol's standard types, which every theme colours.
#[derive(Clone, Copy, PartialEq)]
enum Colour {
    Keyword,
    String,
    Regexp,
    Operator,
    Comment,
    Type,
    EnumMember,
    Enum,
    Namespace,
    Variable,
    Method,
}

/// Names each [`Colour`], in order.
pub fn legend() -> serde_json::Value {
    let types =
        "keyword string regexp operator comment type enumMember enum namespace variable method";
    serde_json::json!({ "tokenTypes": Vec::from_iter(types.split(' ')), "tokenModifiers": [] })
}

pub fn all(documents: &Documents, params: &SemanticTokensParams) -> Option<SemanticTokens> {
    let (projects, uri) = (Project::all(documents), &params.text_document.uri);
    let (project, file) = projects.iter().find_map(|it| Some((it, it.file(uri)?)))?;
    let (mut data, mut offset, mut last) = (Vec::new(), 0, Position { line: 0, character: 0 });
    for run in paint(project, file).chunk_by(|one, next| one == next) {
        if let Some(colour) = run[0] {
            let Range { start, end } = file.lines.range(offset, offset + run.len());
            let margin = if start.line == last.line { last.character } else { 0 };
            data.push(SemanticToken {
                delta_line: start.line - last.line,
                delta_start: start.character - margin,
                length: end.character - start.character,
                token_type: colour as u32,
                token_modifiers_bitset: 0,
            });
            last = start;
        }
        offset += run.len();
    }
    Some(SemanticTokens { result_id: None, data })
}

/// The colour of each byte. Not every editor takes tokens that overlap or span lines, and runs of
/// these do neither.
fn paint(project: &Project, file: &File) -> Vec<Option<Colour>> {
    let members = project.declared(Sort::Member);
    let mut colours = vec![None; file.text.len()];
    for &(span, class) in &file.outline().tokens {
        colours[span.start..span.end].fill(Some(match class {
            // The parser does not say what the words after a fault are.
            Class::Word => members
                .get(&file.text[span.start..span.end])
                .map_or(Colour::Keyword, |&sort| of_name(sort)),
            Class::Directive => Colour::Keyword,
            Class::Literal => Colour::String,
            Class::Pattern => Colour::Regexp,
            Class::Symbol => Colour::Operator,
            Class::Comment => Colour::Comment,
            Class::Rust => Colour::Type,
        }));
    }
    for it in file.outline().mentions.iter().filter(|it| it.list.is_none()) {
        let declared = members.get(it.name.as_str()).filter(|_| it.sort == Sort::Member);
        colours[it.span.start..it.span.end].fill(Some(of_name(*declared.unwrap_or(&it.sort))));
    }
    file.text.match_indices('\n').for_each(|(at, _)| colours[at] = None);
    colours
}

fn of_name(sort: Sort) -> Colour {
    match sort {
        Sort::Kind | Sort::Member => Colour::EnumMember,
        Sort::Set => Colour::Enum,
        Sort::Mode => Colour::Namespace,
        Sort::Fragment => Colour::Variable,
        Sort::Hook => Colour::Method,
    }
}
