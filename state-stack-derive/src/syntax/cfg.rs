//! Has rustc evaluate `cfg` and `cfg_attr` inside an item.
//!
//! It evaluates only those on the item itself before an attribute macro runs. So the macro puts a
//! question there for each condition inside, and runs again with the answers:
//! `#[__asked(unix)] #[cfg_attr(unix, __holds(unix))]`.

use std::collections::HashMap;
use std::mem;

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Fields, GenericParam, Generics, Meta, Token};

use crate::gather::Gather;
use crate::syntax::attrs::AttributeExt;

#[derive(Default)]
pub struct Conditions {
    seen: Vec<Condition>,
    /// By the text of the predicate.
    positions: HashMap<String, usize>,
}

struct Condition {
    predicate: TokenStream,
    holds: Option<bool>,
}

impl Conditions {
    /// Takes the answers of the run before off the front of an item.
    pub fn take_from(item: TokenStream) -> (Self, TokenStream) {
        let mut conditions = Self::default();
        let mut tokens: &[TokenTree] = &item.into_iter().to_vec();
        let mut others = TokenStream::new();
        while let [pound @ TokenTree::Punct(_), brackets @ TokenTree::Group(_), rest @ ..] = tokens
        {
            let attribute = quote!(#pound #brackets);
            let parsed = Attribute::parse_outer.parse2(attribute.clone()).unwrap_or_default();
            if !parsed.iter().any(|attr| conditions.take_answer(&attr.meta)) {
                others.extend(attribute);
            }
            tokens = rest;
        }
        others.extend(tokens.iter().cloned().to_vec());
        (conditions, others)
    }

    fn take_answer(&mut self, meta: &Meta) -> bool {
        let Meta::List(list) = meta else { return false };
        if list.path.is_ident("cfg_attr") {
            // A tool that does not evaluate the question gets everything.
            let parts = list.parse_args_with(cfg_attr_parts);
            return parts.is_ok_and(|(_, metas)| metas.iter().any(|meta| self.take_answer(meta)));
        }
        let holds = list.path.is_ident("__holds");
        let is_ours = holds || list.path.is_ident("__asked");
        if is_ours {
            let answer = &mut self.entry(&list.tokens).holds;
            *answer = Some(holds || *answer == Some(true));
        }
        is_ours
    }

    fn entry(&mut self, predicate: &TokenStream) -> &mut Condition {
        let text = predicate.to_string().replace(char::is_whitespace, " ");
        let position = self.positions.get(&text).copied().unwrap_or(self.seen.len());
        if position == self.seen.len() {
            self.positions.insert(text, position);
            self.seen.push(Condition { predicate: predicate.clone(), holds: None });
        }
        &mut self.seen[position]
    }

    /// The attributes that ask rustc, if any condition is still open.
    pub fn questions(&self) -> Option<TokenStream> {
        self.seen.iter().find(|condition| condition.holds.is_none())?;
        let each = self.seen.iter().map(|Condition { predicate, holds }| match holds {
            Some(true) => quote!(#[__holds(#predicate)]),
            Some(false) => quote!(#[__asked(#predicate)]),
            None => quote!(#[__asked(#predicate)] #[cfg_attr(#predicate, __holds(#predicate))]),
        });
        Some(each.gather())
    }

    /// Does to `attrs` what rustc would, and returns whether their item stays. An open condition
    /// counts as false, so that nothing behind it is asked about too early.
    pub fn configure(&mut self, attrs: &mut Vec<Attribute>) -> bool {
        let (mut pending, mut is_on) = (mem::take(attrs), true);
        pending.reverse();
        while let Some(attr) = pending.pop() {
            let cfg_attr = attr.is("cfg_attr").then(|| attr.parse_args_with(cfg_attr_parts));
            if let Some(Ok((predicate, metas))) = cfg_attr {
                if self.entry(&predicate).holds == Some(true) {
                    let inner = metas.into_iter().map(|meta| Attribute { meta, ..attr.clone() });
                    pending.extend(inner.rev().to_vec());
                }
            } else if let Some(Ok(predicate)) = attr.is("cfg").then(|| attr.parse_args_with(cfg)) {
                is_on &= self.entry(&predicate).holds == Some(true);
            } else {
                attrs.push(attr);
            }
        }
        is_on
    }

    /// Configures each item of a list, and removes those that are off.
    pub fn configure_list<T>(
        &mut self,
        list: &mut Punctuated<T, Token![,]>,
        attrs: fn(&mut T) -> &mut Vec<Attribute>,
    ) {
        for pair in mem::take(list).into_pairs() {
            let (mut item, comma) = pair.into_tuple();
            if self.configure(attrs(&mut item)) {
                list.push_value(item);
                if let Some(comma) = comma {
                    list.push_punct(comma);
                }
            }
        }
    }

    pub fn configure_fields(&mut self, fields: &mut Fields) {
        match fields {
            Fields::Named(fields) => self.configure_list(&mut fields.named, |it| &mut it.attrs),
            Fields::Unnamed(fields) => self.configure_list(&mut fields.unnamed, |it| &mut it.attrs),
            Fields::Unit => {}
        }
    }

    pub fn configure_generics(&mut self, generics: &mut Generics) {
        self.configure_list(&mut generics.params, |param| match param {
            GenericParam::Lifetime(param) => &mut param.attrs,
            GenericParam::Type(param) => &mut param.attrs,
            GenericParam::Const(param) => &mut param.attrs,
        });
    }
}

/// The predicate at the start of `cfg(..)` or `cfg_attr(..)`, and its comma.
fn cfg(input: ParseStream) -> syn::Result<TokenStream> {
    let mut predicate = input.parse::<TokenTree>()?.into_token_stream();
    while !input.is_empty() && input.parse::<Option<Token![,]>>()?.is_none() {
        predicate.extend([input.parse::<TokenTree>()?]);
    }
    Ok(predicate)
}

fn cfg_attr_parts(input: ParseStream) -> syn::Result<(TokenStream, Punctuated<Meta, Token![,]>)> {
    Ok((cfg(input)?, Punctuated::parse_terminated(input)?))
}
