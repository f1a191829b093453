//! Runs the stages: parse, check, generate. Errors never stop generation, so that one mistake does
//! not turn every later use of the machine into another error.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use crate::errors::Errors;
use crate::syntax::tokens::{flatten_invisible, remove_attributes};
use crate::{machine, methods};

pub fn attribute(options: TokenStream, item: TokenStream) -> TokenStream {
    let errors = &mut Errors::default();
    let item = flatten_invisible(item);
    let keyword = item.clone().into_iter().find_map(|token| match token {
        TokenTree::Ident(word) if word != "pub" && word != "unsafe" => Some(word),
        _ => None,
    });
    let expansion = match &keyword {
        Some(word) if word == "enum" => machine::expand(options, item.clone(), errors),
        Some(word) if word == "trait" => methods::expand_trait(options, item.clone(), errors),
        Some(word) if word == "impl" => Err(syn::Error::new_spanned(
            word,
            "an `impl` needs no `#[state_machine]`: remove it, and keep it on the enum and the trait",
        )),
        _ => Err(syn::Error::new_spanned(
            &keyword,
            "`#[state_machine]` goes on the enum that lists the states, or on their trait: \
             remove it here, and give each state a variant in that enum",
        )),
    };
    let expansion = expansion.unwrap_or_else(|error| {
        errors.push(error);
        remove_attributes(item, &|name| name == "state" || methods::is_mark(name))
    });
    quote!(#expansion #errors)
}

pub fn dispatch(input: TokenStream) -> TokenStream {
    let errors = &mut Errors::default();
    let expansion = methods::expand_dispatch(input, errors);
    let expansion = expansion.unwrap_or_else(syn::Error::into_compile_error);
    quote!(#expansion #errors)
}
