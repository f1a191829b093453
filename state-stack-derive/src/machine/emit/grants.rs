//! An impl for each thing that a state may do.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Visibility;

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::model::{Link, Origin, State};
use crate::syntax::tokens::{located_at, name_located_at, word};
use crate::syntax::types::last_segment;

impl Emitter<'_> {
    pub(super) fn grants(&self, state: &State) -> TokenStream {
        let (ty, options) = (&self.ty, &state.options);
        let grant = |of| self.implement(of, &state.ty, TokenStream::new());
        let flags = [
            ("Initial", options.initial.is_some()),
            ("Interrupt", options.interrupt.is_some()),
            ("Pop", options.returns.is_none()),
        ];
        let flags = flags.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| {
            let name = word(name);
            grant(quote!(__rt::#name<#ty>))
        });
        let links = state.links().map(|(link, target)| {
            let (kind, target) = (word(link.kind.runtime_name()), self.type_at_link(link, target));
            grant(quote!(__rt::#kind<#ty, #target>))
        });
        self.home_impl(state).into_iter().chain(flags).chain(links).gather()
    }

    /// This lets an editor rename a state in `push(..)` too. An own type may be missing, and would
    /// then be reported again at each edge.
    pub(super) fn type_at_link(&self, link: &Link, target: usize) -> TokenStream {
        let target = &self.machine.states[target];
        match (&target.origin, last_segment(&link.written)) {
            (Origin::Generated(_), Some(written)) => name_located_at(&target.ty, &written.ident),
            _ => target.ty.clone(),
        }
    }

    /// The impl that lets `Next<Self>` find its machine.
    fn home_impl(&self, state: &State) -> Option<TokenStream> {
        if state.options.shared.is_some() || !self.machine.generics.params.is_empty() {
            return None;
        }
        let (ty, state_ty) = (&self.ty, &state.ty);
        let is_own = matches!(state.origin, Origin::Own { .. });
        let (params, machine, bounds) =
            if is_own && !matches!(self.machine.vis, Visibility::Public(_)) {
                // The type may be more visible than the enum.
                let machine = self.fresh("M");
                (
                    Some(quote!(<#machine>)),
                    quote!(#machine),
                    Some(quote!(where #ty: __rt::Itself<Is = #machine>)),
                )
            } else {
                (None, ty.clone(), None)
            };
        // An own type can clash with another machine's, and that error should point here.
        let here = |tokens| if is_own { located_at(tokens, state.name.span()) } else { tokens };
        let start = here(quote!(impl #params __rt::StateNotMarkedShared for));
        let end = here(quote!(#bounds { type Machine = #machine; }));
        Some(quote!(#[automatically_derived] #start #state_ty #end))
    }
}
