//! Runs random rule sets on the engine, with tables built in memory.

use std::collections::BTreeMap;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use lexgen::internals::input::Root;
use lexgen::internals::limits::MODES;
use lexgen::internals::plan::Plan;
use lexgen::internals::{Analysis, Options};
use lexgen_runtime::tables::Tables;
use lexgen_runtime::{Dispatch, Kind, Level, Lexer, Modal, Scan, Work};

use crate::random::Example;
use crate::reached::{DIRECT, MATCHER_ALONE, Reached};
use crate::reference::{Fault, Reference, Token, yielded};
use crate::rules::RuleSet;
use crate::shrink::shrink;
use crate::support::seeds;
use crate::tally::Tally;

/// A kind of a lexer that was built in memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number(u16);

impl Dispatch<()> for Number {}

impl Kind for Number {
    type Message = ();

    fn from_number(number: u16) -> Option<Self> {
        (number < 30_000).then_some(Self(number))
    }
}

impl From<Number> for u16 {
    fn from(Number(number): Number) -> Self {
        number
    }
}

impl Modal for Number {
    type Mode = u16;
    const ALL_MODES: &[u16] = &{
        let (mut modes, mut mode) = ([0; MODES], 0);
        while mode < MODES {
            modes[mode] = mode as u16;
            mode += 1;
        }
        modes
    };
}

impl Dispatch<Tally> for Number {
    fn test(state: &Tally, _: u16, text: &str) -> bool {
        state.allows(text)
    }

    fn call(state: &mut Tally, _: u16, text: &str) {
        state.note(text);
    }

    fn scan(state: &mut Tally, _: u16, scan: &mut Scan<Self>) {
        state.finish(scan);
    }
}

/// Compiles `file` as if it were at `path`.
pub fn analyze(path: &Path, file: &str, options: &Options) -> Result<Analysis, lexgen::Error> {
    let root = Root { path: path.into(), bytes: file.into() };
    lexgen::internals::analyze(&root, &mut |path| fs::read(path), options)
}

/// `None` if the automaton is too large, which that of a few random rule sets is.
pub fn plan_unless_too_large(rules: &RuleSet) -> Option<Plan> {
    let options = Options { max_states: 3000, ..Options::default() };
    match analyze(Path::new("Tokens"), &rules.to_string(), &options) {
        Ok(analysis) => Some(analysis.plan.unwrap()),
        Err(error) if error.to_string().contains("passes its limit") => None,
        Err(error) => panic!("{error}\n\n{rules}"),
    }
}

/// The first `limit` tokens of `text`. The limit turns an endless run of tokens into a difference.
pub fn lex<S: Default>(
    plan: &Plan,
    text: &str,
    level: Level,
    with_hidden: bool,
    limit: usize,
) -> Vec<Token>
where
    Number: Dispatch<S>,
{
    plan.with_tables(|tables| lex_with_work(tables, text, level, with_hidden, limit).0)
}

fn lex_with_work<S: Default>(
    tables: &Tables,
    text: &str,
    level: Level,
    with_hidden: bool,
    limit: usize,
) -> (Vec<Token>, Work)
where
    Number: Dispatch<S>,
{
    let lexer = Lexer::<Number, _>::with_state(tables, text, S::default()).with_level(level);
    let mut lexer = if with_hidden { lexer.with_hidden() } else { lexer };
    (lexer.by_ref().take(limit).map(plain).collect(), lexer.work())
}

/// `token` as the reference has it.
pub fn plain(token: lexgen_runtime::Token<Number>) -> Token {
    Token {
        kind: token.kind.0.into(),
        span: token.span(),
        is_hidden: token.is_hidden(),
        is_error: token.is_error(),
    }
}

/// The product and the reference, on the same rules.
struct Pair<'r> {
    plan: Plan,
    reference: Reference<'r>,
}

impl<'r> Pair<'r> {
    fn new(rules: &'r RuleSet) -> Option<Self> {
        Some(Self { plan: plan_unless_too_large(rules)?, reference: Reference::new(rules) })
    }

    fn fault(&mut self, text: &str) -> Option<String> {
        let all = self.reference.lex(text)?;
        self.plan.with_tables(|tables| difference(tables, text, &all, &mut Reached::default()))
    }

