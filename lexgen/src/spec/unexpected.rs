//! Words for text that does not belong where it stands. Each guesses at what was meant.

use super::cursor::is_name;
use super::scanner::Token;
use super::{ACTIONS, CONDITIONS, Name, Spanned, escape_slashes};
use crate::diagnostics::{Diagnostic, Span, did_you_mean};

/// The error for a character that looks like one of the format's, or like nothing at all.
pub fn lookalike(c: char, span: Span) -> Option<Diagnostic> {
    let (what, help) = match c {
        '‘'..='‟' => ("curly quote", "use straight quotes: '+' or \"+\""),
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ("non-breaking space", "use an ordinary space"),
        '\u{feff}' => ("byte order mark after the start of the file", "delete it"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => {
            ("invisible character", "delete it")
        }
        '\0' => ("null character", "delete it; if the file is UTF-16, save it as UTF-8"),
        _ if c.is_whitespace() => ("unusual space", "use an ordinary space"),
        _ if c.is_control() => ("control character", "delete it"),
        _ => return None,
    };
    let label = format!("this is U+{:04X}", u32::from(c));
    Some(Diagnostic::error(format!("unexpected {what}"), span, label).help(help))
}

/// The error for finding `token` in place of `wanted`. A faulty token speaks for itself.
pub fn expected(wanted: &str, token: &Spanned<Token>, help: impl Into<String>) -> Diagnostic {
    let found = match &token.value {
        Token::Fault(error) => return (**error).clone(),
        Token::Word(text) | Token::Directive(text) | Token::Symbol(text) => format!("`{text}`"),
        Token::Literal(_) => "a literal".to_owned(),
        Token::Pattern(_) => "a pattern".to_owned(),
        Token::LineEnd(_) => "the end of the line".to_owned(),
    };
    let message = format!("expected {wanted}, found {found}");
    Diagnostic::error(message, token.span, format!("expected {wanted}")).help(help)
}

/// The error for a `line` whose first token is neither a name nor a directive.
pub fn line_start(token: &Spanned<Token>, line: &str) -> Diagnostic {
    if let Some((spelling, name)) = swapped_columns(line) {
        let span = Span { end: token.span.start + spelling.len(), ..token.span };
        let is_whole = matches!(token.value, Token::Literal(_) | Token::Pattern(_))
            && span == token.span
            && spelling != "//";
        let spelling = if is_whole { spelling.to_owned() } else { quote(spelling) };
        return Diagnostic::error(
            "the name must come before the spelling",
            span,
            "expected a name",
        )
        .help(format!("swap the columns: `{name} {spelling}`"));
    }
    let help = match token.value {
        _ if line.starts_with("//") || line.starts_with("/*") => "comments start with `#`",
        Token::Symbol("|" | "->") => "a rule is one line; repeat the name to add another",
        Token::Literal(_) | Token::Pattern(_) if line.trim_end().ends_with("skip") => {
            "to drop text, start the line with `%skip`: `%skip /[ \\t]+/`"
        }
        _ => "a line is a name and its spellings, as in `PLUS '+'`, or a `%` directive",
    };
    Diagnostic::error("a line must start with a name", token.span, "").help(help)
}

/// The two fields of a line such as `+ PLUS`. Only capitals tell a name from `// a note`.
fn swapped_columns(line: &str) -> Option<(&str, &str)> {
    let mut fields = line.split_whitespace();
    let (spelling, name) = (fields.next()?, fields.next()?);
    let is_last = fields.next().is_none_or(|rest| rest.starts_with('#'));
    let is_prose = matches!(spelling, "//" | "->") && name.contains(char::is_lowercase);
    (is_last && is_name(name) && !is_prose).then_some((spelling, name))
}

/// The error for a token, at the start of `rest`, that should have been a spelling.
pub fn spelling(token: &Spanned<Token>, rest: &str) -> Diagnostic {
    let field = rest.split_whitespace().next().unwrap_or_default();
    let help = match token.value {
        Token::Symbol("=" | ":" | ":=" | "::=") if rest.contains(['\'', '"', '/']) => {
            format!("remove the `{field}`: only space goes between a name and its spelling")
        }
        Token::Symbol("->") if rest.trim_end() != field => {
            "actions belong to a rule, so give a spelling first: `TAB '\\t' -> skip`".to_owned()
        }
        Token::Word(word) if CONDITIONS.contains(&word) && rest.trim_end() != field => {
            "conditions follow a spelling; for a token with no text, write ''".to_owned()
        }
        Token::Word(_) if field.ends_with(['\'', '"']) => {
            "a literal has a quote at each end, and no prefix but `r` or `u`".to_owned()
        }
        Token::LineEnd(_) => {
            "write a literal such as '+', or a pattern such as /[a-z]+/".to_owned()
        }
        _ => format!("put text in quotes, as {}, or a pattern between slashes", quote(field)),
    };
    expected("a literal or a pattern", token, help)
}

/// The error for a token that follows a rule's spellings, closer or conditions.
pub fn after_spellings(token: &Spanned<Token>) -> Diagnostic {
    // Any short word is near `at` or `if`, so only the longer keywords are offered.
    let keywords = CONDITIONS.iter().copied().chain(["nested", "escape"]).filter(|it| it.len() > 3);
    let slip = match token.value {
        Token::Word(word) => did_you_mean(word, keywords),
        _ => None,
    };
    let help = match token.value {
        Token::Word("nested" | "escape") | Token::Symbol("..") => {
            "the order is `'(*' .. '*)' nested escape '\\\\'`, then conditions, then actions"
        }
        Token::Symbol("...") => "put two dots before a closer: `'/*' .. '*/'`",
        Token::Symbol(";") => "a rule ends with its line, and takes no `;`",
        Token::Symbol("=>") => "put `->` before an action",
        Token::Symbol("{") => "a rule holds no code: `-> call name` runs a method of your own",
        Token::Word("and") | Token::Symbol("&&") => "put only space between conditions",
        Token::Word("i") => "for any letter case write 'text'i, with no space, or /(?i)pattern/",
        Token::Word(word) if ACTIONS.contains(&word) => "put `->` before an action",
        Token::Pattern(ref pattern) if pattern.text.is_empty() => "comments start with `#`",
        Token::Symbol(",") => "put `|` between spellings, and only space between conditions",
        Token::Literal(_) | Token::Pattern(_) => "put `|` between spellings",
        _ => slip.as_deref().unwrap_or(
            "in a pattern or its comments a slash is `\\/`; other comments start with `#`",
        ),
    };
    expected("`|`, a condition, `->` or the end of the line", token, help)
}

/// The error for the `pattern` at `span`, if the `rest` of its line has the slash that was meant
/// to end it.
pub fn early_slash(span: Span, pattern: &str, rest: &str) -> Option<Diagnostic> {
    let code = rest.split(" #").next().filter(|_| !rest.starts_with("// "))?;
    let (tail, _) = code.rsplit_once('/')?;
    let whole = escape_slashes(&format!("{}{tail}", &pattern[1..]));
    let help = format!(
        r"a slash inside a pattern is `\/`: write `/{whole}/`; flex's trailing context is `before`"
    );
    let slash = Span { start: span.end - 1, ..span };
    Some(Diagnostic::error("this slash ends the pattern early", slash, "").help(help))
}

/// The error for a `word` that is not among the `known` words of its sort.
pub fn unknown(what: &str, word: &str, span: Span, known: &[&str]) -> Diagnostic {
    let help = counterpart(word)
        .filter(|ours| known.contains(ours))
        .map(|ours| format!("lexgen calls it `{ours}`"))
        .or_else(|| did_you_mean(word, known.iter().copied()))
        .unwrap_or_else(|| format!("the {what}s are `{}`", known.join("`, `")));
    Diagnostic::error(format!("unknown {what} `{word}`"), span, "").help(help)
}

/// The error for a line such as `fragment DIGIT …`, if its first word stands for a directive.
pub fn bare_directive(first: &Name, known: &[&str]) -> Option<Diagnostic> {
    let written = format!("%{}", first.value);
    let meant = counterpart(&written).unwrap_or(&written);
    known.contains(&meant).then(|| {
        Diagnostic::error(format!("`{}` is not a directive", first.value), first.span, "")
            .help(format!("start the line with `{meant}`"))
    })
}

/// The directive or action that does the job of another lexer generator's `word`.
fn counterpart(word: &str) -> Option<&'static str> {
    Some(match word {
        "%ignore" => "%skip",
        "%fragment" | "%define" => "%let",
        "%import" => "%include",
        "%x" | "%s" | "%state" => "%mode",
        "ignore" => "skip",
        "channel" => "hidden",
        "pushMode" | "yy_push_state" => "push",
        "popMode" | "yy_pop_state" => "pop",
        "mode" | "BEGIN" => "switch",
        "yymore" => "more",
        _ => return None,
    })
}

/// `text` as a literal.
fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\\', "\\\\").replace('\'', "\\'"))
}
