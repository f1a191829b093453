//! Every variant wraps a struct, which serde would store differently. So serde's derives go on
//! hidden copies of the original enum: one that borrows, for saving, and one that owns, for loading.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use crate::machine::emit::emitter::Emitter;
use crate::machine::emit::serde::attrs::{Direction, has_any, is_one_of, serde_items};
use crate::machine::model::{Derive, Origin};
use crate::syntax::attrs::AttributeExt;
use crate::syntax::enums::delimit;
use crate::syntax::tokens::{mention, text};

impl Emitter<'_> {
    pub fn serde(&self) -> TokenStream {
        let impls = self.machine.derives.iter().filter_map(|derive| {
            let direction = Direction::of(derive).filter(|it| !self.converts_by_itself(*it))?;
            let items = match direction {
                Direction::Save => self.save_impl(derive),
                Direction::Load => self.load_impl(derive),
            };
            Some(quote!(const _: () = { #items };))
        });
        impls.collect()
    }

    fn copy_attributes(&self, derive: &Derive) -> TokenStream {
        let (attrs, path) = (&self.machine.attrs, &derive.path);
        let items = serde_items(attrs).filter(|it| !is_one_of(it, &["into", "from", "try_from"]));
        let name = text(&self.name);
        let rename = (!has_any(attrs, &["rename"])).then(|| quote!(#[serde(rename = #name)]));
        quote!(#[derive(#path)] #(#[serde(#items)])* #rename)
    }

    fn save_impl(&self, derive: &Derive) -> TokenStream {
        let Self { ty, params, bounds, generics, .. } = self;
        let (copy, serde) = (self.helper_name("ToSave"), self.serde_path());
        let lifetime = self.machine.names.fresh_lifetime("'saved");
        let mut adapters = Vec::new();
        let variants: Vec<_> = self
            .states()
            .map(|state| self.borrowing_variant(state, &lifetime, &mut adapters))
            .collect();

        // The lifetime is an error unless some field is there to use it.
        let arguments = &generics.arguments;
        let (copy_params, copy_type) = if self.states().any(|state| !state.fields.is_empty()) {
            (generics.lifetime_and_params(&quote!(#lifetime)), quote!(#copy<'_, #(#arguments),*>))
        } else {
            (params.clone(), quote!(#copy))
        };
        let scrutinee = if self.machine.states.is_empty() { quote!(*self) } else { quote!(self) };
        let needs = (!arguments.is_empty())
            .then(|| quote!(for<#lifetime> #copy<#lifetime, #(#arguments),*>: #serde::Serialize));
        let impl_bounds = generics.where_and(needs.as_slice());
        let arms = self.conversion_arms(&copy, Direction::Save);
        let (attributes, serializer) = (self.copy_attributes(derive), self.fresh("S"));
        quote! {
            #attributes
            enum #copy #copy_params #bounds { #(#variants)* }
            #(#adapters)*
            #[automatically_derived]
            impl #params #serde::Serialize for #ty #impl_bounds {
                fn serialize<#serializer: #serde::Serializer>(
                    &self,
                    serializer: #serializer,
                ) -> __rt::Result<#serializer::Ok, #serializer::Error> {
                    let copy: #copy_type = match #scrutinee { #arms };
                    #serde::Serialize::serialize(&copy, serializer)
                }
            }
        }
    }

    fn load_impl(&self, derive: &Derive) -> TokenStream {
        let Self { ty, params, bounds, generics, .. } = self;
        let (copy, serde) = (self.helper_name("Loaded"), self.serde_path());
        let variants = self.states().map(|state| {
            let fields = state.fields.iter().map(|field| {
                let serde = field.attrs.iter().filter(|it| it.is("serde"));
                let (name, ty) = (field.ident.iter().map(mention), &field.ty);
                quote!(#(#serde)* #(#name:)* #ty)
            });
            let name = mention(&state.name);
            let attrs = state.attrs.iter().filter(|attr| attr.is("serde"));
            let fields = delimit(&state.fields, fields);
            quote!(#(#attrs)* #name #fields,)
        });
        let (lifetime, arguments) =
            (self.machine.names.fresh_lifetime("'input"), generics.arguments_and(&[]));
        let impl_params = generics.lifetime_and_params(&quote!(#lifetime));
        let needs = (!arguments.is_empty())
            .then(|| quote!(#copy #arguments: #serde::Deserialize<#lifetime>));
        let impl_bounds = generics.where_and(needs.as_slice());
        let arms = self.conversion_arms(&copy, Direction::Load);
        let (attributes, deserializer) = (self.copy_attributes(derive), self.fresh("D"));
        quote! {
            #attributes
            enum #copy #params #bounds { #(#variants)* }
            #[automatically_derived]
            impl #impl_params #serde::Deserialize<#lifetime> for #ty #impl_bounds {
                fn deserialize<#deserializer: #serde::Deserializer<#lifetime>>(
                    deserializer: #deserializer,
                ) -> __rt::Result<Self, #deserializer::Error> {
                    let copy: #copy #arguments = #serde::Deserialize::deserialize(deserializer)?;
                    __rt::Ok(match copy { #arms })
                }
            }
        }
    }

    fn conversion_arms(&self, copy: &Ident, direction: Direction) -> TokenStream {
        let arms = self.states().map(|state| {
            let (name, type_name) = (mention(&state.name), &state.type_name);
            // These tokens are both a pattern and an expression.
            let bindings = state.fields.iter().enumerate().map(|(index, field)| {
                let name =
                    field.ident.as_ref().map_or_else(|| format_ident!("field{index}"), mention);
                quote!(#name)
            });
            let fields = delimit(&state.fields, bindings);
            let as_written = quote!(#copy::#name #fields);
            let wrapped = match state.origin {
                Origin::Generated(_) => quote!(Self::#name(#type_name #fields)),
                Origin::Own { .. } => quote!(Self::#name #fields),
            };
            match direction {
                Direction::Save => quote!(#wrapped => #as_written,),
                Direction::Load => quote!(#as_written => #wrapped,),
            }
        });
        arms.collect()
    }
}
