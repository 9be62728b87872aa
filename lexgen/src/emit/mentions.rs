//! Keeps the `dead_code` lint quiet by naming each item that the file offers.
//!
//! `#[allow(dead_code)]` would be shorter, but is an error in a crate that forbids the lint.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Generics, ImplItem, Item, Visibility};

/// The public items so far.
#[derive(Default)]
pub struct Mentions {
    values: Vec<TokenStream>,
    types: Vec<TokenStream>,
    has_hooks: bool,
}

impl Mentions {
    /// Notes `item`, or its members, if they are `pub`.
    pub fn note(&mut self, item: &Item) {
        match item {
            Item::Fn(item) if is_public(&item.vis) => {
                let (name, arguments) = (&item.sig.ident, arguments(&item.sig.generics));
                self.values.push(quote!(#name #arguments));
            }
            Item::Type(item) if is_public(&item.vis) => {
                let (name, arguments) = (&item.ident, arguments(&item.generics));
                self.types.push(quote!(#name #arguments));
            }
            Item::Impl(item) => {
                // Its name, without any lifetime.
                let owner = item.self_ty.to_token_stream().into_iter().next();
                let members = item.items.iter();
                let names = members.filter_map(|member| match member {
                    ImplItem::Const(it) if is_public(&it.vis) => Some(&it.ident),
                    ImplItem::Fn(it) if is_public(&it.vis) => Some(&it.sig.ident),
                    _ => None,
                });
                self.values.extend(names.map(|name| quote!(#owner::#name)));
            }
            Item::Trait(item) => self.has_hooks |= item.ident == "Hooks",
            _ => {}
        }
    }

    /// An item that names them all, and yields no machine code.
    ///
    /// Some need a type with hooks, so the names are in a generic method. The lint takes a method
    /// of a standard trait to be used as soon as its type is.
    pub fn item(&self) -> TokenStream {
        let Self { values, types, .. } = self;
        let bound = self.has_hooks.then(|| quote!(: Hooks));
        quote! {
            const _: () = {
                /// Names each item, so that those which go unused are not reported as dead code.
                struct __Mentions;
                impl<S #bound> ::core::cmp::PartialEq<S> for __Mentions {
                    fn eq(&self, _: &S) -> bool {
                        #(let _ = #values;)*
                        #(let _: #types;)*
                        false
                    }
                }
                let _ = __Mentions;
            };
        }
    }
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// The only type parameter in generated code is the state of hooks.
fn arguments(generics: &Generics) -> Option<TokenStream> {
    let lifetimes = generics.lifetimes().map(|_| quote!('_));
    let arguments = lifetimes.chain(generics.type_params().map(|_| quote!(S)));
    (!generics.params.is_empty()).then(|| quote!(::<#(#arguments),*>))
}
