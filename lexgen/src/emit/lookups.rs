//! `one_char`, `two_chars`, `three_chars` and `longest_literal`, and the tables that they search.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::kinds::KindEnum;
use super::literals::{Literals, Table};
use super::rust_file::{character, string};
use crate::grammar::{Grammar, KindId, Literal};

/// The functions that take 1, 2 and 3 characters, and how their docs end.
const BY_WIDTH: [(&str, &str); 3] = [
    ("one_char", "this character"),
    ("two_chars", "these two characters"),
    ("three_chars", "these three characters"),
];

/// Past this many arms a `match` is slow to compile and no easier to read than a table.
const MOST_ARMS: usize = 256;

/// The literal look-ups of one grammar.
pub struct Lookups<'a> {
    kinds: &'a KindEnum<'a>,
    literals: Literals,
}

impl<'a> Lookups<'a> {
    pub fn new(grammar: &Grammar, kinds: &'a KindEnum<'a>) -> Self {
        Self { kinds, literals: Literals::new(grammar) }
    }

    /// The public functions.
    pub fn items(&self) -> TokenStream {
        let by_width = (1..).zip(BY_WIDTH).map(|(width, names)| self.by_width(width, names));
        by_width.chain([self.longest_literal()]).collect()
    }

    fn has_any_case(&self) -> bool {
        !self.literals.any_case.is_empty()
    }

    /// The literals that are `width` characters long, the winner of a tie first.
    fn of_width(&self, width: usize) -> Vec<(Literal, KindId)> {
        let tables = [(&self.literals.exact, false), (&self.literals.any_case, true)];
        let in_table = |(table, any_case): (&Table, bool)| {
            let fitting = table.iter().filter(|(text, _)| text.chars().count() == width);
            fitting.map(|(text, &kind)| (Literal { text: text.clone(), any_case }, kind)).collect()
        };
        tables.map::<_, Vec<_>>(in_table).concat()
    }

