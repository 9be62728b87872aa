//! Writes a set of characters compactly, as a pattern would.

/// Ranges outside ASCII past this many are shown as `…`.
const MAX_UNICODE_RANGES: usize = 2;
/// One past the last code point.
pub const END: u32 = char::MAX as u32 + 1;

/// Code points from the first up to, but not including, the second.
pub type Span = (u32, u32);

/// One character alone, or a class. `spans` ascend and do not overlap.
pub fn describe(spans: impl IntoIterator<Item = Span>) -> String {
    let mut joined: Vec<Span> = Vec::new();
    for (start, end) in spans {
        match joined.last_mut() {
            Some(last) if last.1 == start => last.1 = end,
            _ => joined.push((start, end)),
        }
    }
    match joined[..] {
        [(0, END)] => "any".to_owned(),
        [(0x20, 0x21)] => "[ ]".to_owned(),
        [(only, end)] if end == only + 1 => character(only, ""),
        [(0, _), .., (_, END)] | [(..128, END)] => format!("[^{}]", members(&complement(&joined))),
        _ => format!("[{}]", members(&joined)),
    }
}

fn complement(spans: &[Span]) -> Vec<Span> {
    let starts = [0].into_iter().chain(spans.iter().map(|span| span.1));
    let ends = spans.iter().map(|span| span.0).chain([END]);
    starts.zip(ends).filter(|(start, end)| start < end).collect()
}

fn members(spans: &[Span]) -> String {
    let ascii = spans.partition_point(|span| span.0 < 128);
    let is_cut = spans.len() - ascii > MAX_UNICODE_RANGES;
    let range = |&(start, end): &Span| {
        let [first, last] = [start, end - 1].map(|code| character(code, r"\[]^-"));
        match end - start {
            1 => first,
            2 => first + &last,
            _ => format!("{first}-{last}"),
        }
    };
    let shown = if is_cut { &spans[..ascii] } else { spans };
    shown.iter().map(range).chain(is_cut.then(|| "…".to_owned())).collect()
}

/// A character as it can be read, with a backslash if it is `special`.
fn character(code: u32, special: &str) -> String {
    match char::from_u32(code) {
        Some(c) if special.contains(c) => format!("\\{c}"),
        Some(c @ ('\t' | '\n' | '\r')) => c.escape_default().to_string(),
        Some(c) if c == ' ' || c.is_ascii_graphic() || c.is_alphanumeric() => c.to_string(),
        _ if code < 128 => format!("\\x{code:02x}"),
        _ => format!("\\u{{{code:x}}}"),
    }
}
