//! Reads Python a line at a time, and prints each token as soon as it is certain.

use std::io::{self, BufRead, IsTerminal, Write};

use lexgen_runtime::Open;
use python_lexer::{Stream, TokenKind, stream};

fn main() -> io::Result<()> {
    let shows_prompts = io::stdin().is_terminal();
    match repl(io::stdin().lock(), io::stdout().lock(), shows_prompts) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

fn repl(mut input: impl BufRead, mut output: impl Write, shows_prompts: bool) -> io::Result<()> {
    let mut statement: Option<Statement> = None;
    loop {
        if shows_prompts {
            write!(output, "{}", if statement.is_some() { "... " } else { ">>> " })?;
            output.flush()?;
        }
        let mut line = Vec::new();
        if input.read_until(b'\n', &mut line)? == 0 {
            return statement.map_or(Ok(()), |statement| statement.finish(&mut output));
        }
        let mut current = statement.unwrap_or(Statement { stream: stream(), last: None });
        current.stream.feed(&line)?;
        current.print_tokens(&mut output)?;
        statement = if current.needs_more(&line) {
            Some(current)
        } else {
            current.finish(&mut output)?;
            None
        };
    }
}

/// What has been typed since the last `>>>`.
struct Statement {
    stream: Stream,
    /// The last token that is neither a comment nor a line end.
    last: Option<TokenKind>,
}

impl Statement {
    /// As in Python's own REPL, a `:` promises a block and a blank line ends one.
    fn needs_more(&self, line: &[u8]) -> bool {
        let is_blank = line.trim_ascii().is_empty();
        match self.stream.open() {
            None => self.last == Some(TokenKind::Colon) && !is_blank,
            Some(Open::Block) => !is_blank,
            Some(_) => true,
        }
    }

    fn print_tokens(&mut self, output: &mut impl Write) -> io::Result<()> {
        for (token, text) in self.stream.tokens() {
            write!(output, "{:<16}{:?}", token.kind.name(), String::from_utf8_lossy(text))?;
            match token.error() {
                Some(error) => writeln!(output, "  error: {error}")?,
                None => writeln!(output)?,
            }
            if !matches!(token.kind, TokenKind::Comment | TokenKind::Nl | TokenKind::Newline) {
                self.last = Some(token.kind);
            }
        }
        Ok(())
    }

    fn finish(mut self, output: &mut impl Write) -> io::Result<()> {
        self.stream.finish();
        self.print_tokens(output)
    }
}

#[test]
fn prompts_for_more_until_a_statement_is_whole() {
    let (input, mut output) = ("x\n(\n)\n'''\n\n'''\nif x:\n  y\n\n1 \\\n+ 2\n[", Vec::new());
    repl(input.as_bytes(), &mut output, true).unwrap();
    let output = String::from_utf8(output).unwrap();
    let prompts = output.split_whitespace().filter(|word| matches!(*word, ">>>" | "..."));
    let prompts: String = prompts.map(|prompt| &prompt[..1]).collect();
    assert_eq!(prompts, ">>.>..>..>.>.");
    assert!(output.contains("DEDENT") && output.contains("error: unclosed bracket"), "{output}");
}
