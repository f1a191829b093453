//! The enum, a struct for each state, and the id.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Fields, Generics};

use crate::machine::emit::derives::derive_attributes;
use crate::machine::emit::docs;
use crate::machine::emit::emitter::Emitter;
use crate::machine::model::{Origin, State};
use crate::syntax::attrs::{AttributeExt, allow_deprecated, allows};
use crate::syntax::enums::delimit;
use crate::syntax::tokens::{generated, located_at, text};

const INTEGERS: &[&str] =
    &["u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize"];

impl Emitter<'_> {
    pub(super) fn types(&self) -> TokenStream {
        let the_enum = self.the_enum();
        let structs = self.states().map(|state| match &state.origin {
            Origin::Generated(generics) => Some(self.state_struct(state, generics)),
            Origin::Own { .. } => None,
        });
        let id = self.id_enum();
        quote!(#the_enum #(#structs)* #id)
    }

    fn the_enum(&self) -> TokenStream {
        let machine = self.machine;
        let (vis, enum_token, name) = (&machine.vis, machine.enum_token, &machine.name);
        let (generics, bounds) = (&machine.generics, &machine.generics.where_clause);
        let (doc, attrs): (Vec<_>, Vec<_>) = machine.attrs.iter().partition(|it| it.is("doc"));
        let attrs = attrs
            .into_iter()
            .filter(|it| !it.is("serde") || self.enum_reads_serde())
            .map(expect_as_allow);
        let table = docs::table(machine);
        let derives = derive_attributes(self.enum_derives());

        // With fields, an enum can have discriminants only under an integer `repr`. That costs
        // space, so it is added only where the discriminants decide the order.
        let has_repr = self.integer_repr().is_some();
        let needs_repr = self.states().any(|state| state.discriminant.is_some())
            && machine.derives.iter().any(|derive| derive.is("PartialOrd"));
        let repr = (needs_repr && !has_repr).then(|| quote!(#[repr(isize)]));
        let deprecated = allow_deprecated(machine.has_deprecation());
        let mut item = quote!(#(#doc)* #table #derives #(#attrs)* #deprecated #repr #vis #enum_token #name #generics #bounds);
        machine.brace.surround(&mut item, |body| {
            body.extend(self.states().map(|state| self.variant(state, has_repr || needs_repr)));
        });
        item
    }

    fn variant(&self, state: &State, keeps_discriminant: bool) -> TokenStream {
        let attrs = state.attrs.iter().filter(|attr| {
            if attr.is("default") {
                !self.implements_default()
            } else if attr.is("serde") {
                self.enum_reads_serde()
            } else {
                !attr.is("non_exhaustive")
            }
        });
        let fields = match &state.origin {
            Origin::Generated(_) => {
                let ty = &state.ty;
                quote!((#ty))
            }
            Origin::Own { .. } => fields_with(&state.fields, None, self.enum_reads_serde()),
        };
        let (name, attrs) = (&state.name, attrs.map(expect_as_allow));
        let discriminant = state.discriminant.iter().filter(|_| keeps_discriminant);
        quote!(#(#attrs)* #name #fields #(= #discriminant)*,)
    }

    fn state_struct(&self, state: &State, generics: &Generics) -> TokenStream {
        let (vis, name) = (&self.vis, &state.type_name);
        let mut doc: TokenStream =
            state.attrs.iter().filter(|it| it.is("doc")).map(ToTokens::to_token_stream).collect();
        if doc.is_empty() {
            doc = docs::line(&format!("The `{state}` state of {}.", docs::link(&self.name)));
        }
        let derives = self.struct_derives(state);
        let reads_serde = derives.iter().any(|it| it.is("Serialize") || it.is("Deserialize"));
        let serde = reads_serde.then(|| self.struct_serde_attributes(state));
        let derives = derive_attributes(&derives);
        let allows = [allows(&self.machine.attrs), allows(&state.attrs)];
        let attrs = state.attrs.iter().filter(|it| it.is_any(&["non_exhaustive", "deprecated"]));

        let (fields, bounds) =
            (fields_with(&state.fields, Some(vis), reads_serde), &generics.where_clause);
        let body = match state.fields {
            Fields::Named(_) => quote!(#bounds #fields),
            _ => {
                let end = located_at(quote!(;), name.span());
                quote!(#fields #bounds #end)
            }
        };
        // A clash with a type of the same name is reported at the variant.
        let (start, helpers) = (located_at(quote!(#vis struct), name.span()), &state.helper_attrs);
        let asked = &self.machine.options.on_states.others;
        quote!(#doc #derives #serde #(#asked)* #(#helpers)* #(#allows)* #(#attrs)* #start #name #generics #body)
    }

    fn id_enum(&self) -> TokenStream {
        let Self { vis, id, machine, .. } = self;
        let doc = docs::line(&format!("Which state a {} is.", docs::link(&self.name)));
        let inherited = derive_attributes(&self.id_derives());
        let asked = &machine.options.on_id.others;
        let serde = self.id_serde_attributes(&machine.attrs, &["crate", "rename_all"]);
        let allows = allows(&machine.attrs);
        let non_exhaustive = machine.attrs.iter().filter(|attr| attr.is("non_exhaustive"));
        let repr = self.integer_repr().filter(|_| !machine.states.is_empty());
        let variants = self.states().map(|state| {
            let doc = docs::line(&format!("`{}::{state}`.", text(&self.name)));
            let name = generated(&state.name);
            let default =
                state.attrs.iter().filter(|it| it.is("default") && self.implements_default());
            let serde = self.id_serde_attributes(&state.attrs, &["rename", "alias", "other"]);
            let discriminant = state.discriminant.iter();
            quote!(#doc #(#default)* #serde #name #(= #discriminant)*,)
        });
        quote! {
            #doc
            #[derive(
                ::core::fmt::Debug, ::core::clone::Clone, ::core::marker::Copy, ::core::cmp::PartialEq,
                ::core::cmp::Eq, ::core::cmp::PartialOrd, ::core::cmp::Ord, ::core::hash::Hash,
            )]
            #inherited #serde #(#asked)* #allows #(#non_exhaustive)* #repr
            #vis enum #id { #(#variants)* }
        }
    }

    fn integer_repr(&self) -> Option<TokenStream> {
        self.machine.attrs.iter().filter(|attr| attr.is("repr")).find_map(|attr| {
            let mut items = attr.items().into_iter();
            let integer = items.find(|it| INTEGERS.iter().any(|name| it.path().is_ident(name)))?;
            Some(quote!(#[repr(#integer)]))
        })
    }
}

/// What an `expect` waits for may now be in a struct.
fn expect_as_allow(attr: &Attribute) -> TokenStream {
    if attr.is("expect") { allows(std::slice::from_ref(attr)) } else { attr.to_token_stream() }
}

/// The fields with their delimiters, given a visibility and without attributes that nothing reads.
fn fields_with(fields: &Fields, vis: Option<&TokenStream>, reads_serde: bool) -> TokenStream {
    let each = fields.iter().map(|field| {
        let attrs = field.attrs.iter().filter(|attr| reads_serde || !attr.is("serde"));
        let vis = match &field.vis {
            syn::Visibility::Inherited => vis.to_token_stream(),
            own => own.to_token_stream(),
        };
        let (name, colon, ty) = (&field.ident, &field.colon_token, &field.ty);
        quote!(#(#attrs)* #vis #name #colon #ty)
    });
    delimit(fields, each)
}
