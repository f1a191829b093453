//! What the user's serde derives and attributes say, and which generated types get them.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Field, LitStr, Meta};

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::model::{Derive, State};
use crate::syntax::attrs::{AttributeExt, items_of, list_items, string_value};
use crate::syntax::tokens::{text, word};

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Save,
    Load,
}

impl Direction {
    pub fn of(derive: &Derive) -> Option<Self> {
        let save = derive.is("Serialize").then_some(Self::Save);
        save.or(derive.is("Deserialize").then_some(Self::Load))
    }
}

/// Each item of each `#[serde(..)]`.
pub fn serde_items(attrs: &[Attribute]) -> std::vec::IntoIter<Meta> {
    items_of(attrs, "serde").into_iter()
}

pub fn is_one_of(item: &Meta, names: &[&str]) -> bool {
    names.iter().any(|name| item.path().is_ident(name))
}

pub fn has_any(attrs: &[Attribute], names: &[&str]) -> bool {
    serde_items(attrs).any(|item| is_one_of(&item, names))
}

fn only(attrs: &[Attribute], names: &[&str]) -> TokenStream {
    let items = serde_items(attrs).filter(|item| is_one_of(item, names));
    quote!(#(#[serde(#items)])*)
}

/// The string in `option = ".."`, or in `option(direction = "..")`.
fn case_rule(attrs: &[Attribute], option: &str, direction: &str) -> Option<LitStr> {
    serde_items(attrs).filter(|item| is_one_of(item, &[option])).find_map(|item| {
        let inner = list_items(&item).into_iter().find(|it| is_one_of(it, &[direction]));
        string_value(&inner.unwrap_or(item)).cloned()
    })
}

impl Emitter<'_> {
    fn has_serde_derive(&self) -> bool {
        self.machine.derives.iter().any(|derive| Direction::of(derive).is_some())
    }

    /// With `into` or `from`, serde never looks at the variants, so its derive can stay.
    pub fn converts_by_itself(&self, direction: Direction) -> bool {
        let names: &[_] =
            if direction == Direction::Save { &["into"] } else { &["from", "try_from"] };
        has_any(&self.machine.attrs, names)
    }

    /// Whether `#[serde]` attributes stay on the enum, because a derive there may read them.
    pub fn enum_reads_serde(&self) -> bool {
        let on_structs = self.states().flat_map(|it| &it.derives);
        let mut on_structs = on_structs.chain(&self.machine.options.on_states.derives);
        if self.has_serde_derive() {
            self.machine
                .derives
                .iter()
                .filter_map(Direction::of)
                .any(|it| self.converts_by_itself(it))
        } else {
            !on_structs.any(|it| Direction::of(it).is_some())
        }
    }

    pub fn struct_serde_attributes(&self, state: &State) -> TokenStream {
        if self.has_serde_derive() {
            let (runtime, fields) = (only(&self.machine.attrs, &["crate"]), self.field_case(state));
            quote!(#runtime #fields)
        } else {
            state
                .attrs
                .iter()
                .filter(|attr| attr.is("serde"))
                .map(ToTokens::to_token_stream)
                .gather()
        }
    }

    /// In each direction, the variant's `rename_all` or else the enum's `rename_all_fields`.
    fn field_case(&self, state: &State) -> TokenStream {
        if !has_any(&self.machine.attrs, &["rename_all_fields"]) {
            return only(&state.attrs, &["rename_all"]);
        }
        let rules = ["serialize", "deserialize"].into_iter().filter_map(|direction| {
            let rule = case_rule(&state.attrs, "rename_all", direction)
                .or_else(|| case_rule(&self.machine.attrs, "rename_all_fields", direction))?;
            let direction = word(direction);
            Some(quote!(#direction = #rule))
        });
        quote!(#[serde(rename_all(#(#rules),*))])
    }

    /// A struct that was saved alone before it followed `rename_all_fields` has this name.
    pub fn alias_as_written(&self, state: &State, field: &Field) -> Option<TokenStream> {
        let name = text(field.ident.as_ref()?);
        case_rule(&self.machine.attrs, "rename_all_fields", "deserialize")?;
        let is_named_otherwise = case_rule(&state.attrs, "rename_all", "deserialize").is_some()
            || has_any(&field.attrs, &["rename", "flatten"]);
        (self.has_serde_derive() && !is_named_otherwise).then(|| quote!(#[serde(alias = #name)]))
    }

    /// A derive that keeps the `#[serde]` among `attrs` legal, if one of `derives` may read them.
    pub fn serde_keeper(&self, derives: &[Derive], attrs: &[&Attribute]) -> Option<TokenStream> {
        let runtime = &self.runtime;
        (derives.iter().any(Derive::is_foreign) && attrs.iter().any(|attr| attr.is("serde")))
            .then(|| quote!(#[derive(#runtime::__private::KeepSerdeAttributes)]))
    }

    pub fn id_serde_attributes(&self, attrs: &[Attribute], names: &[&str]) -> Option<TokenStream> {
        self.has_serde_derive().then(|| only(attrs, names))
    }

    /// The user's serde, which need not be a dependency of the runtime.
    pub fn serde_path(&self) -> TokenStream {
        let renamed = serde_items(&self.machine.attrs).find(|item| is_one_of(item, &["crate"]));
        let path = renamed.and_then(|item| string_value(&item)?.parse::<syn::Path>().ok());
        path.map_or_else(|| quote!(::serde), ToTokens::into_token_stream)
    }
}
