//! The tokens that the engine has scanned ahead.

use crate::tables::{Tag, tag};

/// A token in eight bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Slot {
    pub start: u32,
    pub length: u16,
    pub tag: Tag,
}

/// A token at full width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wide {
    pub tag: Tag,
    pub start: usize,
    pub end: usize,
}

/// A byte indexes the slots, so that no access needs a bounds check.
pub(crate) const SLOTS: usize = 256;

#[derive(Clone)]
pub(crate) struct Batch {
    pub slots: [Slot; SLOTS],
    pub len: usize,
    /// The engine stops when `len` reaches this.
    pub limit: usize,
    /// The last token, if its slot is tagged [`tag::WIDE`].
    pub wide: Wide,
}

impl Batch {
    #[inline]
    pub fn new() -> Self {
        Self { slots: [Slot::default(); SLOTS], len: 0, limit: SLOTS, wide: Wide::default() }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.len >= self.limit
    }

    /// Ends the batch with the tokens that it has.
    pub fn close(&mut self) {
        self.limit = self.len;
    }

    #[inline]
    pub fn push(&mut self, tag: Tag, start: usize, end: usize) {
        match u16::try_from(end - start) {
            Ok(length) => self.push_slot(Slot { start: start as u32, length, tag }),
            Err(_) => self.push_wide(Wide { tag, start, end }),
        }
    }

    #[cold]
    pub fn push_wide(&mut self, token: Wide) {
        self.push_slot(Slot { start: token.start as u32, length: 0, tag: tag::WIDE });
        self.wide = token;
        self.close();
    }

    #[inline]
    fn push_slot(&mut self, slot: Slot) {
        self.slots[self.len % SLOTS] = slot;
        self.len += 1;
    }

    /// The token that `slot`, one of this batch's, stands for.
    #[inline]
    pub fn widen(&self, slot: Slot) -> Wide {
        if slot.tag == tag::WIDE { self.wide } else { slot.into() }
    }
}

impl From<Slot> for Wide {
    #[inline]
    fn from(slot: Slot) -> Self {
        let start = slot.start as usize;
        Self { tag: slot.tag, start, end: start + usize::from(slot.length) }
    }
}
