//! The trait through which a state objects to leaving, and the code that asks it.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::spanned::Spanned;

use crate::gather::Gather;
use crate::machine::emit::docs;
use crate::machine::emit::emitter::Emitter;
use crate::machine::model::State;
use crate::syntax::tokens::{generated, located_at, mention};
use crate::syntax::types::plain_referent;

impl Emitter<'_> {
    pub(super) fn has_guards(&self) -> bool {
        self.states().any(|state| state.question().is_some())
    }

    fn guard_trait_name(&self) -> Ident {
        generated(&format_ident!("{}Guard", self.machine.name))
    }

    /// It stays when `cfg` or an error has removed the questions, since the user's impls may.
    pub(super) fn guard_trait(&self) -> Option<TokenStream> {
        self.states().find(|state| state.options.guard.is_some())?;
        let Self { vis, bounds, allows, .. } = self;
        let (name, question) = (self.guard_trait_name(), self.fresh("Question"));
        let params = self.generics.params_and(&[quote!(#question)]);
        let context = self.machine.options.context.iter().map(plain_referent);
        let doc = docs::line("Lets a state with `guard(Question)` object to leaving the stack.");
        let method_doc = docs::line("The question to ask first, or `None` to let this state go.");
        let message =
            format!("`{{Self}}` has a guard, but does not say when to ask `{{{question}}}`");
        let needed = self.states().filter_map(|state| {
            Some((self.machine.states[state.question()?.1].ty.to_token_stream(), state))
        });
        let note = format!(
            "write {} with a `before_leaving` method",
            self.header_in_a_note(&name, &question, &needed.to_vec())
        );
        Some(quote! {
            #doc
            #[diagnostic::on_unimplemented(message = #message, note = #note)]
            #allows
            #vis trait #name #params #bounds {
                #method_doc
                fn before_leaving(&self #(, cx: &#context)*) -> ::core::option::Option<#question>;
            }
        })
    }

    /// For the `Machine` impl.
    pub(super) fn guard_members(&self) -> Option<TokenStream> {
        let mut questions = self.states().filter_map(State::question).map(|(_, it)| it).to_vec();
        questions.sort_unstable();
        questions.dedup();
        let (payload, payload_type) = (&self.payload, self.payload_type());
        let names = questions.iter().map(|&index| mention(&self.machine.states[index].name));
        self.has_guards().then(|| {
            quote! {
                const HAS_GUARDS: bool = true;
                fn is_a_yes(answer: &#payload_type) -> bool {
                    match answer { #(#payload::#names(true))|* => true, _ => false }
                }
            }
        })
    }

    /// For the `Context` impl.
    pub(super) fn ask_function(&self) -> Option<TokenStream> {
        let (name, context) = (self.guard_trait_name(), &self.context);
        let cx = self.machine.options.context.as_ref().map(|_| quote!(, cx));
        let arms = self.states().filter_map(|state| {
            let (link, question) = state.question()?;
            let (variant, ty) = (mention(&state.name), &self.machine.states[question].ty);
            // A missing impl is reported at the option that calls for it.
            let (guard, arguments) = (
                located_at(quote!(_), link.written.span()),
                self.generics.arguments_and(&[quote!(#ty)]),
            );
            let state = if state.is_boxed() { quote!(&**state) } else { quote!(state) };
            Some(quote! {
                Self::#variant(state) => {
                    let before_leaving = <#guard as #name #arguments>::before_leaving;
                    before_leaving(#state #cx).map(__rt::wrap)
                }
            })
        });
        let parameter = if cx.is_some() { quote!(cx) } else { quote!(_) };
        self.has_guards().then(|| {
            quote! {
                fn ask(any: &Self, #parameter: &(#context)) -> __rt::Option<Self> {
                    match any { #(#arms)* _ => __rt::None }
                }
            }
        })
    }
}
