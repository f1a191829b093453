//! The variants of the copy that serde saves. Its fields are references, so a function named in
//! `serialize_with` or `skip_serializing_if` would get `&&T`. Adapters take one `&` off again.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Attribute, ExprPath, Field, Lifetime, Meta};

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::emit::serde::attrs::{is_one_of, serde_items};
use crate::machine::model::State;
use crate::syntax::attrs::{list_items, string_value};
use crate::syntax::enums::delimit;
use crate::syntax::generics::explicit_arguments;
use crate::syntax::tokens::mention;

/// The fields that one `#[serde]` attribute's functions receive.
struct Subject<'a> {
    fields: Vec<&'a Field>,
    /// The user's `bound`s, which a generic function may rely on.
    bounds: Vec<TokenStream>,
}

impl Emitter<'_> {
    pub(super) fn borrowing_variant(
        &self,
        state: &State,
        lifetime: &Lifetime,
        adapters: &mut Vec<TokenStream>,
    ) -> TokenStream {
        let bounds = [save_bounds(&self.machine.attrs), save_bounds(&state.attrs)].concat();
        let whole = Subject { fields: state.fields.iter().to_vec(), bounds };
        let attrs = self.adapted_attributes(&state.attrs, &whole, adapters);
        let fields = state.fields.iter().map(|field| {
            let bounds = [whole.bounds.clone(), save_bounds(&field.attrs)].concat();
            let subject = Subject { fields: vec![field], bounds };
            let attrs = self.adapted_attributes(&field.attrs, &subject, adapters);
            let (name, ty) = (field.ident.iter().map(mention), self.past_the_copy(&field.ty));
            quote!(#attrs #(#name:)* &#lifetime #ty)
        });
        let (name, fields) = (mention(&state.name), delimit(&state.fields, fields));
        quote!(#attrs #name #fields,)
    }

    fn adapted_attributes(
        &self,
        attrs: &[Attribute],
        subject: &Subject,
        adapters: &mut Vec<TokenStream>,
    ) -> TokenStream {
        let adapt = |item: Meta| {
            let calls_function =
                is_one_of(&item, &["with", "serialize_with", "skip_serializing_if"]);
            let function = string_value(&item).and_then(|path| path.parse::<ExprPath>().ok());
            let Some(function) = function.filter(|_| calls_function) else {
                return self.attributes_past_the_copy(quote!(#[serde(#item)]));
            };
            let (item, adapter) = self.adapter(&item, &function, subject, adapters.len());
            adapters.push(self.past_the_copy(adapter));
            quote!(#[serde(#item)])
        };
        serde_items(attrs).map(adapt).gather()
    }

    /// The item that replaces `item`, and the function that it names.
    fn adapter(
        &self,
        item: &Meta,
        function: &ExprPath,
        subject: &Subject,
        number: usize,
    ) -> (TokenStream, TokenStream) {
        let name = format_ident!("__adapter{number}");
        let (params, arguments): (Vec<_>, Vec<_>) = (subject.fields.iter().enumerate())
            .map(|(index, field)| {
                let ty = &field.ty;
                let value = format_ident!("__field{index}");
                (quote!(#value: &&#ty,), quote!(*#value,))
            })
            .unzip();
        let explicit = explicit_arguments(&self.machine.generics);
        let bounds = self.generics.where_and(&subject.bounds);

        if item.path().is_ident("skip_serializing_if") {
            let (path, generics) = (quote!(#name::<#(#explicit),*>).to_string(), &self.params);
            let adapter = quote!(fn #name #generics (#(#params)*) -> bool #bounds { #function(#(#arguments)*) });
            return (quote!(skip_serializing_if = #path), adapter);
        }
        let (serde, path) = (self.serde_path(), quote!(#name::<#(#explicit,)* _>).to_string());
        let generics = self.generics.params_and(&[quote!(__S: #serde::Serializer)]);
        let member = item.path().is_ident("with").then(|| quote!(::serialize));
        let adapter = quote! {
            fn #name #generics (#(#params)* __serializer: __S) -> __rt::Result<__S::Ok, __S::Error> #bounds {
                #function #member (#(#arguments)* __serializer)
            }
        };
        (quote!(serialize_with = #path), adapter)
    }
}

/// The predicates in `bound = ".."` and `bound(serialize = "..")`.
fn save_bounds(attrs: &[Attribute]) -> Vec<TokenStream> {
    let bounds = serde_items(attrs).filter(|item| is_one_of(item, &["bound"]));
    let strings = bounds.flat_map(|item| {
        let for_saving = list_items(&item).into_iter().filter(|it| is_one_of(it, &["serialize"]));
        for_saving.chain([item])
    });
    let parser =
        syn::punctuated::Punctuated::<syn::WherePredicate, syn::Token![,]>::parse_terminated;
    let predicates =
        strings.filter_map(|item| string_value(&item)?.parse_with(parser).ok()).flatten();
    predicates.map(|predicate| quote!(#predicate)).to_vec()
}
