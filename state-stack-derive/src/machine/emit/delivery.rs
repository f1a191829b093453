//! Carrying a result to the `on_return` of the state that gets it.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::spanned::Spanned;

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::emit::payload::ResultVariant;
use crate::machine::model::{LinkKind, State};
use crate::syntax::tokens::{located_at, mention, word};

impl Emitter<'_> {
    pub(super) fn delivery(&self) -> TokenStream {
        let Self { ty, bounds, context, context_reference, generics, .. } = self;
        let options = &self.machine.options;
        // What cannot fail can be said to fail with any error.
        let (error, any_error) = match &options.error {
            Some(error) => (quote!(#error), None),
            None => {
                let any = self.fresh("E");
                (quote!(#any), Some(quote!(#any)))
            }
        };
        let params = generics.params_and(any_error.as_slice());
        let header = quote!(impl #params __rt::Deliver<#context, #error> for #ty #bounds);
        let arms = self.delivery_arms();
        if arms.is_empty() {
            return quote!(#header {});
        }

        let cx = if options.context.is_some() { quote!(cx) } else { quote!(_) };
        let payload_type = self.payload_type();
        quote! {
            #header {
                #[inline]
                fn deliver(
                    top: &mut __rt::Option<Self>,
                    #cx: #context_reference,
                    result: #payload_type,
                    below: &mut [__rt::Option<Self>],
                ) -> __rt::Result<__rt::Step<Self>, #error> {
                    match (top, result) {
                        #arms
                        _ => __rt::unexpected_result(),
                    }
                }
            }
        }
    }

    /// A missing impl is reported at the option that calls for it.
    fn delivery_arms(&self) -> TokenStream {
        let states = &self.machine.states;
        let near = self.facts.stackings.iter().filter_map(|stacking| {
            let parent = &states[stacking.parent];
            let edge = parent.link(LinkKind::Push, stacking.pushed)?;
            let places = [states[stacking.pushed].name.span(), edge.written.span()];
            Some(self.delivery_arm(parent, self.returned_by(&states[stacking.child])?, places))
        });
        let far = states.iter().filter_map(|state| {
            let place = state.options.receives.as_ref()?.token.span();
            Some(self.delivery_arm(state, self.received_by(state)?, [place; 2]))
        });
        near.chain(far).gather()
    }

    /// rustc blames the receiver's type, which is at the second place. An editor goes from the `state`
    /// there to its binding, at the first.
    fn delivery_arm(
        &self,
        receiver: &State,
        result: ResultVariant,
        places: [Span; 2],
    ) -> TokenStream {
        let (ResultVariant { name, child, .. }, on_return) = (result, &self.on_return);
        let (options, arguments) = (&self.machine.options, self.generics.arguments_and(&[child]));
        let cx = options.context.as_ref().map(|_| quote!(cx,));
        let answer = word(if options.error.is_some() { "try_answer" } else { "answer" });
        let (payload, variant) = (&self.payload, mention(&receiver.name));
        let state = if receiver.is_boxed() { quote!(&mut **state) } else { quote!(state) };
        let (binding, state) = (located_at(quote!(state), places[0]), located_at(state, places[1]));
        let receiver = located_at(quote!(_), places[1]);
        quote! {
            (__rt::Some(Self::#variant(#binding)), #payload::#name(result)) => {
                let on_return = <#receiver as #on_return #arguments>::on_return_below;
                __rt::#answer(|| on_return(#state, #cx result, __rt::below(below)))
            }
        }
    }
}
