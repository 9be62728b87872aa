//! The held-out languages, compiled by logos.

logos_loops::from_rules!(held_out_1 held_out_2);
