//! Shows where a name is declared, and a few texts that a kind or a spelling matches.

use gen_lsp_types::{Contents, Hover, HoverParams, MarkupContent, MarkupKind};
use lexgen::internals::Analysis;
use lexgen::internals::advice::{Search, example};
use lexgen::internals::escape::visible;
use lexgen::internals::grammar::{CloserText, Rule, Spelling};
use lexgen::internals::outline::{Mention, Sort};

use super::diagnostics::Checked;
use super::project::Project;

const MAX_LINES: usize = 6;
const MAX_LINE_LENGTH: usize = 200;

pub fn at(checked: &[Checked], params: &HoverParams) -> Option<Hover> {
    let at = &params.text_document_position_params;
    let (Checked { project, analysis, .. }, (file, offset)) =
        checked.iter().find_map(|it| Some((it, it.project.place(at)?)))?;
    let (span, declared, texts) = match (file.mention_at(offset), analysis) {
        (Some(mention), Some(analysis)) if mention.sort.namespace() == Sort::Member => {
            let is_named = |kind: &usize| analysis.grammar.kind(*kind).name == mention.name;
            let texts = texts(analysis, |it| it.kind.iter().chain(&it.sub_kind).any(is_named));
            (mention.span, declarations(project, mention), texts)
        }
        (Some(mention), _) => (mention.span, declarations(project, mention), Vec::new()),
        (None, analysis) => {
            let analysis = analysis.as_ref()?;
            let span = analysis.grammar.rules.iter().map(|rule| rule.span).find(|span| {
                project.files[span.file].uri == file.uri && (span.start..span.end).contains(&offset)
            })?;
            (span, Vec::new(), texts(analysis, |rule| rule.span == span))
        }
    };
    let sections = [("", declared), ("Matches, for example:\n", texts)].into_iter();
    let sections = sections.filter(|(_, lines)| !lines.is_empty());
    let value =
        String::from_iter(sections.map(|(title, lines)| title.to_owned() + &fenced(&lines)));
    (!value.is_empty()).then(|| Hover {
        contents: Contents::MarkupContent(MarkupContent { kind: MarkupKind::Markdown, value }),
        range: Some(file.range(span)),
    })
}

/// The first few lines that declare what `mention` names.
fn declarations(project: &Project, mention: &Mention) -> Vec<String> {
    let declarations = project.mentions_of(mention).filter(|it| it.declares);
    first_few(declarations.map(|it| {
        let file = &project.files[it.span.file];
        let mut line = file.text[file.lines.around(it.span.start)].trim().replace('\t', " ");
        if let Some((cut, _)) = line.char_indices().nth(MAX_LINE_LENGTH) {
            line.replace_range(cut.., "…");
        }
        visible(&line)
    }))
}

/// Short texts of the rules that pass `is_wanted`, but none that another rule always takes.
fn texts(analysis: &Analysis, is_wanted: impl Fn(&Rule) -> bool) -> Vec<String> {
    let Analysis { grammar, plan, .. } = analysis;
    let rules = grammar.rules.iter().filter(|rule| is_wanted(rule));
    let Some(plan) = plan else {
        return first_few(rules.filter_map(|rule| match &rule.spelling {
            Spelling::Literal(literal) => Some(example(&literal.text)),
            _ => None,
        }));
    };
    let modes = Vec::from_iter(rules.map(|rule| rule.mode));
    let search = &Search::new(grammar, &plan.contest, &modes);
    let won = search.nodes.iter().filter_map(|&node| {
        let patterns = search.matches(node).iter();
        let mut wanted = patterns.filter(|&&it| is_wanted(search.rule(it)));
        let rule = search.rule(*wanted.find(|&&it| search.hider(node, it).is_none())?);
        // The automaton does not know the text of a capture.
        (!matches!(rule.spelling, Spelling::Template(_))).then_some((node, rule))
    });
    first_few(won.flat_map(|(node, rule)| {
        let closer = match rule.closer.as_ref().map(|closer| &closer.text) {
            None => String::new(),
            Some(CloserText::Fixed(text)) => format!(" .. {}", example(text)),
            Some(_) => " .. its closer".to_owned(),
        };
        [0, 2].map(|laps| example(&search.text(node, laps)) + &closer)
    }))
}

fn first_few(lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    lines.filter(|line| seen.insert(line.clone())).take(MAX_LINES).collect()
}

/// `lines` as a block of code, with a fence that nothing in them can close.
fn fenced(lines: &[String]) -> String {
    let text = lines.join("\n");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}\n")
}
