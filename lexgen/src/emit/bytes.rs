//! `lex_bytes`.

use proc_macro2::TokenStream;
use quote::quote;

use super::lexer::LexerApi;

pub fn items(LexerApi { module, plan, .. }: &LexerApi) -> TokenStream {
    if plan.options.hooks.is_empty() {
        return quote! {
            /// Like [`lex`], for bytes that need not be UTF-8. They are not checked beforehand.
            #[inline]
            pub fn lex_bytes(source: &[u8]) -> Lexer<'_> {
                Lexer::over_bytes(#module::TABLES, source, ())
            }
        };
    }
    quote! {
        /// Like [`lex_with`], for bytes that need not be UTF-8. They are not checked beforehand.
        #[inline]
        pub fn lex_bytes_with<S: Hooks>(source: &[u8], state: S) -> Lexer<'_, S> {
            Lexer::over_bytes(#module::TABLES, source, state)
        }
    }
}
