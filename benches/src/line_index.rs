//! The line index and a plain byte loop, as contenders whose tokens are the starts of lines.

use std::hint::black_box;

use contender::{Contender, Token};
use lexgen_runtime::LineIndex;

pub static INDEX: Contender = Contender {
    name: "line index",
    tokens: |source| {
        let index = LineIndex::new(source);
        (1..).map_while(|line| index.line_span(line)).map(|span| token(span.start)).collect()
    },
    checksum: |source| black_box(LineIndex::new(source)).line_count() as u64,
};

pub static BYTE_LOOP: Contender = Contender {
    name: "byte loop",
    tokens: |source| line_starts(source).into_iter().map(token).collect(),
    checksum: |source| black_box(line_starts(source)).len() as u64,
};

fn line_starts(source: &str) -> Vec<usize> {
    let mut starts = vec![0];
    for (offset, byte) in source.bytes().enumerate() {
        if byte == b'\n' || byte == b'\r' && source.as_bytes().get(offset + 1) != Some(&b'\n') {
            starts.push(offset + 1);
        }
    }
    starts
}

fn token(start: usize) -> Token {
    Token::Matched { name: "LINE", span: start..start }
}
