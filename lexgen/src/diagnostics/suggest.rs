//! Finds the name that a misspelt one was meant to be.

/// Help that offers the nearest of `known`, if one is near enough to be a slip.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let scored = known.into_iter().map(|name| (difference(typed, name), name));
    let (distance, name) = scored.min()?;
    (distance <= 2 && distance < typed.len()).then(|| format!("did you mean `{name}`?"))
}

/// The length of the stretch where two names differ, ignoring case. Unlike edit distance, this
/// takes linear time.
fn difference(a: &str, b: &str) -> usize {
    let same = |(x, y): &(u8, u8)| x.eq_ignore_ascii_case(y);
    let prefix = a.bytes().zip(b.bytes()).take_while(same).count();
    let suffix = a.bytes().rev().zip(b.bytes().rev()).take_while(same).count();
    a.len().max(b.len()) - (prefix + suffix).min(a.len()).min(b.len())
}
