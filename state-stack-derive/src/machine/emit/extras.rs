//! What a stack holds besides its states. A machine that needs none of it has no such struct.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::machine::emit::emitter::Emitter;
use crate::syntax::tokens::text;

impl Emitter<'_> {
    pub(super) fn extras(&self) -> Option<Ident> {
        self.machine.options.output.as_ref()?;
        Some(self.fresh(&format!("__{}Extras", text(&self.name))))
    }

    pub(super) fn extras_struct(&self) -> Option<TokenStream> {
        let Self { vis, ty, params, bounds, allows, .. } = self;
        let (name, output) = (self.extras()?, &self.machine.options.output);
        Some(quote! {
            #[doc(hidden)]
            #allows
            #vis struct #name #params #bounds {
                output: ::core::option::Option<#output>,
                machine: ::core::marker::PhantomData<fn() -> #ty>,
            }
        })
    }

    pub(super) fn extras_impls(&self) -> Option<TokenStream> {
        let (Self { ty, payload, .. }, payload_type) = (self, self.payload_type());
        let (name, arguments) = (self.extras()?, self.generics.arguments_and(&[]));
        let (extras, variant) = (quote!(#name #arguments), self.fresh("Output"));
        let default = quote! {
            fn default() -> Self {
                Self { output: __rt::None, machine: __rt::PhantomData }
            }
        };
        let members = quote! {
            #[inline]
            fn replace_output(&mut self, new: __rt::Option<#payload_type>) -> __rt::Option<#payload_type> {
                let old = self.output.take().map(#payload::#variant);
                self.output = new.and_then(<#ty as __rt::HasOutput<_>>::unwrap_output);
                old
            }
        };
        let default = self.implement(quote!(__rt::Default), &extras, default);
        let members = self.implement(quote!(__rt::Extras<#ty>), &extras, members);
        Some(quote!(#default #members))
    }
}
