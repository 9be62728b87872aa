//! The C, Python and reST files that CPython derives from its `Grammar/Tokens`.
//!
//! Only names and literals reach an output. Names are checked against its language and literals
//! are escaped, while comments and paths are left out.

mod c;
mod checks;
mod header;
mod manual;
mod names;
mod pegen;
mod python;
mod rst;
mod table;

use std::io;
use std::path::Path;

use crate::Error;
use crate::diagnostics::{Diagnostic, Report, Span};
use crate::input::Root;
use crate::sources::Sources;
use table::Table;

/// The number of the first non-terminal, and so the most tokens that there can be.
const NT_OFFSET: usize = 256;

/// The Tokens file's place among the sources.
const ROOT: usize = 0;

/// One of the four files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Output {
    /// The C constants, in Include/internal/pycore_token.h
    H,
    /// The C name table and look-ups, in Parser/token.c
    C,
    /// The `token` module, in Lib/token.py
    Py,
    /// The manual's table of operators, in Doc/library/token-list.inc
    Rst,
}

impl Output {
    /// Where it lies in CPython's source tree.
    pub fn default_path(self) -> &'static Path {
        Path::new(match self {
            Self::H => "Include/internal/pycore_token.h",
            Self::C => "Parser/token.c",
            Self::Py => "Lib/token.py",
            Self::Rst => "Doc/library/token-list.inc",
        })
    }
}

/// A Tokens file that holds only what CPython has a use for: names and plain literals.
pub struct Tokens {
    table: Table,
    /// The files that were read.
    pub sources: Sources,
    /// The lines that pegen, CPython's parser generator, would read in another way.
    pub warnings: Vec<Diagnostic>,
}

impl Tokens {
    /// Loads the Tokens file `root`. `read` fetches what it includes.
    pub fn load(
        root: &Root,
        read: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Error> {
        let mut sources = Sources::default();
        let grammar = crate::passes::load(&root.path, &root.bytes, read, &mut sources);
        match grammar.and_then(|grammar| Table::new(&grammar).map_err(|error| vec![error])) {
            Ok(table) => {
                let warnings = pegen::warnings(&table, &root.bytes, &sources.file(ROOT).text);
                Ok(Self { table, sources, warnings })
            }
            Err(diagnostics) => Err(Error::Invalid { diagnostics, sources }),
        }
    }

    /// The text of `output`, or an error for each name and literal that it cannot hold.
    pub fn generate(&self, output: Output) -> Result<String, Error> {
        self.refuse(checks::errors(&self.table, output))?;
        Ok(match output {
            Output::H => header::text(&self.table),
            Output::C => c::text(&self.table),
            Output::Py => python::text(&self.table),
            Output::Rst => rst::text(&self.table),
        })
    }

    /// Checks that `token.rst` describes exactly the tokens that [`Output::Rst`] leaves out.
    pub fn check_manual(&mut self, manual: &Root) -> Result<(), Error> {
        let file = self.sources.add(&manual.path, &String::from_utf8_lossy(&manual.bytes));
        self.refuse(manual::errors(&self.table, file, self.sources.file(file)))
    }

    fn refuse(&self, errors: Vec<Diagnostic>) -> Result<(), Error> {
        let mut report = Report::default();
        errors.into_iter().for_each(|error| report.push(error));
        let invalid = |diagnostics| Error::Invalid { diagnostics, sources: self.sources.clone() };
        report.finish(|span| span).map_err(invalid)
    }
}

/// The words that open each output, with the `argument` that asks for it.
fn banner(argument: &str) -> String {
    format!("Generated from the Tokens file by \"lexgen cpython {argument}\". Do not edit.")
}

/// The `items` as text, each made by `line` and ended with a newline.
fn lines<T>(items: impl IntoIterator<Item = T>, line: impl Fn(T) -> String) -> String {
    items.into_iter().map(|item| line(item) + "\n").collect()
}

/// Each line of `text`, which is the source `file`, without its trailing white space.
fn placed_lines(file: usize, text: &str) -> impl Iterator<Item = (&str, Span)> {
    text.split_inclusive('\n').scan(0, move |next, line| {
        let start = std::mem::replace(next, *next + line.len());
        let line = line.trim_end();
        Some((line, Span { file, start, end: start + line.len() }))
    })
}
