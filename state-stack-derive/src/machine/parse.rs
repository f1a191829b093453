//! Tokens to model.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::{Fields, Generics, ItemEnum, Type, Variant};

use crate::errors::Errors;
use crate::gather::Gather;
use crate::machine::derive::split_derives;
use crate::machine::model::{Machine, Origin, State};
use crate::machine::self_in_variants::{name_the_enum_for_serde, name_the_enum_in};
use crate::machine::{nested, option_types, options};
use crate::syntax::attrs::AttributeExt;
use crate::syntax::cfg::Conditions;
use crate::syntax::enums::salvage;
use crate::syntax::flat::Flat;
use crate::syntax::generics::{Split, only_used};
use crate::syntax::tokens::{Names, parenthesize_fragments, split_body, text};
use crate::syntax::types::{is_named, last_segment, type_arguments};

const KNOWN_ATTRIBUTES: &[&str] = &[
    "state",
    "state_machine",
    "derive",
    "default",
    "serde",
    "doc",
    "allow",
    "expect",
    "warn",
    "deny",
    "forbid",
    "deprecated",
    "non_exhaustive",
];

/// The runtime checks a loaded stack with sets of this size.
const MAX_STATES: usize = 4096;

/// Counts the variants without parsing them, so that a huge enum is refused at once.
pub fn too_many_states(item: &TokenStream) -> Option<syn::Error> {
    let (header, body) = split_body(item.clone());
    let (mut names, mut awaits_name) = (Vec::new(), true);
    for token in body?.stream() {
        match token {
            TokenTree::Ident(name) if std::mem::take(&mut awaits_name) => names.push(name),
            TokenTree::Punct(punct) if punct.as_char() == ',' => awaits_name = true,
            _ => {}
        }
    }
    if names.len() <= MAX_STATES {
        return None;
    }
    // Variants under different `cfg`s may share a name.
    let count = names.iter().map(text).gather::<HashSet<_>>().len();
    let name = syn::parse2::<ItemEnum>(header).ok().filter(|_| count > MAX_STATES)?.ident;
    let message = format!(
        "`{}` has {count} states, and the limit is 4,096: move some into a second machine, held \
         in a state of this one",
        text(&name)
    );
    Some(syn::Error::new_spanned(name, message))
}

pub fn machine(
    options: TokenStream,
    item: TokenStream,
    conditions: &mut Conditions,
    errors: &mut Errors,
) -> syn::Result<Machine> {
    let names = Names::of(quote!(#options #item));
    let [options, item] =
        [options, item].map(|it| if names.has_fragments { parenthesize_fragments(it) } else { it });
    let item = syn::parse2(item.clone()).or_else(|error| {
        let item = salvage(item).ok_or_else(|| error.clone())?;
        errors.push(error);
        errors.mark_gap();
        syn::Result::Ok(item)
    })?;
    let ItemEnum { mut attrs, vis, enum_token, ident, mut generics, brace_token, variants } = item;
    conditions.configure(&mut attrs);
    conditions.configure_generics(&mut generics);
    let options = options::of_machine(options, conditions, errors);
    attrs.retain(|attr| {
        if attr.is("state") {
            errors.add(attr, "`#[state(..)]` goes on a variant: move it to one");
            errors.mark_gap();
        }
        !attr.is("state")
    });
    let (attrs, derives) = split_derives(attrs);
    let mut machine = Machine {
        attrs,
        derives,
        vis,
        enum_token,
        name: ident,
        generics,
        brace: brace_token,
        options,
        states: Vec::new(),
        names,
    };
    machine.states =
        variants.into_iter().map(|it| state(it, &machine, conditions, errors)).to_vec();
    option_types::mend(&mut machine, errors);
    Ok(machine)
}

pub fn state(
    variant: Variant,
    machine: &Machine,
    conditions: &mut Conditions,
    errors: &mut Errors,
) -> State {
    let Variant { mut attrs, ident: name, mut fields, discriminant } = variant;
    let is_off = !conditions.configure(&mut attrs);
    if !is_off {
        conditions.configure_fields(&mut fields);
    }
    let mut follows_derive = false;
    let (helper_attrs, attrs) = attrs.into_iter().partition(|attr| {
        follows_derive |= attr.is("derive");
        follows_derive && !attr.is_any(KNOWN_ATTRIBUTES)
    });
    let (attrs, derives) = split_derives(attrs);
    let (own_attrs, mut attrs): (Vec<_>, Vec<_>) =
        attrs.into_iter().partition(|attr| attr.is_any(&["state", "state_machine"]));
    let mut options = options::of_state(&own_attrs, errors);

    for result in options.returns.iter_mut().chain(&mut options.receives) {
        name_the_enum_in(&mut result.value, machine);
    }
    options.cancel.iter_mut().for_each(|cancel| name_the_enum_in(&mut cancel.value, machine));
    for attribute in fields.iter_mut().flat_map(|field| &mut field.attrs).chain(&mut attrs) {
        name_the_enum_for_serde(attribute, machine);
    }

    let discriminant = discriminant.map(|(_, value)| value);
    fields.iter_mut().for_each(|field| name_the_enum_in(&mut field.ty, machine));

    let type_name = options.type_name.clone().unwrap_or_else(|| name.clone());
    let (origin, ty) = match own_type(&fields, &type_name) {
        Some((ty, is_boxed)) => (Origin::Own { is_boxed }, Flat::of(ty)),
        None if machine.generics.params.is_empty() => {
            (Origin::Generated(Generics::default()), Flat::name(&type_name))
        }
        None => {
            let types = fields.iter().map(|field| &field.ty);
            let generics = only_used(&machine.generics, &Names::of(quote!(#(#types)*)));
            let arguments = Split::new(&generics).arguments_and(&[]);
            (Origin::Generated(generics), Flat::of(quote!(#type_name #arguments)))
        }
    };
    let mut state = State {
        is_off,
        attrs,
        derives,
        helper_attrs,
        name,
        fields,
        discriminant,
        options,
        type_name,
        origin,
        ty,
        repeats_type: false,
    };
    nested::find_fields(&mut state, errors);
    state
}

/// The variant's one field, if its type or that in its `Box` is named `type_name`, and which it is.
pub fn own_type<'a>(fields: &'a Fields, type_name: &Ident) -> Option<(&'a Type, bool)> {
    let Fields::Unnamed(fields) = fields else { return None };
    let ty = &fields.unnamed.first().filter(|_| fields.unnamed.len() == 1)?.ty;
    let has_name =
        |ty: &&Type| last_segment(ty).is_some_and(|it| text(&it.ident) == text(type_name));
    let boxed = type_arguments(ty).next().filter(|_| is_named(ty, "Box")).filter(has_name);
    boxed.map(|ty| (ty, true)).or(Some(ty).filter(has_name).map(|ty| (ty, false)))
}
