//! The `Mode` enum, with which a parser changes the mode.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::docs;
use super::lexer::LexerApi;

/// The enum, or nothing if `main` is the only mode.
pub fn items(LexerApi { kind, plan, runtime, .. }: &LexerApi) -> TokenStream {
    let modes = &plan.options.modes;
    if modes.len() == 1 {
        return TokenStream::new();
    }
    let variants = Vec::from_iter(modes.iter().map(|mode| format_ident!("{}", mode.rust_name)));
    let docs = modes
        .iter()
        .map(|mode| docs::with_comment(&mode.comment, format!("`%mode {}`", mode.name)));
    quote! {
        /// The lexer's modes, in the order of the Tokens file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Mode {
            #(#docs #variants,)*
        }

        impl ::core::convert::From<Mode> for u16 {
            fn from(mode: Mode) -> Self {
                mode as Self
            }
        }

        impl #runtime::Modal for #kind {
            type Mode = Mode;
            const ALL_MODES: &'static [Mode] = &[#(Mode::#variants),*];
        }
    }
}
