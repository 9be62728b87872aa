//! Writes a drawing as DOT or as Mermaid. Labels are quoted, and stay text whatever they hold.

use lexgen::internals::diagnostics::{Diagnostic, Severity};

use super::drawing::{Drawing, Node};

/// The default of Mermaid's `maxTextSize`, in the UTF-16 units that JavaScript counts.
const MERMAID_CHARACTERS: usize = 50_000;
/// The default of Mermaid's `maxEdges`.
const MERMAID_ARROWS: usize = 500;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// For Graphviz
    Dot,
    /// For Markdown pages
    Mermaid,
}

impl Format {
    pub fn write(self, drawing: &Drawing) -> String {
        match self {
            Self::Dot => dot(drawing),
            Self::Mermaid => mermaid(drawing),
        }
    }

    /// The warning for a drawing, written as `text`, that its viewer would refuse.
    pub fn size_warning(self, drawing: &Drawing, text: &str) -> Option<Diagnostic> {
        let Self::Mermaid = self else { return None };
        let (characters, arrows) = (text.encode_utf16().count(), drawing.arrows.len());
        (characters > MERMAID_CHARACTERS || arrows > MERMAID_ARROWS).then(|| {
            let message = format!(
                "this drawing has {characters} characters and {arrows} arrows, \
                 but Mermaid draws at most {MERMAID_CHARACTERS} and {MERMAID_ARROWS}"
            );
            Diagnostic::unplaced(Severity::Warning, message)
                .help("use `--format dot`, or raise Mermaid's `maxTextSize` and `maxEdges`")
        })
    }
}

fn dot(Drawing { nodes, arrows }: &Drawing) -> String {
    // Graphviz reads HTML's entities even in a quoted label.
    let quoted = |text: &str| {
        format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;"))
    };
    let mut text = String::from(
        "digraph lexer {
    rankdir=LR
    node [fontname=Helvetica, shape=box, style=\"rounded,filled\", fillcolor=\"#dbeafe\"]
    edge [fontname=Courier]\n",
    );
    for (id, node) in nodes.iter().enumerate() {
        let attributes = match node {
            Node::Entry(label) => format!("label={}, shape=plaintext, style=solid", quoted(label)),
            Node::Passing => "label=\"\", shape=circle, width=0.25, style=solid".to_owned(),
            Node::Accepting(label) => format!("label={}", quoted(label)),
        };
        text += &format!("    n{id} [{attributes}]\n");
    }
    for (from, to, label) in arrows {
        text += &format!("    n{from} -> n{to} [label={}]\n", quoted(label));
    }
    text + "}\n"
}

fn mermaid(Drawing { nodes, arrows }: &Drawing) -> String {
    // A label may hold HTML, Markdown and formulas, so all punctuation goes by its number.
    let quoted = |text: &str| {
        let escape = |c: char| {
            if c.is_ascii_punctuation() { format!("#{};", u32::from(c)) } else { c.into() }
        };
        format!("\"{}\"", text.chars().map(escape).collect::<String>())
    };
    let mut text = String::from("flowchart LR\n");
    for (id, node) in nodes.iter().enumerate() {
        text += &match node {
            Node::Entry(label) => format!("    n{id}>{}]\n", quoted(label)),
            Node::Passing => format!("    n{id}((\" \"))\n"),
            Node::Accepting(label) => format!("    n{id}({})\n", quoted(label)),
        };
    }
    for (from, to, label) in arrows {
        let label = if label.is_empty() { String::new() } else { format!("|{}|", quoted(label)) };
        text += &format!("    n{from} -->{label} n{to}\n");
    }
    text
}
