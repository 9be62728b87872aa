//! Checks, before anything is timed, that lexers made from the same rules find the same tokens.
//!
//! An error token is one character in lexgen, but all that was read in logos, so they resume at
//! different places. An input is therefore compared up to the start of its first error, and one
//! that has an error is not timed: the lexers would do different work on it.

use anyhow::{Result, bail};
use contender::{Contender, Token};

use crate::corpus::Input;

/// The inputs that have no error token. Fails at the first disagreement on any input.
pub fn error_free_inputs(
    ours: &Contender,
    rival: Option<&Contender>,
    inputs: Vec<Input>,
) -> Result<Vec<Input>> {
    let mut error_free = Vec::new();
    for input in inputs {
        let expected = tokens_to_first_error(ours, &input);
        if let Some(rival) = rival {
            let found = tokens_to_first_error(rival, &input);
            if let Some(index) = first_difference(&expected, &found) {
                bail!(
                    "the lexers disagree on token {index} of {}\n  {}: {}\n  {}: {}",
                    input.path.display(),
                    ours.name,
                    describe(expected.get(index), &input),
                    rival.name,
                    describe(found.get(index), &input),
                );
            }
        }
        if !expected.last().is_some_and(is_error) {
            error_free.push(input);
        }
    }
    Ok(error_free)
}

fn is_error(token: &Token) -> bool {
    matches!(token, Token::Error { .. })
}

fn tokens_to_first_error(contender: &Contender, input: &Input) -> Vec<Token> {
    let mut tokens = (contender.tokens)(&input.text);
    if let Some(first_error) = tokens.iter().position(is_error) {
        tokens.truncate(first_error + 1);
    }
    tokens
}

fn first_difference(left: &[Token], right: &[Token]) -> Option<usize> {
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

    /// How many inputs are kept when one lexer finds the tokens before the `|` and the other the rest.
    fn kept(pictures: &str) -> Result<usize> {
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
        Ok(error_free_inputs(&CONTENDERS[0], Some(&CONTENDERS[1]), vec![input])?.len())
    }

    #[test]
    fn equal_tokens_are_timed() {
        assert_eq!(kept("ab|ab").unwrap(), 1);
    }

    #[test]
    fn an_error_ends_the_comparison_and_leaves_the_input_out() {
        assert_eq!(kept("a!a|a!bb").unwrap(), 0);
    }

    #[test]
    fn any_difference_up_to_the_first_error_fails() {
        for pictures in ["aa|ab", "a|ab", "ab|a", "a!|ab", "ab|a!", "aa!|ab!"] {
            let message = kept(pictures).unwrap_err().to_string();
            assert!(message.contains("token 1 of file"), "{pictures}: {message}");
        }
    }
}
