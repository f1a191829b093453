//! Which derives go on the enum, on the structs, on the id and on the stack.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Fields;

use crate::machine::emit::emitter::Emitter;
use crate::machine::emit::serde::attrs::Direction;
use crate::machine::model::{Derive, Origin, State};
use crate::syntax::attrs::AttributeExt;

/// What the structs take over from the enum, and what every id has.
const STANDARD: &[&str] =
    &["Debug", "Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

/// strum's derives that build a variant, filling its field with `Default::default()`.
const BUILD_VARIANTS: &[&str] = &["EnumIter", "EnumString", "FromRepr"];

/// What a stack has without being asked, whenever its enum does.
const OF_EVERY_STACK: &[&str] = &["Debug", "Clone", "PartialEq", "Serialize", "Deserialize"];

pub(super) fn derive_attributes<'a>(
    derives: impl IntoIterator<Item = &'a Derive>,
) -> Option<TokenStream> {
    let paths: Vec<_> = derives.into_iter().map(|derive| &derive.path).collect();
    (!paths.is_empty()).then(|| quote!(#[derive(#(#paths),*)]))
}

/// Adds those of `more` that are not there yet.
fn extend(derives: &mut Vec<Derive>, more: &[Derive]) {
    for derive in more {
        let is_same =
            |it: &Derive| it.name() == derive.name() && Direction::of(it) == Direction::of(derive);
        if !derives.iter().any(is_same) {
            derives.push(derive.clone());
        }
    }
}

impl Emitter<'_> {
    /// `derive(Default)` takes only unit variants, and there are none left, so the macro does it.
    pub(super) fn implements_default(&self) -> bool {
        self.machine.derives.iter().any(|derive| derive.is("Default"))
            && self.states().flat_map(|state| &state.attrs).any(|attr| attr.is("default"))
    }

    pub(super) fn enum_derives(&self) -> impl Iterator<Item = &Derive> {
        self.machine.derives.iter().filter(|derive| match Direction::of(derive) {
            Some(direction) => self.converts_by_itself(direction),
            None => !(derive.is("Default") && self.implements_default()),
        })
    }

    pub(super) fn enum_derives_eq(&self) -> bool {
        self.machine.derives.iter().any(|derive| derive.is("Eq"))
    }

    /// Besides the standard ones.
    pub(super) fn id_derives(&self) -> Vec<Derive> {
        let inherited = self.machine.derives.iter().filter(|derive| {
            Direction::of(derive).is_some() || (derive.is("Default") && self.implements_default())
        });
        let mut derives = inherited.cloned().collect();
        extend(&mut derives, &self.machine.options.on_id.derives);
        derives.retain(|derive| !STANDARD.iter().any(|name| derive.is(name)));
        derives
    }

    pub(super) fn stack_derives(&self) -> impl Iterator<Item = &Derive> {
        self.machine.options.on_stack.derives.iter().filter(|derive| {
            let is_there = OF_EVERY_STACK.iter().any(|name| derive.is(name));
            !(is_there || (derive.is("Eq") && self.enum_derives_eq()))
        })
    }

    pub(super) fn struct_derives(&self, state: &State) -> Vec<Derive> {
        let mut derives = Vec::new();
        for derive in &self.machine.derives {
            let is_inherited = match Direction::of(derive) {
                Some(direction) => self.fields_alone_suffice(state, direction),
                None if derive.is("Default") => {
                    state.attrs.iter().any(|it| it.is("default")) && !state.fields.is_empty()
                }
                None => STANDARD.iter().any(|name| derive.is(name)),
            };
            if is_inherited {
                derives.push(derive.clone());
            }
        }
        let builds_variants = |it: &&Derive| BUILD_VARIANTS.contains(&it.name().as_str());
        let builder = self.machine.derives.iter().find(builds_variants);
        let mut strum =
            state.attrs.iter().filter(|it| it.is("strum")).flat_map(AttributeExt::items);
        let is_built = !strum.any(|item| item.path().is_ident("disabled"));
        if let Some(builder) =
            builder.filter(|_| is_built && !derives.iter().any(|it| it.is("Default")))
        {
            let path = syn::parse_quote!(::core::default::Default);
            derives.push(Derive { attr: builder.attr.clone(), path });
        }
        extend(&mut derives, &self.machine.options.on_states.derives);
        extend(&mut derives, &state.derives);
        derives
    }

    pub(super) fn default_impl(&self) -> TokenStream {
        let Self { ty, params, .. } = self;
        let marked = self.states().filter(|state| state.attrs.iter().any(|it| it.is("default")));
        let impls = marked.filter(|_| self.implements_default()).map(|state| {
            let (variant, name, state_ty) = (&state.name, &state.type_name, &state.ty);
            let (value, bounds) = match (&state.origin, &state.fields) {
                (Origin::Generated(_), Fields::Unit) => (quote!(#name), None),
                (Origin::Generated(_), fields) if fields.is_empty() => (quote!(#name {}), None),
                _ => (quote!(__rt::Default::default()), Some(quote!(#state_ty: __rt::Default))),
            };
            let bounds = self.generics.where_and(bounds.as_slice());
            quote! {
                #[automatically_derived]
                impl #params __rt::Default for #ty #bounds {
                    fn default() -> Self {
                        Self::#variant(#value)
                    }
                }
            }
        });
        impls.collect()
    }
}
