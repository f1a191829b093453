//! Moving each state into and out of its variant.
//!
//! rustc checks a `match` in time proportional to the whole enum, so one for each state is quadratic.
//! A large machine therefore first narrows the enum to a group of states.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::emit::payload::PathVariant;
use crate::machine::model::{LinkKind, State};
use crate::syntax::tokens::mention;

/// Below this many states, the groups would cost more than they save.
const GROUPED_FROM: usize = 300;
const GROUP_SIZE: usize = 48;

impl Emitter<'_> {
    pub(super) fn variant_impl(
        &self,
        index: usize,
        state: &State,
        paths: &[PathVariant],
    ) -> TokenStream {
        let Self { name: machine, ty, id, .. } = self;
        let name = mention(&state.name);
        let wrap = if state.is_boxed() {
            quote!(|state| #machine::#name(__rt::From::from(state)))
        } else {
            quote!(#machine::#name)
        };
        let (scrutinee, arms) = match self.group_name(index / GROUP_SIZE) {
            Some(group) => (quote!(#group::of(any)), quote!(#group::#name(state) => state,)),
            None => (quote!(any), self.access_arms(state, |access| access)),
        };
        let in_payload = self.payload_members_of(index, paths);
        let (declared, borrow) = self.borrow_lifetime();
        let borrow = borrow.map_or_else(|| quote!('_), |named| quote!(#named));
        let items = quote! {
            const VARIANT: __rt::Parts<Self, #ty> = __rt::Parts { id: #id::#name, wrap: #wrap };
            #[inline(always)]
            fn from_variant #declared (any: __rt::Access<#borrow, #ty>) -> __rt::Access<#borrow, Self> {
                match #scrutinee { #arms _ => __rt::Missing }
            }
            #in_payload
        };
        self.implement(quote!(__rt::Variant<#ty>), &state.ty, items)
    }

    /// An arm for each way of holding the variant, giving `finish` of the state held that way.
    fn access_arms(
        &self,
        state: &State,
        finish: impl Fn(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let (machine, name) = (&self.name, mention(&state.name));
        let ways = [
            (quote!(Mut), quote!(&mut **)),
            (quote!(Ref), quote!(&**)),
            (quote!(Owned), quote!(*)),
        ];
        // Only `replace_into`, and loading a struct by itself, move a state out of its variant.
        let is_moved = state.links().any(|(link, _)| link.kind == LinkKind::Replace)
            || self.goes_through_its_variant(state);
        let arms = ways.into_iter().take(if is_moved { 3 } else { 2 }).map(|(way, unbox)| {
            let unbox = state.is_boxed().then_some(unbox);
            let body = finish(quote!(__rt::#way(#unbox state)));
            quote!(__rt::#way(#machine::#name(state)) => #body,)
        });
        arms.gather()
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
        let states = self.states().to_vec();
        let groups = states.chunks(GROUP_SIZE).enumerate().filter_map(|(number, states)| {
            let group = self.group_name(number)?;
            let variants = states.iter().map(|State { name, ty, .. }| {
                let name = mention(name);
                quote!(#name(__rt::Access<#lifetime, #ty>),)
            });
            let arms = states.iter().map(|state| {
                let name = mention(&state.name);
                self.access_arms(state, |access| quote!(Self::#name(#access)))
            });
            Some(quote! {
                enum #group #params #bounds {
                    #(#variants)*
                    #other(__rt::PhantomData<&#lifetime #ty>),
                }
                impl #params #group<#lifetime, #(#arguments),*> #bounds {
                    fn of(any: __rt::Access<#lifetime, #ty>) -> Self {
                        match any { #(#arms)* _ => Self::#other(__rt::PhantomData) }
                    }
                }
            })
        });
        groups.gather()
    }
}
