//! Saving and loading a state's struct by itself.
//!
//! Deriving on each struct as well as on the copies would double rustc's work. So where the enum's
//! attributes leave a variant's fields stored as a struct's are, the struct goes through its variant.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::{Attribute, Fields};

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::emit::serde::attrs::{has_any, is_one_of, serde_items};
use crate::machine::model::{Derive, Machine, Origin, State};
use crate::syntax::tokens::{mention, text};

/// Whether serde stores each variant as a tag beside its fields, and numbers the tags in order.
pub fn is_plainly_tagged(machine: &Machine) -> bool {
    let only_names = |attrs: &[Attribute]| {
        serde_items(attrs).all(|it| is_one_of(&it, &["rename", "rename_all", "alias", "crate"]))
    };
    let flattens = |state: &State| state.fields.iter().any(|it| has_any(&it.attrs, &["flatten"]));
    machine.derives.iter().any(Derive::is_serde)
        && machine.generics.params.is_empty()
        && only_names(&machine.attrs)
        && machine.states.iter().all(|state| only_names(&state.attrs) && !flattens(state))
}

impl Emitter<'_> {
    /// A struct with attributes or derives of its own keeps serde's derives, which those may rely on.
    pub fn goes_through_its_variant(&self, state: &State) -> bool {
        let on_states = &self.machine.options.on_states;
        let is_plain =
            |derives: &[Derive]| !derives.iter().any(|it| it.is_foreign() || it.is_serde());
        self.is_plainly_tagged
            && matches!((&state.origin, &state.fields), (Origin::Generated(_), Fields::Named(_)))
            && on_states.others.is_empty()
            && state.helper_attrs.is_empty()
            && is_plain(&on_states.derives)
            && is_plain(&state.derives)
            && !self.machine.derives.iter().any(Derive::is_bookkeeping)
    }

    /// For the scope of the copy that borrows.
    pub(super) fn save_alone(&self) -> Option<TokenStream> {
        let (copy, serde, serializer) = (&self.name, self.serde_path(), self.fresh("S"));
        let mut impls = TokenStream::new();
        for state in self.states().filter(|state| self.goes_through_its_variant(state)) {
            let (ty, variant, name) = (&state.ty, mention(&state.name), text(&state.type_name));
            let fields = state.fields.iter().flat_map(|it| &it.ident).map(mention).to_vec();
            impls.extend(quote! {
                #[automatically_derived]
                impl #serde::Serialize for #ty {
                    fn serialize<#serializer: #serde::Serializer>(
                        &self,
                        serializer: #serializer,
                    ) -> __rt::Result<#serializer::Ok, #serializer::Error> {
                        let copy = #copy::#variant { #(#fields: &self.#fields),* };
                        #serde::Serialize::serialize(&copy, __Alone(serializer, #name))
                    }
                }
            });
        }
        (!impls.is_empty()).then(|| quote!(__rt::save_alone!(#serde); #impls))
    }

    pub(super) fn load_alone(&self) -> Option<TokenStream> {
        let (machine, serde) = (self.helper_name("Itself"), self.serde_path());
        let (lifetime, deserializer) =
            (self.machine.names.fresh_lifetime("'input"), self.fresh("D"));
        let mut impls = TokenStream::new();
        for (index, state) in self.states().enumerate() {
            if !self.goes_through_its_variant(state) {
                continue;
            }
            let (ty, name, index) =
                (&state.ty, text(&state.type_name), Literal::usize_unsuffixed(index));
            impls.extend(quote! {
                #[automatically_derived]
                impl<#lifetime> #serde::Deserialize<#lifetime> for #ty {
                    fn deserialize<#deserializer: #serde::Deserializer<#lifetime>>(
                        deserializer: #deserializer,
                    ) -> __rt::Result<Self, #deserializer::Error> {
                        __load_alone(deserializer, #name, #index)
                    }
                }
            });
        }
        (!impls.is_empty()).then(|| quote!(__rt::load_alone!(#machine; #serde); #impls))
    }
}
