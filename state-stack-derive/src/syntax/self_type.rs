//! Rewriting what depends on `Self`, only where `Self` has the meaning that it has outside.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;

use crate::gather::Gather;
use crate::syntax::tokens::{is_punct, parenthesize_fragments};

/// Applies `edit` to each run of tokens, innermost first. It passes over nested items, which have a
/// `Self` of their own, and over `stringify!`, whose input is text.
pub fn rewrite_in_scope(
    tokens: impl ToTokens,
    edit: &dyn Fn(Vec<TokenTree>) -> TokenStream,
) -> TokenStream {
    level(tokens.into_token_stream(), false, edit)
}

fn level(
    tokens: TokenStream,
    is_block: bool,
    edit: &dyn Fn(Vec<TokenTree>) -> TokenStream,
) -> TokenStream {
    let (mut output, mut run) = (TokenStream::new(), Vec::new());
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        match &token {
            TokenTree::Ident(word) if is_block && starts_item(&word.to_string(), tokens.peek()) => {
                output.extend(edit(std::mem::take(&mut run)));
                output.extend([token]);
                for token in tokens.by_ref() {
                    let is_last = is_punct(&token, ';') || is_braces(&token);
                    output.extend([token]);
                    if is_last {
                        break;
                    }
                }
            }
            TokenTree::Group(group) if !ends_in_stringify(&run) && has_self(group) => {
                let is_block = is_braces(&token) || (is_block && is_invisible(group));
                let inside = level(group.stream(), is_block, edit);
                // A group that is built anew loses the places of its delimiters.
                if inside.to_string() == group.stream().to_string() {
                    run.push(token);
                    continue;
                }
                let mut new = Group::new(group.delimiter(), parenthesize_fragments(inside));
                new.set_span(group.span());
                run.push(new.into());
            }
            _ => run.push(token),
        }
    }
    output.extend(edit(run));
    output
}

fn has_self(group: &Group) -> bool {
    group.stream().into_iter().any(|token| match token {
        TokenTree::Group(inner) => has_self(&inner),
        TokenTree::Ident(word) => word == "Self",
        _ => false,
    })
}

fn starts_item(word: &str, next: Option<&TokenTree>) -> bool {
    matches!(word, "impl" | "trait" | "struct" | "enum")
        || (word == "union"
            && matches!(next, Some(TokenTree::Ident(it)) if it != "as" && it != "in"))
}

fn is_braces(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

fn is_invisible(group: &Group) -> bool {
    group.delimiter() == Delimiter::None
}

fn ends_in_stringify(run: &[TokenTree]) -> bool {
    matches!(run, [.., TokenTree::Ident(name), bang] if name == "stringify" && is_punct(bang, '!'))
}

pub fn replace_self_type(tokens: impl ToTokens, replacement: &TokenStream) -> TokenStream {
    rewrite_in_scope(tokens, &|run| {
        let replace = |token| match token {
            TokenTree::Ident(name) if name == "Self" => replacement.clone(),
            token => TokenStream::from(token),
        };
        run.into_iter().map(replace).gather()
    })
}
