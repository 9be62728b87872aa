//! Layout, gaps, waiting pushes, closers and exceptions, as real languages use them.

use super::constructs::{blocks, brackets, exact, pattern};
use super::{ANY_ACTION, Draft, MOSTLY_YIELD, one_in, pick};
use crate::rules::Action::{Hide, Join, Skip, Yield};
use crate::rules::Change::{Pop, Push, PushAfter};
use crate::rules::Condition::{After, AtNewLine, AtTokenEnd, Before, Inside};
use crate::rules::Repeat::{AnyCase, Counted, Exact};
use crate::rules::Spelling::{self, Capturing, Template};
use crate::rules::{Closer, KEYWORD_PREFIX, Removal};

/// Adds some of the constructs.
pub fn add_rules(draft: &mut Draft) {
    draft.add_first(|draft| {
        for add in [layout, gaps, heads, heredocs, closers, counted_strings, operators] {
            if one_in(&mut draft.rng, 3) {
                add(draft);
            }
        }
    });
}

/// Adds those that the scanners take.
pub fn add_layout(draft: &mut Draft) {
    draft.add_first(|draft| {
        if one_in(&mut draft.rng, 3) {
            blocks(draft);
        }
        layout(draft);
        gaps(draft);
        heads(draft);
    });
}

fn layout(draft: &mut Draft) {
    draft.layout.by_column = true;
    let any_case = draft.rng.bool();
    for word in ["let", "of", "do-it"] {
        let kind = format!("{KEYWORD_PREFIX}{}", word.to_uppercase().replace('-', "_"));
        let spelling = Spelling::Literal { text: word.into(), any_case };
        draft.named(0, &kind, spelling, &[Yield]).opens_block = true;
    }
    draft.named(0, "SPACE", pattern(r"[ \t]+|\r?\n"), &[Skip, Skip, Hide]);
}

fn gaps(draft: &mut Draft) {
    for (text, condition) in [("[", AtTokenEnd), ("++", AtNewLine)] {
        let wanted = !one_in(&mut draft.rng, 3);
        draft.named(0, "ASKING", exact(text), MOSTLY_YIELD).conditions.push((wanted, condition));
        draft.named(0, "PLAIN", exact(text), &[Yield]);
    }
    draft.named(0, "NOTE", pattern(r"¿[a\n\r\x{2028}\x{2029}]*\?"), ANY_ACTION);
    if draft.rng.bool() {
        draft.layout.trivia.push("NOTE".into());
    }
}

/// JavaScript's way of telling a regex from a division after `)`.
fn heads(draft: &mut Draft) {
    if !draft.layout.brackets.is_empty() {
        return;
    }
    brackets(draft);
    let only = |kind: &str| vec![kind.to_owned()];
    draft.named(0, "IF", exact("if"), &[Yield]);
    draft.named(0, "LPAR.head", exact("("), &[Yield]).conditions.push((true, After(only("IF"))));
    let inside = (true, Inside(only("LPAR.head")));
    draft.named(0, "RPAR.head", exact(")"), &[Yield]).conditions.push(inside);
    let after = (true, After(only("RPAR.head")));
    draft.named(0, "REGEX", pattern(r"\)|/a/"), &[Yield]).conditions.push(after);
    // Removed, but it puts whole heads in the inputs.
    draft.named(0, "HEAD", pattern(r"if\(a?\)"), &[Yield]).removal = Some(Removal::Kind);
}

fn heredocs(draft: &mut Draft) {
    let (body, quoted) = (draft.add_mode(vec![]), draft.add_mode(vec![0]));
    let wait = PushAfter(body, vec!["COMMAND_END".into()]);
    draft.named(0, "HERE", Capturing(["<<", "[AB]", ""]), &[Yield]).changes.push(wait);
    draft.named(0, "COMMAND_END", pattern(r"\n|;;"), &[Yield]).first = true;
    draft.named(0, "ENTER", exact("$("), &[Yield]).changes.push(Push(quoted));
    draft.named(quoted, "LEAVE", pattern(r"\)"), &[Yield]).changes.push(Pop);
    let repeat = pick(&mut draft.rng, &[Exact, AnyCase]);
    draft.named(body, "HERE_END", Template("{kept}", repeat), &[Yield]).changes.push(Pop);
    draft.named(body, "BODY", pattern(r"[^abAB]+|[abAB]"), &[Yield, Join]);
}

fn closers(draft: &mut Draft) {
    let any_case = |text: &str| Spelling::Literal { text: text.into(), any_case: true };
    let forms = [
        (exact("\'\'\'"), pattern("'{3,5}"), None),
        (exact("<!"), pattern("--!?>|é+="), Some("<!")),
        (exact("<%"), pattern("a.*?%"), None),
        (exact("<:"), pattern("[^ -~]:|a+b"), None),
        (exact("<?"), any_case("Ké>"), Some("<?")),
        (Capturing(["<", "[aAbBé]{1,2}", ">"]), Template("</{kept}x", AnyCase), None),
        (Capturing(["q", "[é#]*", "<"]), Template("{kept}", Counted(None, Some(">"))), None),
        (Capturing(["Q", "[é#]+", ""]), Template("!{kept}", Counted(Some('é'), Some("»a"))), None),
    ];
    for (opener, text, nested) in forms {
        if one_in(&mut draft.rng, 3) {
            let escape = draft.rng.bool().then_some("\\");
            draft.named(0, "RAW", opener, MOSTLY_YIELD).closer =
                Some(Closer { text, nested, escape });
        }
    }
}

/// C#'s raw strings.
fn counted_strings(draft: &mut Draft) {
    let string = draft.add_mode(vec![]);
    draft.named(0, "START", Capturing(["", r"\$*~+", ""]), &[Yield]).changes.push(Push(string));
    let (end, field) = (Counted(Some('~'), None), Counted(Some('$'), Some("{")));
    draft.named(string, "STOP", Template("{kept}", end), &[Yield]).changes.push(Pop);
    draft.named(string, "HOLE", Template("{kept}", field), &[Yield]);
    let ahead = (draft.rng.bool(), Before(vec![Template("{kept}", field)]));
    draft.named(string, "LAST", pattern("[a-z]+"), &[Yield]).conditions.push(ahead);
    draft.named(string, "TEXT", pattern("(?s:.)"), &[Join]);
}

/// PostgreSQL's operators.
fn operators(draft: &mut Draft) {
    let exceptions = vec![pattern(".*--.*"), pattern(".+[-+]"), exact("<=")];
    draft.named(0, "OPERATOR", pattern("[-+*<=]+"), MOSTLY_YIELD).exceptions = exceptions;
}
