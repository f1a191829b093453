//! What makes a machine an inner one, and what leads the stacks inside its states.

use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;

use crate::gather::Gather;
use crate::machine::emit::emitter::Emitter;
use crate::machine::model::State;
use crate::syntax::tokens::{located_at, mention};

impl Emitter<'_> {
    pub(super) fn inner_impls(&self) -> Option<TokenStream> {
        self.machine.options.inner.as_ref()?;
        let has = if self.has_guards() { quote!(__rt::Guards) } else { quote!(__rt::NoGuards) };
        Some(self.implement(quote!(__rt::Inner), &self.ty, quote!(type Has = #has;)))
    }

    /// A `match` on `any` that runs `statement` for each field, or `None` if no state has one.
    fn for_each_nested(
        &self,
        statement: &dyn Fn(&State, TokenStream) -> TokenStream,
    ) -> Option<TokenStream> {
        let arms = self.states().filter(|state| !state.options.nested.is_empty()).map(|state| {
            let (variant, fields) = (mention(&state.name), state.options.nested.iter());
            // A mistake in the inner machine is reported at the field.
            let statements = fields
                .map(|field| located_at(statement(state, quote!(state.#field)), field.span()));
            quote!(Self::#variant(state) => { #(#statements)* })
        });
        let arms: TokenStream = arms.gather();
        (!arms.is_empty()).then(|| quote!(match any { #arms _ => {} }))
    }

    /// For the `Machine` impl.
    pub(super) fn nested_members(&self) -> Option<TokenStream> {
        let visit =
            self.for_each_nested(&|_, field| quote!(__rt::visit_nested(&#field, visitor);))?;
        let assume =
            self.for_each_nested(&|_, field| quote!(__rt::assume_nested(&mut #field, presence);));
        Some(quote! {
            const HAS_NESTED: bool = true;
            fn visit_nested(any: &Self, visitor: &mut impl __rt::NestedVisitor) { #visit }
            fn assume_presence(any: &mut Self, presence: __rt::Presence) { #assume }
        })
    }

    /// For the `Context` impl.
    pub(super) fn lead_function(&self) -> Option<TokenStream> {
        let owner = &self.context;
        let lead = self.for_each_nested(&|state, field| {
            let lead =
                if state.options.guard.is_some() { quote!(lead) } else { quote!(lead_unguarded) };
            quote!(__rt::Owner::<#owner>::#lead(&mut #field, cx, presence);)
        })?;
        let context = &self.context_reference;
        Some(
            quote!(fn lead_nested(any: &mut Self, cx: #context, presence: __rt::Presence) { #lead }),
        )
    }
}
