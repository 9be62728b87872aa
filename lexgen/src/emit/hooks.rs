//! The trait of hooks, and the glue that lets the runtime call it.

use heck::ToSnakeCase;
use proc_macro2::{Literal as Number, TokenStream};
use quote::{format_ident, quote};

use super::lexer::LexerApi;
use crate::grammar::{Hook, HookRole};

pub fn items(LexerApi { kind, plan, runtime, .. }: &LexerApi) -> TokenStream {
    let hooks = &plan.options.hooks;
    let methods = hooks.iter().map(method);
    let glue = [HookRole::Test, HookRole::Call, HookRole::Scan].map(|role| dispatch(hooks, role));
    let scan = plan.options.has_scans().then(|| {
        quote! {
            /// A match in the hands of a `scan` hook.
            pub type Scan<'s> = #runtime::Scan<'s, #kind>;
        }
    });
    quote! {
        /// The methods that the Tokens file names. Implement it for the state given to [`lex_with`].
        pub trait Hooks {
            #(#methods)*
        }

        #scan

        impl<S: Hooks> #runtime::Dispatch<S> for #kind {
            #(#glue)*
        }
    }
}

fn method(hook: &Hook) -> TokenStream {
    let name = format_ident!("{}", hook.name);
    let allow = (hook.name != hook.name.to_snake_case()).then(|| quote!(#[allow(non_snake_case)]));
    match hook.role {
        HookRole::Test => quote! {
            /// Whether a rule with this `if` may match `text`. It may be asked more than once.
            #allow
            fn #name(&self, text: &str) -> bool;
        },
        HookRole::Call => quote! {
            /// Runs when a rule with this `call` has matched `text`.
            #allow
            fn #name(&mut self, text: &str);
        },
        HookRole::Scan => quote! {
            /// Finishes a token whose rule has this `scan`.
            #allow
            fn #name(&mut self, scan: &mut Scan<'_>);
        },
    }
}

/// The runtime's way to the hooks that have `role`, if there are any.
fn dispatch(hooks: &[Hook], role: HookRole) -> Option<TokenStream> {
    let (signature, argument, otherwise) = match role {
        HookRole::Test => {
            (quote!(test(state: &S, hook: u16, text: &str) -> bool), "text", quote!(false))
        }
        HookRole::Call => (quote!(call(state: &mut S, hook: u16, text: &str)), "text", quote!({})),
        HookRole::Scan => {
            (quote!(scan(state: &mut S, hook: u16, scan: &mut Scan<'_>)), "scan", quote!({}))
        }
    };
    let arms =
        hooks.iter().enumerate().filter(|(_, hook)| hook.role == role).map(|(number, hook)| {
            let [name, argument] = [hook.name.as_str(), argument].map(|it| format_ident!("{it}"));
            let number = Number::usize_unsuffixed(number);
            quote! { #number => Hooks::#name(state, #argument), }
        });
    let arms = Vec::from_iter(arms);
    (!arms.is_empty())
        .then(|| quote! { fn #signature { match hook { #(#arms)* _ => #otherwise } } })
}
