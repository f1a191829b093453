//! What a stack holds besides its states. A machine that needs none of it has no such struct.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::syntax::tokens::{text, word};

/// A stack that cannot be deeper is searched for a limited state, which takes no memory.
const MOST_STATES_TO_SEARCH: usize = 32;

/// One field of the struct.
struct Extra {
    name: Ident,
    ty: TokenStream,
    empty: TokenStream,
    /// What it adds to the impl of `Extras`.
    members: TokenStream,
    /// Whether two stacks that differ in it are different.
    is_compared: bool,
}

impl Emitter<'_> {
    /// With the runtime's hidden items under `private`.
    fn extras(&self, private: &TokenStream) -> Vec<Extra> {
        [
            self.output(private),
            self.tallies(),
            self.parked(private),
            self.presence(private),
            self.stamps(private),
        ]
        .into_iter()
        .flatten()
        .to_vec()
    }

    fn output(&self, private: &TokenStream) -> Option<Extra> {
        let (output, variant) = (self.machine.options.output.as_ref()?, self.fresh("Output"));
        let (Self { ty, payload, .. }, payload_type) = (self, self.payload_type());
        let members = quote! {
            fn has_output(&self) -> bool {
                self.output.is_some()
            }
            #[inline]
            fn replace_output(&mut self, new: __rt::Option<#payload_type>) -> __rt::Option<#payload_type> {
                let old = self.output.take().map(#payload::#variant);
                self.output = new.and_then(<#ty as __rt::HasOutput<_>>::unwrap_output);
                old
            }
        };
        let ty = quote!(#private::Option<#output>);
        Some(Extra {
            name: word("output"),
            ty,
            empty: quote!(__rt::None),
            members,
            is_compared: true,
        })
    }

    fn tallies(&self) -> Option<Extra> {
        let can_be_deep = self
            .facts
            .max_depth
            .map_or(self.machine.options.heap.is_some(), |it| it > MOST_STATES_TO_SEARCH);
        let count = self.states().filter(|state| state.limit().is_some()).count();
        let count = (can_be_deep && count > 0).then(|| Literal::usize_unsuffixed(count))?;
        let members = quote! {
            const KEEPS_TALLIES: bool = true;
            #[inline]
            fn tallies(&self) -> &[usize] { &self.tallies }
            #[inline]
            fn tallies_mut(&mut self) -> &mut [usize] { &mut self.tallies }
        };
        let (ty, empty) = (quote!([usize; #count]), quote!([0; #count]));
        Some(Extra { name: word("tallies"), ty, empty, members, is_compared: false })
    }

    fn parked(&self, private: &TokenStream) -> Option<Extra> {
        let (machine, spare) =
            (self.has_guards().then_some(&self.ty)?, self.slots_with(None, private));
        let members = quote! {
            #[inline]
            fn parked(&self) -> __rt::Option<&__rt::Parked<#machine, Self::Spare>> {
                __rt::Some(&self.parked)
            }
            #[inline]
            fn parked_mut(&mut self) -> __rt::Option<&mut __rt::Parked<#machine, Self::Spare>> {
                __rt::Some(&mut self.parked)
            }
        };
        let (ty, empty) =
            (quote!(#private::Parked<#machine, #spare>), quote!(__rt::Default::default()));
        Some(Extra { name: word("parked"), ty, empty, members, is_compared: true })
    }

    fn presence(&self, private: &TokenStream) -> Option<Extra> {
        self.machine.options.inner.as_ref()?;
        let members = quote! {
            const IS_INNER: bool = true;
            #[inline]
            fn presence(&self) -> __rt::Presence { self.presence }
            #[inline]
            fn set_presence(&mut self, presence: __rt::Presence) { self.presence = presence; }
        };
        let (ty, empty) = (quote!(#private::Presence), quote!(__rt::Presence::Running));
        Some(Extra { name: word("presence"), ty, empty, members, is_compared: false })
    }

    fn stamps(&self, private: &TokenStream) -> Option<Extra> {
        self.machine.options.inner.as_ref()?;
        let length = Literal::usize_unsuffixed(self.facts.max_depth.unwrap_or(1));
        let ty = match self.machine.options.heap {
            Some(_) => quote!(#private::HeapStamps),
            None => quote!(#private::InlineStamps<#length>),
        };
        let (empty, members) = (quote!(__rt::Default::default()), quote!(__rt::stamp_members!();));
        Some(Extra { name: word("stamps"), ty, empty, members, is_compared: false })
    }

    fn extras_name(&self) -> Option<Ident> {
        self.extras(&quote!(__rt)).first()?;
        Some(self.fresh(&format!("__{}Extras", text(&self.name))))
    }

    pub(super) fn extras_type(&self) -> Option<TokenStream> {
        let (name, arguments) = (self.extras_name()?, self.generics.arguments_and(&[]));
        Some(quote!(#name #arguments))
    }

    pub(super) fn extras_struct(&self) -> Option<TokenStream> {
        let (Self { runtime, vis, ty, params, bounds, allows, .. }, name) =
            (self, self.extras_name()?);
        let fields = self.extras(&quote!(#runtime::__private)).into_iter();
        let fields = fields.map(|Extra { name, ty, .. }| quote!(#name: #ty,));
        Some(quote! {
            #[doc(hidden)]
            #allows
            #vis struct #name #params #bounds {
                #(#fields)*
                machine: ::core::marker::PhantomData<fn() -> #ty>,
            }
        })
    }

    pub(super) fn extras_impls(&self) -> Option<TokenStream> {
        let (ty, this, extras) = (&self.ty, self.extras_type()?, self.extras(&quote!(__rt)));
        let (names, empty) =
            (extras.iter().map(|it| &it.name).to_vec(), extras.iter().map(|it| &it.empty));
        let (members, spare) =
            (extras.iter().map(|it| &it.members), self.slots_with(None, &quote!(__rt)));
        let compared = extras.iter().filter(|it| it.is_compared).to_vec();
        let (needed, compared) =
            (compared.iter().map(|it| it.ty.clone()).to_vec(), compared.iter().map(|it| &it.name));

        let default = quote!(fn default() -> Self { Self { #(#names: #empty,)* machine: __rt::PhantomData } });
        let clone = quote! {
            fn clone(&self) -> Self {
                Self { #(#names: __rt::Clone::clone(&self.#names),)* machine: __rt::PhantomData }
            }
        };
        let eq = match needed.is_empty() {
            true => quote!(
                fn eq(&self, _: &Self) -> bool {
                    true
                }
            ),
            false => {
                quote!(fn eq(&self, other: &Self) -> bool { #(self.#compared == other.#compared)&&* })
            }
        };
        let impls = [
            self.implement(
                quote!(__rt::Extras<#ty>),
                &this,
                quote!(type Spare = #spare; #(#members)*),
            ),
            self.implement(quote!(__rt::Default), &this, default),
            self.implement_if("Clone", &this, &needed, clone),
            self.implement_if("PartialEq", &this, &needed, eq),
            self.implement_if("Eq", &this, &needed, TokenStream::new()),
        ];
        Some(quote!(#(#impls)*))
    }
}
