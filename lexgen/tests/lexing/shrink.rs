//! Makes a failing example small.

/// Removes stretches of `items`, long ones first, for as long as what is left still `fails`.
pub fn shrink<T: Clone>(mut items: Vec<T>, mut fails: impl FnMut(&[T]) -> bool) -> Vec<T> {
    // Enough for most examples. A huge one is left large, so that the report comes soon.
    let mut allowance: usize = 20_000_000;
    let mut size = items.len().div_ceil(2);
    while size > 0 {
        let (before, mut start) = (items.len(), 0);
        while start < items.len() && allowance > 0 {
            allowance = allowance.saturating_sub(items.len());
            let fewer = [&items[..start], &items[items.len().min(start + size)..]].concat();
            if fails(&fewer) {
                items = fewer;
            } else {
                start += size;
            }
        }
        if items.len() == before {
            size /= 2;
        }
    }
    items
}
