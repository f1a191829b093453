//! Carrying a result to the `on_return` of the state that gets it.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use syn::spanned::Spanned;

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::emit::naming::Naming;
use crate::machine::emit::payload::ResultVariant;
use crate::machine::model::{LinkKind, State};
use crate::syntax::tokens::{located_at, mention};
use crate::syntax::types::elides_a_lifetime;

/// A result that can come to a state.
pub(super) struct Delivery<'a> {
    pub receiver: &'a State,
    pub result: ResultVariant<'a>,
    /// Where the state that it names is declared, and the option that calls for the impl.
    places: [Span; 2],
}

impl<'a> Emitter<'a> {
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
        let params = generics.params_and(&[&self.context_params, any_error.as_slice()].concat());
        let asyncness = options.asynchronous.as_ref().map(|_| quote!(async));
        let header = match asyncness {
            Some(_) => {
                let (keys, [context_key, error_key]) = self.keys(&error);
                quote! {
                    #keys
                    impl #params __rt::DeliverAsync<#context, #error> for #ty #bounds {}
                    impl #params __rt::Futures<#context_key, #error_key> for #ty #bounds
                }
            }
            None => quote!(impl #params __rt::Deliver<#context, #error> for #ty #bounds),
        };
        let arms: TokenStream =
            self.deliveries().into_iter().map(|it| self.delivery_arm(it)).gather();
        let go_on = self.go_on(&error);
        if arms.is_empty() && asyncness.is_none() {
            return quote!(#header { #go_on });
        }

        let cx = if options.context.is_some() { quote!(cx) } else { quote!(_) };
        let payload_type = self.payload_type();
        quote! {
            #header {
                #[inline]
                #asyncness fn deliver(
                    top: &mut __rt::Option<Self>,
                    #cx: #context_reference,
                    result: #payload_type,
                    below: __rt::Beneath<'_, Self>,
                ) -> __rt::Result<__rt::Step<Self>, #error> {
                    match (top, result) {
                        #arms
                        _ => __rt::unexpected_result(),
                    }
                }
                #go_on
            }
        }
    }

    /// The impl of the runtime's `Keys`, and the keys of the context and the error.
    fn keys(&self, error: &TokenStream) -> (TokenStream, [TokenStream; 2]) {
        let (context, any) = (&self.context, self.fresh("T"));
        let is_context_open = !self.context_params.is_empty() || elides_a_lifetime(context.clone());
        let is_error_open = self.machine.options.error.is_none();
        let mut naming = Naming::new(self);
        let keys = [
            ("Context", context, is_context_open, quote!(: ?__rt::Sized)),
            ("Error", error, is_error_open, quote!()),
        ]
        .map(|(name, ty, is_open, bound)| {
            let [to_key, from_key] = [format_ident!("KeyOf{name}"), format_ident!("{name}OfKey")]
                .map(|it| quote!(#it<#any #bound>));
            if is_open {
                naming.items.extend(quote!(type #to_key = #any; type #from_key = #any;));
                return ty.clone();
            }
            let ty = naming.visible(name, ty, &bound);
            naming.items.extend(quote!(type #to_key = (); type #from_key = #ty;));
            quote!(())
        });
        (naming.implement(quote!(__rt::Keys)), keys)
    }

    pub(super) fn deliveries(&self) -> Vec<Delivery<'a>> {
        let delivery = |receiver, result, places| Delivery { receiver, result, places };
        let states = &self.machine.states;
        let near = self.facts.stackings.iter().filter_map(|stacking| {
            let parent = &states[stacking.parent];
            let edge = parent.link(LinkKind::Push, stacking.pushed)?;
            let places = [states[stacking.pushed].name.span(), edge.written.span()];
            Some(delivery(parent, self.returned_by(&states[stacking.child])?, places))
        });
        let far = states.iter().filter_map(|state| {
            let place = state.options.receives.as_ref()?.token.span();
            Some(delivery(state, self.received_by(state)?, [place; 2]))
        });
        let of_interrupts = states.iter().filter_map(|state| {
            let over = state.options.over.as_ref()?;
            let (base, result) = (&states[over.target?], self.returned_by(state)?);
            Some(delivery(base, result, [base.name.span(), over.written.span()]))
        });
        near.chain(far).chain(of_interrupts).to_vec()
    }

    /// rustc blames the receiver's type, which is at the second place. An editor goes from the `state`
    /// there to its binding, at the first.
    fn delivery_arm(&self, Delivery { receiver, result, places }: Delivery) -> TokenStream {
        let (ResultVariant { name, child, .. }, on_return) = (result, &self.on_return);
        let (options, arguments) = (&self.machine.options, self.generics.arguments_and(&[child]));
        let cx = options.context.as_ref().map(|_| quote!(cx,));
        let (payload, variant) = (&self.payload, mention(&receiver.name));
        let state = if receiver.is_boxed() { quote!(&mut **state) } else { quote!(state) };
        let (binding, state) = (located_at(quote!(state), places[0]), located_at(state, places[1]));
        let call = quote!(on_return(#state, #cx result, __rt::below(below)));
        let answer = match (&options.asynchronous, &options.error) {
            (None, None) => quote!(__rt::answer(|| #call)),
            (None, Some(_)) => quote!(__rt::try_answer(|| #call)),
            (Some(_), None) => quote!(__rt::Ok(__rt::step(#call.await))),
            (Some(_), Some(_)) => quote!(#call.await.map(__rt::step)),
        };
        let receiver = located_at(quote!(_), places[1]);
        quote! {
            (__rt::Some(Self::#variant(#binding)), #payload::#name(result)) => {
                let on_return = <#receiver as #on_return #arguments>::on_return_below;
                #answer
            }
        }
    }
}
