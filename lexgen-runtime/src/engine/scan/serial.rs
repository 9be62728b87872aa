//! The scanner for short inputs, and for stretches where the lanes are out of phase.
//!
//! Each look-up waits for the one before, which leaves time to list candidates on the way.

use super::candidates::List;
use super::{Request, Work};
use crate::tables::{CharRange, column};

const CAPACITY: usize = 32;
/// How many bytes one scan reads at most. The matcher is quicker on a longer token.
const REACH: usize = 128;

#[derive(Clone)]
pub(crate) struct Serial(List<CAPACITY>);

impl Serial {
    pub const EMPTY: Self = Self(List::EMPTY);

    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn candidates(
        &mut self,
        request: &Request,
        work: &mut Work,
    ) -> Option<&mut List<CAPACITY>> {
        if self.0.is_spent(request.offset, 0) {
            work.steps += self.scan(request) as u64;
            work.serial_scans = work.serial_scans.wrapping_add(1);
        }
        self.0.at(request.offset)
    }

    /// Returns how many bytes it read.
    #[inline(always)]
    fn scan(&mut self, request: &Request) -> usize {
        let (list, folded, bounds) = (&mut self.0, &request.tables.folded, request.bounds());
        let rest = request.input.rest(request.offset);
        let (mut state, mut at, mut started, mut len) = (usize::from(request.entry), 0, 1, 0);
        list.begin(request.offset);
        while at < rest.len().min(REACH) && started < CAPACITY {
            let (column, length) = match rest[at] {
                byte @ ..0x80 => (folded.byte_columns[usize::from(byte)], 1),
                _ => decode(request, &rest[at..]),
            };
            let before = state as u16;
            state = folded.next(state, column);
            list.starts[started] = at as u16;
            (list.ends[len % CAPACITY], list.lasts[len % CAPACITY]) = (at as u16, before);
            started += usize::from(bounds.is_start(state as u16));
            len += usize::from(bounds.is_end(before, state as u16));
            if length > 1 {
                state = folded.next(state, column::STAY);
            }
            at += length;
        }
        (list.started, list.len) = (started, len);
        list.end(request, at, state as u16, REACH / 2);
        at
    }
}

#[cold]
fn decode(request: &Request, rest: &[u8]) -> (u8, usize) {
    request.decode(rest, &mut CharRange::default())
}
