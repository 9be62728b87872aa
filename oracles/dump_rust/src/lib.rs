//! `rustc_lexer`, driven as the compiler drives it, with the kind names of `examples/rust`.

use std::ops::Range;

use ra_ap_rustc_lexer::{DocStyle, FrontmatterAllowed, LiteralKind, TokenKind};

/// The one kind on the hidden channel.
pub const HIDDEN: &str = "WHITESPACE";

/// A kind's name, or why a file with such a token is rejected.
pub type Name = Result<&'static str, &'static str>;

/// Names and byte spans. A byte order mark is skipped, and a shebang is a token.
pub fn tokens(source: &str) -> impl Iterator<Item = (Name, Range<usize>)> {
    let start = source.len() - source.strip_prefix('\u{feff}').unwrap_or(source).len();
    let shebang = ra_ap_rustc_lexer::strip_shebang(&source[start..]);
    let mut at = start + shebang.unwrap_or(0);
    let shebang = shebang.map(|_| (Ok("SHEBANG"), start..at));
    let rest = ra_ap_rustc_lexer::tokenize(&source[at..], FrontmatterAllowed::No);
    shebang.into_iter().chain(rest.map(move |token| {
        let span = at..at + token.len as usize;
        at = span.end;
        (name(token.kind), span)
    }))
}

/// Maps a kind of `rustc_lexer` to the example's.
#[inline]
pub fn name(kind: TokenKind) -> Name {
    use TokenKind::*;
    Ok(match kind {
        Unknown => return Err("unknown character"),
        InvalidIdent => return Err("invalid identifier"),
        UnknownPrefix | UnknownPrefixLifetime => return Err("unknown prefix"),
        Lifetime { starts_with_number: true } => return Err("invalid lifetime"),
        BlockComment { terminated: false, .. } => return Err("unterminated comment"),
        Frontmatter { .. } | Eof => return Err("not a token of stable Rust"),
        Literal { kind, .. } => return literal_name(kind),
        Whitespace => HIDDEN,
        LineComment { doc_style: None } => "LINE_COMMENT",
        LineComment { doc_style: Some(DocStyle::Outer) } => "OUTER_LINE_DOC",
        LineComment { doc_style: Some(DocStyle::Inner) } => "INNER_LINE_DOC",
        BlockComment { doc_style: None, .. } => "BLOCK_COMMENT",
        BlockComment { doc_style: Some(DocStyle::Outer), .. } => "OUTER_BLOCK_DOC",
        BlockComment { doc_style: Some(DocStyle::Inner), .. } => "INNER_BLOCK_DOC",
        Lifetime { .. } => "LIFETIME",
        RawLifetime => "RAW_LIFETIME",
        Ident => "IDENT",
        RawIdent => "RAW_IDENT",
        ForcedKeywordIdent => "FORCED_KEYWORD_IDENT",
        GuardedStrPrefix => "GUARDED_STR_PREFIX",
        Semi => "SEMI",
        Comma => "COMMA",
        Dot => "DOT",
        OpenParen => "OPEN_PAREN",
        CloseParen => "CLOSE_PAREN",
        OpenBrace => "OPEN_BRACE",
        CloseBrace => "CLOSE_BRACE",
        OpenBracket => "OPEN_BRACKET",
        CloseBracket => "CLOSE_BRACKET",
        At => "AT",
        Pound => "POUND",
        Tilde => "TILDE",
        Question => "QUESTION",
        Colon => "COLON",
        Dollar => "DOLLAR",
        Eq => "EQ",
        Bang => "BANG",
        Lt => "LT",
        Gt => "GT",
        Minus => "MINUS",
        And => "AND",
        Or => "OR",
        Plus => "PLUS",
        Star => "STAR",
        Slash => "SLASH",
        Caret => "CARET",
        Percent => "PERCENT",
    })
}

#[inline]
fn literal_name(kind: LiteralKind) -> Name {
    use LiteralKind::*;
    Ok(match kind {
        Int { empty_int: false, .. } => "INT",
        Float { empty_exponent: false, .. } => "FLOAT",
        Char { terminated: true } => "CHAR",
        Byte { terminated: true } => "BYTE",
        Str { terminated: true } => "STR",
        ByteStr { terminated: true } => "BYTE_STR",
        CStr { terminated: true } => "C_STR",
        RawStr { n_hashes: Some(_) } => "RAW_STR",
        RawByteStr { n_hashes: Some(_) } => "RAW_BYTE_STR",
        RawCStr { n_hashes: Some(_) } => "RAW_C_STR",
        Int { .. } | Float { .. } => return Err("missing digits"),
        _ => return Err("unterminated or invalid literal"),
    })
}
