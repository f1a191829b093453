//! Runs the macro outside the compiler, which makes it fast enough to run on thousands of inputs.

mod growth;
mod mutations;
mod snapshots;

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Item, Meta};

use crate::{calls, expand};

/// The inputs in `expansions/`.
const PROGRAMS: [(&str, &str); 6] = [
    ("herb", include_str!("../../expansions/herb.rs")),
    ("two_states", include_str!("../../expansions/two_states.rs")),
    ("every_method", include_str!("../../expansions/every_method.rs")),
    ("generic", include_str!("../../expansions/generic.rs")),
    ("navigation", include_str!("../../expansions/navigation.rs")),
    ("saved", include_str!("../../expansions/saved.rs")),
];

/// The options and the item of each `#[state_machine]` in a program.
fn invocations(program: &str) -> Vec<[TokenStream; 2]> {
    let items = syn::parse_file(program).unwrap().items.into_iter();
    let invocation = |mut item: Item| {
        let attrs = match &mut item {
            Item::Enum(item) => &mut item.attrs,
            Item::Trait(item) => &mut item.attrs,
            Item::Impl(item) => &mut item.attrs,
            _ => return None,
        };
        let position = attrs.iter().position(|attr| attr.path().is_ident("state_machine"))?;
        let options = match attrs.remove(position).meta {
            Meta::List(list) => list.tokens,
            _ => TokenStream::new(),
        };
        Some([options, item.into_token_stream()])
    };
    items.filter_map(invocation).collect()
}

/// Does what rustc would: runs each attribute, and passes each trait and impl through the enum's macro.
fn expand_all(invocations: &[[TokenStream; 2]]) -> syn::Result<syn::File> {
    let (mut expanded, mut summary) = (TokenStream::new(), TokenStream::new());
    for [options, item] in invocations {
        let output: syn::File = attribute_with_every_cfg_on(options.clone(), item.clone())?;
        for item in output.items {
            let Item::Macro(call) = &item else {
                item.to_tokens(&mut expanded);
                continue;
            };
            let mut tokens = call.mac.tokens.clone().into_iter();
            if call.mac.path.is_ident("macro_rules") {
                summary = summary_in(call.mac.tokens.clone());
            } else if let (Some(TokenTree::Group(then)), false) =
                (tokens.next(), summary.is_empty())
            {
                let is_impl = then.to_string().ends_with("calls]");
                let second_half = if is_impl { calls::second_half } else { expand::dispatch };
                expanded.extend(second_half(quote!(#summary #(#tokens)*)));
                continue;
            }
            item.to_tokens(&mut expanded);
        }
    }
    syn::parse2(expanded)
}

/// The macro takes a condition that nothing has evaluated to hold.
fn attribute_with_every_cfg_on(options: TokenStream, item: TokenStream) -> syn::Result<syn::File> {
    let output = expand::attribute(options.clone(), item);
    match output.clone().into_iter().nth(1) {
        Some(TokenTree::Group(first))
            if first.to_string().contains("__private :: state_machine") =>
        {
            attribute_with_every_cfg_on(options, output.into_iter().skip(2).collect())
        }
        _ => syn::parse2(output),
    }
}

/// The tokens before `$($input)*`, in the innermost braces of the macro's one rule.
fn summary_in(rule: TokenStream) -> TokenStream {
    let last_group = |tokens: TokenStream| {
        let groups = tokens.into_iter().filter_map(|token| match token {
            TokenTree::Group(group) => Some(group.stream()),
            _ => None,
        });
        groups.last().unwrap()
    };
    let is_dollar =
        |token: &TokenTree| matches!(token, TokenTree::Punct(it) if it.as_char() == '$');
    last_group(last_group(rule)).into_iter().take_while(|token| !is_dollar(token)).collect()
}
