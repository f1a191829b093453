//! Emits the user's trait: without the marks, and with the machine named in `Next` and `Below`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{FnArg, Path, TypeParamBound};

use crate::methods::marks::{mark_on_method, mark_on_parameter};
use crate::methods::model::{Function, Item, Trait};
use crate::methods::spellings::Spellings;

pub fn emit(
    item: &Trait,
    machine: &TokenStream,
    runtime: &Path,
    bound: Option<TypeParamBound>,
) -> TokenStream {
    let spellings = Spellings::of(item, machine, runtime);
    let mut header = item.header.clone();
    header.supertraits.extend(bound);
    let mut header: syn::ItemTrait = syn::parse2(spellings.elsewhere(&header)).unwrap_or(header);
    let items = item.items.iter().map(|item| match item {
        Item::Method(function) => method(function, &spellings),
        Item::Other(tokens) => spellings.elsewhere(tokens),
    });
    header.items.extend(items.map(syn::TraitItem::Verbatim));
    header.into_token_stream()
}

fn method(
    Function { attrs, vis, sig: marked, body }: &Function,
    spellings: &Spellings,
) -> TokenStream {
    let kept = attrs.iter().filter(|attr| mark_on_method(attr, attrs, marked).is_none());
    let mut sig = marked.clone();
    for input in &mut sig.inputs {
        match input {
            FnArg::Receiver(it) => it.attrs.retain(|attr| mark_on_parameter(attr, None).is_none()),
            FnArg::Typed(it) => {
                it.attrs.retain(|attr| mark_on_parameter(attr, Some(&it.ty)).is_none())
            }
        }
    }
    let (sig, body) = (spellings.in_signature(sig), spellings.elsewhere(body));
    quote!(#(#kept)* #vis #sig #body)
}
