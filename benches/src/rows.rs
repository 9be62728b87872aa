//! What is measured.

use contender::{Contender, Loops};
use lexgen_runtime::Level;

use crate::ours::*;
use crate::row::{Race, Row, Subject};
use crate::shape::Shape;
use crate::side::Side::{self, Lexer, Library, Program, Values};
use crate::{html_rival, libraries, line_index, program, with_values};

const MB: usize = 1_000_000;
const HUGE: Shape = Shape::Joined(100 * MB);

/// A lexer of `ours` against the same rules in a crate of `logos/`.
macro_rules! same_rules {
    ($language:literal, $logos:ident::$rules:ident, $corpus:literal) => {
        Race {
            subject: Subject {
                language: $language,
                corpus: $corpus,
                iterator: &$rules::LOOPS.for_loop,
            },
            parser: &$rules::LOOPS.parser,
            logos: &$logos::$rules::LOGOS,
            rules: Some($rules::NAME),
        }
    };
}

/// A whole lexer of `ours` against the nearest context-free rules.
macro_rules! with_context {
    ($language:literal, $lexer:ident, $logos:ident::$rules:ident, $corpus:literal) => {
        Race {
            subject: Subject {
                language: concat!($language, "-whole"),
                corpus: $corpus,
                iterator: &$lexer::LOOPS.for_loop,
            },
            parser: &$lexer::LOOPS.parser,
            logos: &$logos::$rules::LOGOS,
            rules: None,
        }
    };
}

/// The loops of a lexer at its row's level.
macro_rules! leveled {
    ($lexer:ident) => {{
    static LEVELED: Loops = loops!($lexer with_level(LEVEL.get()));
        &LEVELED
    }};
}

/// The rows of the buffer, peeking, the stream and bytes against the iterator.
macro_rules! interfaces {
    ($subject:expr, $($lexer:ident)+) => {{
        static BUFFER: [Contender; 2] = interface!(buffer $($lexer)+);
        static OTHERS: [Contender; 4] = [
            interface!(peek $($lexer)+),
            interface!(peek_nth $($lexer)+),
            interface!(stream $($lexer)+),
            interface!(bytes $($lexer)+),
        ];
        BUFFER.iter().chain(&OTHERS).map(|interface| $subject.against_iterator(interface))
    }};
}

static PYTHON: Race = same_rules!("python", logos_languages::python, "python");
static C: Race = same_rules!("c", logos_languages::c, "c");
static JSON: Race = same_rules!("json-pretty", logos_formats::json, "json-pretty");
static WHOLE_PYTHON: Race =
    with_context!("python", whole_python, logos_languages::python, "python");
static WHOLE_JAVASCRIPT: Race =
    with_context!("javascript", whole_javascript, logos_languages::javascript, "javascript");
static WHOLE_GO: Race = with_context!("go", whole_go, logos_languages::go, "go");
static WHOLE_HTML: Race = with_context!("html", whole_html, logos_small::html_attributes, "html");

static LEVELED_PYTHON: &Loops = leveled!(python);
static LEVELED_C: &Loops = leveled!(c);

static SOURCE_LANGUAGES: [(Race, &Loops); 6] = [
    (PYTHON, LEVELED_PYTHON),
    (same_rules!("go", logos_languages::go, "go"), leveled!(go)),
    (C, LEVELED_C),
    (same_rules!("javascript", logos_languages::javascript, "javascript"), leveled!(javascript)),
    (same_rules!("rust", logos_languages::rust, "rust-crates"), leveled!(rust)),
    (same_rules!("sql", logos_languages::sql, "sql"), leveled!(sql)),
];

pub fn all() -> Vec<Row> {
    [
        source_languages,
        other_formats,
        tokens_with_values,
        whole_against_logos,
        whole_against_their_own,
        lower_levels,
        short_inputs,
        token_interfaces,
        tools,
    ]
    .iter()
    .flat_map(|rows| rows())
    .collect()
}

/// Languages that nobody tunes for, which show whether a gain is general.
pub fn held_out() -> Vec<Row> {
    let languages = [
        same_rules!("held-out-1", logos_held_out::held_out_1, "held-out-1"),
        same_rules!("held-out-2", logos_held_out::held_out_2, "held-out-2"),
    ];
    languages.into_iter().flat_map(as_source_language).collect()
}

fn source_languages() -> Vec<Row> {
    SOURCE_LANGUAGES.iter().flat_map(|&(race, _)| as_source_language(race)).collect()
}

fn as_source_language(race: Race) -> impl Iterator<Item = Row> {
    let re2c = race.rules.map(|rules| Row {
        group: Some("source-re2c".to_owned()),
        ..race.subject.against("re2c", Program(program::re2c(rules)))
    });
    race.rows("rules", "source").into_iter().chain(re2c)
}

fn other_formats() -> Vec<Row> {
    let formats = [
        ("data", JSON),
        ("data", same_rules!("json-minified", logos_formats::json, "json-minified")),
        ("data", same_rules!("json-numbers", logos_formats::json, "json-numbers")),
        ("data", same_rules!("csv", logos_formats::csv, "csv")),
        ("data", same_rules!("toml", logos_small::toml, "toml")),
        ("text", same_rules!("assembly", logos_formats::assembly, "assembly")),
        ("text", same_rules!("css", logos_formats::css, "css")),
        ("text", same_rules!("tex", logos_formats::tex, "tex")),
        ("text", same_rules!("prose", logos_formats::prose, "prose")),
        ("long", same_rules!("xml", logos_formats::xml, "xml")),
        ("long", same_rules!("html", logos_small::html, "html")),
        ("modes", same_rules!("markup-xml", logos_small::markup, "xml")),
        ("modes", same_rules!("markup-html", logos_small::markup, "html")),
        ("errors", same_rules!("errors", logos_small::arithmetic, "prose")),
        ("pieces", same_rules!("word-pieces", logos_formats::word_pieces, "c")),
    ];
    formats.into_iter().flat_map(|(group, race)| race.rows("rules", group)).collect()
}

