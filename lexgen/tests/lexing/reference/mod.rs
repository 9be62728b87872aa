//! The slow, obvious lexer: at each offset it tries every rule. It shares no code with lexgen.

mod blocks;
mod choice;
mod decoding;
mod indentation;
mod modes;
mod scanning;
mod spellings;

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::rules::{Action, Context, ERROR_KIND, Encoding, Layout, Rule, RuleSet, has, whole_kind};
use crate::tally::Tally;
use choice::{Candidate, Match, Outcome};
use modes::Modes;
use scanning::Variants;
pub use spellings::is_lazy;

/// How deep modes, brackets and indentation may each nest.
pub const LIMIT: usize = 1000;

/// How many unclosed tokens may be an error at their opener alone.
pub const MOST_UNCLOSED: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: usize,
    pub span: Range<usize>,
    pub is_hidden: bool,
    pub is_error: bool,
}

impl Token {
    /// What follows its name in print: `?` if it is hidden, and `!` if it is an error.
    pub fn mark(&self) -> &'static str {
        if self.is_hidden {
            "?"
        } else if self.is_error {
            "!"
        } else {
            ""
        }
    }
}

/// The errors that no rule gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Unmatched,
    Unclosed,
    LoneOpener,
    TooManyUnclosed,
    BadEnd,
    UnclosedMode,
    CaptureTooLong,
    RefusedMatchTooLong,
    UnusualIndentation,
    MixedTabs,
    UnmatchedDedent,
    ModesTooDeep,
    BracketsTooDeep,
    IndentationTooDeep,
}

pub struct Reference<'r> {
    layout: &'r Layout,
    keep_bom: bool,
    pub cr_ends_line: bool,
    kinds: Vec<&'r str>,
    /// One for each rule.
    candidates: Vec<Candidate<'r>>,
    /// The rules that each mode has or inherits.
    by_mode: Vec<Vec<usize>>,
    /// For each rule with a `scan` hook, by its index.
    variants: BTreeMap<usize, Variants>,
    /// What patterns read of the last text.
    pub bytes_read: Cell<usize>,
    /// Those in the last text.
    pub faults: BTreeSet<Fault>,
    pub counts: Counts,
    /// Makes the reference act as a parser that calls `close_block` after about one token in this many.
    pub closing_odds: Option<usize>,
    /// For each such call in the last text, how many tokens came before, and its answer.
    pub closings: BTreeMap<usize, bool>,
}

/// How often some things happened in a text that its tokens do not show.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    /// Matches that `join` added to the one before.
    pub joined_pieces: usize,
    /// Unmatched characters that were added to the one before.
    pub joined_characters: usize,
    /// Ends of the input that `%may-end` allowed.
    pub allowed_ends: usize,
    /// Blocks that `open-block` opened.
    pub blocks: usize,
    /// Pushes that came after the kind they waited for.
    pub ended_waits: usize,
    /// Matches of rules with `at token-end` or `at new-line`.
    pub gap_matches: usize,
    pub sub_kind_matches: usize,
}

/// The tokens that a lexer yields, out of all that [`Reference::lex`] gives.
pub fn yielded(tokens: &[Token], with_hidden: bool) -> Vec<Token> {
    tokens.iter().filter(|token| with_hidden || !token.is_hidden).cloned().collect()
}

