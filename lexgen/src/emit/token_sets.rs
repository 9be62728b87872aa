//! `TokenSet`, and a constant one for each `%set`.

use proc_macro2::{Literal as Number, TokenStream};
use quote::{format_ident, quote};

use super::docs;
use super::kinds::KindEnum;
use crate::grammar::Set;

pub fn items(sets: &[Set], kinds: &KindEnum) -> TokenStream {
    let kind = &kinds.name;
    let words = Number::usize_unsuffixed(kinds.variants.len().div_ceil(64));
    let constants = sets.iter().map(|set| constant(set, kinds));
    let constants = (!sets.is_empty()).then(|| quote! { impl #kind { #(#constants)* } });
    quote! {
        /// A set of kinds. `Display` lists them as in "expected …".
        pub type TokenSet = ::lexgen_runtime::TokenSet<#kind, #words>;

        /// The set of `kinds`.
        #[must_use]
        pub const fn token_set(mut kinds: &[#kind]) -> TokenSet {
            let mut set = TokenSet::EMPTY;
            while let [kind, rest @ ..] = kinds {
                set.insert_number(*kind as u16);
                kinds = rest;
            }
            set
        }

        #constants
    }
}

fn constant(set: &Set, kinds: &KindEnum) -> TokenStream {
    let docs = docs::with_comment(&set.comment, format!("The set `{}`.", set.name));
    let name = format_ident!("{}_SET", set.rust_name.to_ascii_uppercase());
    let members = set.kinds.iter().map(|&kind| kinds.path(kind));
    quote! {
        #docs
        pub const #name: TokenSet = token_set(&[#(#members),*]);
    }
}
