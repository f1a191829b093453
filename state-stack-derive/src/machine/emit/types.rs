//! The enum, a struct for each state, and the id.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::{Attribute, Field, Fields, Generics, Token};

use crate::gather::Gather;
use crate::machine::emit::derives::derive_attributes;
use crate::machine::emit::docs;
use crate::machine::emit::emitter::Emitter;
use crate::machine::model::{Derive, Origin, State};
use crate::machine::self_in_variants::discriminant_of_id;
use crate::syntax::attrs::{AttributeExt, allow_deprecated, allows};
use crate::syntax::docs::{copied, moved};
use crate::syntax::enums::delimit;
use crate::syntax::flat::Flat;
use crate::syntax::tokens::{generated, text};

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
        let has_reader = self.enum_reads_serde();
        let keeper =
            (!has_reader).then(|| self.serde_keeper(&machine.derives, &machine.all_attrs()));
        let keeper = keeper.flatten();
        let keeps_serde = has_reader || keeper.is_some();
        let attrs =
            attrs.into_iter().filter(|it| !it.is("serde") || keeps_serde).map(expect_as_allow);
        let table = docs::table(machine);
        let derives = derive_attributes(self.enum_derives());

        // With fields, an enum can have discriminants only under an integer `repr`. That costs
        // space, so it is added only where the discriminants decide the order.
        let has_repr = self.integer().is_some();
        let needs_repr = self.states().any(|state| state.discriminant.is_some())
            && machine.derives.iter().any(|derive| derive.is("PartialOrd"));
        let repr = (needs_repr && !has_repr).then(|| quote!(#[repr(isize)]));
        let deprecated = allow_deprecated(machine.has_deprecation());
        let mut item = quote!(#(#doc)* #table #derives #keeper #(#attrs)* #deprecated #repr #vis #enum_token #name #generics #bounds);
        machine.brace.surround(&mut item, |body| {
            body.extend(
                self.states()
                    .map(|state| self.variant(state, has_repr || needs_repr, keeps_serde))
                    .to_vec(),
            );
        });
        item
    }

    fn variant(&self, state: &State, keeps_discriminant: bool, keeps_serde: bool) -> TokenStream {
        let attrs = state.attrs.iter().filter(|attr| {
            if attr.is("default") {
                !self.implements_default()
            } else if attr.is("serde") {
                keeps_serde
            } else {
                !attr.is("non_exhaustive")
            }
        });
        let fields = match &state.origin {
            Origin::Generated(_) => {
                let ty = &state.ty;
                quote!((#ty))
            }
            Origin::Own { .. } => {
                let attrs = |field: &Field| {
                    let kept = field.attrs.iter().filter(|attr| keeps_serde || !attr.is("serde"));
                    quote!(#(#kept)*)
                };
                fields_with(&state.fields, None, attrs)
            }
        };
        let (name, attrs) = (&state.name, attrs.map(expect_as_allow));
        // Only the id has no fields, so only there can a discriminant cast another variant.
        let (id, integer) = (self.id_of(state), self.integer().unwrap_or_else(|| quote!(isize)));
        let discriminant = state.discriminant.as_ref().filter(|_| keeps_discriminant);
        let discriminant = discriminant.map(|_| quote!(= #id as #integer));
        quote!(#(#attrs)* #name #fields #discriminant,)
    }

    fn state_struct(&self, state: &State, generics: &Generics) -> TokenStream {
        let (vis, name) = (&self.vis, &state.type_name);
        let (derives, owner) = (self.struct_derives(state), text(&self.name));
        let mut doc = copied(&state.attrs, &owner);
        if self.is_public() && doc.is_empty() {
            let line = format!("The `{state}` state of {}.", docs::link(&self.name));
            doc = docs::line_unseen_by(&derives, &line);
        }
        let has_reader = derives.iter().any(Derive::is_serde);

        let keeper =
            (!has_reader).then(|| self.serde_keeper(&derives, &state.field_attrs())).flatten();
        let keeps_serde = has_reader || keeper.is_some();
        let serde = has_reader.then(|| self.struct_serde_attributes(state));
        let members = state.fields.iter().flat_map(|it| &it.ident).map(text).to_vec();
        let field_attrs = |field: &Field| {
            let is_kept = |it: &&Attribute| !it.is("doc") && (keeps_serde || !it.is("serde"));
            let (doc, kept) =
                (moved(&field.attrs, &owner, &members), field.attrs.iter().filter(is_kept));
            let alias = has_reader.then(|| self.alias_as_written(state, field));
            quote!(#doc #(#kept)* #alias)
        };
        let derives = derive_attributes(&derives);
        let allows = [allows(&self.machine.attrs), allows(&state.attrs)];
        let attrs = state.attrs.iter().filter(|it| it.is_any(&["non_exhaustive", "deprecated"]));

        let fields = (!matches!(state.fields, Fields::Unit))
            .then(|| fields_with(&state.fields, Some(vis), field_attrs));
        // A clash with a type of the same name is reported at the variant.
        let here = Span::call_site().located_at(name.span());
        let (keyword, end, bounds) =
            (Token![struct](here), Token![;](here), &generics.where_clause);
        let (before, end) = match state.fields {
            Fields::Named(_) => (bounds.as_ref(), None),
            _ => (None, Some(end)),
        };
        let (after, vis) = (end.and(bounds.as_ref()), vis.starting_at(name.span()));
        let (asked, helpers) = (&self.machine.options.on_states.others, &state.helper_attrs);
        quote! {
            #doc #derives #keeper #serde #(#asked)* #(#helpers)* #(#allows)* #(#attrs)*
            #vis #keyword #name #generics #before #fields #after #end
        }
    }

    fn id_enum(&self) -> TokenStream {
        let Self { vis, id, machine, .. } = self;
        let derives = self.id_derives();
        let doc = docs::line_unseen_by(
            &derives,
            &format!("Which state a {} is.", docs::link(&self.name)),
        );
        let inherited = derive_attributes(&derives);
        let asked = &machine.options.on_id.others;
        let serde = self.id_serde_attributes(&machine.attrs, &["crate", "rename_all"]);
        let allows = allows(&machine.attrs);
        let non_exhaustive = machine.attrs.iter().filter(|attr| attr.is("non_exhaustive"));
        let repr =
            self.integer().filter(|_| !machine.states.is_empty()).map(|it| quote!(#[repr(#it)]));
        let variants = self.states().map(|state| {
            let doc = self.is_public().then(|| {
                docs::line_unseen_by(&derives, &format!("`{}::{state}`.", text(&self.name)))
            });
            let name = generated(&state.name);
            let default =
                state.attrs.iter().filter(|it| it.is("default") && self.implements_default());
            let serde = self.id_serde_attributes(&state.attrs, &["rename", "alias", "other"]);
            let discriminant =
                state.discriminant.iter().map(|it| discriminant_of_id(it, machine, id));
            quote!(#doc #(#default)* #serde #name #(= #discriminant)*,)
        });
        quote! {
            #doc
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::hash::Hash)]
            #[derive(::core::cmp::PartialEq, ::core::cmp::Eq)]
            #[derive(::core::cmp::PartialOrd, ::core::cmp::Ord)]
            #inherited #serde #(#asked)* #allows #(#non_exhaustive)* #repr
            #vis enum #id { #(#variants)* }
        }
    }

    /// The one in the enum's `repr`.
    fn integer(&self) -> Option<TokenStream> {
        self.machine.attrs.iter().filter(|attr| attr.is("repr")).find_map(|attr| {
            let mut items = attr.items().into_iter();
            let integer = items.find(|it| INTEGERS.iter().any(|name| it.path().is_ident(name)))?;
            Some(integer.into_token_stream())
        })
    }
}

/// What an `expect` waits for may now be in a struct.
fn expect_as_allow(attr: &Attribute) -> TokenStream {
    if attr.is("expect") {
        allows(std::slice::from_ref(attr)).into_token_stream()
    } else {
        attr.to_token_stream()
    }
}

/// The fields with their delimiters, given a visibility and attributes.
fn fields_with(
    fields: &Fields,
    vis: Option<&Flat>,
    attrs: impl Fn(&Field) -> TokenStream,
) -> TokenStream {
    let each = fields.iter().map(|field| {
        let attrs = attrs(field);
        let vis = match &field.vis {
            syn::Visibility::Inherited => vis.to_token_stream(),
            own => own.to_token_stream(),
        };
        let (name, colon, ty) = (&field.ident, &field.colon_token, &field.ty);
        quote!(#attrs #vis #name #colon #ty)
    });
    delimit(fields, each)
}
