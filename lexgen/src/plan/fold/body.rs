//! The search for a closer, a character at a time.

use crate::grammar::CloserText;
use crate::plan::rules::Listed;

/// A search has a state for each byte of its delimiters.
const MAX_LENGTH: usize = 16;
/// Inner levels are rare, and each is a copy of the search.
const MAX_DEPTH: u8 = 1;

/// What ends a delimited token. All is ASCII, and any but the closer may be empty.
#[derive(Clone, Copy)]
pub struct Delimiters<'p> {
    escape: &'p [u8],
    pub closer: &'p [u8],
    nested: &'p [u8],
}

/// How far a search has got.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Search {
    /// The last characters, while they may yet be a delimiter.
    pending: Vec<u8>,
    is_escaped: bool,
    depth: u8,
}

/// What came of reading a character.
pub enum Searched {
    Open(Search),
    /// The token ends with it.
    Closed,
    /// It nests too deep, or ended before this character could tell.
    Lost,
}

impl<'p> Delimiters<'p> {
    /// Those of `rule`, if they can be folded.
    pub fn of(rule: &'p Listed) -> Option<Self> {
        let closer = rule.written.as_ref()?.closer.as_ref()?;
        let CloserText::Fixed(text) = &closer.text else { return None };
        let bytes = |text: &'p Option<String>| text.as_deref().unwrap_or_default().as_bytes();
        let all = Self {
            escape: bytes(&closer.escape),
            closer: text.as_bytes(),
            nested: bytes(&closer.nested),
        };
        (all.bytes().count() <= MAX_LENGTH && all.bytes().all(|byte| byte.is_ascii()))
            .then_some(all)
    }

    pub fn bytes(self) -> impl Iterator<Item = u8> + 'p {
        [self.escape, self.closer, self.nested].into_iter().flatten().copied()
    }

    /// Reads a character, which `byte` stands for. Delimiters are tried in the matcher's order.
    pub fn read(self, search: &Search, byte: u8) -> Searched {
        let Search { mut pending, mut is_escaped, mut depth } = search.clone();
        pending.push(byte);
        while !pending.is_empty() {
            let fits =
                |text: &[u8]| !text.is_empty() && text.iter().zip(&pending).all(|(a, b)| a == b);
            let found = [self.escape, self.closer, self.nested]
                .into_iter()
                .enumerate()
                .find(|it| fits(it.1));
            let is_hidden = std::mem::take(&mut is_escaped);
            let length = match found.filter(|_| !is_hidden) {
                None => 1,
                Some((_, text)) if text.len() > pending.len() => break,
                Some((1, text)) if depth == 0 && text.len() == pending.len() => {
                    return Searched::Closed;
                }
                Some((1, _)) if depth == 0 => return Searched::Lost,
                Some((2, _)) if depth == MAX_DEPTH => return Searched::Lost,
                Some((which, text)) => {
                    (is_escaped, depth) =
                        (which == 0, depth + u8::from(which == 2) - u8::from(which == 1));
                    text.len()
                }
            };
            pending.drain(..length);
        }
        Searched::Open(Search { pending, is_escaped, depth })
    }
}
