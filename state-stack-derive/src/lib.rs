//! The `#[state_machine]` attribute. Use it through the `state-stack` crate, which documents it.

#![forbid(unsafe_code)]

mod calls;
mod editor;
mod errors;
mod expand;
mod fallback;
mod gather;
mod graph;
mod machine;
mod methods;
mod summary;
mod syntax;
#[cfg(test)]
mod tests;
mod vocabulary;

use proc_macro::TokenStream;

#[proc_macro_attribute]
pub fn state_machine(options: TokenStream, item: TokenStream) -> TokenStream {
    expand::attribute(options.into(), item.into()).into()
}

/// The second half of the attribute on a trait, called once the enum has supplied its variants.
#[doc(hidden)]
#[proc_macro]
pub fn dispatch(input: TokenStream) -> TokenStream {
    expand::dispatch(input.into()).into()
}

/// The second half of the attribute on an impl.
#[doc(hidden)]
#[proc_macro]
pub fn calls(input: TokenStream) -> TokenStream {
    calls::second_half(input.into()).into()
}

/// Derives nothing. It keeps `#[serde(..)]` legal for other derives to read, where serde's own have
/// moved to a copy.
#[doc(hidden)]
#[proc_macro_derive(KeepSerdeAttributes, attributes(serde))]
pub fn keep_serde_attributes(_: TokenStream) -> TokenStream {
    TokenStream::new()
}
