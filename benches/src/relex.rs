//! Times the re-lexing of one typed character.

use anyhow::{Result, ensure};

use crate::timing::Pass;

/// How many places, evenly spread, are edited in a pass.
const EDITS: usize = 501;

/// Types a letter at each place and deletes it again. Gives the insertion of median time.
pub fn median_edit(source: &str) -> Result<Pass> {
    let mut relexer = python_lexer::relexer_with_hidden(source);
    let mut text = source.to_owned();
    let mut passes = Vec::new();
    for edit in 0..EDITS {
        let at = source.floor_char_boundary(edit * source.len() / EDITS);
        text.insert(at, 'x');
        let (pass, change) = Pass::of(|| relexer.edit(at..at, &text));
        change?;
        passes.push(pass);
        if edit == EDITS / 2 {
            let afresh = python_lexer::lex(&text).with_hidden();
            ensure!(relexer.iter().eq(afresh), "re-lexing differs from lexing after byte {at}");
        }
        text.remove(at);
        relexer.edit(at..at + 1, &text)?;
    }
    passes.sort_by_key(|pass| pass.time);
    Ok(passes[EDITS / 2])
}