    fn shrink_input(&mut self, text: &str) -> String {
        let fails = |text: &[char]| self.fault(&String::from_iter(text)).is_some();
        String::from_iter(shrink(text.chars().collect(), fails))
    }
}

/// The first way in which the product departs from `all`, the reference's tokens.
fn difference(tables: &Tables, text: &str, all: &[Token], reached: &mut Reached) -> Option<String> {
    [false, true].into_iter().find_map(|with_hidden| {
        let expected = yielded(all, with_hidden);
        Level::available().find_map(|level| {
            let fault = catch_unwind(AssertUnwindSafe(|| {
                let (found, work) =
                    lex_with_work::<Tally>(tables, text, level, with_hidden, all.len() + 1);
                reached.note(level, work);
                found
            }))
            .map_or(Some("a panic".into()), |found| first_difference(&expected, &found))?;
            Some(format!("level {}, with_hidden {with_hidden}: {fault}", level.name()))
        })
    })
}

pub fn first_difference(expected: &[Token], found: &[Token]) -> Option<String> {
    let same = expected.iter().zip(found).take_while(|(a, b)| a == b).count();
    let (expected, found) = (expected.get(same), found.get(same));
    (expected != found).then(|| format!("expected {expected:?}, found {found:?}"))
}

/// Shrinks the input, then the rules, then the input again.
fn report(seed: u64, rules: &RuleSet, text: &str) -> String {
    let text = Pair::new(rules).unwrap().shrink_input(text);
    let fewer = shrink(rules.rules.clone(), |fewer| {
        let rules = RuleSet { rules: fewer.to_vec(), ..rules.clone() };
        rules.has_pattern() && Pair::new(&rules).and_then(|mut pair| pair.fault(&text)).is_some()
    });
    let rules = RuleSet { rules: fewer, ..rules.clone() };
    let mut pair = Pair::new(&rules).unwrap();
    let text = pair.shrink_input(&text);
    let fault = pair.fault(&text).unwrap();
    format!("LEXGEN_SEED={seed} LEXGEN_ROUNDS=1\n\n{rules}\ninput: {text:?}\n{fault}")
}

