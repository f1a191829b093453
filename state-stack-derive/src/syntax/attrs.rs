//! Attributes as an attribute macro sees them: with `cfg` and `cfg_attr` not yet evaluated.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

/// One attribute, taken out of any `cfg_attr` around it.
#[derive(Clone)]
pub struct Attr {
    pub condition: Option<TokenStream>,
    pub attribute: Attribute,
}

impl Attr {
    pub fn is(&self, name: &str) -> bool {
        self.attribute.path().is_ident(name)
    }

    pub fn is_any(&self, names: &[&str]) -> bool {
        self.attribute.path().get_ident().is_some_and(|name| names.iter().any(|it| name == it))
    }

    /// Another attribute under the same condition.
    pub fn with(&self, meta: TokenStream) -> TokenStream {
        match &self.condition {
            Some(condition) => quote!(#[cfg_attr(#condition, #meta)]),
            None => quote!(#[#meta]),
        }
    }

    /// The items of a list such as `serde(a, b = "c")`.
    pub fn items(&self) -> Vec<Meta> {
        list_items(&self.attribute.meta)
    }

    /// The `cfg` under which this attribute applies.
    pub fn cfg(&self) -> Cfg {
        Cfg(self.condition.iter().cloned().collect())
    }
}

impl ToTokens for Attr {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self.condition {
            Some(_) => tokens.extend(self.with(self.attribute.meta.to_token_stream())),
            None => self.attribute.to_tokens(tokens),
        }
    }
}

pub fn try_list_items(meta: &Meta) -> syn::Result<Punctuated<Meta, Token![,]>> {
    meta.require_list()?.parse_args_with(Punctuated::parse_terminated)
}

pub fn list_items(meta: &Meta) -> Vec<Meta> {
    try_list_items(meta).into_iter().flatten().collect()
}

pub fn flatten(attributes: &[Attribute]) -> Vec<Attr> {
    let mut flat = Vec::new();
    for attribute in attributes {
        flatten_into(Attr { condition: None, attribute: attribute.clone() }, &mut flat);
    }
    flat
}

fn flatten_into(attr: Attr, flat: &mut Vec<Attr>) {
    let parts = attr.is("cfg_attr").then(|| attr.attribute.parse_args_with(cfg_attr_parts));
    let Some(Ok((inner, metas))) = parts else { return flat.push(attr) };
    let condition = match &attr.condition {
        Some(outer) => quote!(all(#outer, #inner)),
        None => inner,
    };
    for meta in metas {
        let attribute = Attribute { meta, ..attr.attribute.clone() };
        flatten_into(Attr { condition: Some(condition.clone()), attribute }, flat);
    }
}

fn cfg_attr_parts(input: ParseStream) -> syn::Result<(TokenStream, Punctuated<Meta, Token![,]>)> {
    let mut condition = TokenStream::new();
    while !input.peek(Token![,]) {
        condition.extend([input.parse::<proc_macro2::TokenTree>()?]);
    }
    input.parse::<Token![,]>()?;
    Ok((condition, Punctuated::parse_terminated(input)?))
}

/// The user's `allow`s, for items generated from theirs. An `expect` becomes an `allow`, since not
/// every copy would fulfil it.
pub fn allows(attrs: &[Attr]) -> TokenStream {
    let lints = attrs.iter().filter(|attr| attr.is_any(&["allow", "expect"]));
    lints
        .filter_map(|attr| {
            let names = &attr.attribute.meta.require_list().ok()?.tokens;
            Some(attr.with(quote!(allow(#names))))
        })
        .collect()
}

/// Lints pass over generated code, except this one.
pub fn allow_deprecated(is_needed: bool) -> Option<TokenStream> {
    is_needed.then(|| quote!(#[allow(deprecated)]))
}

/// Conditions that must all hold. It prints as their `#[cfg]` attributes.
#[derive(Clone, Default)]
pub struct Cfg(Vec<TokenStream>);

impl Cfg {
    pub fn of(attrs: &[Attr]) -> Self {
        let predicates = attrs.iter().filter(|attr| attr.is("cfg")).filter_map(|attr| {
            let predicate = &attr.attribute.meta.require_list().ok()?.tokens;
            Some(match &attr.condition {
                Some(condition) => quote!(any(not(#condition), #predicate)),
                None => predicate.clone(),
            })
        });
        Self(predicates.collect())
    }

    pub fn from_predicate(predicate: TokenStream) -> Self {
        Self(vec![predicate])
    }

    pub fn is_always(&self) -> bool {
        self.0.is_empty()
    }

    pub fn and(&self, other: &Self) -> Self {
        let mut both = self.clone();
        both.0.extend(other.without(self).0);
        both
    }

    /// What is left to check where `known` holds.
    pub fn without(&self, known: &Self) -> Self {
        let is_new = |it: &&TokenStream| known.0.iter().all(|k| k.to_string() != it.to_string());
        Self(self.0.iter().filter(is_new).cloned().collect())
    }

    pub fn predicate(&self) -> TokenStream {
        let mut predicates = self.0.iter();
        match self.0.len() {
            1 => predicates.next().to_token_stream(),
            _ => quote!(all(#(#predicates),*)),
        }
    }
}

impl ToTokens for Cfg {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        for predicate in &self.0 {
            tokens.extend(quote!(#[cfg(#predicate)]));
        }
    }
}