fn tokens_with_values() -> Vec<Row> {
    use logos_small::with_values as theirs;
    let json = (&with_values::json_values::LOOP, &theirs::json_values::LOGOS);
    let races = [
        ("json-pretty", json),
        ("json-minified", json),
        ("json-numbers", json),
        ("c", (&with_values::c_values::LOOP, &theirs::c_values::LOGOS)),
        ("go", (&with_values::go_values::LOOP, &theirs::go_values::LOGOS)),
    ];
    let rows = races.map(|(corpus, (ours, logos))| {
        let subject = Subject { language: corpus, corpus, iterator: &ours.contender };
        Row {
            group: Some("values".to_owned()),
            ..subject.row("values", Values(ours), Values(logos))
        }
    });
    rows.into()
}

fn whole_against_logos() -> Vec<Row> {
    let races = [
        WHOLE_PYTHON,
        WHOLE_GO,
        with_context!("rust", whole_rust, logos_languages::rust, "rust-crates"),
        WHOLE_JAVASCRIPT,
        WHOLE_HTML,
        with_context!("shell", whole_shell, logos_small::shell, "shell"),
        with_context!("yaml", whole_yaml, logos_small::yaml, "yaml"),
    ];
    races.into_iter().flat_map(|race| race.rows("logos", "whole")).collect()
}

fn whole_against_their_own() -> Vec<Row> {
    static RUST: Contender = interface!(iterator rust_lexer with_hidden);
    static GROOVY: Contender = interface!(iterator groovy_lexer with_hidden);
    let races = [
        (WHOLE_PYTHON.subject, Library { name: "ruff", checksum: libraries::ruff }),
        (
            Subject { language: "rust-whole", corpus: "rust", iterator: &RUST },
            Library { name: "rustc_lexer", checksum: libraries::rustc_lexer },
        ),
        (WHOLE_JAVASCRIPT.subject, Library { name: "ress", checksum: libraries::ress }),
        (WHOLE_HTML.subject, Library { name: "html5ever", checksum: html_rival::checksum }),
        (WHOLE_GO.subject, Program(program::GO_SCANNER)),
        (
            Subject { language: "groovy-whole", corpus: "groovy", iterator: &GROOVY },
            Program(program::ANTLR),
        ),
    ];
    races
        .map(|(subject, rival)| Row {
            name: subject.language.to_owned(),
            ..subject.against("", rival)
        })
        .into()
}

fn lower_levels() -> Vec<Row> {
    static LEVELED_JSON: Contender = interface!(iterator json with_level(LEVEL.get()));
    let mut rows = Vec::new();
    if let Some(level) = Level::available().find(|level| level.name() == "avx2") {
        for (race, leveled) in SOURCE_LANGUAGES {
            let subject = Subject { iterator: &leveled.for_loop, ..race.subject };
            let race = Race { subject, parser: &leveled.parser, ..race };
            rows.extend(race.rows("avx2", "avx2").map(|row| Row { level, ..row }));
        }
    }
    let portable =
        [(PYTHON, &LEVELED_PYTHON.for_loop), (C, &LEVELED_C.for_loop), (JSON, &LEVELED_JSON)];
    rows.extend(portable.map(|(race, leveled)| Row {
        level: Level::PORTABLE,
        ..race.subject.row("portable", Lexer(leveled), Lexer(&race.logos.for_loop))
    }));
    rows
}

fn short_inputs() -> Vec<Row> {
    let mut rows = Vec::new();
    for (size, shape) in [("small", Shape::SmallFiles), ("lines", Shape::Lines)] {
        for race in SOURCE_LANGUAGES.map(|(race, _)| race).into_iter().chain([JSON, WHOLE_PYTHON]) {
            rows.extend(race.rows(size, size).map(|row| Row { shape, ..row }));
        }
    }
    rows
}

fn token_interfaces() -> Vec<Row> {
    let mut rows = Vec::new();
    rows.extend(interfaces!(PYTHON.subject, python).flat_map(at_every_size));
    rows.extend(interfaces!(JSON.subject, json));
    rows.extend(interfaces!(WHOLE_PYTHON.subject, python_lexer));
    let huge = PYTHON.subject.against("100mb", Lexer(&PYTHON.logos.for_loop));
    rows.push(Row { shape: HUGE, ..huge });
    rows
}

fn tools() -> Vec<Row> {
    let (python, whole) = (PYTHON.subject, WHOLE_PYTHON.subject);
    let relex = whole.row("relex", Side::Relex, Lexer(whole.iterator));
    let command = python.row("command", Side::Command(python::NAME), Lexer(python.iterator));
    let index = python.row("line-index", Lexer(&line_index::INDEX), Lexer(&line_index::BYTE_LOOP));
    let mut rows = Vec::from(at_every_size(index));
    rows.push(relex.on("1mb", Shape::Joined(MB)));
    rows.extend(at_every_size(relex));
    rows.extend([command.on("a-line", Shape::OneLine), command.on("100mb", HUGE), command]);
    rows
}

fn at_every_size(row: Row) -> [Row; 3] {
    let (lines, huge) = (row.on("lines", Shape::Lines), row.on("100mb", HUGE));
    [row, lines, huge]
}
