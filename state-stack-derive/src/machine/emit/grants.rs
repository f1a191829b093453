//! An impl for each thing that a state may do.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Visibility;

use crate::machine::emit::emitter::Emitter;
use crate::machine::model::{Link, Origin, State};
use crate::syntax::flat::{Flat, append};
use crate::syntax::tokens::{located_at, word};
use crate::syntax::types::last_segment;

impl Emitter<'_> {
    pub(super) fn grants(&self, state: &State, all: &mut TokenStream) {
        let (Self { ty, params, bounds, .. }, state_ty, options) =
            (self, &state.ty, &state.options);
        let flags = [
            ("Initial", options.initial.is_some()),
            ("Interrupt", options.interrupt.is_some()),
            ("CanPop", options.returns.is_none()),
        ];
        let flags = flags.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| word(name));
        let links = || state.links().filter(|(link, _)| link.kind.bound().is_some());
        let edges = links().filter_map(|(link, _)| link.kind.bound()).map(word);
        let targets = links().map(|(link, target)| self.type_at_link(link, target));
        all.extend(self.home_impl(state));
        append! { *all,
            #(impl #params __rt::#flags<#ty> for #state_ty #bounds {})*
            #(impl #params __rt::#edges<#targets, #ty> for #state_ty #bounds {})*
        };
    }

    /// This lets an editor rename a state in `push(..)` too. An own type may be missing, and would
    /// then be reported again at each edge.
    pub(super) fn type_at_link(&self, link: &Link, target: usize) -> Flat {
        let target = &self.machine.states[target];
        match (&target.origin, last_segment(&link.written)) {
            (Origin::Generated(_), Some(written)) => target.ty.starting_at(written.ident.span()),
            _ => target.ty.clone(),
        }
    }

    /// The impl that lets `Next<Self>` find its machine.
    fn home_impl(&self, state: &State) -> Option<TokenStream> {
        if state.options.shared.is_some() || !self.machine.generics.params.is_empty() {
            return None;
        }
        let (ty, state_ty) = (&self.ty, &state.ty);
        if let Origin::Generated(_) = state.origin {
            return Some(
                quote!(impl __rt::StateNotMarkedShared for #state_ty { type Machine = #ty; }),
            );
        }
        let (params, machine, bounds) = if let Visibility::Public(_) = self.machine.vis {
            (None, quote!(#ty), None)
        } else {
            // The type may be more visible than the enum.
            let any = self.fresh("M");
            (Some(quote!(<#any>)), quote!(#any), Some(quote!(where #ty: __rt::Itself<Is = #any>)))
        };
        // An own type can clash with another machine's, and that error should point here.
        let here = |tokens| located_at(tokens, state.name.span());
        let start = here(quote!(impl #params __rt::StateNotMarkedShared for));
        let end = here(quote!(#bounds { type Machine = #machine; }));
        Some(quote!(#start #state_ty #end))
    }
}
