//! Settles the runtime's `#[cfg]`s, which would otherwise read the features of the user's crate.

use syn::punctuated::Punctuated;
use syn::{Attribute, Item, Meta, Token};

/// Whether `item` may exist with no feature on, outside tests. Removes the `#[cfg]`s so settled.
pub fn keeps(item: &mut Item) -> syn::Result<bool> {
    let Some(attributes) = attributes(item) else { return Ok(true) };
    for attribute in std::mem::take(attributes) {
        let is_cfg = attribute.path().is_ident("cfg");
        match if is_cfg { holds(&attribute.parse_args()?)? } else { None } {
            Some(false) => return Ok(false),
            Some(true) => {}
            None => attributes.push(attribute),
        }
    }
    Ok(true)
}

fn attributes(item: &mut Item) -> Option<&mut Vec<Attribute>> {
    match item {
        Item::ExternCrate(item) => Some(&mut item.attrs),
        Item::Fn(item) => Some(&mut item.attrs),
        Item::Impl(item) => Some(&mut item.attrs),
        Item::Macro(item) => Some(&mut item.attrs),
        Item::Mod(item) => Some(&mut item.attrs),
        Item::Use(item) => Some(&mut item.attrs),
        _ => None,
    }
}

/// The value of `predicate`, or `None` if that depends on the target.
fn holds(predicate: &Meta) -> syn::Result<Option<bool>> {
    let name = predicate.path();
    let Meta::List(list) = predicate else {
        return Ok((name.is_ident("feature") || name.is_ident("test")).then_some(false));
    };
    let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)?;
    let parts = parts.iter().map(holds).collect::<syn::Result<Vec<_>>>()?;
    // One true part decides `any`, and one false part decides `all` and `not`.
    let decisive = name.is_ident("any");
    let value = if parts.contains(&Some(decisive)) {
        Some(decisive)
    } else {
        (!parts.contains(&None)).then_some(!decisive)
    };
    Ok(value.map(|value| value != name.is_ident("not")))
}
