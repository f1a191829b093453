//! Lets an editor complete the names in our attributes.
//!
//! rust-analyzer expands the macro twice, once with a marker at the cursor, and completes the marker
//! where it lands, provided that both expansions agree up to there. So the expansion starts with a
//! `use` for each name that is unknown or yet to be typed, which rustc strips unread. An attribute
//! that has neither adds nothing.

use std::collections::HashSet;

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::Path;

use crate::gather::Gather;
use crate::machine::model::{LinkKind, Machine};
use crate::methods::model::Trait;
use crate::syntax::attrs::AttributeExt;
use crate::syntax::options::Vocabulary;
use crate::syntax::tokens::{MARKER, is_punct, rewrite, split_body, text, word};
use crate::vocabulary::{ON_ENUM, ON_TRANSITION, ON_VARIANT};

pub fn on_enum(machine: &Machine, options: &TokenStream, item: &TokenStream) -> TokenStream {
    let (runtime, id) = (machine.runtime(), word(&format!("{}Id", text(&machine.name))));
    let spellings = machine.states.iter().flat_map(|state| [&state.name, &state.type_name]);
    let states: HashSet<String> = spellings.map(text).gather();
    let mut hints = TokenStream::new();
    // Without parentheses the options are empty too, and that is the usual case.
    if !options.is_empty() {
        hints.extend(option_hints(options, &ON_ENUM, &runtime, "machine"));
    }
    let body = split_body(item.clone()).1.map(|body| body.stream()).unwrap_or_default();
    for options in body.into_iter().filter_map(state_options) {
        hints.extend(option_hints(&options, &ON_VARIANT, &runtime, "state"));
        for names in lists_of_states(options) {
            let is_known = |name: &Ident| states.contains(&text(name));
            hints.extend(hints_in(&names, &[',', '>', '='], &quote!(#id), is_known));
        }
    }
    hints
}

pub fn on_trait(item: &Trait, runtime: &Path) -> TokenStream {
    let marks = item.functions().flat_map(|it| &it.attrs).filter(|attr| attr.is("transition"));
    let lists = marks.filter_map(|attr| attr.meta.require_list().ok());
    lists.map(|list| option_hints(&list.tokens, &ON_TRANSITION, runtime, "transition")).gather()
}

/// A method's body, which parses only if it does without the marker. After a bare `.` or `::` the
/// marker would mend it, or part it from the word on the next line, and the two expansions would differ.
pub fn parsing_as_typed(body: TokenStream) -> syn::Result<TokenStream> {
    let is_marker = |token: &TokenTree| matches!(token, TokenTree::Ident(it) if it == MARKER);
    let after_a_dot = |level: &[TokenTree]| {
        level.windows(3).position(|it| {
            let is_path = is_punct(&it[0], ':') && is_punct(&it[1], ':');
            (is_path || is_punct(&it[1], '.')) && is_marker(&it[2])
        })
    };
    let as_typed = rewrite(body.clone(), &|mut level| {
        after_a_dot(&level).map(|dot| level.remove(dot + 2));
        level.into_iter().gather()
    });
    syn::parse2::<syn::Block>(as_typed)?;
    Ok(rewrite(body, &|mut level| {
        let next = after_a_dot(&level).map(|dot| dot + 3);
        let word = next.filter(|next| matches!(level.get(*next), Some(TokenTree::Ident(_))));
        word.map(|word| level.remove(word));
        level.into_iter().gather()
    }))
}

/// What is in the parentheses, if these are the brackets of a `#[state(..)]`.
fn state_options(brackets: TokenTree) -> Option<TokenStream> {
    let TokenTree::Group(brackets) = brackets else { return None };
    let mut tokens = brackets.stream().into_iter();
    match (brackets.delimiter(), tokens.next()?, tokens.next()?) {
        (Delimiter::Bracket, TokenTree::Ident(name), TokenTree::Group(list)) if name == "state" => {
            Some(list.stream())
        }
        _ => None,
    }
}

fn lists_of_states(options: TokenStream) -> Vec<TokenStream> {
    let tokens = options.into_iter().to_vec();
    let lists = tokens.windows(2).filter_map(|pair| match pair {
        [TokenTree::Ident(name), TokenTree::Group(list)] if name == "interrupt" => {
            Some(list.stream().into_iter().skip_while(|it| !is_punct(it, '=')).gather())
        }
        [TokenTree::Ident(name), TokenTree::Group(list)] => {
            LinkKind::ALL.iter().any(|kind| name == kind.option()).then(|| list.stream())
        }
        _ => None,
    });
    lists.to_vec()
}

/// `module` lists the same names in the runtime.
fn option_hints(
    list: &TokenStream,
    names: &Vocabulary,
    runtime: &Path,
    module: &str,
) -> TokenStream {
    let (module, is_known) = (word(module), |name: &Ident| names.form(&name.to_string()).is_some());
    hints_in(list, &[','], &quote!(#runtime::__private::options::#module), is_known)
}

/// A `use` from `scope` for each entry that starts with an unknown name, or is empty.
fn hints_in(
    list: &TokenStream,
    separators: &[char],
    scope: &TokenStream,
    is_known: impl Fn(&Ident) -> bool,
) -> TokenStream {
    let tokens = list.clone().into_iter().to_vec();
    // A comma or a `>` within `<..>` is part of a type.
    let mut open_angles = 0_usize;
    let entries = tokens.split(|token| {
        let is_outside = open_angles == 0;
        open_angles += usize::from(is_punct(token, '<'));
        open_angles = open_angles.saturating_sub(usize::from(is_punct(token, '>')));
        is_outside && separators.iter().any(|it| is_punct(token, *it))
    });
    // What comes before a leading `=` is not an entry.
    let entries = entries.skip(usize::from(tokens.first().is_some_and(|it| is_punct(it, '='))));
    let names = entries.filter_map(|entry| match entry {
        [] => Some(quote!(*)),
        [_, next, ..] if is_punct(next, ':') => None,
        [TokenTree::Ident(name), ..] if !is_known(name) => {
            syn::parse2::<Ident>(quote!(#name)).ok().map(|name| quote!(#name))
        }
        _ => None,
    });
    quote!(#(#[cfg(any())] use #scope::#names;)*)
}
