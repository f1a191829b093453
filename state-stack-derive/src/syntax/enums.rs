//! The syntax of enums.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Field, Fields, FieldsNamed, FieldsUnnamed, ItemEnum, Token, Variant};

use crate::syntax::tokens::split_body;

/// The enum without its unreadable variants and fields, if its header can be read. An editor hands
/// these over between keystrokes, and the rest of the crate should not lose the machine meanwhile.
pub fn salvage(item: TokenStream) -> Option<ItemEnum> {
    let (header, body) = split_body(item);
    Some(ItemEnum { variants: readable(&body?, variant), ..syn::parse2(header).ok()? })
}

/// Puts `items` in the braces or parentheses that `fields` has.
pub fn delimit(fields: &Fields, items: impl Iterator<Item = TokenStream>) -> TokenStream {
    match fields {
        Fields::Named(named) => {
            let mut braces = Group::new(Delimiter::Brace, quote!(#(#items),*));
            braces.set_span(Span::call_site().located_at(named.brace_token.span.join()));
            braces.into_token_stream()
        }
        Fields::Unnamed(_) => quote!((#(#items),*)),
        Fields::Unit => TokenStream::new(),
    }
}

fn variant(input: ParseStream) -> syn::Result<Variant> {
    let (attrs, ident) = (input.call(Attribute::parse_outer)?, input.parse()?);
    let group = input.cursor().any_group().map(|_| input.parse::<Group>()).transpose()?;
    let fields = match group {
        Some(group) if group.delimiter() == Delimiter::Brace => Fields::Named(FieldsNamed {
            brace_token: syn::token::Brace(group.delim_span()),
            named: readable(&group, Field::parse_named),
        }),
        Some(group) => Fields::Unnamed(FieldsUnnamed {
            paren_token: syn::token::Paren(group.delim_span()),
            unnamed: readable(&group, Field::parse_unnamed),
        }),
        None => Fields::Unit,
    };
    Ok(Variant { attrs, ident, fields, discriminant: None })
}

/// Each thing that `parse` can read, with or without commas between them.
fn readable<T>(list: &Group, parse: fn(ParseStream) -> syn::Result<T>) -> Punctuated<T, Token![,]> {
    let mut found = Punctuated::new();
    let parser = |input: ParseStream| {
        while !input.is_empty() {
            let ahead = input.fork();
            if let Ok(item) = parse(&ahead) {
                input.advance_to(&ahead);
                found.push(item);
                continue;
            }
            while !input.is_empty() && input.parse::<Option<Token![,]>>()?.is_none() {
                input.parse::<TokenTree>()?;
            }
        }
        Ok(())
    };
    // The caller has an error to report already.
    _ = parser.parse2(list.stream());
    found
}
