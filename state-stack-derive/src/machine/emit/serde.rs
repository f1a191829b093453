//! Keeps serde's format that of the enum as written.
//!
//! Every variant now wraps a struct, which serde would store differently. So serde's derives go on
//! hidden copies of the original enum: one that borrows, for saving, and one that owns, for loading.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, ExprLit, Fields, Lit, LitStr, Meta};

use super::Emitter;
use super::types::delimit;
use crate::machine::model::{Derive, Origin, State};
use crate::syntax::attrs::{Attr, Cfg, flatten};
use crate::syntax::tokens::{mention, text};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Save,
    Load,
}

impl Direction {
    pub(super) fn of(derive: &Derive) -> Option<Self> {
        let save = derive.is("Serialize").then_some(Self::Save);
        save.or(derive.is("Deserialize").then_some(Self::Load))
    }
}

/// Each item of each `#[serde(..)]`, with its attribute.
pub(super) fn serde_items(attrs: &[Attr]) -> impl Iterator<Item = (&Attr, Meta)> {
    let attrs = attrs.iter().filter(|attr| attr.is("serde"));
    attrs.flat_map(|attr| attr.items().into_iter().map(move |item| (attr, item)))
}

pub(super) fn is_one_of(item: &Meta, names: &[&str]) -> bool {
    names.iter().any(|name| item.path().is_ident(name))
}

pub(super) fn string_value(item: &Meta) -> Option<&LitStr> {
    let mut value = &item.require_name_value().ok()?.value;
    while let Expr::Group(group) = value {
        value = &group.expr;
    }
    match value {
        Expr::Lit(ExprLit { lit: Lit::Str(string), .. }) => Some(string),
        _ => None,
    }
}

fn has_any(attrs: &[Attr], names: &[&str]) -> bool {
    serde_items(attrs).any(|(_, item)| is_one_of(&item, names))
}

