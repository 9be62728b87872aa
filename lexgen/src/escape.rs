//! Keeps users' text in its place in a comment, a quoted literal or a terminal.

use std::path::Path;

/// Whether `c` could end a line, drive a terminal, reorder text or pass unseen.
///
/// The list is spelled out because `escape_debug` varies with the toolchain's Unicode version.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

/// `text` on one line, with each invisible character as its Rust escape.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_invisible(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// `path` on one line, as [`visible`] shows text.
pub fn visible_path(path: &Path) -> String {
    visible(&path.to_string_lossy())
}

/// `text` between two `quote`s, with Rust's escapes.
pub fn quoted(text: &str, quote: char) -> String {
    let inside = text.replace('\\', r"\\").replace(quote, &format!("\\{quote}"));
    format!("{quote}{}{quote}", visible(&inside))
}
