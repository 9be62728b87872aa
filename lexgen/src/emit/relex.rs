//! The glue for re-lexing after an edit.

use proc_macro2::TokenStream;
use quote::quote;

use super::lexer::LexerApi;

/// `relexer`, unless the rules have hooks, whose state cannot be taken back to an earlier token,
/// or read bytes.
pub fn items(lexer: &LexerApi) -> TokenStream {
    let LexerApi { kind, module, .. } = lexer;
    if lexer.has_hooks() || lexer.reads_bytes() {
        return TokenStream::new();
    }
    quote! {
        /// The tokens of a text that is being edited.
        pub type Relexer = ::lexgen_runtime::Relexer<'static, #kind>;

        /// Lexes `source`, and keeps what is needed to update the tokens after an edit.
        #[must_use]
        pub fn relexer(source: &str) -> Relexer {
            Relexer::new(#module::TABLES, source, false)
        }

        /// As [`relexer`], with the hidden tokens too.
        #[must_use]
        pub fn relexer_with_hidden(source: &str) -> Relexer {
            Relexer::new(#module::TABLES, source, true)
        }
    }
}
