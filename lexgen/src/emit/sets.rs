//! An `is_…` method for each `%set`.

use proc_macro2::{Literal as Number, TokenStream};
use quote::{format_ident, quote};

use super::docs;
use super::kinds::KindEnum;
use crate::grammar::Set;

/// The methods, or nothing if there is no set.
pub fn items(sets: &[Set], kinds: &KindEnum) -> TokenStream {
    if sets.is_empty() {
        return TokenStream::new();
    }
    let name = &kinds.name;
    let methods = sets.iter().map(|set| method(set, kinds));
    quote! { impl #name { #(#methods)* } }
}

fn method(set: &Set, kinds: &KindEnum) -> TokenStream {
    let docs =
        docs::with_comment(&set.comment, format!("Whether it is in the set `{}`.", set.name));
    let method = format_ident!("is_{}", set.rust_name);
    let (subject, patterns) = if kinds.is_large() {
        (quote!(self as u16), number_ranges(set))
    } else {
        (quote!(self), set.kinds.iter().map(|&kind| kinds.path(kind)).collect())
    };
    quote! {
        #docs
        #[must_use]
        pub const fn #method(self) -> bool {
            ::core::matches!(#subject, #(#patterns)|*)
        }
    }
}

/// A pattern for each run of neighbouring kinds.
fn number_ranges(set: &Set) -> Vec<TokenStream> {
    let numbers = Vec::from_iter(set.kinds.iter().copied());
    let range = |run: &[usize]| {
        let [first, last] = [run[0], run[run.len() - 1]].map(Number::usize_unsuffixed);
        if run.len() == 1 { quote!(#first) } else { quote!(#first..=#last) }
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect()
}
