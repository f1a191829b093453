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
use crate::syntax::flat::Flat;
use crate::syntax::generics::Split;
use crate::syntax::tokens::{Names, located_at, mention};

impl Dispatcher<'_> {
    pub fn transition(&self) -> TokenStream {
        let (runtime, private) = (&self.plan.target.runtime, &self.private);
        let (finished, (runner, arms)) = (self.ok(quote!(#runtime::Status::Finished)), self.arms());
        let [stack, call] = self.locals(["stack", "call"]);
        let (start, stack) = match runner {
            Some(_) => {
                let passed = self.passed().map(|param| &param.name);
                (quote!(let #call = (&mut self.0.0, #(#passed),*);), quote!(#call.0))
            }
            None => (self.with_stack(&TokenStream::new()), quote!(#stack)),
        };
        quote! {
            #runner
            #start
            if #private::has_ended(#stack) {
                return #finished;
            }
            match *#private::top(#stack) { #arms }
        }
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
        let ((runner, arms), private) = (self.arms(), &self.private);
        let turn = self.with_stack(&quote! {
            let ::core::option::Option::Some(#index) = #private::#bubble(#stack, #previous) else { break #none; };
            #clones
            let #top = #private::at(#stack, #index);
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
        let ([run, stack, index], runner) = (self.locals(["run", "stack", "index"]), self.runner());
        let passed = self.passed().map(|param| &param.name);
        // In a loop the arguments are borrowed anew, which takes a place where their types are known.
        let arguments = match self.method.role {
            Role::Bubble => Flat::of(quote!((#stack, #index, #(#passed),*))),
            _ => Flat::name(&self.locals(["call"])[0]),
        };
        let machine = Flat::of(machine);
        let arm = |variant: &Variant| {
            let name = mention(&variant.name);
            let constructor = match variant.is_boxed {
                true => quote!(#private::boxed(#machine::#name)),
                false => quote!(#machine::#name),
            };
            if runner.is_some() {
                let function = call.function_of(variant);
                let call = call_at(
                    variant,
                    &Flat::name(&run),
                    quote!(#arguments, #constructor, #function),
                );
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
        let mut arms: TokenStream = self.plan.implementors().into_iter().map(arm).gather();
        arms.extend(self.for_scripts(&|| match self.method.role {
            Role::Bubble => self.ok(quote!(::core::option::Option::None)),
            _ => quote!(#private::never()),
        }));
        (runner, arms)
    }

    /// One function for all arms, which rustc checks much faster than a closure for each. It takes
    /// the trait's method as a value, so that a missing impl gives the error that other methods give.
    /// The arguments come as one tuple, since rustc would otherwise borrow each anew in every arm.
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
        if !fits_a_pointer || method.is_async || self.tracks_caller() {
            return None;
        }

        let (runtime, state) = (&plan.target.runtime, names.fresh("S"));
        let [run, stack, variant, function, index, receiver] =
            self.locals(["run", "stack", "variant", "method", "index", "state"]);
        let params = generics.params_and(&[quote!(#state: #runtime::State<#machine>)]);
        let bounds = generics.where_and(&bounds);
        let mutability = method.receiver.is_mutable.then(|| quote!(mut));
        let inputs = method.params.iter().map(|param| match param.source {
            Source::Below => quote!(#runtime::Below<'_, #state, #machine>),
            _ => param.ty.to_token_stream(),
        });
        let next = with_status(output, &quote!(#runtime::Next<#state, #machine>));
        let status = with_status(output, &quote!(#runtime::Status));
        let index = Vec::from_iter((method.role == Role::Bubble).then_some(index));
        let index_type = index.iter().map(|_| quote!(::core::primitive::usize));
        let (passed, types) = (self.passed().map(|it| &it.name), self.passed().map(|it| &it.ty));
        let arguments = self.arguments(false);
        let steps =
            self.find_call_and_apply(&quote!(#variant), &quote!(#function(#receiver #arguments)));
        Some(quote! {
            #[inline]
            fn #run #params (
                (#stack, #(#index,)* #(#passed),*): (&mut #runtime::Stack<#machine>, #(#index_type,)* #(#types),*),
                #variant: fn(#state) -> #machine,
                #function: fn(&#mutability #state #(, #inputs)*) -> #next,
            ) -> #status #bounds {
                #steps
            }
        })
    }

    /// What an arm does for the state that `variant` constructs.
    fn find_call_and_apply(&self, variant: &TokenStream, call: &TokenStream) -> TokenStream {
        let [stack, state, below, next, index] =
            self.locals(["stack", "state", "below", "next", "index"]);
        let (bubbles, context) = (self.method.role == Role::Bubble, self.context());
        let private = &self.private;
        let find = match (bubbles, self.method.has(Source::Below)) {
            (false, false) => quote!(let #state = #private::top_as(#stack, #variant);),
            (false, true) => {
                quote!(let (#state, #below) = #private::split_top_as(#stack, #variant);)
            }
            (true, false) => {
                quote!(let (#state, _) = #private::split_at_as(#stack, #index, #variant);)
            }
            (true, true) => {
                quote!(let (#state, #below) = #private::split_at_as(#stack, #index, #variant);)
            }
        };
        let apply = match (bubbles, self.plan.machine.error.is_some()) {
            _ if self.plan.machine.is_async => self.apply_and_await(),
            (false, false) => self.ok(quote!(#private::apply(#stack, #context, #next))),
            (true, false) => {
                self.ok(quote!(#private::apply_bubbled(#stack, #index, #context, #next)))
            }
            (false, true) => self.at_output(quote!(#private::try_apply(#stack, #context, #next))),
            (true, true) => {
                self.at_output(quote!(#private::try_apply_bubbled(#stack, #index, #context, #next)))
            }
        };
        let question = self.method.is_fallible.then(|| quote!(?));
        quote!(#find let #next = #call #question; #apply)
    }

    fn apply_and_await(&self) -> TokenStream {
        let ([stack, next, index], private, context) =
            (self.locals(["stack", "next", "index"]), &self.private, self.context());
        let apply = |index| match self.plan.machine.error {
            Some(_) => self.at_output(
                quote!(#private::try_apply_async(#stack, #index, #context, #next).await),
            ),
            None => self.ok(quote!(#private::apply_async(#stack, #index, #context, #next).await)),
        };
        if self.method.role != Role::Bubble {
            return apply(quote!(#stack.depth() - 1));
        }
        let (option, applied) = (quote!(::core::option::Option), apply(quote!(#index)));
        let taken = if self.method.is_fallible {
            quote!(#applied.map(#option::Some))
        } else {
            quote!(#option::Some(#applied))
        };
        let passed_on = self.ok(quote!(#option::None));
        quote!(match #next { #option::Some(#next) => #taken, #option::None => #passed_on })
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
