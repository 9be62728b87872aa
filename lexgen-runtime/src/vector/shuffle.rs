//! What the levels with a byte shuffle share.

use super::super::{Lists, STRETCH};

/// Entry `H` is the bit that stands for the bytes `0xH_` in a `ByteSet`. A byte that is not ASCII
/// fetches an empty column, which lacks the bit that it wants.
pub const ROW_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 1, 1, 1, 1, 1, 1, 1];

/// For each mask of eight: the places of its bits, and a shuffle that picks those halfwords.
static PICKS: [[[u16; 8]; 2]; 256] = {
    let (mut picks, mut mask) = ([[[0; 8]; 2]; 256], 0_usize);
    while mask < 256 {
        let (mut bits, mut count) = (mask, 0);
        while bits != 0 {
            let place = bits.trailing_zeros() as u16;
            (picks[mask][0][count], picks[mask][1][count]) = (place, place * 0x202 + 0x100);
            (bits, count) = (bits & (bits - 1), count + 1);
        }
        mask += 1;
    }
    picks
};

/// `Vector::list` from masks of the `starts` and `ends`, for a level that cannot compress but can
/// `shuffle` the bytes of eight halfwords.
#[inline(always)]
pub fn list_by_eights(
    states: &[u16; STRETCH + 1],
    [starts, ends]: [u32; 2],
    place: u16,
    lists: Lists,
    shuffle: impl Fn(&[u16; 8], &[u16; 8]) -> [u16; 8],
) -> (usize, usize) {
    for (index, before) in states.as_chunks().0.iter().enumerate() {
        let (shift, place) = (8 * index, place + 8 * index as u16);
        let listed = |mask: u32| ((mask & !(!0 << shift)).count_ones() as usize).min(shift);
        let picks = |mask: u32| &PICKS[usize::from((mask >> shift) as u8)];
        let places = |mask: u32| picks(mask)[0].map(|at| at.wrapping_add(place));
        lists.starts[listed(starts)..][..8].copy_from_slice(&places(starts));
        lists.ends[listed(ends)..][..8].copy_from_slice(&places(ends));
        lists.lasts[listed(ends)..][..8].copy_from_slice(&shuffle(before, &picks(ends)[1]));
    }
    (starts.count_ones() as usize, ends.count_ones() as usize)
}
