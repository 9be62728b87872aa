//! Context as real languages use it.

use super::{ANY_ACTION, Draft, MOSTLY_YIELD, one_in, pick};
use crate::rules::Action::{self, Error, Hide, Join, JoinHidden, More, Skip, Yield};
use crate::rules::Change::{Pop, Push, PushAtNextLine, Switch};
use crate::rules::Condition::{After, AtEnd, AtLineStart, Before, Hook, Inside};
use crate::rules::Repeat::Exact;
use crate::rules::Spelling::{self, Capturing, Template};
use crate::rules::{CAPTURE, Closer, Context, Rule};

/// Adds each construct with a chance of one in `odds`.
pub fn add_rules(draft: &mut Draft, odds: usize) {
    draft.add_first(|draft| {
        for add in
            [brackets, blocks, semicolons, interpolation, heredocs, delimited, far_readers, pieces]
        {
            if one_in(&mut draft.rng, odds) {
                add(draft);
            }
        }
    });
}

/// Adds some of the constructs that need no mode, bracket, indentation or previous token.
pub fn add_traceless_rules(draft: &mut Draft) {
    for add in [delimited, far_readers] {
        if draft.rng.bool() {
            add(draft);
        }
    }
}

pub fn pattern(pattern: &str) -> Spelling {
    Spelling::Pattern(pattern.into())
}

pub fn exact(text: &str) -> Spelling {
    Spelling::exact(text)
}

impl Draft {
    /// Puts the rules that `add` adds before the rest: of two with one literal the earlier is kept.
    pub(super) fn add_first(&mut self, add: impl FnOnce(&mut Self)) {
        let plain = self.rules.len();
        add(self);
        self.rules.rotate_left(plain);
    }

    pub(super) fn named(
        &mut self,
        mode: usize,
        kind: &str,
        spelling: Spelling,
        of: &[Action],
    ) -> &mut Context {
        self.rules.push(Rule::new(Some(kind.into()), spelling, pick(&mut self.rng, of)));
        let context = &mut self.rules.last_mut().unwrap().context;
        context.mode = mode;
        context
    }

    pub(super) fn add_mode(&mut self, parents: Vec<usize>) -> usize {
        self.layout.parents.push(parents);
        self.layout.parents.len()
    }
}

pub fn brackets(draft: &mut Draft) {
    for pair in [[("LPAR", "("), ("RPAR", ")")], [("LSQB", "["), ("RSQB", "]")]] {
        for (kind, text) in pair {
            draft.named(0, kind, exact(text), &[Yield]);
        }
        draft.layout.brackets.push(pair.map(|(kind, _)| kind.into()));
    }
    let member = pick(&mut draft.rng, &["nothing", "LPAR"]);
    let inside = (member != "nothing", Inside(vec![member.into()]));
    let spelling = exact(pick(&mut draft.rng, &["\n", "\n", ",", "in"]));
    draft.named(0, "INNER", spelling, ANY_ACTION).conditions.push(inside);
}

pub fn blocks(draft: &mut Draft) {
    let newline =
        pick(&mut draft.rng, &[r"\r?\n", r"\r?\n", r"\r\n?|\n", r"[\r\n]", r"\n[ \t]*", r"[\n;]"]);
    draft.named(0, "NEWLINE", pattern(newline), &[Yield]);
    let blank = pick(&mut draft.rng, &[r"[ \t\x0c]+", r"[^\S\r\n]+", r"[ \t]"]);
    draft.named(0, "BLANK", pattern(blank), &[Skip, Skip, Skip, Hide]);
    draft.named(0, "BLANK", pattern(r"\\\r?\n"), &[Skip]);
    draft.named(0, "REMARK", pattern(r"#[^\n]*"), ANY_ACTION);
    draft.named(0, "END", exact(""), &[Yield]).conditions.push((true, AtEnd));
    draft.layout.trivia.push("REMARK".into());
    draft.layout.line_enders.push("NEWLINE".into());
}

fn semicolons(draft: &mut Draft) {
    let after = (true, After(draft.some_kinds()));
    let ahead = (true, Before(vec![pattern(r" *\n"), exact("}")]));
    draft.named(0, "SEMI", exact(""), &[Yield]).conditions = vec![after.clone(), ahead];
    draft.named(0, "SEMI", exact("\n"), &[Yield]).conditions.push(after);
    let not_after = (false, After(draft.some_kinds()));
    draft.named(0, "REGEX", pattern("/[a-z ]+/"), &[Yield]).conditions.push(not_after);
}

