//! Groups the items that no set tells apart.

use std::collections::HashMap;

/// The group of each item below `items`, numbered in order of first member; and how many there are.
pub fn groups(
    items: usize,
    sets: impl Iterator<Item = impl Iterator<Item = usize>>,
) -> (Vec<usize>, usize) {
    // Each set moves its items to new groups, one for each group that they came from.
    let mut group_of = vec![0; items];
    let mut moved_to = vec![(usize::MAX, 0)];
    for (index, set) in sets.enumerate() {
        for item in set {
            let old = group_of[item];
            if moved_to[old].0 != index {
                moved_to[old] = (index, moved_to.len());
                moved_to.push((usize::MAX, 0));
            }
            group_of[item] = moved_to[old].1;
        }
    }
    let mut numbers = HashMap::new();
    for group in &mut group_of {
        let next = numbers.len();
        *group = *numbers.entry(*group).or_insert(next);
    }
    (group_of, numbers.len())
}