/// The things that a run must meet, or else the generators have stopped doing their job.
type Edges = Vec<(&'static str, bool)>;

fn no_edges(_: &Tables, _: &Reference, _: &str, _: &[Token]) -> Edges {
    Edges::new()
}

fn core_edges(_: &Tables, _: &Reference, _: &str, tokens: &[Token]) -> Edges {
    vec![
        ("a hidden token", tokens.iter().any(|token| token.is_hidden)),
        ("a token of over 65,535 bytes", tokens.iter().any(|token| token.span.len() > 65_535)),
        ("thousands of tokens", tokens.len() > 2000),
    ]
}

/// The matcher takes a turn for each match, so most of `count` matches were then a batch's.
fn outnumbers_turns(count: usize, tables: &Tables, text: &str) -> bool {
    let (_, work) = lex_with_work::<Tally>(tables, text, Level::best(), true, usize::MAX);
    count as u64 > 2 * u64::from(work.matcher_turns)
}

fn layout_edges(tables: &Tables, reference: &Reference, text: &str, _: &[Token]) -> Edges {
    let in_batches = |count| count > 30 && outnumbers_turns(count, tables, text);
    vec![
        ("blocks opened without the matcher", in_batches(reference.counts.blocks)),
        ("gaps asked about without the matcher", in_batches(reference.counts.gap_matches)),
        ("sub-kinds without the matcher", in_batches(reference.counts.sub_kind_matches)),
    ]
}

fn wait_edges(_: &Tables, reference: &Reference, _: &str, _: &[Token]) -> Edges {
    vec![("a push after the kind that it waited for", reference.counts.ended_waits > 0)]
}

fn join_edges(tables: &Tables, reference: &Reference, text: &str, _: &[Token]) -> Edges {
    let in_batches = |count| count > 300 && outnumbers_turns(count, tables, text);
    vec![
        ("pieces joined without the matcher", in_batches(reference.counts.joined_pieces)),
        (
            "unmatched text joined without the matcher",
            in_batches(reference.counts.joined_characters),
        ),
    ]
}

fn context_edges(_: &Tables, reference: &Reference, text: &str, tokens: &[Token]) -> Edges {
    let has = |fault| reference.faults.contains(&fault);
    vec![
        ("a zero-width token", tokens.iter().any(|it| it.span.is_empty() && !it.is_error)),
        ("much reading in vain", reference.bytes_read.get() > 100_000 && text.len() < 1500),
        ("an unclosed token", has(Fault::Unclosed)),
        ("an opener alone", has(Fault::LoneOpener)),
        ("too many unclosed tokens", has(Fault::TooManyUnclosed)),
        ("a bad end from a hook", has(Fault::BadEnd)),
        ("an allowed end in a mode", reference.counts.allowed_ends > 0),
        ("an unclosed mode", has(Fault::UnclosedMode)),
        ("a long capture", has(Fault::CaptureTooLong)),
        ("a lone CR", reference.cr_ends_line && text.contains("\r ")),
        ("unusual indentation", has(Fault::UnusualIndentation)),
        ("a long match that a hook refuses", has(Fault::RefusedMatchTooLong)),
        ("mixed tabs", has(Fault::MixedTabs)),
        ("an unmatched dedent", has(Fault::UnmatchedDedent)),
        ("too many modes", has(Fault::ModesTooDeep)),
        ("too many brackets", has(Fault::BracketsTooDeep)),
        ("too many blocks", has(Fault::IndentationTooDeep)),
    ]
}

#[test]
fn random_rule_sets_agree_with_the_reference() {
    compare(Example::new, 100, core_edges, &[MATCHER_ALONE]);
}

#[test]
fn random_rule_sets_for_data_agree_with_the_reference() {
    compare(Example::data, 40, no_edges, &[MATCHER_ALONE]);
}

#[test]
fn random_rule_sets_with_context_agree_with_the_reference() {
    compare(Example::with_context, 100, context_edges, &[DIRECT]);
}

#[test]
fn random_rule_sets_with_conditions_agree_with_the_reference() {
    compare(Example::with_conditions, 20, no_edges, &[]);
}

#[test]
fn random_rule_sets_with_joins_agree_with_the_reference() {
    compare(Example::with_joins, 10, join_edges, &[DIRECT]);
}

#[test]
fn random_rule_sets_with_layout_agree_with_the_reference() {
    compare(Example::with_layout, 12, layout_edges, &[DIRECT, MATCHER_ALONE]);
}

#[test]
fn random_rule_sets_with_everything_agree_with_the_reference() {
    compare(Example::with_everything, 20, wait_edges, &[DIRECT]);
}

fn compare(
    example: fn(u64) -> Example,
    usual_rounds: u64,
    edges: fn(&Tables, &Reference, &str, &[Token]) -> Edges,
    excused: &[&str],
) {
    let (mut rounds, mut offered, mut compared, mut met) = (0, 0, 0, BTreeMap::new());
    let mut reached = Reached::default();
    for seed in seeds(usual_rounds) {
        let Example { rules, inputs } = example(seed);
        rounds += 1;
        offered += inputs.len();
        let pair = catch_unwind(|| Pair::new(&rules));
        let Some(Pair { plan, mut reference }) =
            pair.unwrap_or_else(|_| panic!("LEXGEN_SEED={seed}\n\n{rules}"))
        else {
            continue;
        };
        // Tables are slow to make unoptimised, so all inputs share them.
        plan.with_tables(|tables| {
            for text in &inputs {
                let Some(tokens) = reference.lex(text) else { continue };
                let difference = difference(tables, text, &tokens, &mut reached);
                assert!(difference.is_none(), "{}", report(seed, &rules, text));
                compared += 1;
                for (edge, is_met) in edges(tables, &reference, text, &tokens) {
                    *met.entry(edge).or_insert(0) += usize::from(is_met);
                }
            }
        });
    }
    println!("compared {compared} of {offered} inputs to {rounds} rule sets, and met {met:?}");
    if rounds >= usual_rounds {
        assert!(compared * 10 >= offered * 9, "too many inputs were passed over");
        assert!(met.values().all(|&count| count > 0), "an edge was never met");
        reached.assert_all_but(excused);
    }
}
