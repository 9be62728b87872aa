//! Ties generated code to the runtime that it was written for. `build.rs` supplies the value.

macro_rules! define_fingerprint {
    ($fingerprint:tt) => {
        /// A hash of this crate's code.
        pub const FINGERPRINT: &str = $fingerprint;

        /// Stops the build unless it is given this crate's fingerprint.
        ///
        /// rustc expands macros first, so this error comes before any that stale tables cause.
        #[doc(hidden)]
        #[macro_export]
        macro_rules! require_fingerprint {
            ($fingerprint) => {};
            ($other:literal) => {
                ::core::compile_error!(
                    "regenerate this file: it was written for another lexgen-runtime. \
                     lexgen and lexgen-runtime must come from the same commit"
                );
            };
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/fingerprint.rs"));
