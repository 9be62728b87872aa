//! The things that can take a side in a row.

use std::hint::black_box;
use std::path::Path;

use anyhow::Result;
use contender::Contender;
use values::ValueLoop;

use crate::command::Lex;
use crate::corpus::Input;
use crate::program::Program;
use crate::timing::{Pass, Turn};
use crate::{agreement, relex};

#[derive(Clone, Copy)]
pub enum Side {
    /// A token loop in this process. Two in a row must find the same tokens.
    Lexer(&'static Contender),
    /// The same with values, which must be the same too.
    Values(&'static ValueLoop),
    /// A Rust library with kinds of its own.
    Library { name: &'static str, checksum: fn(&str) -> u64 },
    /// A lexer in another process.
    Program(Program),
    /// An edit of each input, which is Python.
    Relex,
    /// `lexgen lex` with these rules, run once on all the inputs.
    Command(&'static str),
}

impl Side {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Lexer(Contender { name, .. })
            | Self::Values(ValueLoop { contender: Contender { name, .. }, .. })
            | Self::Library { name, .. }
            | Self::Program(Program { name, .. }) => name,
            Self::Relex => "re-lexing",
            Self::Command(_) => "lexgen lex",
        }
    }

    pub fn lexer(&self) -> Option<&'static Contender> {
        match *self {
            Self::Lexer(lexer) | Self::Values(ValueLoop { contender: lexer, .. }) => Some(lexer),
            _ => None,
        }
    }

    pub fn is_re2c(&self) -> bool {
        matches!(self, Self::Program(Program { rules: Some(_), .. }))
    }

    /// Whether text that no rule matches costs it the same work as it costs the iterator.
    pub fn handles_errors_alike(&self) -> bool {
        self.lexer().is_some() || self.is_re2c()
    }

    /// Gets ready to be timed. Another process must find what `reference` finds.
    pub fn start<'a>(
        self,
        inputs: &'a [Input],
        reference: &Contender,
        corpora: &Path,
    ) -> Result<Turn<'a>> {
        let totals = || agreement::totals(reference, inputs);
        Ok(match self {
            Self::Lexer(&Contender { checksum, .. })
            | Self::Values(&ValueLoop { contender: Contender { checksum, .. }, .. })
            | Self::Library { checksum, .. } => {
                Box::new(move || Ok(Pass::of(|| lex_all(checksum, inputs)).0))
            }
            Self::Program(program) => {
                let mut running = program.start(corpora, inputs, totals())?;
                Box::new(move || running.time_pass().map(Pass::elsewhere))
            }
            Self::Relex => Box::new(|| relex::median_edit(inputs)),
            Self::Command(rules) => {
                let mut lex = Lex::prepare(rules, inputs, totals().tokens)?;
                Box::new(move || lex.time_pass().map(Pass::elsewhere))
            }
        })
    }
}

fn lex_all(checksum: fn(&str) -> u64, inputs: &[Input]) {
    for input in inputs {
        black_box(checksum(black_box(&input.text)));
    }
}
