//! `#[state_machine]` on an enum.

mod check;
mod emit;
mod model;
mod parse;
mod resolve;

use proc_macro2::TokenStream;

use crate::errors::Errors;

pub use parse::MACHINE_OPTIONS;

pub fn expand(
    options: TokenStream,
    item: TokenStream,
    errors: &mut Errors,
) -> syn::Result<TokenStream> {
    let mut machine = parse::machine(options, item, errors)?;
    resolve::names(&mut machine, errors);
    let facts = check::machine(&machine, errors);
    Ok(emit::machine(&machine, &facts))
}
