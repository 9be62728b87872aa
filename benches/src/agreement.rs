//! Checks, before anything is timed, that lexers made from the same rules find the same tokens.

use anyhow::{Result, bail};
use contender::{Contender, Token};
use values::ValueLoop;

use crate::corpus::Input;

/// What a lexer in another process can be held to.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub tokens: usize,
    pub checksum: u64,
}

pub fn totals(lexer: &Contender, inputs: &[Input]) -> Totals {
    inputs.iter().fold(Totals::default(), |sum, Input { text, .. }| Totals {
        tokens: sum.tokens + (lexer.tokens)(text).len(),
        checksum: sum.checksum.wrapping_add((lexer.checksum)(text)),
    })
}

pub fn has_error(lexer: &Contender, input: &Input) -> bool {
    (lexer.tokens)(&input.text).iter().any(|token| matches!(token, Token::Error { .. }))
}

/// Fails at the first token on which the two differ.
pub fn check(ours: &Contender, rival: &Contender, input: &Input) -> Result<()> {
    let [expected, found] = [ours, rival].map(|lexer| (lexer.tokens)(&input.text));
    if let Some(index) = first_difference(&expected, &found) {
        bail!(
            "the lexers disagree on token {index} of {}\n  {}: {}\n  {}: {}",
            input.path.display(),
            ours.name,
            describe(expected.get(index), input),
            rival.name,
            describe(found.get(index), input),
        );
    }
    Ok(())
}

/// Fails at the first value on which the two differ.
pub fn check_values(ours: &ValueLoop, rival: &ValueLoop, input: &Input) -> Result<()> {
    let [expected, found] = [ours, rival].map(|lexer| (lexer.values)(&input.text));
    if let Some(index) = first_difference(&expected, &found) {
        let (path, ours, theirs) = (input.path.display(), expected.get(index), found.get(index));
        bail!("the lexers disagree on the value of token {index} of {path}: {ours:?}, {theirs:?}");
    }
    Ok(())
}

fn first_difference<T: PartialEq>(left: &[T], right: &[T]) -> Option<usize> {
    (0..left.len().max(right.len())).find(|&index| left.get(index) != right.get(index))
}

fn describe(token: Option<&Token>, input: &Input) -> String {
    match token {
        Some(Token::Matched { name, span }) => {
            let text = input.text.get(span.clone()).unwrap_or("(not a span of the text)");
            let excerpt: String = text.chars().take(60).collect();
            format!("{name} {span:?} {excerpt:?}")
        }
        Some(Token::Error { start }) => format!("an error at {start}"),
        None => "no more tokens".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each letter of `picture` is a token: `!` is an error, `a` is an A, and the rest are Bs.
    fn tokens(picture: &str) -> Vec<Token> {
        let token = |(start, letter)| match letter {
            '!' => Token::Error { start },
            _ => Token::Matched {
                name: if letter == 'a' { "A" } else { "B" },
                span: start..start + 1,
            },
        };
        picture.char_indices().map(token).collect()
    }

    /// One lexer finds the tokens before the `|`, and the other the rest.
    fn compare(pictures: &str) -> Result<()> {
        const CONTENDERS: &[Contender] = &[
            Contender {
                name: "left",
                tokens: |s| tokens(&s[..s.find('|').unwrap()]),
                checksum: |_| 0,
            },
            Contender {
                name: "right",
                tokens: |s| tokens(&s[s.find('|').unwrap() + 1..]),
                checksum: |_| 0,
            },
        ];
        let input = Input { path: "file".into(), text: pictures.to_owned() };
        check(&CONTENDERS[0], &CONTENDERS[1], &input)
    }

    #[test]
    fn equal_tokens_agree() {
        compare("a!b|a!b").unwrap();
    }

    #[test]
    fn any_difference_fails_even_after_an_error() {
        for pictures in ["aa|ab", "a|ab", "ab|a", "a!|ab", "ab|a!", "!a|!b"] {
            let message = compare(pictures).unwrap_err().to_string();
            assert!(message.contains("token 1 of file"), "{pictures}: {message}");
        }
    }
}
