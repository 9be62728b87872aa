//! `lexgen lex`: runs a Tokens file's rules on files, with nothing to compile.

mod errors;
mod format;
mod highlight;
mod position;
mod text;
mod trace;
mod view;

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anstream::AutoStream;
use lexgen::Error;
use lexgen::internals::escape::visible_path;
use lexgen::internals::limits;
pub use lexgen::internals::testing::Number;
use lexgen_runtime::tables::Tables;
use lexgen_runtime::{LineEnds, Stream};

use crate::console;
use errors::ErrorReport;
use format::{Format, Printer};
use position::{Cursor, Position, Text};
use view::View;

/// How much text behind the last token is kept, to show errors in and to find where a mode opened.
const HISTORY: usize = 16 << 10;
const OUTPUT_BUFFER: usize = 64 << 10;

#[derive(clap::Args)]
pub struct Args {
    /// The Tokens file, or - for standard input
    tokens: PathBuf,

    /// The files to lex, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    /// How to print the tokens
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Also print each match's rule and context, and skipped text
    #[arg(long)]
    trace: bool,

    /// Trace one position, and say why each other rule lost there
    #[arg(long, value_name = "LINE:COLUMN")]
    at: Option<Position>,

    /// What ends a line, for positions
    #[arg(long, value_enum, default_value_t)]
    line_ends: LineEndsChoice,

    /// The most errors to draw; the rest are counted
    #[arg(long, value_name = "N", default_value_t = 20)]
    max_errors: u64,

    /// The most states that the automaton may have
    #[arg(long, value_name = "N", default_value_t = limits::STATES)]
    max_states: usize,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum LineEndsChoice {
    /// LF, CRLF or a lone CR, as in editors
    #[default]
    Any,
    /// LF or CRLF, as in rustc and Go
    Lf,
}

pub fn run(args: &Args) -> Result<ExitCode, Error> {
    console::check_one_reader(&args.tokens, &args.files)?;
    let (root, analysis) = console::analyze(&args.tokens, args.max_states)?;
    let plan = analysis.plan.as_ref().ok_or_else(|| Error::NoLexer(root.path.clone()))?;
    if let Some(hook) = plan.options.hooks.first() {
        return Err(Error::NeedsHooks(root.path, hook.name.clone()));
    }

    let names: Vec<_> = analysis.grammar.kinds.iter().map(|kind| kind.name.as_str()).collect();
    let output = BufWriter::with_capacity(OUTPUT_BUFFER, console::styled_stdout());
    let colour = console::has_colour(&io::stdout());
    let line_ends = match args.line_ends {
        LineEndsChoice::Any => LineEnds::Any,
        LineEndsChoice::Lf => LineEnds::Lf,
    };
    let view = View::new(args, &analysis, plan, colour, line_ends)?;
    plan.with_tables(|tables| {
        let printer = Printer::new(output, args.format, &names, colour, args.files.len() > 1);
        let errors = ErrorReport::new(args.max_errors, line_ends);
        Run { tables, line_ends, printer, errors }.lex_all(&args.files, view.as_ref())
    })
}

struct Run<'a> {
    tables: &'a Tables<'a>,
    printer: Printer<BufWriter<AutoStream<StdoutLock<'static>>>>,
    line_ends: LineEnds,
    errors: ErrorReport<'a>,
}

impl Run<'_> {
    fn lex_all(mut self, files: &[PathBuf], view: Option<&View>) -> Result<ExitCode, Error> {
        let mut failure = None;
        for path in files {
            match self.lex_file(path, view) {
                Err(error @ Error::Read(..)) => failure = Some(console::report(&error)),
                result => result?,
            }
        }
        let has_errors = self.errors.finish();
        Ok(failure.unwrap_or(if has_errors { console::FOUND_FAULT } else { 0 }.into()))
    }

    fn lex_file(&mut self, path: &Path, view: Option<&View>) -> Result<(), Error> {
        self.printer.name_file(path);
        if let Some(view) = view {
            let (name, source) = console::read(path)?;
            return self.show(view, &visible_path(name), &source);
        }
        let (name, mut reader) = console::open(path)?;
        let shown_name = visible_path(name);
        let mut stream = Stream::new(self.tables).with_hidden().with_history(HISTORY);
        let mut cursor = Cursor::new(self.tables.keep_bom, self.line_ends);
        loop {
            let outcome = stream.read_from(&mut reader);
            if matches!(outcome, Ok(true)) {
                self.print_tokens(&mut stream, &mut cursor).map_err(console::output_failed)?;
            }
            let is_over = !matches!(outcome, Ok(true));
            self.errors.draw(&shown_name, Text::from(stream.text()), is_over);
            if is_over {
                return outcome.map(drop).map_err(|cause| Error::Read(name.into(), cause));
            }
        }
    }

    /// Prints the tokens that are certain, and flushes since the next read may wait for a person.
    fn print_tokens(&mut self, stream: &mut Stream<Number>, cursor: &mut Cursor) -> io::Result<()> {
        self.printer.print_heading()?;
        let tokens = stream.tokens();
        let text = Text::from(tokens.text());
        for (token, bytes) in tokens {
            let error = token.error_in(self.tables);
            let mut position = || cursor.advance(text, token.span().start);
            if let Some(error) = error {
                self.errors.add(error, &mut position);
            }
            self.printer.print(token, bytes, error, position)?;
        }
        cursor.approach(Text::from(stream.text()), stream.settled());
        self.printer.output.flush()
    }
}
