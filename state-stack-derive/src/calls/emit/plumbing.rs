//! What a marked impl needs beside its methods: the type of its frame, and the way back into a call.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use syn::Error;
use syn::spanned::Spanned;

use super::{Emitter, Waiting};
use crate::gather::Gather;
use crate::syntax::attrs::allows;
use crate::syntax::tokens::located_at;
use crate::syntax::types::as_referent;

impl Emitter<'_> {
    pub(super) fn plumbing(&mut self) -> TokenStream {
        let marked = self.marked;
        if let (Some((name, _)), true) = (&marked.header.trait_, marked.is_script()) {
            let message = format!(
                "`{0}` is a script, so it implements no trait of the machine: write `impl {0}`, with a method `run`",
                marked.state_name()
            );
            self.errors = Error::new_spanned(name, message).into_compile_error();
        } else if marked.is_script() && !self.has_run {
            let message = format!(
                "the script `{}` has nothing to run: give it a method `run`, which returns `Next<Self>`",
                marked.state_name()
            );
            self.errors
                .extend(Error::new_spanned(&marked.header.self_ty, message).into_compile_error());
        }
        let Self { generics, after_calls, declared, defined, .. } = &*self;
        let (state, machine, frame) =
            (&marked.header.self_ty, &marked.target.path, self.frame_type());
        let (params, arguments, bounds) =
            (generics.params_and(&[]), generics.arguments_and(&[]), generics.where_and(&[]));
        let allows = allows(&marked.header.attrs);
        // The method itself has shown the user's own warnings.
        let quiet = quote!(#allows #[allow(warnings, unused, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]);
        let copies = (!defined.is_empty()).then(|| {
            quote! {
                #quiet trait #after_calls #params #bounds { #declared }
                #quiet impl #params #after_calls #arguments for #state #bounds { #defined }
            }
        });
        let (frame_items, resume) = (self.frame_items(), self.resume_impl());
        let mark = located_at(
            quote!(impl #params __rt::MarkOneImplForEachState<#machine> for #state #bounds),
            state.span(),
        );
        quote!(#copies #frame_items #mark { type Frame = #frame; } #resume)
    }

    fn frame_items(&self) -> TokenStream {
        let (Self { generics, frame: name, .. }, frame) = (self, self.frame_type());
        let (mut variants, mut pairs, mut saved) =
            (TokenStream::new(), TokenStream::new(), TokenStream::new());
        let (mut kept, mut seen) = (Vec::new(), Vec::new());
        let mut visited = TokenStream::new();
        for Waiting { name, identity, callee, types, of_the_user } in &self.calls {
            let [own, other] = ["own", "other"]
                .map(|side| (0..types.len()).map(|it| format_ident!("{side}{it}")).to_vec());
            // The parentheses are generated tokens, so no lint calls a private type exposed.
            variants.extend(quote!(#name(#((#types)),*),));
            pairs.extend(quote!(#name(#(#own #other),*)));
            saved.extend(quote!(#identity #callee #name(#(#own),*)));
            for &index in of_the_user {
                let (position, ty) = (Literal::usize_unsuffixed(index), &types[index]);
                visited.extend(quote!(#name #position #ty;));
            }
            for (text, ty) in types.iter().map(|ty| (ty.to_string(), ty)) {
                if !seen.contains(&text) {
                    seen.push(text);
                    kept.push(ty);
                }
            }
        }
        let (state, machine) = (&self.marked.header.self_ty, &self.marked.target.path);
        let uses_generics = (!generics.params.is_empty()).then(
            || quote!(Never(__rt::Infallible, __rt::PhantomData<fn() -> (#state, #machine)>)),
        );
        let (params, bounds, declared, declared_bounds) = (
            &generics.params,
            &generics.predicates,
            generics.params_and(&[]),
            generics.where_and(&[]),
        );
        let header = quote!([#(#params,)*] #frame, [#(#bounds),*]);
        quote! {
            pub enum #name #declared #declared_bounds { #variants #uses_generics }
            __rt::frame_impls!(#header [#(#kept),*] #pairs);
            __rt::frame_serde!(#header [#(#kept),*] #saved);
            __rt::frame_visit!(#header #visited);
        }
    }

    /// Goes on from one of the calls, or with no frame starts a script.
    fn resume_impl(&self) -> TokenStream {
        let (state, machine, arms) =
            (&self.marked.header.self_ty, &self.marked.target.path, &self.arms);
        let (context, open, open_bounds) = match &self.context {
            Some((ty, open)) => (as_referent(ty), open.params_and(&[]), open.where_and(&[])),
            None => (quote!(impl ?__rt::Sized), TokenStream::new(), TokenStream::new()),
        };
        let (frame, error) = (self.frame_type(), self.error_type());
        let (params, bounds) = (self.generics.params_and(&[]), self.generics.where_and(&[]));
        let asyncness = self.marked.may_await().then(|| quote!(async));
        quote! {
            impl #params #frame #bounds {
                #[inline]
                pub(crate) #asyncness fn resume #open(
                    frame: __rt::Option<Self>,
                    state: &mut #state,
                    cx: &mut (#context),
                    result: __rt::Option<<#machine as __rt::Machine>::StepPayload>,
                    below: __rt::Beneath<'_, #machine>,
                ) -> __rt::Result<__rt::Step<#machine>, #error> #open_bounds {
                    match frame { #arms _ => __rt::never() }
                }
            }
        }
    }
}