fn interpolation(draft: &mut Draft) {
    let (string, code) = (draft.add_mode(vec![]), draft.add_mode(vec![0]));
    draft.named(0, "OPEN", exact("`"), &[Yield, More]).changes.push(Push(string));
    let pieces = [pick(&mut draft.rng, &[Yield, More, Join, JoinHidden])];
    for text in [r"[^`$\\]+", r"\\.", r"\$"] {
        draft.named(string, "TEXT", pattern(text), &pieces);
    }
    draft.named(string, "CLOSE", exact("`"), &[Yield, Yield, Error]).changes.push(Pop);
    draft.named(string, "FIELD", exact("${"), MOSTLY_YIELD).changes.push(Push(code));
    let end = draft.named(code, "FIELD_END", exact("}"), MOSTLY_YIELD);
    (end.changes, end.conditions) = (vec![Pop], vec![(true, Inside(vec!["nothing".into()]))]);
    draft.named(code, "FORMAT", exact("!"), &[Yield]).changes.push(Switch(string));
}

fn heredocs(draft: &mut Draft) {
    let parents = if one_in(&mut draft.rng, 3) { vec![0] } else { vec![] };
    let body = draft.add_mode(parents);
    let openers = [["<<", "[AB]+", ""], ["<A?", "[AB]*", "B?"], ["@", "#*", "'"]];
    let opener = Capturing(pick(&mut draft.rng, &openers));
    let change = pick(&mut draft.rng, &[PushAtNextLine(body), PushAtNextLine(body), Push(body)]);
    draft.named(0, "HEREDOC", opener, &[Yield]).changes.push(change);
    let text = pick(&mut draft.rng, &["{kept}", "{kept}\n", "'{kept}"]);
    let at_line_start = Vec::from_iter(draft.rng.bool().then_some((true, AtLineStart)));
    let end = draft.named(body, "HEREDOC_END", Template(text, Exact), &[Yield]);
    (end.changes, end.conditions) = (vec![Pop], at_line_start);
    let line = pattern(pick(&mut draft.rng, &[r"[^\n]*\n", r"[a-z ]+|\n"]));
    let not_before_end = (false, Before(vec![Template(text, Exact)]));
    let conditions = Vec::from_iter(one_in(&mut draft.rng, 3).then_some(not_before_end));
    draft.named(body, "LINE", line, &[Yield, Join, More]).conditions = conditions;
}

fn delimited(draft: &mut Draft) {
    let forms = [
        (exact("/*"), "*/", Some("/*"), None),
        (pattern(r"\{-+"), "-}", Some("{-"), Some("\\")),
        (exact("«"), "»", Some("«"), Some("é")),
        (exact("'''"), "'''", None, Some("\\")),
        (Capturing(["r", "#*", "\""]), "\"{kept}", None, None),
        (Capturing(["%", "[AB]*", ""]), "{kept}", None, Some("\\")),
    ];
    for (opener, text, nested, escape) in forms {
        if one_in(&mut draft.rng, 3) {
            let text = if text.contains(CAPTURE) { Template(text, Exact) } else { exact(text) };
            let closer = Some(Closer { text, nested, escape });
            draft.named(0, "DELIMITED", opener, MOSTLY_YIELD).closer = closer;
        }
    }
}

/// Text that is joined from pieces in the first mode, where long inputs stay.
pub fn pieces(draft: &mut Draft) {
    let action = [pick(&mut draft.rng, &[Join, Join, JoinHidden])];
    for text in ["&[a-z]+;", "[?§]+"] {
        draft.named(0, "PIECE", pattern(text), &action);
    }
    draft.named(0, "OTHER_PIECE", exact("&&"), &[Join, JoinHidden, Skip]);
}

/// Rules that read to the end of a run of `~` and `^` at each of its characters.
fn far_readers(draft: &mut Draft) {
    let ahead = |wanted, text| (wanted, Before(vec![pattern(text)]));
    let readers = [
        ("[~^]+>", vec![]),
        ("([~^][~^])+!", vec![(true, Hook)]),
        ("[~^]", vec![ahead(true, "[~^]*[>!]")]),
        ("~~?", vec![ahead(false, "([~^][~^])*>")]),
        ("[~^]+", vec![ahead(true, "!"), (true, Hook)]),
        ("~[~^]*", vec![(true, AtEnd)]),
        ("[~^]+", vec![(true, Hook)]),
        ("~.*?", vec![ahead(true, r"[>!\n]")]),
        ("(~~??|\\^+?)+", vec![ahead(false, "~"), (true, Hook)]),
    ];
    for (text, conditions) in readers {
        if one_in(&mut draft.rng, 3) {
            draft.named(0, "FAR", pattern(text), MOSTLY_YIELD).conditions = conditions;
        }
    }
    draft.named(0, "NEAR", exact("^"), &[Yield]).calls = draft.rng.bool();
}
