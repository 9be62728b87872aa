//! `lexgen explain Tokens`: reports a lexer's size, and which rules leave the fast path and why.

mod cause;
mod routes;
mod sizes;

use std::collections::BTreeMap;
use std::process::ExitCode;

use lexgen::Error;
use lexgen::internals::advice::ModeGraph;
use lexgen::internals::escape::{quoted, visible, visible_path};
use lexgen::internals::grammar::{ModeId, Rule};
use lexgen::internals::plan::FastPath;

use crate::inspect::{self, Subject, some_of};
use crate::{class, console};
use cause::Cause;
use routes::Route;

/// How many rules are listed under one heading, unless all are asked for.
const MAX_LISTED: usize = 12;
/// How many characters of a spelling or an example are shown.
const MAX_SHOWN: usize = 32;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: inspect::Choice,

    /// Report on this mode alone
    #[arg(long)]
    mode: Option<String>,

    /// List every rule, however many share a heading
    #[arg(long)]
    all: bool,
}

pub fn run(args: &Args) -> Result<ExitCode, Error> {
    let subject = args.subject.load()?;
    let graph = ModeGraph::new(&subject.grammar, &subject.plan.options.modes);
    let modes = match &args.mode {
        Some(name) => vec![subject.mode(name)?],
        None => (0..subject.plan.modes.len()).filter(|&mode| !graph.is_mixin(mode)).collect(),
    };
    let mut report = Report::new(&subject, if args.all { usize::MAX } else { MAX_LISTED });
    modes.into_iter().for_each(|mode| report.mode(mode));
    console::print(&(report.lines.join("\n") + "\n"))?;
    Ok(ExitCode::SUCCESS)
}

struct Report<'s> {
    subject: &'s Subject,
    most: usize,
    /// The offsets of each file's line ends.
    newlines: Vec<Vec<usize>>,
    lines: Vec<String>,
}

impl<'s> Report<'s> {
    fn new(subject: &'s Subject, most: usize) -> Self {
        let newlines = (0..subject.sources.paths().count()).map(|file| {
            subject.sources.file(file).text.match_indices('\n').map(|(at, _)| at).collect()
        });
        Self { subject, most, newlines: newlines.collect(), lines: sizes::lines(subject) }
    }

    fn mode(&mut self, mode: ModeId) {
        let plan = &self.subject.plan;
        let starts = Vec::from_iter(plan.modes[mode].starts.iter().flat_map(|(pair, _)| *pair));
        let (name, states) =
            (&plan.options.modes[mode].name, plan.machine.reachable(&starts).len());
        let heading = format!("\nmode {name}: {}", sizes::count(states, "state"));
        let Some(index) = plan.modes[mode].fast_path else {
            self.lines.push(format!("{heading}, no fast path"));
            return self.rules(routes::of_mode(self.subject, mode));
        };
        self.lines.push(format!("{heading}, fast path {}", index + 1));
        self.shapes(&plan.fast_paths[index]);
        self.rules(routes::of_mode(self.subject, mode));
    }

    fn shapes(&mut self, path: &FastPath) {
        let classes = &path.shapes.classes;
        let named = [
            ("blanks", classes.blank),
            ("words", classes.word),
            ("sigils", classes.sigil),
            ("numbers", classes.digit),
            ("quotes", classes.quote),
        ];
        let present = named.into_iter().filter(|&(_, bits)| bits != 0);
        let shapes = present
            .map(|(name, bits)| format!("{name} {}", class::describe(class::ascii_spans(bits))));
        let shapes = Vec::from_iter(shapes.chain(["punctuation".to_owned()]));
        self.lines.push(format!("  Cuts: {}", shapes.join(", ")));
    }

    fn rules(&mut self, routes: Vec<Route<'s>>) {
        let fast = Vec::from_iter(routes.iter().filter(|route| route.exit.is_none()));
        if !fast.is_empty() {
            let names = some_of(fast.iter().map(|route| self.subject.name(route.rule)), self.most);
            let count = sizes::count(routes.len(), "rule");
            self.lines.push(format!("  On the fast path, {} of {count}: {names}", fast.len()));
        }
        let mut by_cause: BTreeMap<&Cause, Vec<(&Route, &str)>> = BTreeMap::new();
        for route in &routes {
            if let Some((cause, text)) = &route.exit {
                by_cause.entry(cause).or_default().push((route, text));
            }
        }
        for (cause, routes) in by_cause {
            let (why, remedy) = cause.words();
            self.lines.push(format!("\n  Off the fast path, because {why}"));
            self.lines.extend(remedy.map(|remedy| format!("  help: {remedy}")));
            for &(route, text) in routes.iter().take(self.most) {
                self.lines.push(self.exit(route, text));
            }
            let rest = routes.len().saturating_sub(self.most);
            self.lines.extend((rest > 0).then(|| format!("    and {rest} more (see --all)")));
        }
    }

    fn exit(&self, route: &Route, text: &str) -> String {
        let example = quoted(&shortened(text), '"');
        let extent = if route.is_partly_fast {
            format!("  only for some texts, such as {example}")
        } else {
            String::new()
        };
        format!("    {}{extent}", self.rule(route.rule))
    }

    /// Where `rule` is written, and how.
    fn rule(&self, rule: &Rule) -> String {
        let (span, file) = (rule.span, self.subject.sources.file(rule.span.file));
        let line = self.newlines[span.file].partition_point(|&newline| newline < span.start) + 1;
        let spelling = visible(&shortened(&file.text[span.start..span.end]));
        format!("{}:{line}: {} {spelling}", visible_path(&file.path), self.subject.name(rule))
    }
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(MAX_SHOWN).map_or(text.into(), |(cut, _)| format!("{}…", &text[..cut]))
}
