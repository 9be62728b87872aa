//! The runtime's own source as one module, for output that depends on nothing.

mod cfg;
mod relocate;

use lexgen_runtime::source::{FILES, LEFT_OUT, LICENSE};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::{Item, ItemMod, UseTree, parse_quote};

/// The printed module called `name`.
pub fn runtime(name: &Ident) -> syn::Result<String> {
    let items = Embedder::default().file("lib.rs", "", 0)?;
    let doc = format!(" The part of lexgen-runtime that this lexer runs on. Licence: {LICENSE}.");
    let mut module: ItemMod = parse_quote! {
        #[doc = #doc]
        #[allow(dead_code, missing_docs, unused_imports, unreachable_pub)]
        mod #name {}
    };
    module.content = Some((Default::default(), items));
    let mut file: syn::File = syn::parse2(TokenStream::new())?;
    file.items.push(Item::Mod(module));
    Ok(prettyplease::unparse(&file))
}

/// The types that users would otherwise take from the runtime crate.
pub fn items(runtime: &TokenStream) -> TokenStream {
    quote! {
        /// Why a token is an error.
        pub type Reason = #runtime::Reason<'static>;

        /// A place that a lexer can go back to.
        pub type Checkpoint<S = ()> = #runtime::Checkpoint<S>;
    }
}

/// Follows `mod` lines through the runtime's files.
#[derive(Default)]
struct Embedder {
    /// The modules that were left out, and the names that were imported from them.
    gone: Vec<Ident>,
}

impl Embedder {
    /// The items of the file at `path`, which is `depth` modules below the root and whose own
    /// modules are in `folder`.
    fn file(&mut self, path: &str, folder: &str, depth: usize) -> syn::Result<Vec<Item>> {
        let text = text(path).ok_or_else(|| unlisted(path))?;
        let file: syn::File = syn::parse2(relocate::tokens(text.parse()?, depth))?;
        let mut items = Vec::new();
        for mut item in file.items {
            if cfg::keeps(&mut item)? && self.fill(&mut item, folder, depth)? {
                items.push(item);
            }
        }
        items.retain_mut(|item| match item {
            Item::Use(import) => self.prune(&mut import.tree, false),
            _ => true,
        });
        Ok(items)
    }

    /// Gives a `mod name;` its body. Tells whether the item stays.
    fn fill(&mut self, item: &mut Item, folder: &str, depth: usize) -> syn::Result<bool> {
        let Item::Mod(module @ ItemMod { content: None, .. }) = item else { return Ok(true) };
        let stem = format!("{folder}{}", module.ident);
        if LEFT_OUT.contains(&stem.as_str()) {
            self.gone.push(module.ident.clone());
            return Ok(false);
        }
        let path = match take_path(module)? {
            Some(path) => format!("{folder}{path}"),
            None if text(&format!("{stem}/mod.rs")).is_some() => format!("{stem}/mod.rs"),
            None => format!("{stem}.rs"),
        };
        let items = self.file(&path, &format!("{stem}/"), depth + 1)?;
        (module.content, module.semi) = (Some((Default::default(), items)), None);
        Ok(true)
    }

    /// Removes the imports of what is gone. Tells whether any is left.
    fn prune(&mut self, tree: &mut UseTree, is_gone: bool) -> bool {
        match tree {
            UseTree::Path(path) => {
                let is_gone = is_gone || self.gone.contains(&path.ident);
                self.prune(&mut path.tree, is_gone)
            }
            UseTree::Group(group) => {
                let trees = std::mem::take(&mut group.items).into_iter();
                let keep = |mut tree| self.prune(&mut tree, is_gone).then_some(tree);
                group.items = trees.filter_map(keep).collect();
                !group.items.is_empty()
            }
            UseTree::Name(name) if is_gone => {
                self.gone.push(name.ident.clone());
                false
            }
            UseTree::Name(name) => !self.gone.contains(&name.ident),
            _ => !is_gone,
        }
    }
}

fn text(path: &str) -> Option<&'static str> {
    FILES.iter().find(|(listed, _)| *listed == path).map(|(_, text)| *text)
}

fn unlisted(path: &str) -> syn::Error {
    let message = format!("lexgen-runtime/src/source.rs neither embeds nor leaves out {path}");
    syn::Error::new(Span::call_site(), message)
}

/// Removes the `#[path = "…"]` of `module`, and returns its value.
fn take_path(module: &mut ItemMod) -> syn::Result<Option<String>> {
    let attribute = module.attrs.extract_if(.., |it| it.path().is_ident("path")).next();
    let Some(attribute) = attribute else { return Ok(None) };
    let value = &attribute.meta.require_name_value()?.value;
    Ok(Some(syn::parse2::<syn::LitStr>(quote!(#value))?.value()))
}
