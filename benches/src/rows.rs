//! What is measured.

use contender::Contender;

use crate::ours::*;
use crate::shape::Shape;
use crate::side::Side::{self, Lexer, Library, Program};
use crate::{libraries, line_index, program};

const MB: usize = 1_000_000;
const HUGE: Shape = Shape::Joined(100 * MB);

/// One corpus and the two sides that race over it. At least one side is a `Side::Lexer`.
pub struct Row {
    /// What the table shows and filters match.
    pub name: String,
    /// A corpus that `corpora.sh` installs.
    pub corpus: &'static str,
    pub shape: Shape,
    pub ours: Side,
    pub rival: Side,
    /// Whether it counts towards the mean over source languages.
    pub is_in_mean: bool,
}

impl Row {
    fn on(&self, size: &str, shape: Shape) -> Self {
        Self { name: format!("{}-on-{size}", self.name), shape, ..*self }
    }

    fn at_every_size(self) -> [Self; 3] {
        let (lines, huge) = (self.on("lines", Shape::Lines), self.on("100mb", HUGE));
        [self, lines, huge]
    }
}

/// The rows of one lexer on one corpus, each named `LANGUAGE-SUFFIX`.
#[derive(Clone, Copy)]
struct Subject {
    language: &'static str,
    corpus: &'static str,
    iterator: &'static Contender,
}

impl Subject {
    fn row(self, suffix: &str, ours: Side, rival: Side) -> Row {
        let name = format!("{}-{suffix}", self.language);
        Row { name, corpus: self.corpus, shape: Shape::Files, ours, rival, is_in_mean: false }
    }

    fn against(self, suffix: &str, rival: Side) -> Row {
        self.row(suffix, Lexer(self.iterator), rival)
    }

    fn against_iterator(self, interface: &'static Contender) -> Row {
        self.row(interface.name, Lexer(interface), Lexer(self.iterator))
    }
}

/// A file of `rules/` on a corpus.
#[derive(Clone, Copy)]
struct SameRules {
    subject: Subject,
    rules: &'static str,
    logos: Side,
}

impl SameRules {
    fn against_logos(self) -> Row {
        self.subject.against("rules", self.logos)
    }

    fn as_source_language(self) -> [Row; 2] {
        let re2c = self.subject.against("re2c", Program(program::re2c(self.rules)));
        [self.against_logos(), re2c].map(|row| Row { is_in_mean: true, ..row })
    }

    fn hard_cases(self, portable: &'static Contender) -> [Row; 2] {
        [
            self.subject.row("portable", Lexer(portable), self.logos),
            Row { shape: Shape::Lines, ..self.subject.against("lines", self.logos) },
        ]
    }
}

macro_rules! same_rules {
    ($language:literal, $rules:ident, $corpus:literal) => {
        SameRules {
            subject: Subject { language: $language, corpus: $corpus, iterator: &$rules::ITERATOR },
            rules: $rules::NAME,
            logos: Lexer(&$rules::LOGOS),
        }
    };
}

/// The rows of the buffer, peeking, the stream and bytes against the iterator.
macro_rules! interfaces {
    ($subject:expr, $($lexer:ident)+) => {{
        static BUFFER: [Contender; 2] = interface!(buffer $($lexer)+);
        static OTHERS: [Contender; 3] =
            [interface!(peek $($lexer)+), interface!(stream $($lexer)+), interface!(bytes $($lexer)+)];
        BUFFER.iter().chain(&OTHERS).map(|interface| $subject.against_iterator(interface))
    }};
}

macro_rules! whole {
    ($language:literal, $lexer:ident) => {{
    static ITERATOR: Contender = interface!(iterator $lexer with_hidden);
        Subject { language: concat!($language, "-whole"), corpus: $language, iterator: &ITERATOR }
    }};
}

static PYTHON: SameRules = same_rules!("python", python, "python");
static C: SameRules = same_rules!("c", c, "c");
static JSON: SameRules = same_rules!("json-pretty", json, "json-pretty");
static WHOLE_PYTHON: Subject = whole!("python", python_lexer);

pub fn all() -> Vec<Row> {
    [source_languages, other_formats, whole_lexers, token_interfaces, tools]
        .iter()
        .flat_map(|rows| rows())
        .collect()
}

/// Languages that nobody tunes for, which show whether a gain is general.
pub fn held_out() -> Vec<Row> {
    let languages = [
        same_rules!("held-out-1", held_out_1, "held-out-1"),
        same_rules!("held-out-2", held_out_2, "held-out-2"),
    ];
    languages.into_iter().flat_map(SameRules::as_source_language).collect()
}

fn source_languages() -> Vec<Row> {
    let languages = [
        PYTHON,
        same_rules!("go", go, "go"),
        C,
        same_rules!("javascript", javascript, "javascript"),
        same_rules!("rust", rust, "rust-crates"),
        same_rules!("sql", sql, "sql"),
    ];
    languages.into_iter().flat_map(SameRules::as_source_language).collect()
}

fn other_formats() -> Vec<Row> {
    let formats = [
        same_rules!("xml", xml, "xml"),
        same_rules!("assembly", assembly, "assembly"),
        same_rules!("css", css, "css"),
        same_rules!("tex", tex, "tex"),
        JSON,
        same_rules!("json-minified", json, "json-minified"),
        same_rules!("json-numbers", json, "json-numbers"),
        same_rules!("csv", csv, "csv"),
        same_rules!("prose", prose, "prose"),
        same_rules!("word-pieces", word_pieces, "c"),
    ];
    formats.map(SameRules::against_logos).into()
}

fn whole_lexers() -> Vec<Row> {
    let rustc_lexer = Library { name: "rustc_lexer", checksum: libraries::rustc_lexer };
    let races = [
        (WHOLE_PYTHON, Library { name: "ruff", checksum: libraries::ruff }),
        (whole!("rust", rust_lexer), rustc_lexer),
        (whole!("go", go_lexer), Program(program::GO_SCANNER)),
        (whole!("groovy", groovy_lexer), Program(program::ANTLR)),
    ];
    races
        .map(|(subject, rival)| Row {
            name: subject.language.to_owned(),
            ..subject.against("", rival)
        })
        .into()
}

fn token_interfaces() -> Vec<Row> {
    static PORTABLE: [Contender; 3] =
        [interface!(portable python), interface!(portable c), interface!(portable json)];
    let mut rows = Vec::new();
    rows.extend(interfaces!(PYTHON.subject, python).flat_map(Row::at_every_size));
    rows.extend(interfaces!(JSON.subject, json));
    rows.extend(interfaces!(WHOLE_PYTHON, python_lexer with_hidden));
    for (rules, portable) in [PYTHON, C, JSON].into_iter().zip(&PORTABLE) {
        rows.extend(rules.hard_cases(portable));
    }
    let huge = PYTHON.subject.against("100mb", PYTHON.logos);
    rows.push(Row { shape: HUGE, ..huge });
    rows
}

fn tools() -> Vec<Row> {
    let python = PYTHON.subject;
    let relex = WHOLE_PYTHON.row("relex", Side::Relex, Lexer(WHOLE_PYTHON.iterator));
    let command = python.row("command", Side::Command(PYTHON.rules), Lexer(python.iterator));
    let index = python.row("line-index", Lexer(&line_index::INDEX), Lexer(&line_index::BYTE_LOOP));
    let mut rows = Vec::from(index.at_every_size());
    rows.push(relex.on("1mb", Shape::Joined(MB)));
    rows.extend(relex.at_every_size());
    rows.extend([command.on("a-line", Shape::OneLine), command.on("100mb", HUGE), command]);
    rows
}
