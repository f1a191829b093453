//! The code that serde's attributes hold in strings.

use proc_macro2::{Group, TokenStream, TokenTree};
use syn::LitStr;

use crate::syntax::tokens::{flatten_invisible, is_punct};

/// The options whose string is a path, a type or a bound. Any other is a name, and stays as it is.
const HOLD_CODE: &[&str] = &[
    "bound",
    "default",
    "deserialize_with",
    "from",
    "into",
    "serialize_with",
    "skip_serializing_if",
    "try_from",
    "with",
];

/// Applies `edit` to the code in some `#[serde(..)]` attributes, or in their items.
pub fn edit_code(tokens: TokenStream, edit: &dyn Fn(TokenStream) -> TokenStream) -> TokenStream {
    within(tokens, false, edit)
}

fn within(
    tokens: TokenStream,
    all_is_code: bool,
    edit: &dyn Fn(TokenStream) -> TokenStream,
) -> TokenStream {
    let is_key = |it: &TokenTree| all_is_code || HOLD_CODE.contains(&it.to_string().as_str());
    let mut output: Vec<TokenTree> = Vec::new();
    for token in flatten_invisible(tokens) {
        let new = match (&token, output.as_slice()) {
            (TokenTree::Group(group), before) => {
                let inside = within(group.stream(), before.last().is_some_and(is_key), edit);
                let mut new = Group::new(group.delimiter(), inside);
                new.set_span(group.span());
                Some(new.into())
            }
            (TokenTree::Literal(_), [.., key, equals]) if is_key(key) && is_punct(equals, '=') => {
                edited_string(&token, edit)
            }
            _ => None,
        };
        output.push(new.unwrap_or(token));
    }
    TokenStream::from_iter(output)
}

fn edited_string(
    token: &TokenTree,
    edit: &dyn Fn(TokenStream) -> TokenStream,
) -> Option<TokenTree> {
    let string: LitStr = syn::parse2(token.clone().into()).ok()?;
    let old: TokenStream = string.parse().ok()?;
    let new = edit(old.clone()).to_string();
    (new != old.to_string()).then(|| LitStr::new(&new, string.span()).token().into())
}
