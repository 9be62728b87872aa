//! The name of the token buffer.

use proc_macro2::TokenStream;
use quote::quote;

use super::lexer::LexerApi;

pub fn items(LexerApi { kind, .. }: &LexerApi) -> TokenStream {
    quote! {
        /// All the tokens of a source, in 8 bytes each.
        pub type TokenBuffer = ::lexgen_runtime::TokenBuffer<#kind>;
    }
}
