//! Fits the tokens of a runtime file to a module anywhere in the user's crate.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

/// `source` with no docs, and with relative paths in place of those from `crate` and `alloc`.
/// It is `depth` modules below the runtime's root.
pub fn tokens(source: TokenStream, depth: usize) -> TokenStream {
    let source = Vec::from_iter(source);
    let (mut rest, mut moved) = (source.as_slice(), TokenStream::new());
    while let [first, after @ ..] = rest {
        rest = match (first, after) {
            (TokenTree::Punct(hash), [TokenTree::Punct(_), TokenTree::Group(body), after @ ..])
            | (TokenTree::Punct(hash), [TokenTree::Group(body), after @ ..])
                if hash.as_char() == '#' && is_doc(body) =>
            {
                after
            }
            (TokenTree::Ident(word), [name, TokenTree::Group(body), after @ ..])
                if word == "mod" && body.delimiter() == Delimiter::Brace =>
            {
                let body = tokens(body.stream(), depth + 1);
                moved.extend(quote! { mod #name { #body } });
                after
            }
            _ => {
                moved.extend(token(first, after, depth));
                after
            }
        };
    }
    moved
}

/// What stands for `token`, which comes before `after`.
fn token(token: &TokenTree, after: &[TokenTree], depth: usize) -> TokenStream {
    let starts_path = matches!(after, [TokenTree::Punct(colon), ..] if colon.as_char() == ':');
    match token {
        TokenTree::Ident(word) if starts_path && word == "crate" => root(depth),
        TokenTree::Ident(word) if starts_path && word == "alloc" => {
            let root = root(depth);
            quote!(#root::alloc)
        }
        TokenTree::Group(group) => {
            TokenTree::from(Group::new(group.delimiter(), tokens(group.stream(), depth))).into()
        }
        other => other.clone().into(),
    }
}

fn root(depth: usize) -> TokenStream {
    let steps = (0..depth).map(|_| quote!(super));
    if depth == 0 { quote!(self) } else { quote!(#(#steps)::*) }
}

fn is_doc(attribute: &Group) -> bool {
    matches!(attribute.stream().into_iter().next(), Some(TokenTree::Ident(name)) if name == "doc")
}
