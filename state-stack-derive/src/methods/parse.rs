//! Reads the trait and the attribute's options. Method bodies stay unread tokens, so a half-typed
//! one does not stop the macro.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::{AttrStyle, Attribute, FnArg, ItemTrait, LitBool, Token, Type};

use crate::errors::Errors;
use crate::gather::Gather;
use crate::methods::marks;
use crate::methods::model::{Function, Item, Target, Trait};
use crate::summary::Summary;
use crate::syntax::cfg::Conditions;
use crate::syntax::options::read_options;
use crate::syntax::tokens::{
    Names, default_runtime, flatten_invisible, is_punct, parenthesize_fragments, split_body,
};
use crate::syntax::types::peel;
use crate::vocabulary::{ON_ENUM, ON_TRAIT};

pub fn configured_trait(item: TokenStream, conditions: &mut Conditions) -> syn::Result<Trait> {
    let mut item = plain_trait(item)?;
    conditions.configure(&mut item.header.attrs);
    conditions.configure_generics(&mut item.header.generics);
    item.items.retain_mut(|member| {
        let Item::Method(function) = member else { return true };
        if !conditions.configure(&mut function.attrs) {
            let (role, _) = marks::role(&function.attrs, &function.sig, &mut Errors::default());
            item.has_transitions_off |= role.takes_context();
            return false;
        }
        conditions.configure_generics(&mut function.sig.generics);
        conditions.configure_list(&mut function.sig.inputs, |input| match input {
            FnArg::Receiver(receiver) => &mut receiver.attrs,
            FnArg::Typed(param) => &mut param.attrs,
        });
        true
    });
    Ok(item)
}

/// What the summary macro passes on: its own tokens, then those of the first half.
pub fn second_half(tokens: TokenStream) -> syn::Result<(Summary, Target, Trait)> {
    let parts = |input: ParseStream| {
        let path = || input.parse().and_then(|path| input.parse::<Token![;]>().map(|_| path));
        let (summary, target) = (input.parse()?, Target { path: path()?, runtime: path()? });
        let has_transitions_off = input.parse::<LitBool>()?.value;
        Ok((summary, target, Trait { has_transitions_off, ..plain_trait(input.parse()?)? }))
    };
    parts.parse2(tokens)
}

fn plain_trait(item: TokenStream) -> syn::Result<Trait> {
    let (header, body) = split_body(item);
    let body = body.map(|braces| braces.stream()).unwrap_or_default();
    let (mut header, (attrs, body)) = (syn::parse2::<ItemTrait>(header)?, inner_attributes(body));
    header.attrs.extend(attrs);
    Ok(Trait { header, items: items.parse2(body)?, has_transitions_off: false })
}

/// The inner attributes of a block as outer ones, which mean the same, and the rest of it.
pub fn inner_attributes(block: TokenStream) -> (Vec<Attribute>, TokenStream) {
    let parts = |input: ParseStream| Ok((Attribute::parse_inner(input)?, input.parse()?));
    let starts_with_one = block.clone().into_iter().next().is_some_and(|it| is_punct(&it, '#'));
    let parts = starts_with_one.then(|| parts.parse2(block.clone()).ok()).flatten();
    let (attrs, rest) = parts.unwrap_or((Vec::new(), block));
    (attrs.into_iter().map(|it| Attribute { style: AttrStyle::Outer, ..it }).to_vec(), rest)
}

pub fn items(input: ParseStream) -> syn::Result<Vec<Item>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        let ahead = input.fork();
        if let Ok(function) = function(&ahead) {
            input.advance_to(&ahead);
            items.push(Item::Method(Box::new(function)));
            continue;
        }
        let mut tokens = TokenStream::new();
        while !input.is_empty() {
            let token: TokenTree = input.parse()?;
            let is_last = ends_item(&token);
            tokens.extend([token]);
            if is_last {
                break;
            }
        }
        items.push(Item::Other(tokens));
    }
    Ok(items)
}

fn function(input: ParseStream) -> syn::Result<Function> {
    let (mut attrs, vis, mut sig): (_, _, syn::Signature) =
        (input.call(Attribute::parse_outer)?, input.parse()?, input.parse()?);
    if Names::of(&sig).has_fragments {
        sig = syn::parse2(parenthesize_fragments(quote!(#sig)))?;
    }
    let mut body = input.parse()?;
    if !ends_item(&body) {
        return Err(input.error("expected a body or `;`"));
    }
    if let TokenTree::Group(block) = &mut body {
        let ((inner, rest), span) = (inner_attributes(block.stream()), block.span());
        if !inner.is_empty() {
            attrs.extend(inner);
            *block = Group::new(block.delimiter(), parenthesize_fragments(rest));
            block.set_span(span);
        }
    }
    Ok(Function { attrs, vis, sig, body })
}

fn ends_item(token: &TokenTree) -> bool {
    match flatten_invisible(token.clone().into()).into_iter().last() {
        Some(TokenTree::Group(group)) => group.delimiter() == Delimiter::Brace,
        Some(TokenTree::Punct(punct)) => punct.as_char() == ';',
        _ => false,
    }
}

pub fn target(options: TokenStream, name: &Ident, errors: &mut Errors) -> Option<Target> {
    let parts = |input: ParseStream| {
        let machine: Type = input.parse()?;
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        Ok((machine, input.parse::<TokenStream>()?))
    };
    let parsed =
        parts.parse2(options.clone()).ok().filter(|(ty, _)| !Names::of(ty).contains("Self"));
    let Some((Type::Path(machine), rest)) = parsed.as_ref().map(|(ty, rest)| (peel(ty), rest))
    else {
        let message = format!(
            "name the enum that `{name}` is for, as in `#[state_machine(Screen)]`; options such \
                 as `context` go on the enum"
        );
        errors.add(if options.is_empty() { quote!(#name) } else { options }, message);
        return None;
    };
    let mut runtime = None;
    read_options(rest.clone(), &ON_TRAIT, &ON_ENUM, errors, |mut option| {
        option.module_path().and_then(|path| option.set(&mut runtime, path))
    });
    let runtime = runtime.unwrap_or_else(default_runtime);
    Some(Target { path: machine.path.clone(), runtime })
}
