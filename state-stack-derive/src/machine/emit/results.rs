//! Carrying a result from the state that pops to the state below.
//!
//! All results travel in one hidden enum, so that the runtime can deliver a cascade in a loop.

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;
use syn::{Type, Visibility};

use super::Emitter;
use crate::graph::Stacking;
use crate::machine::model::{LinkKind, State};
use crate::syntax::tokens::{located_at, mention};
use crate::syntax::types::is_built_in;

impl<'a> Emitter<'a> {
    fn returning(&self) -> impl Iterator<Item = (&'a State, &'a Type)> {
        let states = self.distinct_states();
        states.filter_map(|state| Some((state, &state.options.returns.as_ref()?.1)))
    }

    /// Whether the type could be less visible than the machine.
    fn may_hide(&self, result: &Type) -> bool {
        !matches!(self.machine.vis, Visibility::Inherited) && !is_built_in(result)
    }

    pub(super) fn result_type(&self) -> TokenStream {
        if self.returning().next().is_none() {
            return quote!(__rt::Infallible);
        }
        let (name, arguments) = (&self.result, self.generics.arguments_and(&[]));
        quote!(#name #arguments)
    }

    /// What a returning state adds to its `Variant` impl: a constant, and its `cancel` value.
    pub(super) fn result_members(&self, state: &State) -> (TokenStream, Option<TokenStream>) {
        if state.options.returns.is_none() {
            return Default::default();
        }
        let cancel = state.options.cancel.as_ref().map(|(_, value)| {
            let (ty, result) = (self.result_type(), &self.result);
            let (name, ty_written) =
                (mention(&state.name), state.options.returns.iter().map(|it| &it.1));
            let local = self.fresh("result");
            quote! {
                fn cancel_result() -> __rt::Option<#ty> {
                    let #local: #(#ty_written)* = #value;
                    __rt::Some(#result::#name(#local))
                }
            }
        });
        (
            quote!(
                const HAS_RESULT: bool = true;
            ),
            cancel,
        )
    }

    pub(super) fn results(&self) -> TokenStream {
        let result_enum = self.returning().next().map(|_| self.result_enum());
        let returning = self.returning().map(|(state, result)| self.returning_impls(state, result));
        let stand_ins = (!self.facts.is_valid).then(|| self.stand_ins());
        let delivery = self.delivery();
        quote!(#result_enum #(#returning)* #stand_ins #delivery)
    }

    fn result_enum(&self) -> TokenStream {
        let Self { vis, ty, params, bounds, result, .. } = self;
        let variants = self.returning().map(|(state, result)| {
            let (cfg, name) = (&state.cfg, mention(&state.name));
            // The parentheses are generated tokens, so no lint calls a private result exposed.
            if self.may_hide(result) {
                quote!(#cfg #name((#result)),)
            } else {
                quote!(#cfg #name(#result),)
            }
        });
        let uses_generics = (!self.generics.params.is_empty()).then(|| {
            let never = self.fresh("Never");
            quote!(#never(__rt::Infallible, __rt::PhantomData<fn() -> #ty>),)
        });
        quote!(#vis enum #result #params #bounds { #(#variants)* #uses_generics })
    }

    fn returning_impls(&self, state: &State, value: &Type) -> TokenStream {
        let Self { ty, params, bounds, result, generics, .. } = self;
        let (cfg, state_ty, name) = (&state.cfg, &state.ty, mention(&state.name));
        let result_type = self.result_type();
        // The detour lets a result be private, but makes a mismatch in `on_return` harder to read.
        let returning = if !self.may_hide(value) {
            quote!(impl #params __rt::Returning<#ty> for #state_ty #bounds { type Result = #value; })
        } else {
            let any = self.fresh("T");
            let params = generics.params_and(&[quote!(#any)]);
            let bounds = generics.where_and(&[quote!(#value: __rt::Itself<Is = #any>)]);
            quote!(impl #params __rt::Returning<#ty> for #state_ty #bounds { type Result = #any; })
        };
        let (declared, borrow) = self.borrow_lifetime();
        let peek = if self.returning().nth(1).is_none() && generics.params.is_empty() {
            quote!(let #result::#name(value) = any; __rt::Some(value))
        } else {
            quote!(if let #result::#name(value) = any { __rt::Some(value) } else { __rt::None })
        };
        quote! {
            #cfg
            #returning
            #cfg
            impl #params __rt::Return<#ty, #value> for #state_ty #bounds {
                fn wrap_result(value: #value) -> #result_type {
                    #result::#name(value)
                }
                fn peek_result #declared (any: &#borrow #result_type) -> __rt::Option<&#borrow #value> {
                    #peek
                }
            }
        }
    }

    /// After an error, any state may have been meant to return something.
    fn stand_ins(&self) -> TokenStream {
        let Self { ty, params, bounds, .. } = self;
        let (any, result_type) = (self.fresh("T"), self.result_type());
        let with_any = self.generics.params_and(&[quote!(#any)]);
        let (declared, borrow) = self.borrow_lifetime();
        let states = self.distinct_states().filter(|it| it.options.returns.is_none());
        let impls = states.map(|State { cfg, ty: state_ty, .. }| {
            quote! {
                #cfg
                impl #params __rt::Returning<#ty> for #state_ty #bounds {
                    type Result = ();
                }
                #cfg
                impl #with_any __rt::Return<#ty, #any> for #state_ty #bounds {
                    fn wrap_result(_: #any) -> #result_type {
                        ::core::unreachable!()
                    }
                    fn peek_result #declared (_: &#borrow #result_type) -> __rt::Option<&#borrow #any> {
                        __rt::None
                    }
                }
            }
        });
        impls.collect()
    }

    fn delivery(&self) -> TokenStream {
        let Self { runtime, ty, params, bounds, context, context_reference, generics, .. } = self;
        let options = &self.machine.options;
        let error = options.error.as_ref().map(|error| quote!(, #error));
        let header = quote!(impl #params __rt::Deliver<#context #error> for #ty #bounds);
        if !self.facts.is_valid || self.facts.stackings.is_empty() {
            return quote!(#header {});
        }

        let (marker, parent, child) =
            (self.helper_name("On"), self.fresh("S"), self.fresh("Child"));
        let (on_return, arguments) = (&self.on_return, generics.arguments_and(&[quote!(#child)]));
        let forward_params = generics.params_and(&[
            quote!(#parent: #on_return #arguments),
            quote!(#child: __rt::Returning<#ty>),
        ]);
        let (cx, cx_argument) = match options.context {
            Some(_) => (quote!(cx), Some(quote!(cx,))),
            None => (quote!(_), None),
        };
        let call = quote!(#on_return::on_return(state, #cx_argument result));
        let call = if options.error.is_some() { call } else { quote!(__rt::Ok(#call)) };
        let arms = self.facts.stackings.iter().map(|stacking| self.delivery_arm(stacking, &marker));
        let result_type = self.result_type();
        quote! {
            struct #marker;
            impl #forward_params __rt::Forward<#parent, #child, #ty, #context #error> for #marker #bounds {
                fn forward(
                    state: &mut #parent,
                    #cx: #context_reference,
                    result: #child::Result,
                ) -> __rt::Result<#runtime::Next<#parent, #ty> #error> {
                    #call
                }
            }
            #header {
                #[inline]
                fn deliver(
                    below: &mut Self,
                    cx: #context_reference,
                    result: #result_type,
                ) -> __rt::Result<__rt::Step<Self> #error> {
                    match (below, result) {
                        #(#arms)*
                        _ => __rt::Ok(__rt::Step::Stay),
                    }
                }
            }
        }
    }

    fn delivery_arm(&self, stacking: &Stacking, marker: &proc_macro2::Ident) -> TokenStream {
        let [parent, pushed, child] = [stacking.parent, stacking.pushed, stacking.child]
            .map(|index| &self.machine.states[index]);
        let (parent_name, child_name) = (mention(&parent.name), mention(&child.name));
        let (child_ty, result) = (&child.ty, &self.result);
        let state = if parent.is_boxed() { quote!(&mut **state) } else { quote!(state) };
        let call = quote!(__rt::ResultOf::<#child_ty, #marker>::to(#state, cx, result));
        // A missing impl is reported at the edge that calls for it.
        let edge = parent.link(LinkKind::Push, stacking.pushed);
        let call = located_at(call, edge.map_or(pushed.name.span(), |link| link.written.span()));
        let cfg = parent.cfg.and(&child.cfg);
        quote!(#cfg (Self::#parent_name(state), #result::#child_name(result)) => #call,)
    }
}
