//! What lets an error token tell its reason.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

pub fn items(kind: &Ident, module: &Ident) -> TokenStream {
    quote! {
        /// What is wrong with an error token, and where.
        pub type LexError = ::lexgen_runtime::LexError<'static>;

        impl ::lexgen_runtime::Language for #kind {
            #[inline]
            fn tables() -> &'static ::lexgen_runtime::tables::Tables<'static> {
                &#module::TABLES
            }
        }
    }
}
