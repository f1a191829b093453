//! Finds the fields that hold a `Nested`, whose hooks must follow their owner's.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Index, Member};

use crate::errors::Errors;
use crate::gather::Gather;
use crate::machine::model::{Origin, State};
use crate::syntax::tokens::{is_punct, relocated};
use crate::syntax::types::{is_named, type_arguments};

pub fn find_fields(state: &mut State, errors: &mut Errors) {
    let is_generated = matches!(state.origin, Origin::Generated(_));
    let mut found = Vec::new();
    for (field, member) in state.fields.iter().zip(state.fields.members()) {
        let place = field.ty.span();
        if is_generated
            && is_named(&field.ty, "Nested")
            && type_arguments(&field.ty).next().is_some()
        {
            found.push(match member {
                Member::Named(name) => Member::Named(relocated(&name, place)),
                Member::Unnamed(Index { index, .. }) => {
                    Member::Unnamed(Index { index, span: place })
                }
            });
        } else if let Some(mention) = mention_in(field.ty.to_token_stream()) {
            let message = "the hooks of this stack could not follow its owner's: give the state a field of just the type `Nested<Machine>`, or `Nested<Machine, 3>` for several";
            errors.add(mention, message);
        }
    }
    for member in std::mem::take(&mut state.options.nested) {
        if is_generated && state.fields.members().all(|it| it != member) {
            let name = member.to_token_stream();
            errors.add(&member, format!("`{state}` has no field `{name}`: name one that holds a `Nested`, or remove this"));
        } else if !found.contains(&member) {
            found.push(member);
        }
    }
    state.options.nested = found;
}

/// A `Nested<..>` at any depth.
fn mention_in(tokens: TokenStream) -> Option<Ident> {
    let tokens = tokens.into_iter().to_vec();
    tokens.iter().enumerate().find_map(|(index, token)| match token {
        TokenTree::Group(group) => mention_in(group.stream()),
        TokenTree::Ident(name) if name == "Nested" => {
            tokens.get(index + 1).filter(|next| is_punct(next, '<')).map(|_| name.clone())
        }
        _ => None,
    })
}
