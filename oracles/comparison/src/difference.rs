//! Decides whether an example lexer equals the real one on a file.

use crate::dump::{Token, Verdict};

/// How much of a token's text is shown.
const EXCERPT_CHARACTERS: usize = 60;

/// What an example lexer made of a file.
#[derive(Default)]
pub struct Lexed {
    pub tokens: Vec<Token<'static>>,
    /// The indexes of the error tokens, in order.
    pub errors: Vec<usize>,
}

/// Tells whether our token may stand for the real one at an index, although they differ.
pub type Freedom = fn(real: &[Token], index: usize, ours: &Token) -> bool;

/// Go puts an inserted semicolon inside a multi-line comment. Ours may follow the comment.
pub fn semicolon_after_comment(real: &[Token], index: usize, ours: &Token) -> bool {
    let [.., comment, semicolon] = &real[..=index] else { return false };
    let inserted = |it: &Token| it.name == "SEMICOLON" && it.span.is_empty() && !it.hidden;
    let next_start = real.get(index + 1).map_or(usize::MAX, |next| next.span.start);
    comment.name == "COMMENT"
        && comment.span.contains(&semicolon.span.start)
        && inserted(semicolon)
        && inserted(ours)
        && (comment.span.end..=next_start).contains(&ours.span.start)
}

/// Describes the first difference, if there is one.
pub fn find(
    source: &[u8],
    real: &Verdict,
    ours: &Lexed,
    freedom: Option<Freedom>,
) -> Option<String> {
    let (real, stopped, is_rejected) = match real {
        Verdict::Accepted(tokens) => (tokens, false, false),
        Verdict::Rejected { message, .. } if ours.errors.is_empty() => {
            return Some(format!("real: {message}\nours: no error token in {:?}", excerpt(source)));
        }
        Verdict::Rejected { tokens, stopped, .. } => (tokens, *stopped, true),
    };
    let agree_at = |index: usize| {
        let Some((expected, found)) = real.get(index).zip(ours.tokens.get(index)) else {
            return false;
        };
        // Lexers name bad tokens as they please, so only the span of one is compared.
        let is_bad = is_rejected && ours.errors.binary_search(&index).is_ok();
        expected == found
            || is_bad && expected.span == found.span
            || freedom.is_some_and(|allows| allows(real, index, found))
    };
    let count = if stopped { real.len() } else { real.len().max(ours.tokens.len()) };
    let index = (0..count).find(|&index| !agree_at(index))?;
    let [real, ours] = [real, &ours.tokens].map(|it| describe(it.get(index), source));
    Some(format!("real: {real}\nours: {ours}"))
}

fn describe(token: Option<&Token>, source: &[u8]) -> String {
    let Some(Token { name, span, hidden }) = token else { return "no more tokens".to_owned() };
    let line = 1 + source.iter().take(span.start).filter(|&&byte| byte == b'\n').count();
    let text = excerpt(source.get(span.clone()).unwrap_or(b"(not a span of the text)"));
    let channel = if *hidden { "hidden " } else { "" };
    format!("{channel}{name} {span:?} {text:?} on line {line}")
}

fn excerpt(text: &[u8]) -> String {
    String::from_utf8_lossy(text).chars().take(EXCERPT_CHARACTERS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dump::parse;

    const SOURCE: &[u8] = b"a/*\n*/ b";
    const GO: Option<Freedom> = Some(semicolon_after_comment);

    /// Both sides are written as dumps.
    fn between(real: &str, ours: &str, freedom: Option<Freedom>) -> Option<String> {
        let ours = parse(ours.to_owned().leak()).unwrap();
        let Verdict::Accepted(tokens) = ours else { panic!("ours always has tokens") };
        let errors = (0..tokens.len()).filter(|&index| tokens[index].name == "ERROR").collect();
        find(SOURCE, &parse(real).unwrap(), &Lexed { tokens, errors }, freedom)
    }

    #[test]
    fn names_spans_channels_and_counts_must_be_equal() {
        let real = "A\t0\t1";
        assert_eq!(between(real, real, None), None);
        for ours in ["B\t0\t1", "A\t1\t1", "A\t0\t2", "A\t0\t1\thidden", "", "A\t0\t1\nA\t7\t8"] {
            assert!(between(real, ours, None).is_some(), "{ours:?}");
        }
    }

    #[test]
    fn a_difference_shows_both_tokens_with_their_text() {
        assert_eq!(
            between("A\t7\t8", "A\t1\t6\thidden", None).unwrap(),
            "real: A 7..8 \"b\" on line 2\nours: hidden A 1..6 \"/*\\n*/\" on line 1"
        );
    }

    #[test]
    fn a_rejected_file_needs_an_error_token() {
        assert_eq!(between("! bad\n...", "A\t0\t1\nERROR\t1\t2", None), None);
        assert!(between("! bad", "A\t0\t1", None).unwrap().contains("no error token"));
    }

    #[test]
    fn a_rejected_file_needs_the_same_spans_and_the_same_names_for_good_tokens() {
        let real = "! bad\nA\t0\t1\nB\t1\t3\n";
        assert_eq!(between(real, "A\t0\t1\nERROR\t1\t3", None), None);
        for ours in [
            "A\t0\t1\nERROR\t1\t2\nA\t2\t3",
            "B\t0\t1\nERROR\t1\t3",
            "A\t0\t1\nERROR\t1\t3\nA\t7\t8",
            "ERROR\t0\t1",
        ] {
            assert!(between(real, ours, None).is_some(), "{ours:?}");
        }
    }

    #[test]
    fn a_lexer_that_stopped_is_compared_as_far_as_it_went() {
        let real = "! bad\nA\t0\t1\n...\n";
        assert_eq!(between(real, "A\t0\t1\nERROR\t1\t3\nA\t7\t8", None), None);
        assert!(between(real, "A\t0\t2\nERROR\t2\t3", None).is_some());
    }

    #[test]
    fn only_a_semicolon_inside_a_comment_may_move_and_only_to_just_after_it() {
        let at = |start, end| format!("COMMENT\t1\t6\nSEMICOLON\t{start}\t{end}\nIDENT\t7\t8");
        assert_eq!(between(&at(3, 3), &at(6, 6), GO), None);
        assert!(between(&at(3, 3), &at(6, 6), None).is_some());
        assert!(between(&at(6, 6), &at(7, 7), GO).is_some());
        for ours in [at(1, 1), at(4, 4), at(6, 7), at(8, 8)] {
            assert!(between(&at(3, 3), &ours, GO).is_some(), "{ours:?}");
        }
    }
}
