//! Times the re-lexing of one typed character.

use anyhow::{Result, ensure};

use crate::corpus::Input;
use crate::timing::Pass;

/// How many places are edited in a pass, unless there are more inputs than that.
const EDITS: usize = 101;

/// Types a letter in every input and deletes it again, at evenly spread places. Gives the place
/// whose insertions took the median time.
pub fn median_edit(inputs: &[Input]) -> Result<Pass> {
    let open =
        |input: &Input| (python_lexer::relexer_with_hidden(&input.text), input.text.clone(), 0);
    let mut editors: Vec<_> = inputs.iter().map(open).collect();
    let places = EDITS.div_ceil(inputs.len());
    let mut passes = Vec::new();
    for place in 0..places {
        for (_, text, at) in &mut editors {
            *at = text.floor_char_boundary((2 * place + 1) * text.len() / (2 * places));
            text.insert(*at, 'x');
        }
        let (pass, outcome) = Pass::of(|| {
            editors
                .iter_mut()
                .try_for_each(|(relexer, text, at)| relexer.edit(*at..*at, text).map(drop))
        });
        outcome?;
        passes.push(pass);
        for (relexer, text, at) in &mut editors {
            if place == places / 2 {
                let afresh = python_lexer::lex(text).with_hidden();
                ensure!(relexer.iter().eq(afresh), "re-lexing differs from lexing after byte {at}");
            }
            text.remove(*at);
            relexer.edit(*at..*at + 1, text)?;
        }
    }
    passes.sort_by_key(|pass| pass.time);
    Ok(passes[places / 2])
}
