//! Reading attributes.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Lit, LitStr, Meta, Token};

use crate::gather::Gather;
use crate::syntax::flat::Flat;

pub trait AttributeExt {
    fn is(&self, name: &str) -> bool;
    fn is_any(&self, names: &[&str]) -> bool;

    /// The items of a list such as `serde(a, b = "c")`.
    fn items(&self) -> Vec<Meta>;
}

impl AttributeExt for Attribute {
    fn is(&self, name: &str) -> bool {
        self.path().is_ident(name)
    }

    fn is_any(&self, names: &[&str]) -> bool {
        self.path().get_ident().is_some_and(|name| names.iter().any(|it| name == it))
    }

    fn items(&self) -> Vec<Meta> {
        list_items(&self.meta)
    }
}

/// The items of each attribute with this name.
pub fn items_of(attrs: &[Attribute], name: &str) -> Vec<Meta> {
    let mut all = Vec::new();
    for attr in attrs.iter().filter(|attr| attr.is(name)) {
        all.append(&mut attr.items());
    }
    all
}

pub fn try_list_items(meta: &Meta) -> syn::Result<Punctuated<Meta, Token![,]>> {
    meta.require_list()?.parse_args_with(Punctuated::parse_terminated)
}

pub fn list_items(meta: &Meta) -> Vec<Meta> {
    try_list_items(meta).unwrap_or_default().into_iter().to_vec()
}

pub fn string_value(item: &Meta) -> Option<&LitStr> {
    let mut value = &item.require_name_value().ok()?.value;
    while let Expr::Group(group) = value {
        value = &group.expr;
    }
    match value {
        Expr::Lit(ExprLit { lit: Lit::Str(string), .. }) => Some(string),
        _ => None,
    }
}

/// The user's `allow`s, for items generated from theirs. An `expect` becomes an `allow`, since not
/// every copy would fulfil it.
pub fn allows(attrs: &[Attribute]) -> Flat {
    let lints = attrs.iter().filter(|attr| attr.is_any(&["allow", "expect"]));
    let names = lints.filter_map(|attr| Some(&attr.meta.require_list().ok()?.tokens));
    Flat::of(quote!(#(#[allow(#names)])*))
}

/// Lints pass over generated code, except this one.
pub fn allow_deprecated(is_needed: bool) -> Option<TokenStream> {
    is_needed.then(|| quote!(#[allow(deprecated)]))
}
