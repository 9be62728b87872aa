//! What lets an error token tell its reason.

use proc_macro2::TokenStream;
use quote::quote;

use super::lexer::LexerApi;

pub fn items(LexerApi { kind, module, .. }: &LexerApi) -> TokenStream {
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
