//! The bodies of transition methods. Each arm calls its state and applies the answer, so that the
//! optimiser sees which transition that is.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;

use crate::methods::emit::dispatch::Dispatcher;
use crate::methods::model::Source;
use crate::syntax::attrs::AttributeExt;
use crate::syntax::tokens::{located_at, mention};

impl Dispatcher<'_> {
    pub fn transition(&self) -> TokenStream {
        let [stack, top, state, below, next] =
            self.locals(["stack", "top", "state", "below", "next"]);
        let (runtime, context) = (&self.plan.target.runtime, self.context());
        let apply = match self.plan.machine.error {
            Some(_) => self.at_output(quote!(#stack.try_apply(#context, #next))),
            None => self.ok(quote!(#stack.apply(#context, #next))),
        };
        let arms = self.arms(&apply, |variant| match self.method.has(Source::Below) {
            true => quote!(let (#state, #below) = #stack.split_top_as(#variant);),
            false => quote!(let #state = #stack.top_as(#variant);),
        });
        let finished = self.ok(quote!(#runtime::Status::Finished));
        quote! {
            if #stack.is_finished() {
                return #finished;
            }
            let ::core::option::Option::Some(#top) = #stack.top_slot() else { return #finished; };
            match *#top { #arms }
        }
    }

    pub fn bubble(&self) -> TokenStream {
        let [stack, top, state, below, next, index, previous, taken] =
            self.locals(["stack", "top", "state", "below", "next", "index", "previous", "taken"]);
        let (context, clones) = (self.context(), self.clones());
        let apply = match self.plan.machine.error {
            Some(_) => self.at_output(quote!(#stack.try_apply_bubbled(#index, #context, #next))),
            None => self.ok(quote!(#stack.apply_bubbled(#index, #context, #next))),
        };
        let below = if self.method.has(Source::Below) { quote!(#below) } else { quote!(_) };
        let arms =
            self.arms(&apply, |it| quote!(let (#state, #below) = #stack.split_at_as(#index, #it);));
        let bubble = if self.method.passes_interrupts {
            quote!(bubble_past_interrupts)
        } else {
            quote!(bubble)
        };
        let none = self.ok(quote!(::core::option::Option::None));
        quote! {
            let mut #previous = ::core::option::Option::None;
            while let ::core::option::Option::Some(#index) = #stack.#bubble(#previous) {
                #clones
                let (#top, _) = #stack.split_at(#index);
                let #taken = match *#top { #arms };
                let #none = #taken else { return #taken; };
                #previous = ::core::option::Option::Some(#index);
            }
            #none
        }
    }

    /// The arms bind nothing, so that each can borrow the whole stack, and `find` its state again.
    fn arms(&self, apply: &TokenStream, find: impl Fn(TokenStream) -> TokenStream) -> TokenStream {
        let (private, machine, [next]) =
            (&self.private, self.plan.target.bare_path(), self.locals(["next"]));
        let (call, question) = (self.call(false), self.method.is_fallible.then(|| quote!(?)));
        // A closure would be the caller that such a method sees.
        let tracks_caller = self.method.attrs.iter().any(|attr| attr.is("track_caller"));
        let arms = self.plan.machine.variants.iter().map(|variant| {
            let (name, call) = (mention(&variant.name), call.on(variant, false));
            let constructor = quote!(#machine::#name);
            let find = find(if variant.is_boxed {
                quote!(#private::boxed(#constructor))
            } else {
                constructor
            });
            let block = quote!({ #find let #next = #call #question; #apply });
            match (self.method.is_async, tracks_caller) {
                (true, _) => quote!(#machine::#name(_) => async #block.await,),
                (false, true) => quote!(#machine::#name(_) => #block,),
                (false, false) => quote!(#machine::#name(_) => #private::in_own_frame(|| #block),),
            }
        });
        arms.collect()
    }

    fn context(&self) -> TokenStream {
        match self.method.params.first().filter(|_| self.plan.machine.context.is_some()) {
            Some(context) => context.name.to_token_stream(),
            None => quote!(&mut ()),
        }
    }

    /// Traces an error that does not convert to the method's return type.
    fn at_output(&self, tokens: TokenStream) -> TokenStream {
        located_at(tokens, self.method.output.span())
    }
}
