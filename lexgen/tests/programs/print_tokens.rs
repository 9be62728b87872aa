// The start of a program that runs generated lexers.

/// Reads `<module>.inputs`, in which 0xff ends each input. Prints two lines of tokens for each,
/// without and with hidden ones, after checking that every CPU `$level` gives the same.
macro_rules! print_tokens {
    ($module:ident, $lex:expr $(, $level:ty)?) => {
        for input in inputs(stringify!($module)) {
            for lexer in [$lex(&input), $lex(&input).with_hidden()] {
                let tokens: Vec<$module::Token> = lexer.clone().collect();
                $(for level in <$level>::available() {
                    let same = lexer.clone().with_level(level).eq(tokens.iter().copied());
                    assert!(same, "{} differs at {level:?} on {input:?}", stringify!($module));
                })?
                for token in tokens {
                    let mark = if token.is_hidden() { "?" } else if token.is_error() { "!" } else { "" };
                    print!("{}{mark}@{:?} ", token.kind.name(), token.span());
                }
                println!();
            }
        }
    };
}

fn inputs(module: &str) -> Vec<String> {
    let bytes = std::fs::read(format!("{module}.inputs")).unwrap();
    let inputs = bytes[..bytes.len() - 1].split(|&byte| byte == 0xff);
    inputs.map(|input| String::from_utf8(input.to_vec()).unwrap()).collect()
}
