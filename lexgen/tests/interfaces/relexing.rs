//! What re-lexing promises beyond the right tokens: little scanning, whole chunks, clear errors.

use lexgen_runtime::EditError;
use python_lexer::{lex, relexer};

const LINE: &str = "total = price * (1 + rate)\n";

#[test]
fn a_small_edit_scans_little_even_inside_a_mode_that_never_closes() {
    for opening in ["", "f'''{[\n"] {
        let mut text = opening.to_owned() + &LINE.repeat(5000);
        let mut tokens = relexer(&text);
        for line in [4000, 0, 2500, 4999] {
            let at = text.match_indices("price").nth(line).unwrap().0;
            text.insert(at, 'x');
            let change = tokens.edit(at..at, &text).unwrap();
            assert_eq!((change.old.len(), change.new.len()), (1, 1));
            assert!(change.scanned.len() < 3000, "{change:?}");
            assert!(tokens.iter().eq(lex(&text)));
        }
    }
}

#[test]
fn typing_and_deleting_leave_chunks_of_the_usual_size() {
    let mut text = LINE.repeat(100);
    let mut tokens = relexer(&text);
    let middle = text.len() / 2;
    for (at, c) in (middle..).zip(LINE.repeat(100).chars()) {
        text.insert(at, c);
        tokens.edit(at..at, &text).unwrap();
    }
    assert!((128..384).contains(&(tokens.len() / tokens.chunk_count())));
    for at in (0..190).rev().map(|line| line * LINE.len()) {
        text.replace_range(at..at + LINE.len() - 3, "");
        tokens.edit(at..at + LINE.len() - 3, &text).unwrap();
    }
    assert!(tokens.chunk_count() <= tokens.len() / 128 + 1);
    assert!(tokens.iter().eq(lex(&text)));
}

#[test]
fn an_edit_that_does_not_fit_is_refused_and_changes_nothing() {
    let mut tokens = relexer("é = 1");
    for (start, end) in [(3, 2), (6, 7)] {
        let error = EditError::BadRange { range: start..end, length: 6 };
        assert_eq!(tokens.edit(start..end, "é = 1"), Err(error));
    }
    assert_eq!(tokens.edit(0..2, "x"), Err(EditError::TextTooShort { length: 1, kept: 4 }));
    assert_eq!(tokens.edit(1..2, "è = 1"), Err(EditError::InsideCharacter(1)));
    assert!(tokens.iter().eq(lex("é = 1")));
}
