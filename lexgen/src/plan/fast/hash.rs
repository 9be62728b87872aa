//! Finds a multiplier for each first byte, under which no two keys share a slot.

use std::collections::BTreeMap;

use lexgen_runtime::tables::key;

use super::verdicts::Verdicts;

/// How many multipliers are tried for one first byte before the table grows.
const ATTEMPTS: usize = 1000;

/// The fields of the same names in the engine's `Listing`.
#[derive(Debug)]
pub struct Hash {
    pub shift: u32,
    pub multipliers: Vec<(Vec<u8>, u64)>,
}

impl Hash {
    pub fn new(verdicts: &Verdicts) -> Self {
        let fold = if verdicts.folds_case { 0x20 } else { 0 };
        let mut groups: BTreeMap<u8, Vec<u64>> = BTreeMap::new();
        for (text, _) in &verdicts.exceptions {
            groups.entry(text[0] | fold).or_default().push(key(text));
        }
        let mut groups = Vec::from_iter(groups);
        // A large group is easier to place while the table is empty.
        groups.sort_by_key(|(_, keys)| std::cmp::Reverse(keys.len()));
        let mut bits = (verdicts.exceptions.len() + 256).next_power_of_two().ilog2();
        loop {
            let mut slots = Slots { owners: vec![0; 1 << bits], shift: 64 - bits };
            // The first hold the usual verdicts, and lone bytes with no keys all fall in the last.
            slots.owners[..256].fill(Slots::TAKEN);
            slots.owners[(1 << bits) - 1] = Slots::TAKEN;
            let place = |(first, keys): &(u8, Vec<u64>)| {
                let multiplier = slots.place(keys)?;
                let firsts = (0..128).filter(|byte| byte | fold == *first);
                Some((firsts.collect(), multiplier))
            };
            if let Some(mut multipliers) = groups.iter().map(place).collect::<Option<Vec<_>>>() {
                multipliers.sort_unstable();
                return Self { shift: slots.shift, multipliers };
            }
            bits += 1;
        }
    }
}

struct Slots {
    /// For each slot, `TAKEN`, or else the last attempt that wanted it.
    owners: Vec<u64>,
    shift: u32,
}

impl Slots {
    const TAKEN: u64 = u64::MAX;

    /// Takes a slot for each of `keys`, and tells the multiplier that leads to them.
    fn place(&mut self, keys: &[u64]) -> Option<u64> {
        let next = |seed: &u64| {
            Some(seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f))
        };
        for seed in std::iter::successors(next(&keys[0]), next).take(ATTEMPTS) {
            let multiplier = seed & !0xff | 0x101;
            let slot = |key: &u64| (key.wrapping_mul(multiplier) >> self.shift) as usize;
            let is_free = |key: &u64| {
                let owner = &mut self.owners[slot(key)];
                *owner != Self::TAKEN && std::mem::replace(owner, seed) != seed
            };
            if keys.iter().all(is_free) {
                keys.iter().for_each(|key| self.owners[slot(key)] = Self::TAKEN);
                return Some(multiplier);
            }
        }
        None
    }
}
