//! The list of passes: `text → spec → grammar → automata → plan → advice → emit`.

use std::io;
use std::path::Path;

use crate::diagnostics::{Diagnostic, Report, Severity};
use crate::{Error, Options, advice, automata, emit, grammar, input, plan, sources, spec};

/// A Tokens file after every pass but the emitters.
#[derive(Debug)]
pub struct Analysis {
    /// The files that were read.
    pub sources: sources::Sources,
    /// What they declare.
    pub grammar: grammar::Grammar,
    /// The lexer, if they have a pattern or context.
    pub plan: Option<plan::Plan>,
    /// What is allowed, but probably a mistake.
    pub warnings: Vec<Diagnostic>,
}

/// Tells the user about warnings, which point into these sources.
pub type Warn = fn(&[Diagnostic], &sources::Sources);

/// Compiles the Tokens file `root` to the text of a Rust file. `read` fetches what it includes,
/// and `warn` is given the warnings, if there are any.
pub fn compile(
    root: &input::Root,
    read: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    options: &Options,
    warn: Warn,
) -> Result<String, Error> {
    let analysis = analyze(root, read, options)?;
    if !analysis.warnings.is_empty() {
        warn(&analysis.warnings, &analysis.sources);
    }
    emit::rust(&analysis, &root.file_name(), options)
}

/// Runs the passes that [`compile`] does, up to the emitters.
pub fn analyze(
    root: &input::Root,
    read: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    options: &Options,
) -> Result<Analysis, Error> {
    let mut sources = sources::Sources::default();
    let mut passes = || {
        let grammar = load(&root.path, &root.bytes, read, &mut sources)?;
        let plan = grammar.lexer.as_ref().map(|lexer| plan(&grammar, lexer, options.max_states));
        let plan = plan.transpose().map_err(|diagnostic| vec![diagnostic])?;
        let mut warnings = advice::warnings(&grammar, plan.as_ref());
        if options.deny_warnings && !warnings.is_empty() {
            warnings.push(Diagnostic::unplaced(Severity::Error, "warnings are denied".into()));
            return Err(warnings);
        }
        Ok((grammar, plan, warnings))
    };
    match passes() {
        Ok((grammar, plan, warnings)) => Ok(Analysis { sources, grammar, plan, warnings }),
        Err(diagnostics) => Err(Error::Invalid { diagnostics, sources }),
    }
}

/// `text → spec → grammar`, for the Tokens file at `path`, whose content is `bytes`.
///
/// Included files come from `read`. Every file is recorded in `sources`, even on failure.
pub fn load(
    path: &Path,
    bytes: &[u8],
    read: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    sources: &mut sources::Sources,
) -> Result<grammar::Grammar, Vec<Diagnostic>> {
    let mut report = Report::default();
    let spec = spec::read_spec(path, bytes, read, sources, &mut report).map_err(|it| vec![it])?;
    grammar::resolve(&spec, report)
}

/// `grammar → automata → plan`.
fn plan(
    grammar: &grammar::Grammar,
    lexer: &grammar::LexerOptions,
    max_states: usize,
) -> Result<plan::Plan, Diagnostic> {
    let request = plan::Request::new(grammar, lexer)?;
    let automaton =
        automata::build(&request.patterns.patterns, &request.patterns.starts, max_states)?;
    plan::Plan::new(request, automaton, max_states)
}
