//! Asks a finished fast path what it makes of one token, for `lexgen explain`.

use lexgen_runtime::tables::{Blanks, Verdict, key};

use super::FastPath;
use super::shapes::Shape;
use crate::plan::bytes::has;

/// What a fast path makes of a token's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// It is blank, and dropped with no look-up.
    Dropped,
    /// It is not cut as one candidate.
    Miscut,
    /// It is a candidate, with this verdict.
    Candidate(Verdict),
}

impl FastPath {
    /// What becomes of `text`, which is ASCII and not empty.
    pub fn probe(&self, text: &[u8]) -> Probe {
        let Self { shapes, list, .. } = self;
        let read = |shape, &byte: &u8| {
            has(shapes.continues(shape), byte).then(|| shapes.next(shape, byte))
        };
        match text[1..].iter().try_fold(shapes.first(text[0]), read) {
            None | Some(Shape::String(_) | Shape::Prefix | Shape::Point) => return Probe::Miscut,
            Some(Shape::Blank) if !matches!(shapes.blanks, Blanks::Visible) => {
                return Probe::Dropped;
            }
            Some(_) => {}
        }
        let fold = if list.folds_case && text.len() > 1 { 0x20 } else { 0 };
        let wanted = key(&Vec::from_iter(text.iter().map(|byte| byte | fold)));
        let listed = list.exceptions.iter().find(|(text, _)| key(text) == wanted);
        Probe::Candidate(listed.map_or(list.usual(text[0]), |&(_, verdict)| verdict))
    }
}
