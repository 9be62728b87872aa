//! `lexgen explain Tokens`: reports a lexer's size, and what its scanners leave to the matcher.

mod causes;
mod profile;
mod sizes;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use lexgen::Error;
use lexgen::internals::grammar::{ModeId, Rule};

use crate::console;
use crate::inspect::{self, Subject, some_of};
use profile::Profile;
use sizes::count;

/// How many modes are named under one heading, unless all are asked for.
const MAX_MODES: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: inspect::Choice,

    /// Report on this mode alone
    #[arg(long)]
    mode: Option<String>,

    /// List every slow rule, and the size of each table
    #[arg(long)]
    all: bool,

    /// Count each rule's matches in these files, and rank the costliest
    #[arg(long, value_name = "FILE", num_args = 1..)]
    profile: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode, Error> {
    console::check_one_reader(&args.subject.tokens, &args.profile)?;
    let subject = args.subject.load()?;
    let only = args.mode.as_ref().map(|name| subject.mode(name)).transpose()?;
    let lines = if args.profile.is_empty() {
        [sizes::lines(&subject, args.all), findings(&subject, only, args.all)].concat()
    } else if let Some(hook) = subject.plan.options.hooks.first() {
        return Err(Error::NeedsHooks(args.subject.tokens.clone(), hook.name.clone()));
    } else {
        let profile = Profile::new(&subject, &args.profile, args.subject.max_states)?;
        profile.lines(|rule| is_in(&subject, only, rule), args.all)
    };
    console::print(&(lines.join("\n") + "\n"))?;
    Ok(ExitCode::SUCCESS)
}

/// Whether the `only` mode has `rule`, if one is chosen.
fn is_in(subject: &Subject, only: Option<ModeId>, rule: &Rule) -> bool {
    let modes = &subject.plan.options.modes;
    only.is_none_or(|it| it == rule.mode || modes[it].ancestors.contains(&rule.mode))
}

/// All that scanners leave to the matcher.
fn findings(subject: &Subject, only: Option<ModeId>, lists_all: bool) -> Vec<String> {
    let mut lines = [modes(subject, only, lists_all), rules(subject, only, lists_all)].concat();
    if subject.plan.folded.is_truncated {
        lines
            .push("  the longest and rarest spellings, because the scanners' table is full".into());
    } else if lines.is_empty() {
        return vec!["\nThe scanners take every rule.".into()];
    }
    lines.insert(0, "\nLeft to the matcher, which is slower than the scanners:".into());
    lines.push("\n`--profile FILE...` shows which of these matter on your input.".into());
    lines
}

/// The modes that scanners do not read, by cause.
fn modes(subject: &Subject, only: Option<ModeId>, lists_all: bool) -> Vec<String> {
    let mut by_cause: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for (mode, unread) in subject.plan.folded.unread.iter().enumerate() {
        if let Some(why) =
            unread.and_then(causes::of_mode).filter(|_| only.is_none_or(|it| it == mode))
        {
            by_cause.entry(why).or_default().push(&subject.plan.options.modes[mode].name);
        }
    }
    let most = if lists_all { usize::MAX } else { MAX_MODES };
    let section = |(why, names): (String, Vec<&str>)| {
        format!("  {}, because {why}\n    {}", count(names.len(), "mode"), some_of(names, most))
    };
    by_cause.into_iter().map(section).collect()
}

/// The rules whose matches scanners do not take, by cause.
fn rules(subject: &Subject, only: Option<ModeId>, lists_all: bool) -> Vec<String> {
    let mut by_cause: BTreeMap<_, Vec<&Rule>> = BTreeMap::new();
    for (rule, cause) in &subject.plan.folded.redone {
        if is_in(subject, only, rule) {
            by_cause.entry(*cause).or_default().push(rule);
        }
    }
    let mut lines = Vec::new();
    for (cause, rules) in by_cause {
        let (why, remedy) = causes::of_rule(cause);
        lines.push(format!("  {}, because {why}", count(rules.len(), "rule")));
        let (shown, rest) = rules.split_at(if lists_all { rules.len() } else { 1 });
        let more = if rest.is_empty() { "" } else { " and others (see --all)" };
        lines.extend(shown.iter().map(|rule| format!("    {}{more}", subject.as_written(rule))));
        lines.extend(remedy.map(|remedy| format!("    help: {remedy}")));
    }
    lines
}
