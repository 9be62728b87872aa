//! Doc comments made of users' text. Rustdoc reads Markdown, so anything that could open a code
//! block, a link or a tag is escaped.

use proc_macro2::TokenStream;
use quote::quote;

use crate::escape::{quoted, visible};
use crate::grammar::{Kind, Literal};

/// The doc comment of a variant: its comment in the Tokens file, then its name and literals.
pub fn variant(kind: &Kind, literals: &[&Literal]) -> TokenStream {
    with_comment(&kind.comment, declaration(kind, literals))
}

/// A doc comment made of the user's `comment`, then a `last` paragraph of Markdown.
pub fn with_comment(comment: &[String], last: String) -> TokenStream {
    let mut lines: Vec<String> = comment.iter().map(|line| plain_line(line)).collect();
    if !lines.is_empty() {
        lines.push(String::new());
    }
    lines.push(last);
    let lines = lines.iter().map(|line| format!(" {line}"));
    quote! { #(#[doc = #lines])* }
}

/// `NOTEQUAL '!=' | '<>'`, as one code span.
fn declaration(kind: &Kind, literals: &[&Literal]) -> String {
    let spell = |literal: &&Literal| {
        let flag = if literal.any_case { "i" } else { "" };
        quoted(&literal.text, '\'').replace('`', r"\x60") + flag
    };
    let spellings: Vec<String> = literals.iter().map(spell).collect();
    format!("`{}`", format!("{} {}", kind.name, spellings.join(" | ")).trim_end())
}

/// Markdown that shows `line` as it is, apart from simple code spans, which stay code spans.
fn plain_line(line: &str) -> String {
    let line = visible(&line.split_whitespace().collect::<Vec<_>>().join(" "));
    let keep_code = line.matches('`').count().is_multiple_of(2) && !line.contains("``");
    // A list item or a rule shows itself at the first character that is no digit.
    let marker = line.find(|c: char| !c.is_ascii_digit());

    let mut markdown = String::new();
    let mut in_code = false;
    for (offset, c) in line.char_indices() {
        if c == '`' && keep_code {
            in_code = !in_code;
        } else if !in_code && is_markup(&line, offset, c, Some(offset) == marker) {
            markdown.push('\\');
        }
        markdown.push(c);
    }
    markdown
}

fn is_markup(line: &str, offset: usize, c: char, may_open_block: bool) -> bool {
    match c {
        '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '&' | '|' | '~' => true,
        // Which other characters are letters depends on the toolchain's Unicode version.
        '_' => !line[..offset].ends_with(|c: char| c.is_ascii_alphanumeric()),
        ':' => may_open_block || line[offset..].starts_with("://"),
        '#' | '+' | '-' | '=' | '.' | ')' => may_open_block,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::plain_line;

    #[test]
    fn prose_and_code_spans_stay_as_written() {
        for line in ["Ends a line (see END_MARKER).", "Like `a[0] <b>`, in 한국어.", "C# 1.0"] {
            assert_eq!(plain_line(line), line);
        }
    }

    #[test]
    fn markup_is_escaped() {
        for (line, markdown) in [
            ("     indented\tcode", "indented code"),
            ("```rust", r"\`\`\`rust"),
            ("~~~", r"\~\~\~"),
            ("it`s [a] <b>", r"it\`s \[a\] \<b\>"),
            (r"\`<b>`", r"\\`<b>`"),
            ("12. item", r"12\. item"),
            ("- _item_", r"\- \_item_"),
            ("a\u{202e}b", r"a\\u{202e}b"),
        ] {
            assert_eq!(plain_line(line), markdown);
        }
    }
}