impl<'r> Reference<'r> {
    pub fn new(set: &'r RuleSet) -> Self {
        let RuleSet { rules, layout, keep_bom } = set;
        let modes = 0..=layout.parents.len();
        let candidate = |rule: &'r Rule| {
            let ancestors = modes.clone().filter(|&up| layout.inherits(rule.context.mode, up));
            Candidate::new(rule, ancestors.count())
        };
        let rules_of = |mode| {
            let own = set.kept().filter(|(_, rule)| layout.inherits(mode, rule.context.mode));
            own.map(|(at, _)| at).collect()
        };
        let candidates: Vec<_> = rules.iter().map(candidate).collect();
        let by_mode: Vec<Vec<_>> = modes.clone().map(rules_of).collect();
        // A rule that never applies says nothing of line ends.
        let can_apply =
            |&&at: &&usize| rules[at].context.conditions.iter().all(|it| layout.permits(it));
        let winner = |mode: &[usize], text| {
            let ranks = mode
                .iter()
                .filter(can_apply)
                .map(|&at| Some((candidates[at].rank_on(text)?, Reverse(at))));
            let Rule { kind, action, context, .. } = &rules[ranks.flatten().max()?.1.0];
            let Context { conditions, first, changes, calls, closer, opens_block, .. } = context;
            Some(format!(
                "{:?}",
                (kind, action, conditions, first, changes, calls, closer.is_some(), opens_block)
            ))
        };
        let deciding = by_mode.iter().find(|mode| winner(mode, "\n").is_some());
        let kinds = set.kinds();
        let scanning = rules.iter().enumerate().filter(|(_, rule)| rule.context.scans);
        Self {
            variants: scanning.map(|(at, rule)| (at, Variants::new(rule, kinds[0]))).collect(),
            layout,
            keep_bom: *keep_bom,
            closing_odds: None,
            closings: BTreeMap::new(),
            cr_ends_line: deciding.is_some_and(|mode| winner(mode, "\n") == winner(mode, "\r")),
            kinds,
            candidates,
            by_mode,
            bytes_read: Cell::new(0),
            faults: BTreeSet::new(),
            counts: Counts::default(),
        }
    }

    /// The tokens of `text`, hidden ones included. It gives up on a long text that makes patterns
    /// read far ahead again and again, which would take quadratic time.
    pub fn lex(&mut self, text: &str) -> Option<Vec<Token>> {
        match self.layout.encoding {
            Encoding::Bytes => self.lex_bytes(text.as_bytes()),
            _ => self.lex_from(text, 0),
        }
    }

    /// The same, for a file with `%input`.
    pub fn lex_bytes(&mut self, bytes: &[u8]) -> Option<Vec<Token>> {
        let (text, offsets) = decoding::decode(bytes, self.layout.encoding);
        let mut tokens = self.lex_from(&text, 0)?;
        for Token { span, .. } in &mut tokens {
            *span = offsets[span.start]..offsets[span.end];
        }
        Some(tokens)
    }

    /// The same, after a `seek` to `start`.
    pub fn lex_from(&mut self, text: &str, start: usize) -> Option<Vec<Token>> {
        self.bytes_read.set(0);
        let mut run = Run::new(self, text);
        run.start_at(start);
        while run.step() {
            if self.bytes_read.get() > 600_000 + 100 * text.len() {
                return None;
            }
        }
        let Run { tokens, faults, counts, closings, .. } = run;
        (self.faults, self.counts, self.closings) = (faults, counts, closings);
        Some(tokens)
    }
}

/// The lexing of one text.
struct Run<'a> {
    reference: &'a Reference<'a>,
    layout: &'a Layout,
    text: &'a str,
    /// The end of any byte order mark.
    origin: usize,
    at: usize,
    tokens: Vec<Token>,
    faults: BTreeSet<Fault>,
    counts: Counts,
    /// What a `scan` hook made of the next match.
    scanned: Option<Outcome<'a>>,
    /// Whether the last thing taken was an unmatched character.
    follows_unmatched: bool,
    lone_openers: usize,
    previous: Option<&'a str>,
    previous_end: usize,
    /// Whether the next token opens a block.
    starts_block: bool,
    blocks: Vec<blocks::Block>,
    closings: BTreeMap<usize, bool>,
    modes: Modes<'a>,
    /// The last rule that said `more` or `join`, and where its token starts.
    held: Option<(&'a Rule, usize)>,
    /// The offsets and indexes of zero-width rules that are spent.
    fired: BTreeSet<(usize, usize)>,
    tally: Tally,
    levels: Vec<indentation::Width>,
    /// Between logical lines, the start of the match that ended the last.
    line_ended: Option<usize>,
    is_first_line: bool,
    /// The end of the last match that was not skipped.
    unskipped_to: usize,
}

impl<'a> Run<'a> {
    fn new(reference: &'a Reference<'a>, text: &'a str) -> Self {
        let skips_bom = !reference.keep_bom && text.starts_with('\u{feff}');
        let origin = if skips_bom { '\u{feff}'.len_utf8() } else { 0 };
        Self {
            reference,
            layout: reference.layout,
            text,
            origin,
            at: origin,
            tokens: Vec::new(),
            faults: BTreeSet::new(),
            counts: Counts::default(),
            scanned: None,
            follows_unmatched: false,
            lone_openers: 0,
            previous: None,
            previous_end: 0,
            starts_block: false,
            blocks: Vec::new(),
            closings: BTreeMap::new(),
            modes: Modes::new(),
            held: None,
            fired: BTreeSet::new(),
            tally: Tally::default(),
            levels: Vec::new(),
            line_ended: (!reference.layout.line_enders.is_empty()).then_some(origin),
            is_first_line: true,
            unskipped_to: 0,
        }
    }

