//! `lex`, and the glue between the token enum and the runtime.

use heck::ToSnakeCase;
use lexgen_runtime::fingerprint::FINGERPRINT;
use lexgen_runtime::tables::Encoding;
use proc_macro2::{Ident, Literal as Number, TokenStream};
use quote::{format_ident, quote};

use super::kinds::KindEnum;
use super::{hooks, tables};
use crate::grammar::Grammar;
use crate::plan::Plan;

/// The parts of a file that only a whole lexer has.
pub struct LexerApi<'a> {
    pub kind: &'a Ident,
    kind_count: usize,
    all: &'a Ident,
    pub plan: &'a Plan,
    /// The private module of tables.
    pub module: Ident,
    /// The private module that holds the runtime, in standalone output.
    pub embedded: Option<Ident>,
    /// The runtime's path: that module, or the crate.
    pub runtime: TokenStream,
}

impl<'a> LexerApi<'a> {
    pub fn new(kinds: &'a KindEnum, plan: &'a Plan, is_standalone: bool) -> Self {
        let prefix = kinds.name.to_string().to_snake_case();
        let module = format_ident!("{prefix}_tables");
        let embedded = is_standalone.then(|| format_ident!("{prefix}_runtime"));
        let runtime = embedded.as_ref().map_or(quote!(::lexgen_runtime), |name| quote!(#name));
        Self {
            kind: &kinds.name,
            kind_count: kinds.variants.len(),
            all: &kinds.all,
            plan,
            module,
            embedded,
            runtime,
        }
    }

    pub fn has_hooks(&self) -> bool {
        !self.plan.options.hooks.is_empty()
    }

    /// Whether the file says `%input bytes`, so that a token may end inside a character.
    pub fn reads_bytes(&self) -> bool {
        self.plan.options.encoding == Encoding::Bytes
    }

    /// What users call.
    pub fn items(&self) -> TokenStream {
        let Self { kind, module, runtime, .. } = self;
        let padded = Number::usize_unsuffixed(self.kind_count.next_power_of_two().max(256));
        let (entry, all) = (self.entry(), &self.all);
        let message = if self.plan.options.has_scans() { quote!(&'static str) } else { quote!(()) };
        quote! {
            /// A kind and the bytes of the source that it covers.
            pub type Token = #runtime::Token<#kind>;

            #entry

            impl #runtime::Kind for #kind {
                type Message = #message;

                const TABLES: ::core::option::Option<&'static #runtime::tables::Tables<'static>> =
                    ::core::option::Option::Some(#module::TABLES);

                #[inline]
                fn from_number(number: u16) -> ::core::option::Option<Self> {
                    Self::from_index(number)
                }

                #[inline]
                fn from_known(number: u16) -> Self {
                    const PADDED: &[#kind; #padded] = &#runtime::tables::padded(&#kind::#all);
                    PADDED[number as usize % #padded]
                }
            }
        }
    }

    /// Stops the build if the runtime crate is not the one that the tables were written for.
    pub fn fingerprint_check(&self) -> Option<String> {
        let check = format!("::lexgen_runtime::require_fingerprint!(\"{FINGERPRINT}\");");
        self.embedded.is_none().then_some(check)
    }

    /// `lex` or, if the rules have hooks, `lex_with`.
    fn entry(&self) -> TokenStream {
        let Self { kind, module, runtime, .. } = self;
        let (text, new, with_state) = match self.reads_bytes() {
            true => {
                (quote!([u8]), quote!(over_bytes(#module::TABLES, source, ())), quote!(over_bytes))
            }
            false => (quote!(str), quote!(new(#module::TABLES, source)), quote!(with_state)),
        };
        if !self.has_hooks() {
            return quote! {
                /// The tokens of a source text, in order.
                pub type Lexer<'s> = #runtime::Lexer<'s, #kind>;

                /// Splits `source` into tokens. Text that no rule matches becomes error tokens.
                #[inline]
                pub fn lex(source: &#text) -> Lexer<'_> {
                    Lexer::#new
                }

                impl #runtime::Dispatch<()> for #kind {}
            };
        }
        let hooks = hooks::items(self);
        quote! {
            /// The tokens of a source text, in order.
            pub type Lexer<'s, S> = #runtime::Lexer<'s, #kind, S>;

            /// Splits `source` into tokens, running the hooks on `state`.
            #[inline]
            pub fn lex_with<S: Hooks>(source: &#text, state: S) -> Lexer<'_, S> {
                Lexer::#with_state(#module::TABLES, source, state)
            }

            #hooks
        }
    }

    /// The module of tables.
    pub fn tables(&self, grammar: &Grammar) -> String {
        let (module, items) = (&self.module, tables::items(grammar, self.plan));
        let runtime = match &self.embedded {
            Some(name) => format!("super::{name}"),
            None => "::lexgen_runtime".to_owned(),
        };
        format!("mod {module} {{\n    use {runtime}::tables::*;\n{items}}}")
    }
}
