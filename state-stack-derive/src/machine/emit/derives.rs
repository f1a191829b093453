//! Which derives go on the enum, on the structs and on the id.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Fields;

use super::Emitter;
use super::serde::Direction;
use crate::machine::model::{Derive, Origin, State};
use crate::syntax::attrs::Attr;

const STANDARD: &[&str] =
    &["Debug", "Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

/// strum's derives that build a variant, filling its field with `Default::default()`.
const BUILD_VARIANTS: &[&str] = &["EnumIter", "EnumString", "FromRepr"];

/// One `#[derive]` for each run of derives under the same condition.
pub(super) fn derive_attributes<'a>(derives: impl IntoIterator<Item = &'a Derive>) -> TokenStream {
    let derives: Vec<&Derive> = derives.into_iter().collect();
    let runs = derives.chunk_by(|a, b| condition(a) == condition(b));
    runs.map(|run| {
        let paths = run.iter().map(|derive| &derive.path);
        run[0].attr.with(quote!(derive(#(#paths),*)))
    })
    .collect()
}

fn condition(derive: &Derive) -> String {
    derive.attr.condition.to_token_stream().to_string()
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

    pub(super) fn id_derives(&self) -> impl Iterator<Item = &Derive> {
        self.machine.derives.iter().filter(|derive| {
            Direction::of(derive).is_some() || (derive.is("Default") && self.implements_default())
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
        let mut strum = state.attrs.iter().filter(|it| it.is("strum")).flat_map(Attr::items);
        let is_built = !strum.any(|item| item.path().is_ident("disabled"));
        if let Some(builder) =
            builder.filter(|_| is_built && !derives.iter().any(|it| it.is("Default")))
        {
            let path = syn::parse_quote!(::core::default::Default);
            derives.push(Derive { attr: builder.attr.clone(), path });
        }
        // Of two derives with one name, the one that always applies stays.
        for own in &state.derives {
            match derives.iter_mut().find(|inherited| inherited.name() == own.name()) {
                Some(inherited) if inherited.attr.condition.is_some() => *inherited = own.clone(),
                Some(_) => {}
                None => derives.push(own.clone()),
            }
        }
        derives
    }

    pub(super) fn default_impls(&self) -> TokenStream {
        let Self { ty, params, .. } = self;
        let derive = self.machine.derives.iter().find(|derive| derive.is("Default"));
        let impls = self.states().filter_map(|state| {
            let mark = state.attrs.iter().find(|attr| attr.is("default"))?;
            let cfg = state.cfg.and(&mark.cfg()).and(&derive?.attr.cfg());
            let (variant, name, state_ty) = (&state.name, &state.type_name, &state.ty);
            let (value, bounds) = match (&state.origin, &state.fields) {
                (Origin::Generated(_), Fields::Unit) if !state.repeats_type => {
                    (quote!(#name), None)
                }
                (Origin::Generated(_), fields) if fields.is_empty() => (quote!(#name {}), None),
                _ => (quote!(__rt::Default::default()), Some(quote!(#state_ty: __rt::Default))),
            };
            let bounds = self.generics.where_and(bounds.as_slice());
            Some(quote! {
                #cfg
                impl #params __rt::Default for #ty #bounds {
                    fn default() -> Self {
                        Self::#variant(#value)
                    }
                }
            })
        });
        impls.collect()
    }
}