    fn start_at(&mut self, start: usize) {
        self.at = start.max(self.origin);
        self.line_ended = self.line_ended.map(|_| self.at);
        self.is_first_line = self.is_at_line_start();
    }

    /// Goes on by a match or a token, and tells whether there is more to do.
    fn step(&mut self) -> bool {
        if self.is_at_line_start() {
            self.modes.start_line();
        }
        let outcome = self.choose_and_scan();
        let next = outcome.as_ref().and_then(|it| it.as_ref().ok()).map(|found| found.rule);
        if let Some((rule, start)) = self.held.take_if(|(held, _)| !goes_on(held, next)) {
            if rule.action == Action::More {
                self.pass(visible_kind(rule), self.at);
            }
            self.yield_rule(rule, start);
        } else if let Some(outcome) = outcome {
            self.take(outcome);
        } else if self.modes.count() > 0 {
            if self.modes.abandon(&self.layout.may_end) {
                self.counts.allowed_ends += 1;
            } else {
                self.fault_here(Fault::UnclosedMode);
            }
        } else {
            self.close_all();
            return false;
        }
        true
    }

    fn is_at_line_start(&self) -> bool {
        let splits_crlf =
            self.text[..self.at].ends_with('\r') && self.text[self.at..].starts_with('\n');
        self.at == self.origin || self.follows_line_end(self.at) && !splits_crlf
    }

    fn is_at_new_line(&self) -> bool {
        let gap = &self.text[self.previous_end..self.at];
        let ends_line = |(at, character): (usize, char)| {
            matches!(character, '\u{2028}' | '\u{2029}')
                || self.follows_line_end(self.previous_end + at + character.len_utf8())
        };
        self.previous.is_none() || gap.char_indices().rev().any(ends_line)
    }

    fn follows_line_end(&self, at: usize) -> bool {
        let last = self.text.as_bytes()[..at].last();
        last == Some(&b'\n') || last == Some(&b'\r') && self.reference.cr_ends_line
    }

    fn close_all(&mut self) {
        if std::mem::take(&mut self.starts_block) && self.layout.by_column {
            self.mark("INDENT", self.at);
            self.mark("DEDENT", self.at);
        }
        self.dedent([0, 0]);
        self.close_blocks(0);
    }

    /// Yields the tokens of blocks that come before one that starts here.
    fn place(&mut self, rule: Option<&Rule>) {
        if self.at == self.text.len() {
            return self.close_all();
        }
        let starts_block = std::mem::take(&mut self.starts_block);
        if self.layout.by_column {
            self.lay_out(starts_block, rule);
        } else {
            self.open_line();
            if starts_block {
                self.indent_in_line();
            }
        }
    }

    fn take(&mut self, outcome: Outcome<'a>) {
        let (kind, end) = match &outcome {
            Ok(found) => (visible_kind(found.rule), found.end),
            Err((_, end)) => (Some(ERROR_KIND), *end),
        };
        let Layout { trivia, line_enders, .. } = self.layout;
        let is_unmatched = matches!(outcome, Err((Fault::Unmatched, _)));
        let is_joined = self.layout.joins_unmatched && self.follows_unmatched && is_unmatched;
        let is_new = self.held.is_none() && !is_joined;
        let counts = is_new && kind.is_some() && !has(trivia, kind);
        if counts && has(line_enders, kind) {
            self.starts_block = false;
        } else if counts {
            self.place(outcome.ok().map(|found| found.rule));
        }
        self.counts.joined_pieces += usize::from(self.held.is_some_and(|(rule, _)| rule.joins()));
        let mut start = self.held.take().map_or(self.at, |(_, start)| start);
        if is_joined {
            start = self.tokens.pop().unwrap().span.start;
            self.counts.joined_characters += 1;
        }
        (self.follows_unmatched, self.scanned) = (is_unmatched, None);
        self.lone_openers += usize::from(matches!(outcome, Err((Fault::LoneOpener, _))));
        let earlier_waits = self.modes.waiting.len();
        let done = outcome.map_err(|(fault, _)| fault).and_then(|found| self.act(&found));
        let kind = if done.is_ok() { kind } else { Some(ERROR_KIND) };
        if !done.is_ok_and(|rule| rule.action == Action::More) {
            self.pass(kind, end);
            if !(done.is_ok_and(Rule::joins) || is_unmatched && self.layout.joins_unmatched) {
                self.counts.ended_waits += usize::from(self.modes.end_wait(kind, earlier_waits));
            }
        }
        self.starts_block |= done.is_ok_and(|rule| rule.context.opens_block);
        self.at = end;
        match done {
            Ok(rule) if rule.action == Action::Skip => return,
            Ok(rule) if rule.action == Action::More || rule.joins() => {
                self.held = Some((rule, start))
            }
            Ok(rule) => {
                self.yield_rule(rule, start);
                self.close_as_parser();
            }
            Err(fault) => self.fault(fault, start),
        }
        self.unskipped_to = end;
    }

