//! The enum's name, visibility and derives: the options that are pieces of Rust, checked.

use proc_macro2::Ident;
use syn::{Path, Visibility};

use crate::{Error, Options};

/// The traits that every token enum implements.
const IMPLEMENTED: [&str; 9] =
    ["Clone", "Copy", "Debug", "Display", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];

/// How the user wants the enum declared.
pub struct Style {
    pub name: Ident,
    /// Of every item that the file offers, since nearly all of them name the enum.
    pub visibility: Visibility,
    pub derives: Vec<Path>,
}

impl Style {
    pub fn new(options: &Options) -> Result<Self, Error> {
        Ok(Self {
            name: name(&options.enum_name)?,
            visibility: visibility(&options.visibility)?,
            derives: derives(&options.derives)?,
        })
    }
}

/// The error for an enum that has the name of something else in the output.
pub fn name_taken(name: &str) -> Error {
    bad("enum name", name, "the generated code has another use for that name; choose another")
}

fn name(text: &str) -> Result<Ident, Error> {
    // The type parameter for the state of hooks.
    if text == "S" {
        return Err(name_taken(text));
    }
    let is_camel_case = text.starts_with(char::is_uppercase) && !text.contains('_');
    let name = syn::parse_str(text).ok().filter(|name: &Ident| is_camel_case && name == text);
    name.ok_or_else(|| {
        bad("enum name", text, "write a Rust name in UpperCamelCase, such as `SqlKind`")
    })
}

fn visibility(text: &str) -> Result<Visibility, Error> {
    let help = "write `pub`, `pub(crate)`, `pub(super)`, `pub(self)` or `pub(in crate::path)`";
    syn::parse_str(text).map_err(|_| bad("visibility", text, help))
}

fn derives(lists: &[String]) -> Result<Vec<Path>, Error> {
    let (mut paths, mut seen) = (Vec::new(), Vec::new());
    for text in lists.iter().flat_map(|list| list.split(',')).map(str::trim) {
        let refuse = |help| Err(bad("derive", text, help));
        let Ok(path) = syn::parse::Parser::parse_str(Path::parse_mod_style, text) else {
            return refuse("write the path of a derive macro, such as `serde::Serialize`");
        };
        let names = Vec::from_iter(path.segments.iter().map(|segment| segment.ident.to_string()));
        let standard = standard_trait(&names);
        if standard.is_some_and(|name| IMPLEMENTED.contains(&name)) || seen.contains(&names) {
            return refuse("the enum has that trait already; leave it out");
        } else if standard == Some("Default") {
            return refuse("no kind is marked as the default; implement `Default` by hand");
        }
        seen.push(names);
        paths.push(path);
    }
    Ok(paths)
}

/// The name of the trait that the macro at `path` derives, if it is one of the standard library's.
fn standard_trait(path: &[String]) -> Option<&str> {
    let (name, modules) = path.split_last()?;
    let is_standard = modules.first().is_none_or(|root| root == "core" || root == "std");
    // Macros such as `strum::Display` implement the standard trait too.
    (is_standard || name == "Debug" || name == "Display").then_some(name)
}

fn bad(option: &'static str, value: &str, help: &'static str) -> Error {
    Error::BadOption { option, value: value.to_owned(), help }
}