    fn by_width(&self, width: usize, (function, subject): (&str, &str)) -> TokenStream {
        let name = &self.kinds.name;
        let function = format_ident!("{function}");
        let doc = format!(" The kind whose literal is exactly {subject}.");
        let chars: Vec<Ident> = (1..=width).map(|place| format_ident!("c{place}")).collect();
        let literals = self.of_width(width);
        let body = match literals.len() {
            0 => {
                let unused = tuple(&chars);
                quote! { let _ = #unused; ::core::option::Option::None }
            }
            1..=MOST_ARMS => self.match_body(&chars, &literals),
            _ => self.search_body(&chars),
        };
        // An exact literal may take one of the cases of a later literal with `i`.
        let overlap = (self.has_any_case() && !self.literals.exact.is_empty())
            .then(|| quote! { #[allow(unreachable_patterns)] });
        quote! {
            #[doc = #doc]
            #overlap
            #[must_use]
            pub const fn #function(#(#chars: char),*) -> ::core::option::Option<#name> { #body }
        }
    }

    fn match_body(&self, chars: &[Ident], literals: &[(Literal, KindId)]) -> TokenStream {
        let subject = tuple(chars);
        let patterns = literals.iter().map(|(literal, _)| pattern(literal));
        let variants = literals.iter().map(|&(_, kind)| self.kinds.path(kind));
        quote! {
            let kind = match #subject {
                #(#patterns => #variants,)*
                _ => return ::core::option::Option::None,
            };
            ::core::option::Option::Some(kind)
        }
    }

    fn search_body(&self, chars: &[Ident]) -> TokenStream {
        let name = &self.kinds.name;
        let exact = quote! { #name::find_in(#name::EXACT_LITERALS, &[#(#chars),*]) };
        if !self.has_any_case() {
            return exact;
        }
        quote! {
            let exact = #exact;
            if exact.is_some() {
                return exact;
            }
            #name::find_in(#name::FOLDED_LITERALS, &[#(#name::fold_case(#chars)),*])
        }
    }

    fn longest_literal(&self) -> TokenStream {
        let name = &self.kinds.name;
        let mut body = quote! { #name::longest_in(#name::EXACT_LITERALS, text, |c| c) };
        if self.has_any_case() {
            body = quote! {
                let exact = #body;
                let folded = #name::longest_in(#name::FOLDED_LITERALS, text, #name::fold_case);
                let length = |(_, length)| length;
                if folded.map(length) > exact.map(length) { folded } else { exact }
            };
        }
        quote! {
            /// The kind of the longest literal that `text` starts with, and its length in bytes.
            #[must_use]
            pub fn longest_literal(text: &str) -> ::core::option::Option<(#name, usize)> { #body }
        }
    }

    /// The private searches, then the tables that they read.
    pub fn tables(&self) -> TokenStream {
        let name = &self.kinds.name;
        let longest_in = longest_in();
        let outgrows_match = |width| self.of_width(width).len() > MOST_ARMS;
        let find_in = (1..=BY_WIDTH.len()).any(outgrows_match).then(find_in);
        let folded = self.has_any_case().then(|| self.folded_table());
        let exact = self.rows(&self.literals.exact);
        quote! {
            impl #name {
                #longest_in
                #find_in
                #folded

                /// The literals that match in one letter case, sorted.
                const EXACT_LITERALS: &'static [(&'static str, Self)] = #exact;
            }
        }
    }

    fn folded_table(&self) -> TokenStream {
        let rows = self.rows(&self.literals.any_case);
        let (others, chosen): (Vec<_>, Vec<_>) = (self.literals.folds.iter())
            .filter(|(other, _)| !other.is_ascii())
            .map(|(&other, &chosen)| (character(other), character(chosen)))
            .unzip();
        let mut fold = quote! { c.to_ascii_lowercase() };
        if !others.is_empty() {
            fold = quote! { match c { #(#others => #chosen,)* _ => #fold } };
        }
        quote! {
            /// The case in which `FOLDED_LITERALS` holds `c`.
            const fn fold_case(c: char) -> char { #fold }

            /// The literals that match in any letter case, sorted.
            const FOLDED_LITERALS: &'static [(&'static str, Self)] = #rows;
        }
    }

    fn rows(&self, table: &Table) -> TokenStream {
        let texts = table.keys().map(|text| string(text));
        let variants = table.values().map(|&kind| self.kinds.path(kind));
        quote! { &[#((#texts, #variants)),*] }
    }
}

/// `('i' | 'I', 'f' | 'F')`, for `'if'i`.
fn pattern(literal: &Literal) -> TokenStream {
    let alternatives = |cases: Vec<char>| {
        let cases = cases.into_iter().map(character);
        quote! { #(#cases)|* }
    };
    tuple(&literal.letters().map(alternatives).collect::<Vec<_>>())
}

/// A tuple of `parts`, or the only part bare.
fn tuple(parts: &[impl quote::ToTokens]) -> TokenStream {
    match parts {
        [only] => quote! { #only },
        _ => quote! { (#(#parts),*) },
    }
}

fn longest_in() -> TokenStream {
    quote! {
        /// Narrows the sorted `rows` by one character of `text` at a time.
        fn longest_in(
            mut rows: &[(&str, Self)],
            text: &str,
            fold: impl ::core::ops::Fn(char) -> char,
        ) -> ::core::option::Option<(Self, usize)> {
            let mut longest = ::core::option::Option::None;
            let mut shared = 0;
            for (offset, c) in text.char_indices() {
                let wanted = ::core::option::Option::Some(fold(c));
                let next = |row: &(&str, Self)| row.0[shared..].chars().next();
                rows = &rows[rows.partition_point(|row| next(row) < wanted)..];
                rows = &rows[..rows.partition_point(|row| next(row) == wanted)];
                let &[(shortest, kind), ..] = rows else { break };
                shared += fold(c).len_utf8();
                if shortest.len() == shared {
                    longest = ::core::option::Option::Some((kind, offset + c.len_utf8()));
                }
            }
            longest
        }
    }
}

/// Written with bare loops, since iterators and comparisons of text are not `const`.
fn find_in() -> TokenStream {
    quote! {
        /// A binary search of the sorted `rows` for up to three `chars`.
        const fn find_in(mut rows: &[(&str, Self)], mut chars: &[char]) -> ::core::option::Option<Self> {
            let mut key = [0; 12];
            let mut length = 0;
            while let [c, rest @ ..] = chars {
                length += c.encode_utf8(key.split_at_mut(length).1).len();
                chars = rest;
            }
            while let (before, [(text, kind), after @ ..]) = rows.split_at(rows.len() / 2) {
                let text = text.as_bytes();
                let mut same = 0;
                while same < length && same < text.len() && text[same] == key[same] {
                    same += 1;
                }
                if same == length && same == text.len() {
                    return ::core::option::Option::Some(*kind);
                }
                let is_after = same == text.len() || (same < length && key[same] > text[same]);
                rows = if is_after { after } else { before };
            }
            ::core::option::Option::None
        }
    }
}
