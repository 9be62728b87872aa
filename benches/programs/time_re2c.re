// Times the lexer that re2c makes of rules.re. ../src/program.rs describes the input and output.

#[path = "../../../contender/src/lib.rs"]
mod contender;

use std::io::{self, Read};
use std::time::Instant;

/// UTF-8 never holds this byte, so it stops every rule and the lexer needs no bounds check.
const SENTINEL: u8 = 0xff;
const SKIP: u16 = u16::MAX;
const END: u16 = SKIP - 1;

/*!re2c
re2c:api = generic;
re2c:encoding:utf8 = 1;
re2c:yyfill:enable = 0;
re2c:sentinel = 255;
re2c:YYCTYPE = u8;
re2c:YYPEEK = "*text.add(cursor)";
re2c:YYSKIP = "cursor += 1;";
re2c:YYBACKUP = "marker = cursor;";
re2c:YYRESTORE = "cursor = marker;";
re2c:YYFN = [
    "next_match;(u16, usize)",
    "text;*const u8",
    "cursor;usize;mut cursor",
    "marker;usize;mut marker",
    "yyaccept;usize;mut yyaccept"
];

!include "rules.re";
* { return (END, cursor); }
*/

/// The number of tokens in `text`, which ends in the sentinel, and their checksum.
fn scan(text: &[u8]) -> (usize, u64) {
    let (mut tokens, mut sum, mut start) = (0, 0, 0);
    loop {
        let (kind, end) = next_match(text.as_ptr(), start, 0, 0);
        match kind {
            END => return (tokens, sum),
            SKIP => {}
            _ => (tokens, sum) = (tokens + 1, contender::fold(sum, kind, start..end)),
        }
        start = end;
    }
}

fn read_number(input: &mut impl Read) -> io::Result<usize> {
    let mut bytes = [0; 4];
    input.read_exact(&mut bytes)?;
    Ok(u32::from_be_bytes(bytes) as usize)
}

fn main() -> io::Result<()> {
    let mut input = io::stdin().lock();
    let mut texts = Vec::new();
    for _ in 0..read_number(&mut input)? {
        let length = read_number(&mut input)?;
        let mut text = vec![SENTINEL; length + 1];
        input.read_exact(&mut text[..length])?;
        texts.push(text);
    }
    for _ in input.bytes() {
        let (mut tokens, mut checksum) = (0, 0u64);
        let start = Instant::now();
        for text in &texts {
            let (count, sum) = scan(text);
            (tokens, checksum) = (tokens + count, checksum.wrapping_add(sum));
        }
        println!("{} {tokens} {checksum}", start.elapsed().as_nanos());
    }
    Ok(())
}
