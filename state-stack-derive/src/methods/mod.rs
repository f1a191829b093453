//! `#[state_machine(Screen)]` on a trait.
//!
//! It runs in two halves. The attribute emits the trait at once, which keeps editors working, and
//! calls the enum's summary macro with the signatures. That calls back into [`expand_dispatch`].

mod check;
mod dispatch;
mod hooks;
mod marks;
mod model;
mod parse;
mod shape;
mod user_trait;

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{ParseStream, Parser};

use crate::errors::Errors;
use crate::summary::Summary;
use parse::{Target, Trait};

pub use marks::is_mark;

pub fn expand_trait(
    options: TokenStream,
    item: TokenStream,
    errors: &mut Errors,
) -> syn::Result<TokenStream> {
    let item: Trait = syn::parse2(item)?;
    let Some(target) = Target::from_options(options, &item, errors) else {
        return Ok(user_trait::without_machine(&item));
    };
    let (user_trait, signatures) = (user_trait::emit(&item, &target), item.signatures());
    let (runtime, summary_macro) = (&target.runtime, target.bare_path());
    Ok(quote! {
        #user_trait
        #summary_macro! { [#runtime::__private::dispatch] #target #signatures }
    })
}

pub fn expand_dispatch(input: TokenStream, errors: &mut Errors) -> syn::Result<TokenStream> {
    let parts = |input: ParseStream| Ok((input.parse()?, input.parse()?, input.parse()?));
    let (summary, target, item): (Summary, Target, Trait) = parts.parse2(input)?;
    let plan = check::plan(summary, target, item, errors);
    let (methods, hooks) = (dispatch::emit(&plan), hooks::emit(&plan));
    Ok(quote!(#methods #hooks))
}
