//! `lexgen explain Tokens`: reports a lexer's size, and what its scanners leave to the matcher.

mod causes;
mod sizes;

use std::collections::BTreeMap;
use std::process::ExitCode;

use lexgen::Error;
use lexgen::internals::escape::{visible, visible_path};
use lexgen::internals::grammar::{ModeId, Rule};

use crate::console;
use crate::inspect::{self, Subject, some_of};

/// How many rules or modes are listed under one heading, unless all are asked for.
const MAX_LISTED: usize = 6;
/// How many characters of a spelling are shown.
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
    let only = args.mode.as_ref().map(|name| subject.mode(name)).transpose()?;
    let most = if args.all { usize::MAX } else { MAX_LISTED };
    let mut findings = [modes(&subject, only, most), rules(&subject, only, most)].concat();
    if subject.plan.folded.is_truncated {
        findings.push(
            "\nThe scanners' table is full, so the longest and rarest spellings go to the matcher."
                .into(),
        );
    } else if findings.is_empty() {
        findings.push("\nThe scanners take every rule.".into());
    }
    console::print(&([sizes::lines(&subject), findings].concat().join("\n") + "\n"))?;
    Ok(ExitCode::SUCCESS)
}

/// The modes that scanners do not read, by cause.
fn modes(subject: &Subject, only: Option<ModeId>, most: usize) -> Vec<String> {
    let mut by_cause: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for (mode, unread) in subject.plan.folded.unread.iter().enumerate() {
        if let Some(why) =
            unread.and_then(causes::of_mode).filter(|_| only.is_none_or(|it| it == mode))
        {
            by_cause.entry(why).or_default().push(&subject.plan.options.modes[mode].name);
        }
    }
    let section = |(why, names): (String, Vec<&str>)| {
        format!(
            "\nModes left to the matcher, because {why}\n  {}",
            some_of(names.into_iter(), most)
        )
    };
    by_cause.into_iter().map(section).collect()
}

/// The rules whose matches scanners do not take, by cause.
fn rules(subject: &Subject, only: Option<ModeId>, most: usize) -> Vec<String> {
    let modes = &subject.plan.options.modes;
    let is_shown = |rule: &Rule| {
        only.is_none_or(|it| it == rule.mode || modes[it].ancestors.contains(&rule.mode))
    };
    let mut by_cause: BTreeMap<_, Vec<&Rule>> = BTreeMap::new();
    for (rule, cause) in subject.plan.folded.redone.iter().filter(|(rule, _)| is_shown(rule)) {
        by_cause.entry(*cause).or_default().push(rule);
    }
    let mut lines = Vec::new();
    for (cause, rules) in by_cause {
        let (why, remedy) = causes::of_rule(cause);
        lines.push(format!("\nRules left to the matcher, because {why}"));
        lines
            .extend(rules.iter().take(most).map(|rule| format!("  {}", as_written(subject, rule))));
        let rest = rules.len().saturating_sub(most);
        lines.extend((rest > 0).then(|| format!("  and {rest} more (see --all)")));
        lines.extend(remedy.map(|remedy| format!("  help: {remedy}")));
    }
    lines
}

/// Where `rule` is written, and how.
fn as_written(subject: &Subject, rule: &Rule) -> String {
    let (span, file) = (rule.span, subject.sources.file(rule.span.file));
    let line = file.text[..span.start].matches('\n').count() + 1;
    let spelling = visible(&shortened(&file.text[span.start..span.end]));
    format!("{}:{line}: {} {spelling}", visible_path(&file.path), subject.name(rule))
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(MAX_SHOWN).map_or(text.into(), |(cut, _)| format!("{}…", &text[..cut]))
}
