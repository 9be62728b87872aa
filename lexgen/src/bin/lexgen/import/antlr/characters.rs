//! ANTLR's literals, sets and letter case.

use std::iter::Peekable;
use std::str::Chars;

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

use super::notation;

#[derive(Clone, PartialEq)]
pub struct Set {
    pub members: ClassUnicode,
    /// What goes between its brackets, if it names a property and so should not be spelt out.
    pub written: Option<String>,
}

impl Set {
    pub fn new(members: ClassUnicode) -> Self {
        Self { members, written: None }
    }

    pub fn all() -> Self {
        Self::range(0, char::MAX.into(), false)
    }

    /// ANTLR changes the case of a range's two ends, and only if that leaves its length alone.
    pub fn range(first: u32, last: u32, any_case: bool) -> Self {
        let [lower, upper] = [lower_case, upper_case].map(|case| [first, last].map(case));
        let length = |[first, last]: [u32; 2]| last.wrapping_sub(first);
        let is_mixed = (lower[0] == first) != (lower[1] == last);
        let folds = any_case && !is_mixed && length(lower) == length(upper);
        let ranges = if folds { [lower, upper] } else { [[first, last]; 2] };
        // No text has a surrogate.
        Self::new(ClassUnicode::new(ranges.into_iter().filter_map(|[first, last]| {
            let first = char::from_u32(first).unwrap_or('\u{e000}');
            let last = char::from_u32(last).unwrap_or('\u{d7ff}');
            (first <= last).then(|| ClassUnicodeRange::new(first, last))
        })))
    }

    pub fn union(sets: &[&Self]) -> Self {
        let join = |sets: &[&Self]| {
            ClassUnicode::new(sets.iter().flat_map(|set| set.members.ranges()).copied())
        };
        let plain: Vec<_> = sets.iter().copied().filter(|set| set.written.is_none()).collect();
        let named = sets.iter().filter_map(|set| set.written.clone());
        let named: String = named
            .map(|text| if text.starts_with('^') { format!("[{text}]") } else { text })
            .collect();
        let written = (!named.is_empty()).then(|| named + &notation::ranges(&join(&plain)));
        Self { members: join(sets), written }
    }

    pub fn negated(mut self) -> Self {
        self.members.negate();
        self.written = self.written.map(|text| match text.strip_prefix('^') {
            Some(positive) => positive.to_owned(),
            None => format!("^{text}"),
        });
        self
    }

    pub fn only(&self) -> Option<char> {
        let [range] = self.members.ranges() else { return None };
        (range.start() == range.end()).then(|| range.start())
    }

    /// The larger of its characters, if it has just two. Of two cases that is mostly the lower.
    pub fn last_of_two(&self) -> Option<char> {
        let mut all = self.members.iter().flat_map(|range| range.start()..=range.end());
        all.nth(1).filter(|_| all.next().is_none())
    }

    pub fn contains(&self, c: char) -> bool {
        let ranges = self.members.ranges();
        ranges.get(ranges.partition_point(|it| it.end() < c)).is_some_and(|it| it.start() <= c)
    }
}

/// Java's `toLowerCase`, which never gives several characters.
fn lower_case(code: u32) -> u32 {
    char::from_u32(code).and_then(|c| c.to_lowercase().next()).map_or(code, u32::from)
}

/// Java's `toUpperCase`, which never gives several characters.
fn upper_case(code: u32) -> u32 {
    match (code, char::from_u32(code).map(char::to_uppercase)) {
        // Greek letters with an iota below.
        (0x1f80..=0x1faf, _) => code | 8,
        (0x1fb3 | 0x1fc3 | 0x1ff3, _) => code + 9,
        (_, Some(mut upper)) if upper.len() == 1 => upper.next().map_or(code, u32::from),
        _ => code,
    }
}

