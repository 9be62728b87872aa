//! The source languages, compiled by logos.

logos_loops::from_rules!(python go c javascript rust sql);
