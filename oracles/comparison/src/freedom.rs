//! Where an example lexer may differ from the real one.

use lexgen::internals::comparison::Token;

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

#[cfg(test)]
mod tests {
    use super::*;

    fn may_move(real: usize, start: usize, end: usize) -> bool {
        let token = |name, span| Token { name, span, hidden: false };
        let real = [token("COMMENT", 1..6), token("SEMICOLON", real..real), token("IDENT", 7..8)];
        semicolon_after_comment(&real, 1, &token("SEMICOLON", start..end))
    }

    #[test]
    fn only_a_semicolon_inside_a_comment_may_move_and_only_to_just_after_it() {
        assert!(may_move(3, 6, 6));
        assert!(!may_move(6, 7, 7));
        for (start, end) in [(1, 1), (4, 4), (6, 7), (8, 8)] {
            assert!(!may_move(3, start, end), "{start}..{end}");
        }
    }
}
