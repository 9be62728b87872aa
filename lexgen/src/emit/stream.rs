//! The glue for lexing text that comes in chunks.

use proc_macro2::TokenStream;
use quote::quote;

use super::lexer::LexerApi;

/// `stream` or, if the rules have hooks, `stream_with`.
pub fn items(lexer: &LexerApi) -> TokenStream {
    let LexerApi { kind, module, .. } = lexer;
    if lexer.has_hooks() {
        return quote! {
            /// A lexer that is given its text a chunk at a time.
            pub type Stream<S> = ::lexgen_runtime::Stream<'static, #kind, S>;

            /// Starts lexing text that comes in chunks, running the hooks on `state`.
            pub fn stream_with<S: Hooks>(state: S) -> Stream<S> {
                Stream::with_state(#module::TABLES, state)
            }
        };
    }
    quote! {
        /// A lexer that is given its text a chunk at a time.
        pub type Stream = ::lexgen_runtime::Stream<'static, #kind>;

        /// Starts lexing text that comes in chunks.
        pub fn stream() -> Stream {
            Stream::new(#module::TABLES)
        }
    }
}
