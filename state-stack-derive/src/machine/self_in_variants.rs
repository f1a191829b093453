//! `Self` in a variant means the enum, and must go on meaning it in generated items.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::Parse;
use syn::{Attribute, Expr, Meta};

use crate::gather::Gather;
use crate::machine::model::Machine;
use crate::syntax::self_type::{replace_self_type, rewrite_in_scope};
use crate::syntax::serde_paths::edit_code;
use crate::syntax::tokens::{Names, is_punct};

pub fn name_the_enum_in<T: Parse + ToTokens>(syntax: &mut T, machine: &Machine) {
    if Names::of(&*syntax).contains("Self") {
        if let Ok(new) = syn::parse2(replace_self_type(&*syntax, &enum_path(machine))) {
            *syntax = new;
        }
    }
}

pub fn name_the_enum_for_serde(attribute: &mut Attribute, machine: &Machine) {
    let Meta::List(list) = &mut attribute.meta else { return };
    if list.path.is_ident("serde") {
        let path = enum_path(machine);
        list.tokens = edit_code(list.tokens.clone(), &|code| replace_self_type(code, &path));
    }
}

fn enum_path(machine: &Machine) -> TokenStream {
    let (name, arguments) = (&machine.name, machine.generics.split_for_impl().1);
    let turbofish = arguments.as_turbofish();
    quote!(#name #turbofish)
}

/// A discriminant, for the id. There a variant is the id's, and any other item still the enum's.
pub fn discriminant_of_id(value: &Expr, machine: &Machine, id: &Ident) -> TokenStream {
    let is_variant = |name: &Ident| machine.states.iter().any(|state| state.name == *name);
    rewrite_in_scope(replace_self_type(value, &enum_path(machine)), &|mut run| {
        for at in 0..run.len() {
            if let [TokenTree::Ident(owner), colon, _, TokenTree::Ident(name), ..] = &run[at..] {
                if *owner == machine.name && is_punct(colon, ':') && is_variant(name) {
                    run[at] = id.clone().into();
                }
            }
        }
        run.into_iter().gather()
    })
}
