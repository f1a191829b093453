//! What interrupts and limits add to the `Machine` impl.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;

impl Emitter<'_> {
    pub(super) fn interrupt_members(&self) -> Option<TokenStream> {
        let is_interrupt =
            self.flag_test("is_interrupt", |state| state.options.interrupt.is_some())?;
        let mut with_a_base = self.states().filter(|state| state.options.over.is_some());
        let has_results = with_a_base.any(|state| state.options.returns.is_some());
        let has_results = has_results.then(|| quote! { const HAS_INTERRUPT_RESULTS: bool = true; });
        let (transients, bases) = (self.transients(), self.bases());
        Some(quote! {
            const HAS_INTERRUPTS: bool = true;
            #has_results #is_interrupt #transients #bases
        })
    }

    fn transients(&self) -> Option<TokenStream> {
        let ids = self
            .states()
            .filter(|it| it.options.transient.is_some())
            .map(|it| self.id_of(it))
            .to_vec();
        let id = &self.id;
        (!ids.is_empty()).then(|| {
            quote! {
                fn is_transient_id(id: #id) -> bool {
                    match id { #(#ids)|* => true, _ => false }
                }
            }
        })
    }

    fn bases(&self) -> Option<TokenStream> {
        let arms = self.states().filter_map(|state| {
            let base =
                state.options.over.as_ref()?.target.map(|it| self.id_of(&self.machine.states[it]));
            let (id, base) = (
                self.id_of(state),
                base.map_or_else(|| quote!(__rt::None), |it| quote!(__rt::Some(#it))),
            );
            Some(quote!(#id => __rt::Some(#base),))
        });
        let (id, arms) = (&self.id, arms.gather::<TokenStream>());
        (!arms.is_empty()).then(|| {
            quote! {
                fn base_of_id(id: #id) -> __rt::Option<__rt::Option<#id>> {
                    match id { #arms _ => __rt::None }
                }
            }
        })
    }

    pub(super) fn limits(&self) -> Option<TokenStream> {
        let limited = self.states().filter_map(|state| Some((state.limit()?, self.id_of(state))));
        let arms = limited.enumerate().map(|(tally, (limit, id))| {
            let [limit, tally] = [limit, tally].map(Literal::usize_unsuffixed);
            quote!(#id => __rt::Some((#limit, #tally)),)
        });
        let (id, arms) = (&self.id, arms.gather::<TokenStream>());
        (!arms.is_empty()).then(|| {
            quote! {
                const HAS_LIMITS: bool = true;
                #[inline]
                fn limit_of_id(id: #id) -> __rt::Option<(usize, usize)> {
                    match id { #arms _ => __rt::None }
                }
            }
        })
    }
}