fn only(attrs: &[Attr], names: &[&str]) -> TokenStream {
    let items = serde_items(attrs).filter(|(_, item)| is_one_of(item, names));
    items.map(|(attr, item)| attr.with(quote!(serde(#item)))).collect()
}

impl Emitter<'_> {
    fn has_serde_derive(&self) -> bool {
        self.machine.derives.iter().any(|derive| Direction::of(derive).is_some())
    }

    /// With `into` or `from`, serde never looks at the variants, so its derive can stay.
    pub(super) fn converts_by_itself(&self, direction: Direction) -> bool {
        let names: &[_] =
            if direction == Direction::Save { &["into"] } else { &["from", "try_from"] };
        has_any(&self.machine.attrs, names)
    }

    /// Whether `#[serde]` attributes stay on the enum, because a derive there may read them.
    pub(super) fn enum_reads_serde(&self) -> bool {
        let variants_derive_it =
            || self.states().flat_map(|it| &it.derives).any(|it| Direction::of(it).is_some());
        if self.has_serde_derive() {
            self.enum_derives().any(|derive| Direction::of(derive).is_some())
        } else {
            !variants_derive_it()
        }
    }

    /// Whether serde can derive on the state's struct, with none of the enum's or variant's help.
    pub(super) fn fields_alone_suffice(&self, state: &State, direction: Direction) -> bool {
        let special: &[_] = match direction {
            Direction::Save => &["skip", "with", "bound", "skip_serializing", "serialize_with"],
            Direction::Load => {
                &["skip", "with", "bound", "skip_deserializing", "deserialize_with", "borrow"]
            }
        };
        let is_generic = matches!(&state.origin, Origin::Generated(it) if !it.params.is_empty());
        // serde skips the one field of a variant, but not that of a struct.
        let only_field =
            state.fields.iter().filter(|it| it.ident.is_none() && state.fields.len() == 1);
        let mut only_field = only_field.map(|field| flatten(&field.attrs));
        !(self.converts_by_itself(direction)
            || only_field.any(|attrs| has_any(&attrs, special))
            || has_any(&state.attrs, special)
            || (is_generic && has_any(&self.machine.attrs, &["bound"])))
    }

    pub(super) fn struct_serde_attributes(&self, state: &State) -> TokenStream {
        if self.has_serde_derive() {
            let (runtime, fields) =
                (only(&self.machine.attrs, &["crate"]), only(&state.attrs, &["rename_all"]));
            quote!(#runtime #fields)
        } else {
            state
                .attrs
                .iter()
                .filter(|attr| attr.is("serde"))
                .map(ToTokens::to_token_stream)
                .collect()
        }
    }

    pub(super) fn id_serde_attributes(
        &self,
        attrs: &[Attr],
        names: &[&str],
    ) -> Option<TokenStream> {
        self.has_serde_derive().then(|| only(attrs, names))
    }

    /// The user's serde, which need not be a dependency of the runtime.
    pub(super) fn serde_path(&self) -> TokenStream {
        let renamed =
            serde_items(&self.machine.attrs).find(|(_, item)| is_one_of(item, &["crate"]));
        let path = renamed.and_then(|(_, item)| string_value(&item)?.parse::<syn::Path>().ok());
        path.map_or_else(|| quote!(::serde), ToTokens::into_token_stream)
    }

    pub(super) fn serde(&self) -> TokenStream {
        let impls = self.machine.derives.iter().filter_map(|derive| {
            let direction = Direction::of(derive).filter(|it| !self.converts_by_itself(*it))?;
            let items = match direction {
                Direction::Save => self.save_impl(derive),
                Direction::Load => self.load_impl(derive),
            };
            let cfg = derive.attr.cfg();
            Some(quote!(#cfg const _: () = { #items };))
        });
        impls.collect()
    }

    fn copy_attributes(&self, derive: &Derive) -> TokenStream {
        let (attrs, path) = (&self.machine.attrs, &derive.path);
        let items =
            serde_items(attrs).filter(|(_, it)| !is_one_of(it, &["into", "from", "try_from"]));
        let items = items.map(|(attr, item)| attr.with(quote!(serde(#item))));
        let name = text(&self.name);
        let rename = (!has_any(attrs, &["rename"])).then(|| quote!(#[serde(rename = #name)]));
        quote!(#[derive(#path)] #(#items)* #rename)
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
        let fields = self.states().flat_map(|state| {
            state.fields.iter().map(|field| state.cfg.and(&Cfg::of(&flatten(&field.attrs))))
        });
        let fields: Vec<Cfg> = fields.collect();
        let predicates = fields.iter().map(Cfg::predicate);
        let cfg = (!fields.iter().any(Cfg::is_always))
            .then(|| Cfg::from_predicate(quote!(any(#(#predicates),*))));
        let copy_params = generics.lifetime_and_params(&quote!(#cfg #lifetime));

        let arguments = &generics.arguments;
        let needs = (!arguments.is_empty())
            .then(|| quote!(for<#lifetime> #copy<#lifetime, #(#arguments),*>: #serde::Serialize));
        let impl_bounds = generics.where_and(needs.as_slice());
        let body = match self.conversion_arms(&copy, Direction::Save) {
            Some(arms) => quote! {
                let copy = match self { #arms };
                #serde::Serialize::serialize(&copy, serializer)
            },
            None => quote!(serializer.serialize_unit()),
        };
        let (attributes, serializer) = (self.copy_attributes(derive), self.fresh("S"));
        quote! {
            #attributes
            enum #copy #copy_params #bounds { #(#variants)* }
            #(#adapters)*
            impl #params #serde::Serialize for #ty #impl_bounds {
                fn serialize<#serializer: #serde::Serializer>(
                    &self,
                    serializer: #serializer,
                ) -> __rt::Result<#serializer::Ok, #serializer::Error> {
                    #body
                }
            }
        }
    }

    fn load_impl(&self, derive: &Derive) -> TokenStream {
        let Self { ty, params, bounds, generics, .. } = self;
        let (copy, serde) = (self.helper_name("Loaded"), self.serde_path());
        let variants = self.states().map(|state| {
            let fields = state.fields.iter().map(|field| {
                let attrs = flatten(&field.attrs);
                let (cfg, serde) = (Cfg::of(&attrs), attrs.iter().filter(|it| it.is("serde")));
                let (name, ty) = (field.ident.iter().map(mention), &field.ty);
                quote!(#cfg #(#serde)* #(#name:)* #ty)
            });
            let (cfg, name) = (&state.cfg, mention(&state.name));
            let attrs = state.attrs.iter().filter(|attr| attr.is("serde"));
            let fields = delimit(&state.fields, fields);
            quote!(#cfg #(#attrs)* #name #fields,)
        });
        let (lifetime, arguments) =
            (self.machine.names.fresh_lifetime("'input"), generics.arguments_and(&[]));
        let impl_params = generics.lifetime_and_params(&quote!(#lifetime));
        let needs = (!arguments.is_empty())
            .then(|| quote!(#copy #arguments: #serde::Deserialize<#lifetime>));
        let impl_bounds = generics.where_and(needs.as_slice());
        let body = match self.conversion_arms(&copy, Direction::Load) {
            Some(arms) => quote! {
                let copy: #copy #arguments = #serde::Deserialize::deserialize(deserializer)?;
                __rt::Ok(match copy { #arms })
            },
            None => quote!(let _ = deserializer; ::core::unreachable!()),
        };
        let (attributes, deserializer) = (self.copy_attributes(derive), self.fresh("D"));
        quote! {
            #attributes
            enum #copy #params #bounds { #(#variants)* }
            impl #impl_params #serde::Deserialize<#lifetime> for #ty #impl_bounds {
                fn deserialize<#deserializer: #serde::Deserializer<#lifetime>>(
                    deserializer: #deserializer,
                ) -> __rt::Result<Self, #deserializer::Error> {
                    #body
                }
            }
        }
    }

    /// After an error there are none, since the variants may not have the types that were written.
    fn conversion_arms(&self, copy: &Ident, direction: Direction) -> Option<TokenStream> {
        if !self.facts.is_valid {
            return None;
        }
        let mut arms = TokenStream::new();
        for state in self.states() {
            let (name, type_name) = (mention(&state.name), &state.type_name);
            for (cfg, fields) in field_bindings(state) {
                let as_written = quote!(#copy::#name #fields);
                let wrapped = match state.origin {
                    Origin::Generated(_) => quote!(Self::#name(#type_name #fields)),
                    Origin::Own { .. } => quote!(Self::#name #fields),
                };
                arms.extend(match direction {
                    Direction::Save => quote!(#cfg #wrapped => #as_written,),
                    Direction::Load => quote!(#cfg #as_written => #wrapped,),
                });
            }
        }
        Some(arms)
    }
}

/// The state's fields as tokens that are both a pattern and an expression. A tuple pattern cannot
/// hold a `#[cfg]`, so there is one version for each combination of its optional fields.
fn field_bindings(state: &State) -> Vec<(Cfg, TokenStream)> {
    if let Fields::Named(named) = &state.fields {
        let fields = named.named.iter().map(|field| {
            let (cfg, name) = (Cfg::of(&flatten(&field.attrs)), field.ident.as_ref().map(mention));
            quote!(#cfg #name)
        });
        return vec![(state.cfg.clone(), delimit(&state.fields, fields))];
    }
    let mut versions = vec![(state.cfg.clone(), state.fields.len())];
    for (_, field_cfg) in state.optional_tuple_fields() {
        let predicate = field_cfg.predicate();
        let absent = Cfg::from_predicate(quote!(not(#predicate)));
        let split = |(cfg, count): (Cfg, usize)| {
            [(cfg.and(&field_cfg), count), (cfg.and(&absent), count - 1)]
        };
        versions = versions.into_iter().flat_map(split).collect();
    }
    let bind =
        |count| (0..count).map(|index: usize| format_ident!("field{index}").into_token_stream());
    versions.into_iter().map(|(cfg, count)| (cfg, delimit(&state.fields, bind(count)))).collect()
}
