//! `lexgen compare`: finds where a Tokens file's rules depart from another lexer's tokens.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lexgen::Error;
use lexgen::internals::comparison::{self, Dump, Lexed, Token, Verdict};
use lexgen::internals::escape::visible_path;
use lexgen::internals::grammar::Grammar;
use lexgen::internals::limits;
use lexgen::internals::testing::Number;
use lexgen_runtime::Lexer;
use lexgen_runtime::tables::Tables;

use crate::console;

#[derive(clap::Args)]
pub struct Args {
    /// The Tokens file, or - for standard input
    tokens: PathBuf,

    /// The other lexer's tokens, as `lex --format tsv` prints them, or - for standard input
    reference: PathBuf,

    /// The files to compare; by default, all that the reference names
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Leave out hidden tokens, on both sides
    #[arg(long)]
    ignore_hidden: bool,

    /// The most differences to draw; the rest are counted
    #[arg(long, value_name = "N", default_value_t = 20)]
    max_errors: usize,

    /// The most states that the automaton may have
    #[arg(long, value_name = "N", default_value_t = limits::STATES)]
    max_states: usize,
}

pub fn run(args: &Args) -> Result<ExitCode, Error> {
    let reference: Box<dyn BufRead> = if !console::is_standard_stream(&args.reference) {
        let file = File::open(&args.reference).map_err(|cause| args.bad_reference(cause))?;
        Box::new(BufReader::new(file))
    } else if console::is_standard_stream(&args.tokens) {
        return Err(args.refuse("it cannot hold both the Tokens file and the reference"));
    } else {
        Box::new(io::stdin().lock())
    };
    let (root, analysis) = console::analyze(&args.tokens, args.max_states)?;
    let plan = analysis.plan.as_ref().ok_or_else(|| Error::NoLexer(root.path.clone()))?;
    if let Some(hook) = plan.options.hooks.first() {
        return Err(Error::NeedsHooks(root.path, hook.name.clone()));
    }
    plan.with_tables(|tables| {
        Run { args, grammar: &analysis.grammar, tables, equal: 0, different: 0 }.compare(reference)
    })
}

impl Args {
    fn bad_reference(&self, cause: io::Error) -> Error {
        let is_piped = console::is_standard_stream(&self.reference);
        Error::Read(if is_piped { "standard input".into() } else { self.reference.clone() }, cause)
    }

    fn refuse(&self, why: &str) -> Error {
        self.bad_reference(io::Error::other(why))
    }

    /// The file that a section with this `heading` is about, unless it was not asked for.
    fn file_for<'a>(&'a self, heading: Option<&'a str>) -> Result<Option<&'a Path>, Error> {
        match (heading.map(Path::new), &self.files[..]) {
            (None, [file]) => Ok(Some(file)),
            (None, _) => Err(self.refuse("its first line is not `# PATH`, so give just one FILE")),
            (Some(path), []) => Ok(Some(path)),
            (Some(path), files) => {
                let key = |path: &Path| std::path::absolute(path).ok();
                Ok(files.iter().map(PathBuf::as_path).find(|file| key(file) == key(path)))
            }
        }
    }
}

struct Run<'a> {
    args: &'a Args,
    grammar: &'a Grammar,
    tables: &'a Tables<'a>,
    equal: usize,
    different: usize,
}

impl Run<'_> {
    fn compare(mut self, reference: impl BufRead) -> Result<ExitCode, Error> {
        let args = self.args;
        let (mut awaited, mut failure) = (Vec::from_iter(&args.files), None);
        for section in Dump::new(reference) {
            let section = section.map_err(|cause| args.bad_reference(cause))?;
            let Some(path) = args.file_for(section.path.as_deref())? else { continue };
            awaited.retain(|file| *file != path);
            let verdict = section.verdict().map_err(|cause| args.bad_reference(cause))?;
            match fs::read(path) {
                Ok(source) => self.compare_file(path, &source, verdict),
                Err(cause) => failure = Some(console::report(&Error::Read(path.into(), cause))),
            }
        }
        let Self { equal, different, .. } = self;
        if let Some(file) = awaited.first() {
            return Err(args.refuse(&format!("it has no line `# {}`", visible_path(file))));
        } else if equal + different == 0 && failure.is_none() {
            return Err(args.refuse("it is empty"));
        }
        let hint = if different > args.max_errors { "; --max-errors draws more" } else { "" };
        console::print(&format!("{equal} equal, {different} different{hint}\n"))?;
        Ok(failure.unwrap_or(if different > 0 { console::FOUND_FAULT } else { 0 }.into()))
    }

    fn compare_file(&mut self, path: &Path, source: &[u8], mut verdict: Verdict) {
        let counts = |token: &Token| !(token.hidden && self.args.ignore_hidden);
        let (Verdict::Accepted(tokens) | Verdict::Rejected { tokens, .. }) = &mut verdict;
        tokens.retain(counts);
        let mut ours = Lexed::default();
        for found in Lexer::<Number>::over_bytes(self.tables, source, ()).with_hidden() {
            let name = &self.grammar.kinds[usize::from(found.kind.0)].name;
            let token = Token { name, span: found.span(), hidden: found.is_hidden() };
            if counts(&token) {
                ours.push(token, found.is_error());
            }
        }
        let Some(difference) = comparison::find(&verdict, &ours, None) else {
            self.equal += 1;
            return;
        };
        self.different += 1;
        if self.different <= self.args.max_errors {
            console::print_error(&difference.draw(
                path,
                source,
                console::has_colour(&io::stderr()),
            ));
        }
    }
}
