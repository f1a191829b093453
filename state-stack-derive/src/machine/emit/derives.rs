//! Which derives go on the enum, on the structs, on the id and on the stack.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Fields;

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::emit::serde::attrs::Direction;
use crate::machine::model::{Derive, Impl, Origin, State};
use crate::syntax::attrs::{AttributeExt, items_of};
use crate::syntax::generics::Split;

/// strum's derives that build a variant, filling its field with `Default::default()`.
const BUILD_VARIANTS: &[&str] = &["EnumIter", "EnumString", "FromRepr"];

/// What a stack has without being asked, whenever its enum does.
const OF_EVERY_STACK: &[&str] = &["Debug", "Clone", "PartialEq", "Serialize", "Deserialize"];

pub(super) fn derive_attributes<'a>(
    derives: impl IntoIterator<Item = &'a Derive>,
) -> Option<TokenStream> {
    let paths = derives.into_iter().map(|derive| &derive.path).to_vec();
    (!paths.is_empty()).then(|| quote!(#[derive(#(#paths),*)]))
}

/// Adds those of `more` that are not there yet.
fn extend(derives: &mut Vec<Derive>, more: &[Derive]) {
    let new = more.iter().filter(|derive| !derives.iter().any(|it| it.repeats(derive)));
    derives.extend(new.cloned().to_vec());
}

fn is_default(state: &State) -> bool {
    state.attrs.iter().any(|attr| attr.is("default"))
}

fn has_strum_option(state: &State, name: &str) -> bool {
    items_of(&state.attrs, "strum").iter().any(|item| item.path().is_ident(name))
}

impl Emitter<'_> {
    /// `derive(Default)` takes only unit variants, and there are none left, so the macro does it.
    pub(super) fn implements_default(&self) -> bool {
        self.machine.derives.iter().any(|derive| derive.is("Default"))
            && self.states().any(is_default)
    }

    pub(super) fn enum_derives(&self) -> impl Iterator<Item = &Derive> {
        self.machine.derives.iter().filter(|derive| match Direction::of(derive) {
            Some(direction) => self.converts_by_itself(direction),
            None => !(derive.is("Default") && self.implements_default()),
        })
    }

    /// derive_more's `From` and enum_dispatch write that impl for each variant.
    pub(super) fn implements_from(&self) -> bool {
        let machine = self.machine;
        let is_derived = machine.derives.iter().any(|derive| derive.name() == "From")
            && !machine.all_attrs().iter().any(|attr| attr.is("from"));
        let mut names = machine.attrs.iter().filter_map(|attr| attr.path().segments.last());
        !(machine.options.without.contains(&Impl::From)
            || is_derived
            || names.any(|last| last.ident == "enum_dispatch"))
    }

    pub(super) fn enum_derives_eq(&self) -> bool {
        self.machine.derives.iter().any(|derive| derive.is("Eq"))
    }

    /// Besides the standard ones.
    pub(super) fn id_derives(&self) -> Vec<Derive> {
        let inherited = self.machine.derives.iter().filter(|derive| {
            Direction::of(derive).is_some() || (derive.is("Default") && self.implements_default())
        });
        let mut derives = inherited.cloned().to_vec();
        extend(&mut derives, &self.machine.options.on_id.derives);
        derives.retain(|derive| !derive.is_standard());
        derives
    }

    pub(super) fn stack_derives(&self) -> impl Iterator<Item = &Derive> {
        self.machine.options.on_stack.derives.iter().filter(|derive| {
            let is_there = OF_EVERY_STACK.iter().any(|name| derive.is(name));
            !(is_there || (derive.is("Eq") && self.enum_derives_eq()))
        })
    }

    /// The derive of strum that wants the struct to be `Default`.
    fn builder_of(&self, state: &State) -> Option<&Derive> {
        let builds_variants = |it: &&Derive| BUILD_VARIANTS.contains(&it.name().as_str());
        let builder = self.machine.derives.iter().find(builds_variants);
        builder.filter(|_| !has_strum_option(state, "disabled"))
    }

    /// With strum's `default_with` the fields need not be `Default`, which a derive would demand.
    fn default_if_fields_are(&self, state: &State) -> Option<TokenStream> {
        let Origin::Generated(generics) = &state.origin else { return None };
        self.builder_of(state).filter(|_| has_strum_option(state, "default_with"))?;
        if self.struct_derives(state).iter().any(|derive| derive.is("Default")) {
            return None;
        }
        let (generics, lifetime) = (Split::new(generics), self.machine.names.fresh_lifetime("'a"));
        let types = state.fields.iter().map(|field| &field.ty);
        let needs = types.map(|ty| quote!(for<#lifetime> #ty: __rt::Default)).to_vec();
        let (params, bounds) = (generics.params_and(&[]), generics.where_and(&needs));
        let (ty, members) = (&state.ty, state.fields.members());
        Some(quote! {
            impl #params __rt::Default for #ty #bounds {
                fn default() -> Self {
                    Self { #(#members: __rt::Default::default()),* }
                }
            }
        })
    }

    pub(super) fn struct_derives(&self, state: &State) -> Vec<Derive> {
        let mut derives = Vec::new();
        for derive in &self.machine.derives {
            let is_inherited = match Direction::of(derive) {
                Some(_) => false,
                None if derive.is("Default") => is_default(state) && !state.fields.is_empty(),
                None => derive.is_standard() || derive.is_bookkeeping(),
            };
            if is_inherited {
                derives.push(derive.clone());
            }
        }
        if let Some(builder) = self.builder_of(state) {
            if !has_strum_option(state, "default_with") {
                let default = syn::parse_quote!(::core::default::Default);
                extend(&mut derives, &[Derive::new(default, &builder.attr)]);
            }
        }
        extend(&mut derives, &self.machine.options.on_states.derives);
        extend(&mut derives, &state.derives);
        derives
    }

    pub(super) fn default_impl(&self) -> TokenStream {
        let Self { ty, params, .. } = self;
        let marked = self.states().filter(|state| is_default(state));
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
        impls.chain(self.states().filter_map(|it| self.default_if_fields_are(it))).gather()
    }
}
