//! Every variant wraps a struct, which serde would store differently. So serde's derives go on
//! hidden copies of the original enum: one that borrows, for saving, and one that owns, for loading.
//!
//! The copies bear the enum's name, which serde's errors quote. Beside them, the enum has an alias.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::emit::serde::attrs::{Direction, is_one_of, serde_items};
use crate::machine::model::{Derive, Origin};
use crate::syntax::attrs::{AttributeExt, string_value};
use crate::syntax::enums::delimit;
use crate::syntax::generics::without_bounds;
use crate::syntax::serde_paths::edit_code;
use crate::syntax::tokens::{mention, rename, text};

impl Emitter<'_> {
    pub fn serde(&self) -> Option<TokenStream> {
        let impls = self.machine.derives.iter().filter_map(|derive| {
            let direction = Direction::of(derive).filter(|it| !self.converts_by_itself(*it))?;
            let of_enum = match direction {
                Direction::Save => self.save_impl(derive),
                Direction::Load => self.load_impl(derive),
            };
            Some(quote!(const _: () = { #of_enum };))
        });
        let impls: TokenStream = impls.gather();
        let (alias, params, ty) =
            (self.helper_name("Itself"), without_bounds(&self.machine.generics), &self.ty);
        (!impls.is_empty()).then(|| quote!(type #alias #params = #ty; #impls))
    }

    /// The user's code for the scope of a copy.
    pub(super) fn past_the_copy(&self, code: impl ToTokens) -> TokenStream {
        rename(code, &self.name, &self.helper_name("Itself"))
    }

    pub(super) fn attributes_past_the_copy(&self, attrs: TokenStream) -> TokenStream {
        edit_code(attrs, &|code| self.past_the_copy(code))
    }

    /// With `remote = "Self"`, serde writes inherent functions, for the user's own impls to call.
    fn is_remote_self(&self, item: &syn::Meta) -> bool {
        let is_self = |name: String| name == "Self" || name == text(&self.name);
        is_one_of(item, &["remote"]) && string_value(item).is_some_and(|it| is_self(it.value()))
    }

    fn has_inherent_functions(&self) -> bool {
        serde_items(&self.machine.attrs).any(|item| self.is_remote_self(&item))
    }

    fn copy_attributes(&self, derive: &Derive) -> TokenStream {
        let items = serde_items(&self.machine.attrs)
            .filter(|it| !is_one_of(it, &["into", "from", "try_from"]) && !self.is_remote_self(it));
        let (path, attrs) =
            (&derive.path, self.attributes_past_the_copy(quote!(#(#[serde(#items)])*)));
        quote!(#[derive(#path)] #attrs)
    }

    fn save_impl(&self, derive: &Derive) -> TokenStream {
        let Self { name: copy, vis, generics, .. } = self;
        let [ty, params, bounds] =
            [&self.ty, &self.params, &self.bounds].map(|it| self.past_the_copy(it));
        let (serde, lifetime) = (self.serde_path(), self.machine.names.fresh_lifetime("'saved"));
        let mut adapters = Vec::new();
        let variants = self
            .states()
            .map(|state| self.borrowing_variant(state, &lifetime, &mut adapters))
            .to_vec();

        // The lifetime is an error unless some field is there to use it.
        let arguments = &generics.arguments;
        let (copy_params, copy_type, borrowing) =
            if self.states().any(|state| !state.fields.is_empty()) {
                let params = generics.lifetime_and_params(&quote!(#lifetime));
                (
                    self.past_the_copy(params),
                    quote!(#copy<'_, #(#arguments),*>),
                    quote!(#copy<#lifetime, #(#arguments),*>),
                )
            } else {
                (params.clone(), quote!(#copy), quote!(#copy))
            };
        let scrutinee = if self.machine.states.is_empty() { quote!(*self) } else { quote!(self) };
        let impl_bounds = self.bounds_and(quote!(for<#lifetime> #borrowing: #serde::Serialize));
        let arms = self.conversion_arms(Direction::Save);
        let (attributes, serializer) = (self.copy_attributes(derive), self.fresh("S"));
        let (header, vis) = match self.has_inherent_functions() {
            true => {
                (quote!(impl #params #ty), Some(quote!(#[doc = " Serializes as derived."] #vis)))
            }
            false => (quote!(impl #params #serde::Serialize for #ty), None),
        };
        quote! {
            #attributes
            enum #copy #copy_params #bounds { #(#variants)* }
            #(#adapters)*
            #header #impl_bounds {
                #vis fn serialize<#serializer: #serde::Serializer>(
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
        let Self { name: copy, vis, generics, .. } = self;
        let [ty, params, bounds] =
            [&self.ty, &self.params, &self.bounds].map(|it| self.past_the_copy(it));
        let serde_attributes = |attrs: &[syn::Attribute]| {
            let attrs = attrs.iter().filter(|attr| attr.is("serde"));
            self.attributes_past_the_copy(quote!(#(#attrs)*))
        };
        let variants = self.states().map(|state| {
            let fields = state.fields.iter().map(|field| {
                let (attrs, ty) = (serde_attributes(&field.attrs), self.past_the_copy(&field.ty));
                let name = field.ident.iter().map(mention);
                quote!(#attrs #(#name:)* #ty)
            });
            let (attrs, name) = (serde_attributes(&state.attrs), mention(&state.name));
            let fields = delimit(&state.fields, fields);
            quote!(#attrs #name #fields,)
        });
        let (serde, lifetime) = (self.serde_path(), self.machine.names.fresh_lifetime("'input"));
        let arguments = generics.arguments_and(&[]);
        let needs = quote!(#copy #arguments: #serde::Deserialize<#lifetime>);
        let arms = self.conversion_arms(Direction::Load);
        let (attributes, deserializer) = (self.copy_attributes(derive), self.fresh("D"));
        let param = quote!(#deserializer: #serde::Deserializer<#lifetime>);
        let rest =
            quote!((deserializer: #deserializer) -> __rt::Result<Self, #deserializer::Error>);
        let (header, signature) = if self.has_inherent_functions() {
            let doc = quote!(#[doc = " Deserializes as derived."]);
            let signature = quote!(#doc #vis fn deserialize<#lifetime, #param> #rest where #needs);
            (quote!(impl #params #ty #bounds), signature)
        } else {
            let params = self.past_the_copy(generics.lifetime_and_params(&quote!(#lifetime)));
            let bounds = self.bounds_and(needs);
            let header = quote!(impl #params #serde::Deserialize<#lifetime> for #ty #bounds);
            (quote!(#header), quote!(fn deserialize<#param> #rest))
        };
        quote! {
            #attributes
            enum #copy #params #bounds { #(#variants)* }
            #header {
                #signature {
                    let copy: #copy #arguments = #serde::Deserialize::deserialize(deserializer)?;
                    __rt::Ok(match copy { #arms })
                }
            }
        }
    }

    /// The enum's `where` clause, with a predicate on the copy. That passes on what serde asks of a
    /// lifetime, and keeps one of serde's errors from causing more.
    fn bounds_and(&self, on_the_copy: TokenStream) -> TokenStream {
        let own = self.generics.predicates.iter().map(|predicate| self.past_the_copy(predicate));
        quote!(where #(#own,)* #on_the_copy)
    }

    fn conversion_arms(&self, direction: Direction) -> TokenStream {
        let copy = &self.name;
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
        arms.gather()
    }
}
