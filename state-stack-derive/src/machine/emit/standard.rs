//! The standard library's traits, for the enum, its id and its stack.

use proc_macro2::TokenStream;
use quote::quote;

use crate::machine::emit::emitter::Emitter;
use crate::machine::model::Impl;

impl Emitter<'_> {
    pub(super) fn standard_impls(&self) -> TokenStream {
        let Self { runtime, ty, params, bounds, id, generics, .. } = self;
        let (stack, state) = (self.stack_type(), self.fresh("S"));
        let from_params = generics.params_and(&[quote!(#state: #runtime::State<Self>)]);
        let like_the_enum = |name: TokenStream, items: TokenStream| {
            // The `for` holds the impl back, where a plain false bound would be an error.
            let lifetime = self.machine.names.fresh_lifetime("'a");
            let bounds = generics.where_and(&[quote!(for<#lifetime> #ty: __rt::#name)]);
            quote!(#[automatically_derived] impl #params __rt::#name for #stack #bounds { #items })
        };
        let format = |name: TokenStream| {
            quote! {
                fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
                    __rt::#name::fmt(&self.0, f)
                }
            }
        };
        let display = self.implement(quote!(__rt::Display), &stack, format(quote!(Display)));
        let debug = like_the_enum(quote!(Debug), format(quote!(Debug)));
        let clone = like_the_enum(
            quote!(Clone),
            quote! { fn clone(&self) -> Self { Self(__rt::Clone::clone(&self.0)) } },
        );
        let partial_eq = like_the_enum(
            quote!(PartialEq),
            quote! { fn eq(&self, other: &Self) -> bool { self.0 == other.0 } },
        );
        let eq = self.enum_derives_eq().then(|| like_the_enum(quote!(Eq), TokenStream::new()));
        let deref = self.deref_impls();
        let from = self.implements_from().then(|| {
            quote! {
                #[automatically_derived]
                impl #from_params __rt::From<#state> for #ty #bounds {
                    fn from(state: #state) -> Self {
                        __rt::wrap(state)
                    }
                }
            }
        });
        let derives_display = self.id_derives().iter().any(|derive| derive.name() == "Display");
        let id_display = (!derives_display).then(|| {
            quote! {
                #[automatically_derived]
                impl __rt::Display for #id {
                    fn fmt(&self, f: &mut __rt::Formatter<'_>) -> __rt::fmt::Result {
                        f.pad(Self::name(*self))
                    }
                }
            }
        });
        let serde = self.stack_serde_impls();
        quote!(#from #id_display #deref #display #debug #clone #partial_eq #eq #serde)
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
        Some(quote!(__rt::serde_impls!(#only #stack, #ty, [#(#params),*], [#(#bounds),*]);))
    }

    /// With `HasStack`, which names the same slots.
    fn deref_impls(&self) -> TokenStream {
        let Self { runtime, ty, params, bounds, stack: stack_name, .. } = self;
        let slots = self.slots_type(&quote!(__rt));
        let (stack, inner) = (self.stack_type(), self.inner_stack_type(&slots));
        let deref_mut = self.implement(
            quote!(__rt::DerefMut),
            &stack,
            quote! { fn deref_mut(&mut self) -> &mut Self::Target { &mut self.0 } },
        );
        quote! {
            #[automatically_derived]
            impl #params #runtime::HasStack for #ty #bounds {
                type Stack = #stack;
                type StackSlots = #slots;
                fn empty_stack() -> #stack {
                    #stack_name(__rt::Default::default())
                }
            }
            #[automatically_derived]
            impl #params __rt::Deref for #stack #bounds {
                type Target = #inner;
                fn deref(&self) -> &Self::Target {
                    &self.0
                }
            }
            #deref_mut
        }
    }
}
