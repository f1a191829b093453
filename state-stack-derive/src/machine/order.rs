//! Which of the macros below `#[state_machine]` have to run before it, on the enum as written.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Meta, MetaList};

use crate::gather::Gather;
use crate::machine::derive::split_derives;
use crate::machine::model::{Derive, Machine, Origin, State};
use crate::syntax::attrs::AttributeExt;
use crate::syntax::tokens::{is_punct, text};

/// The attributes of an enum that are no macros, and the tools that have attributes of their own.
const INERT: &[&str] = &[
    "allow",
    "cfg",
    "cfg_attr",
    "clippy",
    "deny",
    "deprecated",
    "derive",
    "diagnostic",
    "doc",
    "expect",
    "forbid",
    "must_use",
    "non_exhaustive",
    "repr",
    "rust_analyzer",
    "rustfmt",
    "serde",
    "state",
    "warn",
];

/// It describes what serde writes, and never touches a value.
const SCHEMA: &str = "JsonSchema";

/// The attributes that go first, and the item without them, if there are any.
pub fn macros_to_run_first(machine: &Machine, item: TokenStream) -> Option<[TokenStream; 2]> {
    let parts = |input: ParseStream| Ok((Attribute::parse_outer(input)?, input.parse()?));
    let (attrs, body): (_, TokenStream) = parts.parse2(item).ok()?;
    let last_derive = attrs.iter().rposition(|attr| attr.is("derive"));
    let (mut macros, mut schemas, mut rest) = (Vec::new(), Vec::new(), TokenStream::new());
    for (position, attr) in attrs.into_iter().enumerate() {
        let feeds_a_derive = last_derive.map_or(is_for_serde(&attr), |last| position < last);
        if feeds_a_derive && may_rewrite_fields(&attr, machine) {
            macros.push(attr);
            continue;
        }
        let derives = split_derives(vec![attr.clone()]).1.into_iter();
        let (first, later): (Vec<_>, Vec<_>) = derives.partition(|it| describes(it, machine));
        let later = later.iter().map(|derive| &derive.path);
        rest.extend(if first.is_empty() { quote!(#attr) } else { quote!(#[derive(#(#later),*)]) });
        schemas.extend(first.into_iter().map(|derive| derive.path).to_vec());
    }
    let first = quote!(#(#macros)* #(#[derive(#schemas)])*);
    (!first.is_empty()).then(|| [first, quote!(#rest #body)])
}

fn is_for_serde(attr: &Attribute) -> bool {
    let mut names = attr.path().segments.iter().map(|segment| text(&segment.ident));
    names.any(|name| name.contains("serde") || name.contains("serializ") || name == "apply")
}

/// A macro that writes an impl needs the variants as they end up, so it moves only where it would
/// otherwise miss a field, or where the variants stay as they are.
fn may_rewrite_fields(attr: &Attribute, machine: &Machine) -> bool {
    let segments = &attr.path().segments;
    if segments.first().is_none_or(|first| INERT.iter().any(|name| first.ident == name))
        && (segments.len() == 1 || !is_for_serde(attr))
    {
        return false;
    }
    let may_be_a_helper = segments.len() == 1
        && !matches!(attr.meta, Meta::Path(_))
        && !hands_out_attributes(attr)
        && machine.derives.iter().any(Derive::is_foreign);
    let is_own = |state: &State| matches!(state.origin, Origin::Own { .. });
    let is_saved = machine.derives.iter().any(Derive::is_serde);
    let misses_fields =
        machine.states.iter().any(moves_fields) || (is_saved && machine.states.iter().all(is_own));
    // Its `From` impls replace ours, so it must still be there to see.
    let dispatches = segments.last().is_some_and(|last| last.ident == "enum_dispatch");
    is_for_serde(attr) || (!dispatches && misses_fields && !may_be_a_helper)
}

fn hands_out_attributes(attr: &Attribute) -> bool {
    let has_one = |list: &MetaList| list.tokens.clone().into_iter().any(|it| is_punct(&it, '#'));
    attr.meta.require_list().is_ok_and(has_one)
}

fn moves_fields(state: &State) -> bool {
    matches!(state.origin, Origin::Generated(_)) && !state.fields.is_empty()
}

/// Not where some struct has a schema that its fields alone would not give it.
fn describes(derive: &Derive, machine: &Machine) -> bool {
    let has_it = |derives: &[Derive]| derives.iter().any(|it| it.name() == SCHEMA);
    let states = || machine.states.iter().filter(|state| !state.is_off);
    let is_by_hand = || {
        states().any(|state| has_it(&state.derives))
            && states().any(|state| moves_fields(state) && !has_it(&state.derives))
    };
    let mut on_structs = states().flat_map(|state| &state.helper_attrs);
    derive.name() == SCHEMA && !is_by_hand() && !on_structs.any(|attr| attr.is("schemars"))
}
