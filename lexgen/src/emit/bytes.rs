//! `lex_bytes`.

use proc_macro2::TokenStream;
use quote::quote;

use super::lexer::LexerApi;

pub fn items(LexerApi { module, plan, .. }: &LexerApi) -> TokenStream {
    if plan.options.hooks.is_empty() {
        return quote! {
            /// Like [`lex`], with no check beforehand: bytes that are not UTF-8 become error tokens.
            #[inline]
            pub fn lex_bytes(source: &[u8]) -> Lexer<'_> {
                Lexer::over_bytes(#module::TABLES, source, ())
            }
        };
    }
    quote! {
        /// Like [`lex_with`], with no check beforehand: bytes that are not UTF-8 become error tokens.
        #[inline]
        pub fn lex_bytes_with<S: Hooks>(source: &[u8], state: S) -> Lexer<'_, S> {
            Lexer::over_bytes(#module::TABLES, source, state)
        }
    }
}
