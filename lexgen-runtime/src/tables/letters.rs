//! Lets the fast path take words in other scripts.

/// Characters that the rules treat just as they treat a few of one ASCII letter.
#[derive(Clone, Copy, Debug)]
pub struct Letters<'t> {
    /// That letter. A window has it in place of each of their bytes.
    pub stand_in: u8,
    /// The characters.
    pub set: &'t CharSet,
    /// Others that make no candidate longer, as punctuation does not.
    pub inert: &'t CharSet,
}

/// A set of characters in the basic plane.
#[derive(Debug)]
pub struct CharSet([u64; 1024]);

impl CharSet {
    /// The characters in `columns`, given an [`Automaton`](super::Automaton)'s ranges.
    ///
    /// It reads each list once, since rustc limits the steps that a constant may take.
    pub const fn of(mut columns: &[u16], range_starts: &[u32], range_columns: &[u16]) -> Self {
        let mut is_listed = [false; 1 << u16::BITS];
        while let [column, rest @ ..] = columns {
            is_listed[*column as usize] = true;
            columns = rest;
        }
        let mut words = [0; 1024];
        let mut ranges = (range_starts, range_columns);
        while let (&[start @ ..0x1_0000, ref starts @ ..], [column, columns @ ..]) = ranges {
            if is_listed[*column as usize] {
                insert(&mut words, start, if let [end, ..] = starts { *end } else { u32::MAX });
            }
            ranges = (starts, columns);
        }
        Self(words)
    }

    /// Whether `code_point` is a member.
    #[inline(always)]
    pub fn contains(&self, code_point: u32) -> bool {
        self.0.get(code_point as usize / 64).is_some_and(|word| word >> (code_point % 64) & 1 != 0)
    }
}

const fn insert(words: &mut [u64; 1024], mut start: u32, end: u32) {
    while start < end && start < 0x1_0000 {
        words[start as usize / 64] |= !u64::MAX.unbounded_shl(end - start) << (start % 64);
        start = (start | 63) + 1;
    }
}
