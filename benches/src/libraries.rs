//! The token loops of rivals that are Rust libraries.

use contender::fold;
use ra_ap_rustc_lexer::{FrontmatterAllowed, strip_shebang, tokenize};
use ruff_python_parser::{Mode, lexer};

/// Only kinds go into the checksum, since ruff keeps a token's span private.
pub fn ruff(source: &str) -> u64 {
    let mut lexer = lexer::lex(source, Mode::Module);
    let mut sum = 0;
    loop {
        let kind = lexer.next_token();
        if kind.is_eof() {
            return sum;
        }
        sum = fold(sum, kind as u16, 0..0);
    }
}

/// Only spans go into the checksum, since a token holds its text and has no number.
pub fn ress(source: &str) -> u64 {
    let items = ress::Scanner::new(source).map_while(Result::ok);
    items.fold(0, |sum, item| fold(sum, 0, item.span.start..item.span.end))
}

/// Only spans go into the checksum, since a kind has fields and no number.
pub fn rustc_lexer(source: &str) -> u64 {
    let mut start = strip_shebang(source).unwrap_or(0);
    let mut sum = 0;
    for token in tokenize(&source[start..], FrontmatterAllowed::No) {
        let end = start + token.len as usize;
        sum = fold(sum, 0, start..end);
        start = end;
    }
    sum
}
