//! Turns a window's next candidate into a token. This is what runs in the user's loop.

use core::hint::select_unpredictable;

use super::{Window, unlikely};
use crate::engine::Raw;
use crate::tables::{Lookup, Tag, Tuning, Verdict, tag};

impl Window {
    /// The next candidate as a token, with the slot of its verdict, unless there is none or it is
    /// doubted. Skipped ones are passed.
    #[inline(always)]
    pub fn take(&mut self, lookup: &Lookup, raised: u32) -> Option<(Raw, usize)> {
        let Tuning { has_many_keys, doubts_line_ends, state_doubts } = lookup.tuning;
        let raised = raised & Verdict::place(state_doubts);
        loop {
            let (starts, ends) = self.untaken();
            if ends == 0 {
                unlikely();
                return None;
            }
            let (start, end) = (starts.trailing_zeros() as usize, ends.trailing_zeros() as usize);
            let raised = raised | lookup.bytes.doubts[usize::from(self.bytes[end])];
            let first = usize::from(self.bytes[start]);
            // This branch is often mispredicted, and a test of the verdict would show that later.
            if doubts_line_ends && first == usize::from(b'\n') {
                unlikely();
                is_skipped(lookup.bytes.sure_verdicts[first], raised).then(|| self.pass())?;
                continue;
            }
            let (mut verdict, mut slot) = if has_many_keys {
                self.look_up(lookup, first, start, end)
            } else {
                (lookup.bytes.sure_verdicts[first], first)
            };
            if verdict & raised != 0 {
                unlikely();
                if !has_many_keys {
                    (verdict, slot) = self.look_up(lookup, first, start, end);
                }
                if is_skipped(verdict, raised) {
                    self.pass();
                    continue;
                } else if verdict & raised != 0 {
                    return None;
                }
            }
            self.pass();
            return Some((Raw::new(verdict as Tag, self.base + start, self.base + end), slot));
        }
    }

    #[inline(always)]
    fn pass(&mut self) {
        self.starts &= self.starts.wrapping_sub(1);
        self.ends &= self.ends.wrapping_sub(1);
    }

    /// The verdict on the bytes from `start` to `end`, and its slot.
    #[inline(always)]
    fn look_up(&self, lookup: &Lookup, first: usize, start: usize, end: usize) -> (u32, usize) {
        let bytes = u64::from_le_bytes(self.bytes[start..].as_chunks().0[0]);
        let key = bytes | lookup.bytes.padding[end.wrapping_sub(start).wrapping_add(64)];
        let fingerprint = key.wrapping_mul(lookup.bytes.multipliers[first]);
        let slot = (fingerprint >> lookup.shift) as usize;
        let slot = select_unpredictable(lookup.fingerprints[slot] == fingerprint, slot, first);
        (lookup.verdicts[slot], slot)
    }
}

/// Whether `verdict` is to skip its candidate, and no doubt of that is `raised`.
#[inline(always)]
fn is_skipped(verdict: u32, raised: u32) -> bool {
    verdict & (raised | 0xffff) == Verdict(tag::SKIP, Verdict::ALWAYS).pack()
}
