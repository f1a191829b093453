//! The bodies of transition methods.
//!
//! Each arm calls its state and applies the answer, so that the optimiser sees which transition that
//! is. It does so in a frame of its own, since an unoptimised build gives every arm of a `match` its
//! own temporaries, and a `Next` is as large as the largest state.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;

use crate::gather::Gather;
use crate::methods::emit::dispatch::{Dispatcher, call_at};
use crate::methods::model::{Param, Role, Source};
use crate::methods::next_type::with_status;
use crate::summary::Variant;
use crate::syntax::attrs::AttributeExt;
use crate::syntax::generics::Split;
use crate::syntax::tokens::{Names, located_at, mention};

/// With more, a generated function would give the user a warning.
const CLIPPYS_MOST_ARGUMENTS: usize = 7;

impl Dispatcher<'_> {
    pub fn transition(&self) -> TokenStream {
        let ([stack, top], runtime) = (self.locals(["stack", "top"]), &self.plan.target.runtime);
        let (finished, (runner, arms)) = (self.ok(quote!(#runtime::Status::Finished)), self.arms());
        let body = self.with_engine(&quote! {
            if #stack.is_finished() {
                return #finished;
            }
            let ::core::option::Option::Some(#top) = #stack.top_slot() else { return #finished; };
            match *#top { #arms }
        });
        quote!(#runner #body)
    }

    pub fn bubble(&self) -> TokenStream {
        let [stack, top, index, previous, taken] =
            self.locals(["stack", "top", "index", "previous", "taken"]);
        let bubble = if self.method.passes_interrupts {
            quote!(bubble_past_interrupts)
        } else {
            quote!(bubble)
        };
        let (none, clones) = (self.ok(quote!(::core::option::Option::None)), self.clones());
        let (runner, arms) = self.arms();
        let turn = self.with_engine(&quote! {
            let ::core::option::Option::Some(#index) = #stack.#bubble(#previous) else { break #none; };
            #clones
            let (#top, _) = #stack.split_at(#index);
            let #taken = match *#top { #arms };
            let #none = #taken else { break #taken; };
            #previous = ::core::option::Option::Some(#index);
        });
        quote! {
            #runner
            let mut #previous = ::core::option::Option::None;
            loop { #turn }
        }
    }

    /// The function that the arms share, if they can, and the arms. These bind nothing, so that each
    /// can borrow the whole stack.
    fn arms(&self) -> (Option<TokenStream>, TokenStream) {
        let (private, machine, call) =
            (&self.private, self.plan.target.bare_path(), self.call(false));
        let ([run, index], runner) = (self.locals(["run", "index"]), self.runner());
        let index = (self.method.role == Role::Bubble).then(|| quote!(, #index));
        let passed = self.passed().map(|param| &param.name);
        let passed = quote!(#index #(, #passed)*);
        let arm = |variant: &Variant| {
            let name = mention(&variant.name);
            let constructor = match variant.is_boxed {
                true => quote!(#private::boxed(#machine::#name)),
                false => quote!(#machine::#name),
            };
            if runner.is_some() {
                let function = call.function_of(variant);
                let call = call_at(variant, &run, quote!(self, #constructor, #function #passed));
                return quote!(#machine::#name(_) => #call,);
            }
            let steps = self.find_call_and_apply(&constructor, &call.on(variant, false));
            if self.method.is_async {
                quote!(#machine::#name(_) => async { #steps }.await,)
            } else if self.tracks_caller() {
                quote!(#machine::#name(_) => { #steps })
            } else {
                quote!(#machine::#name(_) => #private::in_own_frame(|| { #steps }),)
            }
        };
        let arms = self.plan.machine.variants.iter().map(arm).gather();
        (runner, arms)
    }

    /// One function for all arms, which rustc checks much faster than a closure for each. It takes
    /// the trait's method as a value, so that a missing impl gives the error that other methods give.
    fn runner(&self) -> Option<TokenStream> {
        let (plan, method) = (self.plan, self.method);
        let types = method.params.iter().map(|param| &param.ty);
        let (machine, output) = (&plan.target.path, method.output.as_ref()?);
        let (generics, bounds) =
            (Split::new(&plan.generics), Split::new(&method.generics).predicates);
        let (trait_generics, trait_bounds) = (&plan.generics, &plan.generics.where_clause);
        let names = Names::of(
            quote!(#(#types)* #output #machine #(#bounds)* #trait_generics #trait_bounds),
        );
        let fits_a_pointer =
            method.generics.params.is_empty() && !names.contains("impl") && !method.has_abi;
        let is_short = self.passed().count() + 3 + usize::from(method.role == Role::Bubble)
            <= CLIPPYS_MOST_ARGUMENTS;
        if !fits_a_pointer || !is_short || method.is_async || self.tracks_caller() {
            return None;
        }

        let (runtime, state) = (&plan.target.runtime, names.fresh("S"));
        let [run, stack, variant, function, index, receiver] =
            self.locals(["run", "stack", "variant", "method", "index", "state"]);
        let params = generics.params_and(&[quote!(#state: #runtime::State<#machine>)]);
        let (bounds, stack_type) =
            (generics.where_and(&bounds), plan.target.stack_path(&plan.machine.name));
        let mutability = method.receiver.is_mutable.then(|| quote!(mut));
        let inputs = method.params.iter().map(|param| match param.source {
            Source::Below => quote!(#runtime::Below<'_, #state, #machine>),
            _ => param.ty.to_token_stream(),
        });
        let next = with_status(output, &quote!(#runtime::Next<#state, #machine>));
        let status = with_status(output, &quote!(#runtime::Status));
        let index =
            (method.role == Role::Bubble).then(|| quote!(#index: ::core::primitive::usize,));
        let passed = self.passed().map(|Param { name, ty, .. }| quote!(#name: #ty));
        let (private, arguments) = (&self.private, self.arguments(false));
        let steps =
            self.find_call_and_apply(&quote!(#variant), &quote!(#function(#receiver #arguments)));
        Some(quote! {
            #[inline]
            fn #run #params (
                #stack: &mut #stack_type,
                #variant: fn(#state) -> #machine,
                #function: fn(&#mutability #state #(, #inputs)*) -> #next,
                #index
                #(#passed,)*
            ) -> #status #bounds {
                let #stack = #private::engine_mut(&mut #stack.0);
                #steps
            }
        })
    }

    /// What an arm does for the state that `variant` constructs.
    fn find_call_and_apply(&self, variant: &TokenStream, call: &TokenStream) -> TokenStream {
        let [stack, state, below, next, index] =
            self.locals(["stack", "state", "below", "next", "index"]);
        let (bubbles, context) = (self.method.role == Role::Bubble, self.context());
        let find = match (bubbles, self.method.has(Source::Below)) {
            (false, false) => quote!(let #state = #stack.top_as(#variant);),
            (false, true) => quote!(let (#state, #below) = #stack.split_top_as(#variant);),
            (true, false) => quote!(let (#state, _) = #stack.split_at_as(#index, #variant);),
            (true, true) => quote!(let (#state, #below) = #stack.split_at_as(#index, #variant);),
        };
        let apply = match (bubbles, self.plan.machine.error.is_some()) {
            (false, false) => self.ok(quote!(#stack.apply(#context, #next))),
            (true, false) => self.ok(quote!(#stack.apply_bubbled(#index, #context, #next))),
            (false, true) => self.at_output(quote!(#stack.try_apply(#context, #next))),
            (true, true) => {
                self.at_output(quote!(#stack.try_apply_bubbled(#index, #context, #next)))
            }
        };
        let question = self.method.is_fallible.then(|| quote!(?));
        quote!(#find let #next = #call #question; #apply)
    }

    fn passed(&self) -> impl Iterator<Item = &Param> {
        self.method.params.iter().filter(|param| param.source == Source::Caller)
    }

    /// Any frame of ours would be the caller that such a method sees.
    fn tracks_caller(&self) -> bool {
        self.method.attrs.iter().any(|attr| attr.is("track_caller"))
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
