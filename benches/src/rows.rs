//! What is measured.

use contender::Contender;

use crate::ours::{from_rules, generated};
use crate::program::Program;
use crate::{libraries, program};

/// One corpus and the two lexers that race over it.
pub struct Row {
    /// What the table shows and filters match.
    pub name: &'static str,
    /// A language that `benches/corpora.sh` installs.
    pub corpus: &'static str,
    pub lexgen: Contender,
    pub rival: Rival,
}

/// What lexgen is timed against.
pub enum Rival {
    /// Another generator's lexer, which must find the same tokens.
    SameRules(&'static Contender),
    /// A Rust library with kinds of its own.
    Library { name: &'static str, checksum: fn(&str) -> u64 },
    /// A lexer in another language, which must find as many tokens.
    Program(Program),
}

impl Rival {
    pub fn name(&self) -> &'static str {
        match self {
            Self::SameRules(Contender { name, .. })
            | Self::Library { name, .. }
            | Self::Program(Program { name, .. }) => name,
        }
    }

    pub fn with_same_rules(&self) -> Option<&'static Contender> {
        match self {
            Self::SameRules(contender) => Some(contender),
            Self::Library { .. } | Self::Program(_) => None,
        }
    }
}

pub static ROWS: &[Row] = &[
    Row {
        name: "python-rules",
        corpus: "python",
        lexgen: from_rules!("python"),
        rival: Rival::SameRules(&logos_lexers::python::CONTENDER),
    },
    Row {
        name: "go-rules",
        corpus: "go",
        lexgen: from_rules!("go"),
        rival: Rival::SameRules(&logos_lexers::go::CONTENDER),
    },
    Row {
        name: "c-rules",
        corpus: "c",
        lexgen: from_rules!("c"),
        rival: Rival::SameRules(&logos_lexers::c::CONTENDER),
    },
    Row {
        name: "javascript-rules",
        corpus: "javascript",
        lexgen: from_rules!("javascript"),
        rival: Rival::SameRules(&logos_lexers::javascript::CONTENDER),
    },
    Row {
        name: "rust-rules",
        corpus: "rust-crates",
        lexgen: from_rules!("rust"),
        rival: Rival::SameRules(&logos_lexers::rust::CONTENDER),
    },
    Row {
        name: "sql-rules",
        corpus: "sql",
        lexgen: from_rules!("sql"),
        rival: Rival::SameRules(&logos_lexers::sql::CONTENDER),
    },
    Row {
        name: "xml-rules",
        corpus: "xml",
        lexgen: from_rules!("xml"),
        rival: Rival::SameRules(&logos_lexers::xml::CONTENDER),
    },
    Row {
        name: "json-pretty-rules",
        corpus: "json-pretty",
        lexgen: from_rules!("json"),
        rival: Rival::SameRules(&logos_lexers::json::CONTENDER),
    },
    Row {
        name: "json-minified-rules",
        corpus: "json-minified",
        lexgen: from_rules!("json"),
        rival: Rival::SameRules(&logos_lexers::json::CONTENDER),
    },
    Row {
        name: "csv-rules",
        corpus: "csv",
        lexgen: from_rules!("csv"),
        rival: Rival::SameRules(&logos_lexers::csv::CONTENDER),
    },
    Row {
        name: "prose-rules",
        corpus: "prose",
        lexgen: from_rules!("prose"),
        rival: Rival::SameRules(&logos_lexers::prose::CONTENDER),
    },
    Row {
        name: "word-pieces-rules",
        corpus: "c",
        lexgen: from_rules!("word_pieces"),
        rival: Rival::SameRules(&logos_lexers::word_pieces::CONTENDER),
    },
    Row {
        name: "python-whole",
        corpus: "python",
        lexgen: generated!(python_lexer, with_hidden),
        rival: Rival::Library { name: "ruff", checksum: libraries::ruff },
    },
    Row {
        name: "rust-whole",
        corpus: "rust",
        lexgen: generated!(rust_lexer, with_hidden),
        rival: Rival::Library { name: "rustc_lexer", checksum: libraries::rustc_lexer },
    },
    Row {
        name: "go-whole",
        corpus: "go",
        lexgen: generated!(go_lexer, with_hidden),
        rival: Rival::Program(program::GO_SCANNER),
    },
    Row {
        name: "groovy-whole",
        corpus: "groovy",
        lexgen: generated!(groovy_lexer, with_hidden),
        rival: Rival::Program(program::ANTLR),
    },
];
