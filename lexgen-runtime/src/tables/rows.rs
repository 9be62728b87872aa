//! The short form in which generated code lists the states of either automaton.
//!
//! Most states are nearly like an earlier one, so a row says only where it differs:
//!
//! ```text
//! number   short form                     successor in columns 1 to 4
//! 0        Row(0, …, &[])                 0 0 0 0
//! 1        Row(0, …, &[(2, 4, 1)])        0 1 1 1      in a name
//! 2        Row(1, …, &[(3, 3, 7)])        0 1 7 1      after the `i` of `if`
//! ```

/// A first and a last column, and the number of the row that they lead to.
pub type Change = (u16, u16, u32);

/// A state.
#[derive(Clone, Copy, Debug)]
pub struct Row<'t>(
    /// The number of an earlier row that it starts as a copy of. The first starts as zeros.
    pub u32,
    /// What a match that ends here is: a tag, or in the folded automaton its first case.
    pub u16,
    /// Where it differs.
    pub &'t [Change],
);

/// Writes `rows` out at the start of `table`, which is zeros, with `ids` for their numbers.
pub(super) const fn write_rows<T: Copy>(rows: &[Row], width: usize, ids: &[T], table: &mut [T]) {
    let (mut rows, mut start) = (rows, 0);
    while let &[Row(like, _, mut changes), ref later @ ..] = rows {
        let (earlier, rest) = table.split_at_mut(start);
        let row = rest.split_at_mut(width).0;
        if start > 0 {
            row.copy_from_slice(earlier.split_at(like as usize * width).1.split_at(width).0);
        }
        while let &[(first, last, target), ref others @ ..] = changes {
            let (mut column, id) = (first as usize, ids[target as usize]);
            while column <= last as usize {
                row[column] = id;
                column += 1;
            }
            changes = others;
        }
        (rows, start) = (later, start + width);
    }
}
