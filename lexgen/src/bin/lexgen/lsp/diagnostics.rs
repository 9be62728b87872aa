//! Runs the passes and the tests of a project, and words what they find for an editor.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use gen_lsp_types::{self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, Uri};
use lexgen::Error;
use lexgen::internals::diagnostics::{Diagnostic, Severity, Span};
use lexgen::internals::escape::visible;
use lexgen::internals::{Analysis, Options, analyze, testing};

use super::documents::Documents;
use super::project::Project;
use super::reply::BUG;

/// A project after the passes.
pub struct Checked {
    pub project: Project,
    /// `None` if it has errors.
    pub analysis: Option<Analysis>,
    found: Vec<Diagnostic>,
}

impl Checked {
    pub fn new(project: Project, documents: &Documents) -> Self {
        let run = AssertUnwindSafe(|| Self::run(&project.files[0].path, documents));
        let outcome = catch_unwind(run).unwrap_or_else(|_| Err(BUG.into()));
        outcome.unwrap_or_else(|message| {
            let found = vec![Diagnostic::unplaced(Severity::Error, message)];
            Self { project, analysis: None, found }
        })
    }

    /// A file on disk may change at any time, so spans go with the text that this run has read.
    fn run(path: &Path, documents: &Documents) -> Result<Self, String> {
        let root = documents.get(path).ok_or("the file has been moved; open it again")?.root();
        match analyze(&root, &mut |path| documents.read(path), &Options::default()) {
            Ok(analysis) => {
                let project = Project::new(&analysis.sources, documents);
                let found = [analysis.warnings.clone(), testing::failures(&analysis)].concat();
                Ok(Self { project, analysis: Some(analysis), found })
            }
            Err(Error::Invalid { diagnostics: found, sources }) => {
                Ok(Self { project: Project::new(&sources, documents), analysis: None, found })
            }
            Err(other) => Err(other.to_string()),
        }
    }

    /// Each diagnostic, with the file that it is about.
    pub fn diagnostics(&self) -> impl Iterator<Item = (Uri, lsp::Diagnostic)> {
        self.found.iter().map(|it| convert(&self.project, it))
    }
}

fn convert(project: &Project, diagnostic: &Diagnostic) -> (Uri, lsp::Diagnostic) {
    let Diagnostic { severity, message, labels, help } = diagnostic;
    let top = (Span { file: 0, start: 0, end: 0 }, String::new());
    let ((span, label), others) = labels.split_first().unwrap_or((&top, &[]));
    let help = help.as_ref().map(|help| format!("help: {help}")).unwrap_or_default();
    let lines = [message, label, &help].into_iter().filter(|it| !it.is_empty());
    let related = others.iter().map(|(span, label)| DiagnosticRelatedInformation {
        location: project.location(*span),
        message: visible(label),
    });
    let lsp::Location { uri, range } = project.location(*span);
    let converted = lsp::Diagnostic {
        range,
        severity: Some(match severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
        }),
        source: Some("lexgen".to_owned()),
        message: lsp::Message::String(Vec::from_iter(lines.map(|it| visible(it))).join("\n")),
        related_information: Some(related.collect()),
        ..lsp::Diagnostic::default()
    };
    (uri, converted)
}
