//! Carrying a result to the `on_return` of the state that gets it.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::spanned::Spanned;

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::emit::payload::ResultVariant;
use crate::machine::model::{LinkKind, State};
use crate::syntax::tokens::{located_at, mention};

impl Emitter<'_> {
    pub(super) fn delivery(&self) -> TokenStream {
        let Self { runtime, ty, bounds, context, context_reference, generics, on_return, .. } =
            self;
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
        let header = quote! {
            #[automatically_derived]
            impl #params __rt::Deliver<#context, #error> for #ty #bounds
        };
        let arms = self.delivery_arms();
        if arms.is_empty() {
            return quote!(#header {});
        }

        let (marker, parent, child) =
            (self.helper_name("On"), self.fresh("S"), self.fresh("Child"));
        let arguments = generics.arguments_and(&[quote!(#child)]);
        let forwarded = [
            quote!(#parent: #on_return #arguments + #runtime::State<#ty>),
            quote!(#child: __rt::Returning<#ty>),
        ];
        let forward_params = generics.params_and(&[&forwarded, any_error.as_slice()].concat());
        let (cx, cx_argument) = match options.context {
            Some(_) => (quote!(cx), Some(quote!(cx,))),
            None => (quote!(_), None),
        };
        let question = options.error.as_ref().map(|_| quote!(?));
        let payload_type = self.payload_type();
        quote! {
            struct #marker;
            #[automatically_derived]
            impl #forward_params __rt::Forward<#parent, #child, #ty, #context, #error> for #marker #bounds {
                #[inline]
                fn forward(
                    state: &mut #parent,
                    #cx: #context_reference,
                    result: #child::ReturnedValue,
                    below: &mut [__rt::Option<#ty>],
                ) -> __rt::Result<__rt::Step<#ty>, #error> {
                    let next = #on_return::on_return_below(state, #cx_argument result, __rt::below(below)) #question;
                    __rt::Ok(__rt::step(next))
                }
            }
            #header {
                #[inline]
                fn deliver(
                    top: &mut Self,
                    cx: #context_reference,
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

    /// rustc blames the argument `state`, which is at the second place. An editor goes from there to
    /// its binding, at the first.
    fn delivery_arm(
        &self,
        receiver: &State,
        result: ResultVariant,
        places: [Span; 2],
    ) -> TokenStream {
        let (ResultVariant { name, child, .. }, marker) = (result, self.helper_name("On"));
        let (payload, variant) = (&self.payload, mention(&receiver.name));
        let state = if receiver.is_boxed() { quote!(&mut **state) } else { quote!(state) };
        let (binding, state) = (located_at(quote!(state), places[0]), located_at(state, places[1]));
        let call = quote!(__rt::ResultOf::<#child, #marker>::to(#state, cx, result, below));
        quote!((Self::#variant(#binding), #payload::#name(result)) => #call,)
    }
}
