//! `TokenValue`, and the glue that makes one from a token.
//!
//! The user's types and functions go in as they are written, each on a line that ends by naming its
//! `%value`. rustc shows that line with any error in them.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::docs;
use super::kinds::KindEnum;
use crate::escape::visible;
use crate::grammar::{Grammar, KindId, Value};
use crate::sources::Sources;

/// These, and a kind's number, stand for the user's text until the items are printed.
const TYPE: &str = "__lexgen_type_";
const CONVERSION: &str = "__lexgen_conversion_";

pub struct ValueEnum<'a> {
    pub grammar: &'a Grammar,
    pub kinds: &'a KindEnum<'a>,
    pub sources: &'a Sources,
    pub runtime: &'a TokenStream,
}

impl ValueEnum<'_> {
    /// The enum, its methods and its glue, unless no kind has a value.
    pub fn items(&self) -> TokenStream {
        let (values, runtime) = (&self.grammar.values, self.runtime);
        if values.of_kind.is_empty() {
            return TokenStream::new();
        }
        let borrows = values.of_kind.values().any(|it| names_source(&with_lifetime(&it.rust_type)));
        let [named, elided] = [quote!(<'s>), quote!(<'_>)].map(|it| borrows.then_some(it));
        let (definition, glue) = (self.definition(&named), self.glue(&named, &elided));
        let arms = self.variants().map(|(kind, variant, has_value)| {
            // A binding counts as a read, which keeps the `dead_code` lint off the field.
            let (fields, path) = (has_value.then(|| quote!((_value))), self.kinds.path(kind));
            quote!(TokenValue::#variant #fields => #path)
        });
        let display = values.has_display.then(|| {
            quote! {
                /// Shows its kind.
                impl ::core::fmt::Display for TokenValue #elided {
                    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                        ::core::fmt::Display::fmt(&self.kind(), f)
                    }
                }
            }
        });
        let name = &self.kinds.name;
        quote! {
            #definition

            impl TokenValue #elided {
                /// Its kind.
                #[inline]
                #[must_use]
                pub const fn kind(&self) -> #name {
                    match self { #(#arms,)* }
                }
            }

            #display

            /// Why a token has no value, and where it is.
            pub type ValueError = #runtime::ValueError;

            #glue
        }
    }

    /// Each kind with its variant, and whether that has a field.
    fn variants(&self) -> impl Iterator<Item = (KindId, &Ident, bool)> {
        let all = self.kinds.variants.iter().enumerate();
        all.map(|(kind, variant)| (kind, variant, self.grammar.values.of_kind.contains_key(&kind)))
    }

    fn definition(&self, lifetime: &Option<TokenStream>) -> TokenStream {
        let variants = self.variants().map(|(kind, variant, has_value)| {
            let field = has_value.then(|| format_ident!("{TYPE}{kind}")).map(|it| quote!((#it)));
            let docs = docs::with_comment(&[], format!("`{}`", self.grammar.kinds[kind].name));
            quote!(#docs #variant #field)
        });
        let derives = self.grammar.values.derives.iter().flat_map(|it| it.parse::<TokenStream>());
        let (derives, allow_names) = (Vec::from_iter(derives), &self.kinds.allow_names);
        let derive = (!derives.is_empty()).then(|| quote!(#[derive(#(#derives),*)]));
        quote! {
            /// A token's kind, with its value if the Tokens file gives it one.
            #derive
            #allow_names
            pub enum TokenValue #lifetime { #(#variants,)* }
        }
    }

    /// Kinds with no value are matched apart, so that the compiler can make a table of them.
    fn glue(&self, named: &Option<TokenStream>, elided: &Option<TokenStream>) -> TokenStream {
        let (name, runtime) = (&self.kinds.name, self.runtime);
        let (mut bare, mut converted) = (Vec::new(), Vec::new());
        for (kind, variant, has_value) in self.variants() {
            let (path, conversion) = (self.kinds.path(kind), format_ident!("{CONVERSION}{kind}"));
            if has_value {
                converted.push(quote!(#path => TokenValue::#variant(#conversion),));
            } else {
                bare.push(quote!(#path => Some(TokenValue::#variant),));
            }
        }
        converted.extend((!bare.is_empty()).then(|| quote!(_ => ::core::unreachable!(),)));
        let converts =
            self.grammar.values.of_kind.values().any(|it| conversion(it) != "token_text");
        let import = converts.then(|| quote!(use #runtime::value as lexgen_value;));
        let some = (!bare.is_empty()).then(|| {
            quote!(
                use ::core::option::Option::Some;
            )
        });
        quote! {
            impl #runtime::Valued for #name {
                type Value<'s> = TokenValue #named;

                #[inline(always)]
                fn bare_value<'s>(self) -> ::core::option::Option<<Self as #runtime::Valued>::Value<'s>> {
                    #some
                    match self { #(#bare)* _ => ::core::option::Option::None }
                }

                #[inline]
                fn value_from(
                    self,
                    token_text: &str,
                ) -> ::core::result::Result<TokenValue #elided, #runtime::value::Failure> {
                    #import
                    let value = match self { #(#converted)* };
                    ::core::result::Result::Ok(value)
                }

                fn name(self) -> &'static str {
                    #name::name(self)
                }
            }
        }
    }

    /// `line` of a printed item, with the user's text in place of what stands for it.
    pub fn fill(&self, line: &str) -> Option<String> {
        let (mark, (before, rest)) =
            [TYPE, CONVERSION].into_iter().find_map(|mark| Some((mark, line.split_once(mark)?)))?;
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let kind = rest[..rest.len() - after.len()].parse().ok()?;
        let value = self.grammar.values.of_kind.get(&kind)?;
        let code = if mark == TYPE { with_lifetime(&value.rust_type) } else { conversion(value) };
        let (file, line) = self.sources.file_name_and_line(value.span);
        Some(format!("{before}{code}{after} // {}:{line}", visible(&file)))
    }
}

fn conversion(Value { rust_type, by, .. }: &Value) -> String {
    let words = with_lifetime(rust_type).replace(char::is_whitespace, "");
    match by {
        Some(by) => format!("lexgen_value::convert(token_text, {by})?"),
        None if words == "&'sstr" => "token_text".to_owned(),
        None => "lexgen_value::parse(token_text)?".to_owned(),
    }
}

/// `rust_type` with each lifetime that it leaves out as that of the source.
fn with_lifetime(rust_type: &str) -> String {
    let mut parts = rust_type.split('&');
    let first = parts.next().unwrap_or_default().to_owned();
    let reference = |rest: &str| if rest.trim_start().starts_with('\'') { "&" } else { "&'s " };
    parts.fold(first, |text, rest| text + reference(rest) + rest).replace("'_", "'s")
}

fn names_source(rust_type: &str) -> bool {
    let goes_on = |rest: &str| rest.starts_with(|c: char| c.is_alphanumeric() || c == '_');
    rust_type.split("'s").skip(1).any(|rest| !goes_on(rest))
}
