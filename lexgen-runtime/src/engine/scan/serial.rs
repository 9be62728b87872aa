//! The scanner for short inputs, and for stretches where the lanes are out of phase. It is one
//! short lane, which starts in the true state.

use super::candidates::List;
use super::columns::translate;
use super::{Request, Work};
use crate::tables::column;
use crate::vector::{Job, Vector};

/// How many bytes one scan reads at most. The matcher is quicker on a longer token.
const REACH: usize = 64;
/// There may be a candidate for each byte, after the dummy.
const CAPACITY: usize = REACH + 2;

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

    #[inline(never)]
    fn scan(&mut self, request: &Request) -> usize {
        request.level.run(Scan(&mut self.0, request))
    }
}

struct Scan<'a>(&'a mut List<CAPACITY>, &'a Request<'a>);

impl Job for Scan<'_> {
    /// How many bytes it read.
    type Output = usize;

    #[inline(always)]
    fn run(self, vector: impl Vector) -> usize {
        let Self(list, request) = self;
        let text = request.input.rest(request.offset);
        let (length, mut columns) = (text.len().min(REACH), [column::STAY; REACH]);
        translate(request, text, length, &mut columns, vector);
        let mut states = [request.entry; REACH + 1];
        let mut state = core::hint::black_box(usize::from(request.entry));
        for (slot, &column) in states[1..].iter_mut().zip(&columns[..length]) {
            state = request.tables.folded.next(state, column);
            *slot = state as u16;
        }
        list.begin(request.offset);
        list.extend(&states, length, 0, request.bounds(), vector);
        list.end(request, length, state as u16, REACH / 2);
        length
    }
}