/// The code points of a literal, given with its quotes.
pub fn literal(quoted: &str) -> Result<Vec<u32>, String> {
    let mut rest = quoted[1..quoted.len() - 1].chars().peekable();
    let mut codes: Vec<u32> = Vec::new();
    while let Some(c) = rest.next() {
        let code = if c == '\\' { escape(&mut rest, "'")? } else { c.into() };
        match (codes.last_mut(), code) {
            (Some(high @ 0xd800..0xdc00), 0xdc00..0xe000) => {
                *high = 0x10000 + ((*high - 0xd800) << 10) + (code - 0xdc00);
            }
            _ => codes.push(code),
        }
    }
    if codes.is_empty() { Err("a literal cannot be empty".into()) } else { Ok(codes) }
}

/// The set in `bracketed`. The names of properties that patterns lack go to `unknown`.
pub fn set(bracketed: &str, any_case: bool, unknown: &mut Vec<String>) -> Result<Set, String> {
    let mut rest = bracketed[1..bracketed.len() - 1].chars().peekable();
    let (mut ranges, mut sets) = (Vec::<[u32; 2]>::new(), Vec::new());
    let (mut may_start_range, mut in_range) = (false, false);
    while let Some(c) = rest.next() {
        if let Some(letter) = rest.next_if(|&next| c == '\\' && matches!(next, 'p' | 'P')) {
            let name = braced(&mut rest).ok_or("a property needs braces: `\\p{L}`")?;
            match property(letter, &name) {
                Some(set) => sets.push(set),
                None => unknown.push(name.escape_debug().collect()),
            }
            may_start_range = false;
        } else if c == '-' && may_start_range && rest.peek().is_some() {
            (may_start_range, in_range) = (false, true);
        } else {
            let code = if c == '\\' { escape(&mut rest, "]-")? } else { c.into() };
            match ranges.last_mut().filter(|_| in_range) {
                Some([first, _]) if *first > code => return Err("a range runs backwards".into()),
                Some([_, last]) => *last = code,
                None => ranges.push([code; 2]),
            }
            (may_start_range, in_range) = (!in_range, false);
        }
    }
    sets.extend(ranges.into_iter().map(|[first, last]| Set::range(first, last, any_case)));
    Ok(Set::union(&Vec::from_iter(&sets)))
}

fn property(letter: char, name: &str) -> Option<Set> {
    // ANTLR has a list of its own by this name.
    if name.eq_ignore_ascii_case("Extended_Pictographic") {
        return None;
    }
    let written = format!("\\{letter}{{{name}}}");
    let members = match regex_syntax::parse(&written).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(members)) => members,
        HirKind::Literal(only) => {
            let c = String::from_utf8_lossy(&only.0).chars().next()?;
            ClassUnicode::new([ClassUnicodeRange::new(c, c)])
        }
        _ => return None,
    };
    Some(Set { members, written: Some(written) })
}

fn braced(rest: &mut Peekable<Chars>) -> Option<String> {
    rest.next_if_eq(&'{')?;
    let inside = std::iter::from_fn(|| rest.next_if(|&c| c != '}')).collect();
    rest.next().map(|_| inside)
}

/// Reads what follows a backslash. The characters of `plain` stand for themselves.
fn escape(rest: &mut Peekable<Chars>, plain: &str) -> Result<u32, String> {
    Ok(u32::from(match rest.next().unwrap_or('\\') {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'b' => '\u{8}',
        'f' => '\u{c}',
        'u' => {
            let digits = braced(rest)
                .or_else(|| Some(rest.take(4).collect::<String>()).filter(|it| it.len() == 4));
            let code = digits.and_then(|digits| u32::from_str_radix(&digits, 16).ok());
            let code = code.filter(|&code| code <= char::MAX.into());
            return code.ok_or_else(|| "`\\u` needs the number of a character".into());
        }
        c if c == '\\' || plain.contains(c) => c,
        c => return Err(format!("`\\{}` is no escape here", c.escape_debug())),
    }))
}
