//! The standard library's traits, for the enum, its id and its stack.

use proc_macro2::TokenStream;
use quote::quote;

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::model::Impl;

impl Emitter<'_> {
    pub(super) fn standard_impls(&self) -> TokenStream {
        let Self { ty, bounds, id, generics, .. } = self;
        let (stack, state) = (self.stack_type(), self.fresh("S"));
        let from_params = generics.params_and(&[quote!(#state: __rt::State<Self>)]);
        // clippy wants a derived `Hash` or `Ord` to stand beside derived comparisons.
        let derived = self.stack_derives().next().map(|_| quote!(#[automatically_derived]));
        let like_the_enum = |name: &str, items: TokenStream| {
            let extras = self.extras_type().filter(|_| name != "Debug");
            let needed = [quote!(#ty)]
                .into_iter()
                .chain(extras)
                .chain(self.frame_type().filter(|_| name != "Debug"))
                .to_vec();
            let conditional = self.implement_if(name, &stack, &needed, items);
            quote!(#derived #conditional)
        };
        let format = |name: TokenStream| {
            quote! {
                fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
                    __rt::#name::fmt(&self.0.0, f)
                }
            }
        };
        let display = self.implement(quote!(__rt::Display), &stack, format(quote!(Display)));
        let debug = like_the_enum("Debug", format(quote!(Debug)));
        let clone = like_the_enum(
            "Clone",
            quote! { fn clone(&self) -> Self { Self(__rt::Clone::clone(&self.0)) } },
        );
        let partial_eq = like_the_enum(
            "PartialEq",
            quote! { fn eq(&self, other: &Self) -> bool { self.0 == other.0 } },
        );
        let eq = self.enum_derives_eq().then(|| like_the_enum("Eq", TokenStream::new()));
        let deref = self.deref_impls();
        let from = self.implements_from().then(|| {
            quote! {
                impl #from_params __rt::From<#state> for #ty #bounds {
                    fn from(state: #state) -> Self {
                        __rt::wrap(state)
                    }
                }
            }
        });
        let derives_display = self.id_derives().iter().any(|derive| derive.name() == "Display");
        let id_format = |name: TokenStream, method: TokenStream| {
            quote! {
                impl __rt::#name for #id {
                    fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
                        f.#method(Self::name(*self))
                    }
                }
            }
        };
        let id_display = (!derives_display).then(|| id_format(quote!(Display), quote!(pad)));
        let id_debug = id_format(quote!(Debug), quote!(write_str));
        let (into_iterator, serde) = (self.iterator_impl(), self.stack_serde_impls());
        quote!(#from #id_debug #id_display #deref #display #debug #clone #partial_eq #eq #into_iterator #serde)
    }

    fn iterator_impl(&self) -> TokenStream {
        let ty = &self.ty;
        let items = quote! {
            type Item = #ty;
            type IntoIter = __rt::IntoIter<#ty>;
            fn into_iter(self) -> Self::IntoIter {
                __rt::IntoIterator::into_iter(self.0.0)
            }
        };
        self.implement(quote!(__rt::IntoIterator), &self.stack_type(), items)
    }

    fn stack_serde_impls(&self) -> Option<TokenStream> {
        let has = |it| !self.machine.options.without.contains(&it);
        let only = match (has(Impl::Serialize), has(Impl::Deserialize)) {
            (true, true) => None,
            (true, false) => Some(quote!(@save)),
            (false, true) => Some(quote!(@load)),
            (false, false) => return None,
        };
        let (stack, ty) = (self.stack_type(), &self.ty);
        let (params, bounds) = (&self.generics.params, &self.generics.predicates);
        let frame = self.frame_type().into_iter();
        Some(
            quote!(__rt::serde_impls!(#only #stack, #ty, [#(#params),*], [#(#bounds),*] #(, #frame)*);),
        )
    }

    fn deref_impls(&self) -> TokenStream {
        let (stack, inner) =
            (self.stack_type(), self.inner_stack_type(&quote!(__rt), &quote!(__rt)));
        let shared = quote! {
            type Target = #inner;
            fn deref(&self) -> &Self::Target { &self.0 }
        };
        let mutable = quote! { fn deref_mut(&mut self) -> &mut Self::Target { &mut self.0 } };
        let deref = self.implement(quote!(__rt::Deref), &stack, shared);
        let deref_mut = self.implement(quote!(__rt::DerefMut), &stack, mutable);
        quote!(#deref #deref_mut)
    }
}
