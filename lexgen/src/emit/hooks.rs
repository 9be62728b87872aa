//! The trait of hooks, and the glue that lets the runtime call it.

use heck::ToSnakeCase;
use proc_macro2::{Ident, Literal as Number, TokenStream};
use quote::{format_ident, quote};

use crate::grammar::Hook;

pub fn items(hooks: &[Hook], kind: &Ident, runtime: &TokenStream) -> TokenStream {
    let (mut methods, mut tests, mut calls) = (Vec::new(), Vec::new(), Vec::new());
    for (number, hook) in hooks.iter().enumerate() {
        let (number, name) = (Number::usize_unsuffixed(number), format_ident!("{}", hook.name));
        let arm = quote! { #number => Hooks::#name(state, text), };
        let allow =
            (hook.name != hook.name.to_snake_case()).then(|| quote! { #[allow(non_snake_case)] });
        if hook.is_test {
            tests.push(arm);
            methods.push(quote! {
                /// Whether a rule with this `if` may match `text`. It may be asked more than once.
                #allow
                fn #name(&self, text: &str) -> bool;
            });
        } else {
            calls.push(arm);
            methods.push(quote! {
                /// Runs when a rule with this `call` has matched `text`.
                #allow
                fn #name(&mut self, text: &str);
            });
        }
    }
    quote! {
        /// The methods that the Tokens file names. Implement it for the state given to [`lex_with`].
        pub trait Hooks {
            #(#methods)*
        }

        #[allow(unused_variables)]
        impl<S: Hooks> #runtime::Dispatch<S> for #kind {
            fn test(state: &S, hook: u16, text: &str) -> bool {
                match hook { #(#tests)* _ => false }
            }

            fn call(state: &mut S, hook: u16, text: &str) {
                match hook { #(#calls)* _ => {} }
            }
        }
    }
}
