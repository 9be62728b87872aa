//! Lexes text that touches unreadable pages, so that a read outside the input ends the process.

#![allow(unsafe_code)]

use std::path::Path;
use std::{ptr, slice};

use lexgen::internals::Options;
use lexgen_runtime::Level;

use crate::in_memory::{analyze, lex};
use crate::random::Example;
use crate::support::seeds;
use crate::tally::Tally;

/// A multiple of every page size in use.
const BLOCK: usize = 1 << 16;

/// Enough to end at every offset in two windows and a part of a third.
const LONGEST: usize = 140;

/// A block of memory between two that cannot be read. It is never freed.
fn guarded_block() -> &'static mut [u8] {
    let private = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
    // SAFETY: the mapping is new, and the slice is the part of it that was made accessible.
    unsafe {
        let blocks = libc::mmap(ptr::null_mut(), 3 * BLOCK, libc::PROT_NONE, private, -1, 0);
        assert_ne!(blocks, libc::MAP_FAILED);
        let middle = blocks.byte_add(BLOCK);
        assert_eq!(libc::mprotect(middle, BLOCK, libc::PROT_READ | libc::PROT_WRITE), 0);
        slice::from_raw_parts_mut(middle.cast(), BLOCK)
    }
}

#[test]
fn no_level_reads_outside_its_input() {
    let block = guarded_block();
    // Odd seeds give the languages.
    let examples = seeds(2)
        .map(|seed| 2 * seed + 1)
        .flat_map(|seed| [Example::new(seed), Example::with_context(seed)]);
    for Example { rules, inputs } in examples {
        let analysis = analyze(Path::new("Tokens"), &rules.to_string(), &Options::default());
        let Some(plan) = analysis.ok().and_then(|analysis| analysis.plan) else { continue };
        let joined = inputs.concat();
        let prefixes = (0..LONGEST).filter_map(|length| joined.get(..length));
        for text in
            prefixes.chain(inputs.iter().map(String::as_str).filter(|text| text.len() < 5000))
        {
            let expected = lex::<Tally>(&plan, text, Level::PORTABLE, true, usize::MAX);
            for start in [0, BLOCK - text.len()] {
                let place = &mut block[start..start + text.len()];
                place.copy_from_slice(text.as_bytes());
                for level in Level::available() {
                    let found = lex::<Tally>(
                        &plan,
                        str::from_utf8(place).unwrap(),
                        level,
                        true,
                        usize::MAX,
                    );
                    assert_eq!(found, expected, "{rules}\n{text:?} at {start}, {level:?}");
                }
            }
        }
    }
}
