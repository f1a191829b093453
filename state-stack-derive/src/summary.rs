//! What the enum tells the trait's macro. The two expansions share no memory, so this travels as
//! tokens, in a `macro_rules!` that bears the enum's name.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Token, Type};

use crate::syntax::attrs::{Cfg, flatten};

pub struct Summary {
    pub name: Ident,
    /// False if the enum has errors, in which case some variants may be left out.
    pub is_valid: bool,
    pub has_deprecation: bool,
    pub parameter_count: usize,
    /// Both types are as the enum's module spells them, so they serve only messages and hints.
    pub context: Option<Type>,
    pub error: Option<Type>,
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub cfg: Cfg,
    pub name: Ident,
    pub is_boxed: bool,
}

impl ToTokens for Summary {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { name, is_valid, has_deprecation, parameter_count, context, error, .. } = self;
        let variants = self.variants.iter().map(|Variant { cfg, name, is_boxed }| {
            let boxed = is_boxed.then(|| quote!(*));
            quote!(#cfg #boxed #name)
        });
        tokens.extend(quote!(#name #is_valid #has_deprecation #parameter_count (#context) (#error) [#(#variants)*]));
    }
}

impl Parse for Summary {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let name = input.parse()?;
        let is_valid = input.parse::<syn::LitBool>()?.value;
        let has_deprecation = input.parse::<syn::LitBool>()?.value;
        let parameter_count = input.parse::<syn::LitInt>()?.base10_parse()?;
        let (context, error) = (optional_type(input)?, optional_type(input)?);
        let list;
        syn::bracketed!(list in input);
        let mut variants = Vec::new();
        while !list.is_empty() {
            let cfg = Cfg::of(&flatten(&list.call(Attribute::parse_outer)?));
            let is_boxed = list.parse::<Option<Token![*]>>()?.is_some();
            variants.push(Variant { cfg, name: list.parse()?, is_boxed });
        }
        Ok(Self { name, is_valid, has_deprecation, parameter_count, context, error, variants })
    }
}

fn optional_type(input: ParseStream) -> syn::Result<Option<Type>> {
    let inside;
    syn::parenthesized!(inside in input);
    (!inside.is_empty()).then(|| inside.parse()).transpose()
}
