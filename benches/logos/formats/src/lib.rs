//! Data formats and other text, compiled by logos.

logos_loops::from_rules!(xml assembly css tex json csv prose word_pieces);