    fn close_as_parser(&mut self) {
        if self.reference.closing_odds.is_some_and(|odds| self.at.is_multiple_of(odds)) {
            let was_open = self.blocks.pop().is_some() || self.levels.pop().is_some();
            self.closings.insert(self.tokens.len(), was_open);
        }
    }

    /// Changes the modes, the brackets and the hooks' state.
    fn act(&mut self, &Match { index, rule, end, capture }: &Match<'a>) -> Result<&'a Rule, Fault> {
        let count = self.modes.count();
        let has_room = self.modes.change(&rule.context.changes, capture);
        if rule.is_zero_width() && self.modes.count() >= count {
            self.fired.insert((self.at, index));
        }
        if !has_room {
            return Err(Fault::ModesTooDeep);
        } else if rule.context.calls {
            self.tally.note(&self.text[self.at..end]);
        }
        self.counts.gap_matches +=
            usize::from(rule.context.conditions.iter().any(|(_, it)| it.asks_gap()));
        self.counts.sub_kind_matches +=
            usize::from(rule.kind.as_ref().is_some_and(|it| it.contains('.')));
        let Some(kind) = visible_kind(rule).filter(|_| rule.nests()) else { return Ok(rule) };
        if self.layout.brackets.iter().any(|pair| has(&pair[..1], Some(kind))) {
            if self.modes.open_brackets() == LIMIT {
                return Err(Fault::BracketsTooDeep);
            }
            self.modes.top_mut().brackets.push(kind);
        } else if self.layout.brackets.iter().any(|pair| has(&pair[1..], Some(kind))) {
            self.modes.top_mut().brackets.pop();
        }
        Ok(rule)
    }

    /// Makes a visible token the previous one, and lets it end the logical line.
    fn pass(&mut self, kind: Option<&'a str>, end: usize) {
        if kind.is_some() && !has(&self.layout.trivia, kind) {
            (self.previous, self.previous_end, self.starts_block) = (kind, end, false);
        }
        if has(&self.layout.line_enders, kind) {
            self.line_ended.get_or_insert(self.at);
        }
    }

    fn yield_rule(&mut self, rule: &Rule, start: usize) {
        let token = self.mark(rule.kind.as_ref().unwrap(), start);
        token.is_hidden = visible_kind(rule).is_none();
        token.is_error = rule.action == Action::Error;
    }

    fn fault(&mut self, fault: Fault, start: usize) {
        self.faults.insert(fault);
        self.mark(ERROR_KIND, start).is_error = true;
    }

    fn fault_here(&mut self, fault: Fault) {
        self.fault(fault, self.at);
    }

    /// Yields a token that ends here.
    fn mark(&mut self, name: &str, start: usize) -> &mut Token {
        let kind = self.reference.kinds.iter().position(|&kind| kind == whole_kind(name)).unwrap();
        self.tokens.push(Token { kind, span: start..self.at, is_hidden: false, is_error: false });
        self.tokens.last_mut().unwrap()
    }
}

fn visible_kind(rule: &Rule) -> Option<&str> {
    let is_unseen = matches!(rule.action, Action::Skip | Action::Hide | Action::JoinHidden);
    rule.kind.as_deref().filter(|_| !is_unseen)
}

/// Whether a match of `next` adds to the text that `held` matched.
fn goes_on(held: &Rule, next: Option<&Rule>) -> bool {
    let piece =
        |rule: &Rule| (rule.kind.as_deref().map(whole_kind).map(str::to_owned), rule.action);
    next.is_some_and(|next| !held.joins() || piece(next) == piece(held))
}

#[test]
fn gives_up_on_quadratic_work() {
    let rule = Rule::new(None, crate::rules::Spelling::Pattern("=+>".into()), Action::Skip);
    let rules = RuleSet { rules: vec![rule], ..RuleSet::default() };
    let count = |length| Reference::new(&rules).lex(&"=".repeat(length)).map(|all| all.len());
    assert_eq!([count(100), count(70_000)], [Some(100), None]);
}
