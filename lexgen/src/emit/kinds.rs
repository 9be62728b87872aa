//! The token enum, with its names, conversions and tables.
//!
//! rustc's time is quadratic in the number of kinds for a `match` on the enum, which a derived
//! `Debug` is too, and for constants of an enum with written numbers. At 20,000 kinds each takes
//! over 20 seconds. So methods index tables, and a large enum has neither numbers nor that derive.

use std::collections::HashSet;

use proc_macro2::{Ident, Literal as Number, TokenStream};
use quote::{format_ident, quote};

use super::rust_file::string;
use super::style::Style;
use super::{docs, literals};
use crate::escape::visible;
use crate::grammar::{Grammar, Kind, KindId, Literal, Spelling};

/// The enum as generated code names it.
pub struct KindEnum<'a> {
    /// The enum's own name.
    pub name: Ident,
    /// The variants' names, by kind number.
    pub variants: Vec<Ident>,
    /// The name of the list of them, which makes way for a variant.
    pub all: Ident,
    /// What keeps the lint on the case of names quiet, if it could speak.
    pub allow_names: Option<TokenStream>,
    derives: &'a [syn::Path],
    kinds: &'a [Kind],
    /// Each kind's different literals, from any mode, in file order.
    literals: Vec<Vec<&'a Literal>>,
    /// The kinds that have a pattern, for which no one literal can stand.
    patterned: HashSet<KindId>,
}

