//! Moving each state into and out of its variant.
//!
//! rustc checks a `match` in time proportional to the whole enum, so one for each state is quadratic.
//! A large machine therefore first narrows the enum to a group of states.

use proc_macro2::{Delimiter, Group, Ident, TokenStream};
use quote::quote;

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::model::{LinkKind, Origin, State};
use crate::syntax::flat::{append, parenthesized};
use crate::syntax::tokens::{mention, word};

/// Below this many states, the groups would cost more than they save.
const GROUPED_FROM: usize = 300;
const GROUP_SIZE: usize = 48;

impl Emitter<'_> {
    pub(super) fn state_impls(&self) -> TokenStream {
        let Self { name: machine, ty, id, params, bounds, .. } = self;
        let (paths, (declared, borrow)) = (self.path_variants(), self.borrow_lifetime());
        let borrow = borrow.map_or_else(|| quote!('_), |named| quote!(#named));
        let signature = quote! {
            #[inline(always)]
            fn from_variant #declared (any: __rt::Access<#borrow, #ty>) -> __rt::Access<#borrow, Self>
        };
        let (arms, mut all) = (Arms::new(machine), TokenStream::new());
        for (index, state) in self.states().enumerate() {
            let (name, state_ty) = (mention(&state.name), &state.ty);
            let parts = match state.is_boxed() {
                true => quote!(#id::#name, |state| #machine::#name(__rt::From::from(state))),
                false => quote!(#id::#name, #machine::#name),
            };
            let body = match self.group_name(index / GROUP_SIZE) {
                Some(group) => {
                    let other = self.fresh("Other");
                    let rest = match is_rebuilt(state) {
                        true => {
                            quote!(#group::#other(any) => __rt::fieldless(any, Self), _ => __rt::Missing)
                        }
                        false => quote!(_ => __rt::Missing),
                    };
                    quote!(match #group::of(any) { #group::#name(state) => state, #rest })
                }
                None => {
                    let mut each = TokenStream::new();
                    arms.write(state, None, &mut each);
                    match is_rebuilt(state) {
                        true => append!(each, _ => __rt::fieldless(any, Self)),
                        false => append!(each, _ => __rt::Missing),
                    }
                    let each = Group::new(Delimiter::Brace, each);
                    quote!(match any #each)
                }
            };
            let (parts, body) = (parenthesized(parts), Group::new(Delimiter::Brace, body));
            let in_payload = self.payload_members_of(index, &paths);
            append! { all,
                impl #params __rt::State<#ty> for #state_ty #bounds {
                    const VARIANT: __rt::Parts<Self, #ty> = #parts;
                    #signature #body
                    #in_payload
                }
            };
            self.grants(state, &mut all);
        }
        all
    }

    fn group_name(&self, number: usize) -> Option<Ident> {
        (self.machine.states.len() >= GROUPED_FROM)
            .then(|| self.helper_name(&format!("Group{number}")))
    }

    pub(super) fn groups(&self) -> TokenStream {
        let Self { ty, bounds, generics, .. } = self;
        let (lifetime, other) = (self.machine.names.fresh_lifetime("'a"), self.fresh("Other"));
        let (params, arguments) =
            (generics.lifetime_and_params(&quote!(#lifetime)), &generics.arguments);
        let (states, arms) = (self.states().to_vec(), Arms::new(&self.name));
        let groups = states.chunks(GROUP_SIZE).enumerate().filter_map(|(number, states)| {
            let group = self.group_name(number)?;
            let variants = states.iter().map(|State { name, ty, .. }| {
                let name = mention(name);
                quote!(#name(__rt::Access<#lifetime, #ty>),)
            });
            let mut each = TokenStream::new();
            states
                .iter()
                .for_each(|state| arms.write(state, Some(&mention(&state.name)), &mut each));
            Some(quote! {
                enum #group #params #bounds {
                    #(#variants)*
                    #other(__rt::Access<#lifetime, #ty>),
                }
                impl #params #group<#lifetime, #(#arguments),*> #bounds {
                    fn of(any: __rt::Access<#lifetime, #ty>) -> Self {
                        match any { #each _ => Self::#other(any) }
                    }
                }
            })
        });
        groups.gather()
    }
}

/// Only `replace_into` moves a state out of its variant.
fn is_moved(state: &State) -> bool {
    state.links().any(|(link, _)| link.kind == LinkKind::Replace)
}

/// A unit struct need not be matched for that: it is made anew.
fn is_rebuilt(state: &State) -> bool {
    matches!((&state.origin, &state.fields), (Origin::Generated(_), syn::Fields::Unit))
        && is_moved(state)
}

/// The arms that take a state out of its variant, one for each way of holding that.
struct Arms<'a> {
    machine: &'a Ident,
    /// `(state)`.
    binding: Group,
    /// Each way, with what it holds for a boxed state.
    ways: [(Ident, Group); 3],
}

impl<'a> Arms<'a> {
    fn new(machine: &'a Ident) -> Self {
        let ways =
            [("Mut", quote!(&mut **state)), ("Ref", quote!(&**state)), ("Owned", quote!(*state))];
        let ways = ways.map(|(way, unboxed)| (word(way), parenthesized(unboxed)));
        Self { machine, binding: parenthesized(quote!(state)), ways }
    }

    fn write(&self, state: &State, in_group: Option<&Ident>, arms: &mut TokenStream) {
        let (Self { machine, binding, .. }, name) = (self, mention(&state.name));
        let pattern = parenthesized(quote!(#machine::#name #binding));
        for (way, unboxed) in
            &self.ways[..if is_moved(state) && !is_rebuilt(state) { 3 } else { 2 }]
        {
            let held = if state.is_boxed() { unboxed } else { binding };
            match in_group {
                Some(variant) => {
                    append!(*arms, __rt::#way #pattern => Self::#variant(__rt::#way #held),)
                }
                None => append!(*arms, __rt::#way #pattern => __rt::#way #held,),
            }
        }
    }
}
