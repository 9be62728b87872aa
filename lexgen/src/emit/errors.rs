//! What lets an error token tell its reason.

use proc_macro2::TokenStream;
use quote::quote;

use super::lexer::LexerApi;

pub fn items(LexerApi { kind, module, runtime, .. }: &LexerApi) -> TokenStream {
    quote! {
        /// What is wrong with an error token, and where.
        pub type LexError = #runtime::LexError<'static>;

        impl #runtime::Language for #kind {
            #[inline]
            fn tables() -> &'static #runtime::tables::Tables<'static> {
                #module::TABLES
            }
        }
    }
}