impl<'a> KindEnum<'a> {
    pub fn new(grammar: &'a Grammar, style: &'a Style) -> Self {
        let mut literals = vec![Vec::new(); grammar.kinds.len()];
        let mut seen = HashSet::new();
        for (literal, kind) in grammar.rules.iter().filter_map(literals::whole_literal) {
            if seen.insert((literal, kind)) {
                literals[kind].push(literal);
            }
        }
        let variants = grammar.kinds.iter().map(|kind| format_ident!("{}", kind.rust_name));
        let (name, derives) = (style.name.clone(), &style.derives);
        let patterns =
            grammar.rules.iter().filter(|it| matches!(it.spelling, Spelling::Pattern(_)));
        let is_taken = grammar.kinds.iter().any(|kind| kind.rust_name == "ALL");
        let patterned = patterns.filter_map(|rule| rule.kind).collect();
        Self {
            name,
            variants: variants.collect(),
            all: format_ident!("{}", if is_taken { "ALL_" } else { "ALL" }),
            allow_names: grammar.keeps_names.then(|| quote!(#[allow(non_camel_case_types)])),
            derives,
            kinds: &grammar.kinds,
            literals,
            patterned,
        }
    }

    /// The enum, its methods and its trait implementations.
    pub fn items(&self) -> TokenStream {
        TokenStream::from_iter([self.definition(), self.methods(), self.traits()])
    }

    /// The path of a variant. `Self::` would be shorter, but is slow to resolve in a large enum.
    pub fn path(&self, kind: KindId) -> TokenStream {
        let (name, variant) = (&self.name, &self.variants[kind]);
        quote! { #name::#variant }
    }

    /// Whether a `match` on the enum would be slow to compile.
    pub fn is_large(&self) -> bool {
        self.kinds.len() > 1 << u8::BITS
    }

    fn definition(&self) -> TokenStream {
        let Self { name, variants, derives, kinds, literals, allow_names, .. } = self;
        let docs = kinds.iter().zip(literals).map(|(kind, literals)| docs::variant(kind, literals));
        let numbers = (0..kinds.len()).map(Number::usize_unsuffixed);
        let numbers = numbers.map(|number| (!self.is_large()).then(|| quote! { = #number }));
        let count = Number::usize_unsuffixed(kinds.len());
        let (repr, debug) =
            if self.is_large() { (quote!(u16), quote!()) } else { (quote!(u8), quote!(Debug,)) };
        quote! {
            /// The kinds of token, numbered from 0 in the order of the Tokens file.
            #[derive(Clone, Copy, #debug PartialEq, Eq, PartialOrd, Ord, Hash #(, #derives)*)]
            #[repr(#repr)]
            #allow_names
            pub enum #name {
                #(#docs #variants #numbers,)*
            }

            /// How many kinds of token there are.
            pub const N_TOKENS: usize = #count;
        }
    }

    fn methods(&self) -> TokenStream {
        let Self { name, all, .. } = self;
        quote! {
            impl #name {
                /// Its name in the Tokens file.
                #[must_use]
                pub const fn name(self) -> &'static str {
                    Self::KIND_TEXTS[self as usize].0
                }

                /// Its first literal spelling, if it has one.
                #[must_use]
                pub const fn literal(self) -> ::core::option::Option<&'static str> {
                    let literal = Self::KIND_TEXTS[self as usize].1;
                    if literal.is_empty() {
                        return ::core::option::Option::None;
                    }
                    ::core::option::Option::Some(literal)
                }

                /// The kind with this number.
                #[must_use]
                pub const fn from_index(index: u16) -> ::core::option::Option<Self> {
                    let all: &[Self] = &Self::#all;
                    if index as usize >= all.len() {
                        return ::core::option::Option::None;
                    }
                    ::core::option::Option::Some(all[index as usize])
                }

                /// The kind with this name in the Tokens file.
                #[must_use]
                pub fn from_name(name: &str) -> ::core::option::Option<Self> {
                    let name_of = |index: &u16| Self::KIND_TEXTS[*index as usize].0;
                    let found = Self::NAME_ORDER.binary_search_by_key(&name, name_of).ok()?;
                    Self::from_index(Self::NAME_ORDER[found])
                }

                /// The kind that has all of `text` as a literal spelling.
                #[must_use]
                pub fn from_literal(text: &str) -> ::core::option::Option<Self> {
                    let (kind, length) = longest_literal(text)?;
                    (length == text.len()).then_some(kind)
                }
            }
        }
    }

    fn traits(&self) -> TokenStream {
        let name = &self.name;
        quote! {
            /// Suits "expected …": its literal in backticks, or its name if it has none or has a pattern.
            impl ::core::fmt::Display for #name {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    f.pad(Self::KIND_TEXTS[*self as usize].2)
                }
            }

            /// Gives the number back as the error if no kind has it.
            impl ::core::convert::TryFrom<u16> for #name {
                type Error = u16;
                fn try_from(index: u16) -> ::core::result::Result<Self, u16> {
                    Self::from_index(index).ok_or(index)
                }
            }

            impl ::core::convert::From<#name> for u16 {
                fn from(kind: #name) -> Self {
                    kind as Self
                }
            }
        }
    }

    /// The tables that the methods read.
    pub fn tables(&self) -> TokenStream {
        let Self { name, kinds, literals, all, .. } = self;
        let paths = (0..kinds.len()).map(|kind| self.path(kind));
        let debug = self.is_large().then(|| self.debug_by_table());
        let texts = (0..kinds.len())
            .map(|id| texts(&kinds[id], &literals[id], self.patterned.contains(&id)));
        let mut name_order: Vec<usize> = (0..kinds.len()).collect();
        name_order.sort_by_key(|&kind| &kinds[kind].name);
        let name_order = name_order.into_iter().map(Number::usize_unsuffixed);
        quote! {
            impl #name {
                /// Every kind, in numeric order.
                pub const #all: [Self; N_TOKENS] = [#(#paths),*];

                /// Each kind's name, its first literal or `""`, and what `Display` prints.
                const KIND_TEXTS: &'static [(&'static str, &'static str, &'static str)] =
                    &[#(#texts),*];

                /// The kinds' numbers, sorted by name.
                const NAME_ORDER: &'static [u16] = &[#(#name_order),*];
            }

            #debug
        }
    }

    fn debug_by_table(&self) -> TokenStream {
        let name = &self.name;
        let variants =
            self.kinds.iter().map(|kind| string(kind.rust_name.trim_start_matches("r#")));
        quote! {
            impl ::core::fmt::Debug for #name {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    const VARIANTS: &[&str] = &[#(#variants),*];
                    f.write_str(VARIANTS[*self as usize])
                }
            }
        }
    }
}

/// One row of `KIND_TEXTS`. Padding without an allocator needs the displayed text in one piece.
fn texts(kind: &Kind, literals: &[&Literal], has_pattern: bool) -> TokenStream {
    let literal = literals.first().map_or("", |literal| &literal.text);
    let displayed = if literal.is_empty() || has_pattern {
        kind.name.clone()
    } else {
        format!("`{}`", visible(literal))
    };
    let columns = [&kind.name, literal, &displayed].map(string);
    quote! { (#(#columns),*) }
}
