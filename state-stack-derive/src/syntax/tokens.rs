//! Searching, rewriting and naming at the level of tokens.

use std::collections::HashSet;

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::ToTokens;

use crate::gather::Gather;

/// The name as people read it, without `r#`.
pub fn text(name: &Ident) -> String {
    let text = name.to_string();
    if let Some(name) = text.strip_prefix("r#") { name.to_owned() } else { text }
}

pub fn word(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

pub fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

/// Where generated code finds the runtime, without `crate = ..`.
pub fn default_runtime() -> syn::Path {
    syn::parse_quote!(::state_stack)
}

/// The same name in the same place, but marked as generated, so that lints pass over it.
pub fn generated(name: &Ident) -> Ident {
    relocated(name, name.span())
}

/// The same name, for generated code that refers to it. It must not keep its place: to rename a
/// generated reference that has one, rust-analyzer overwrites the whole attribute.
pub fn mention(name: &Ident) -> Ident {
    relocated(name, Span::call_site())
}

/// The same tokens, with each `name` in them placed where the user wrote `name`.
pub fn name_located_at(tokens: impl ToTokens, name: &Ident) -> TokenStream {
    rewrite(tokens.into_token_stream(), &|mut level| {
        for token in level.iter_mut().filter(|it| matches!(it, TokenTree::Ident(it) if it == name))
        {
            token.set_span(token.span().located_at(name.span()));
        }
        TokenStream::from_iter(level)
    })
}

/// A generated name that errors and editors trace to `place`.
pub fn relocated(name: &Ident, place: Span) -> Ident {
    // The new span has this crate's edition, in which `gen` is a keyword.
    let mut name = if name == "gen" { Ident::new_raw("gen", place) } else { name.clone() };
    name.set_span(Span::call_site().located_at(place));
    name
}

/// The same tokens, with errors in any of them traced to `place`.
pub fn located_at(tokens: impl ToTokens, place: Span) -> TokenStream {
    respan(tokens.into_token_stream(), &|span| span.located_at(place))
}

/// The same tokens, as if the macro had written them.
pub fn with_generated_spans(tokens: impl ToTokens) -> TokenStream {
    respan(tokens.into_token_stream(), &|_| Span::call_site())
}

fn respan(tokens: TokenStream, new_span: &dyn Fn(Span) -> Span) -> TokenStream {
    rewrite(tokens, &|mut level| {
        // `$crate` finds its crate through its span.
        for token in
            level.iter_mut().filter(|it| !matches!(it, TokenTree::Ident(it) if it == "$crate"))
        {
            token.set_span(new_span(token.span()));
        }
        TokenStream::from_iter(level)
    })
}

/// The identifiers and lifetimes in some tokens, leaving out those after `::`.
#[derive(Default)]
pub struct Names {
    all: HashSet<String>,
    /// In the order that they first appear, and without the `'`.
    pub lifetimes: Vec<String>,
    /// Whether any came through a `macro_rules!` fragment.
    pub has_fragments: bool,
    /// Whether [`MARKER`] follows a `.` or a `::`.
    pub has_marker: bool,
}

/// What rust-analyzer puts at the cursor, to see what can stand there.
pub const MARKER: &str = "raCompletionMarker";

impl Names {
    pub fn of(tokens: impl ToTokens) -> Self {
        let mut names = Self::default();
        names.collect(tokens.into_token_stream());
        names
    }

    fn collect(&mut self, tokens: TokenStream) {
        let mut before = [' '; 2];
        for token in tokens {
            let mut punctuation = ' ';
            match token {
                TokenTree::Group(group) => {
                    self.has_fragments |= group.delimiter() == Delimiter::None;
                    self.collect(group.stream());
                }
                TokenTree::Ident(name) if before[1] == '\'' => {
                    let is_new = self.all.insert(format!("'{name}"));
                    self.lifetimes.extend(is_new.then(|| name.to_string()));
                }
                TokenTree::Ident(name)
                    if matches!(before, [_, '.'] | [':', ':']) && name == MARKER =>
                {
                    self.has_marker = true;
                }
                TokenTree::Ident(name) if before != [':', ':'] => {
                    self.all.insert(text(&name));
                }
                TokenTree::Punct(punct) => punctuation = punct.as_char(),
                _ => {}
            }
            before = [before[1], punctuation];
        }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.all.contains(name)
    }

    pub fn insert(&mut self, name: &Ident) {
        self.all.insert(text(name));
    }

    /// `wanted`, with underscores added until it is none of these names.
    pub fn fresh(&self, wanted: &str) -> Ident {
        Ident::new(&self.fresh_text(wanted), Span::call_site())
    }

    pub fn fresh_lifetime(&self, wanted: &str) -> syn::Lifetime {
        syn::Lifetime::new(&self.fresh_text(wanted), Span::call_site())
    }

    fn fresh_text(&self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.contains(&name) {
            name.push('_');
        }
        name
    }
}

/// Rewrites each level of `tokens` with `edit`, innermost first.
pub fn rewrite(tokens: TokenStream, edit: &dyn Fn(Vec<TokenTree>) -> TokenStream) -> TokenStream {
    let descend = |token| match token {
        TokenTree::Group(group) => {
            let mut new = Group::new(group.delimiter(), rewrite(group.stream(), edit));
            new.set_span(group.span());
            new.into()
        }
        token => token,
    };
    edit(tokens.into_iter().map(descend).to_vec())
}

/// Replaces `old` wherever it starts a path.
pub fn rename(tokens: impl ToTokens, old: &Ident, new: &Ident) -> TokenStream {
    rewrite(tokens.into_token_stream(), &|mut level| {
        for index in 0..level.len() {
            let is_inside_a_path =
                matches!(&level[..index], [.., a, b] if is_punct(a, ':') && is_punct(b, ':'));
            if !is_inside_a_path && matches!(&level[index], TokenTree::Ident(it) if it == old) {
                level[index] = new.clone().into();
            }
        }
        TokenStream::from_iter(level)
    })
}

/// Turns the lifetimes with these `names` into the one named `new`. No name has the `'`.
pub fn rename_lifetimes(tokens: impl ToTokens, names: &[String], new: &str) -> TokenStream {
    rewrite(tokens.into_token_stream(), &|mut level| {
        for index in 1..level.len() {
            if let [TokenTree::Punct(tick), TokenTree::Ident(name)] = &mut level[index - 1..=index]
            {
                if tick.as_char() == '\'' && names.contains(&name.to_string()) {
                    *name = Ident::new(new, name.span());
                }
            }
        }
        TokenStream::from_iter(level)
    })
}

/// Removes, at any depth, the attributes whose name passes `is_ours`.
pub fn remove_attributes(tokens: TokenStream, is_ours: &dyn Fn(&str) -> bool) -> TokenStream {
    rewrite(tokens, &|level| {
        let mut kept: Vec<TokenTree> = Vec::new();
        for token in level {
            let follows_hash =
                matches!(kept.last(), Some(TokenTree::Punct(punct)) if punct.as_char() == '#');
            match &token {
                TokenTree::Group(group)
                    if follows_hash
                        && group
                            .stream()
                            .into_iter()
                            .take(1)
                            .any(|it| is_ours(&it.to_string())) =>
                {
                    kept.pop();
                }
                _ => kept.push(token),
            }
        }
        TokenStream::from_iter(kept)
    })
}

/// An item with its last group emptied, so that its header parses alone, and that group.
pub fn split_body(item: TokenStream) -> (TokenStream, Option<Group>) {
    let mut tokens = item.into_iter().to_vec();
    let mut body = None;
    if let Some(TokenTree::Group(braces)) = tokens.last_mut() {
        let mut empty = Group::new(braces.delimiter(), TokenStream::new());
        empty.set_span(braces.span());
        body = Some(std::mem::replace(braces, empty));
    }
    (TokenStream::from_iter(tokens), body)
}

/// Opens the invisible groups that `macro_rules!` puts around fragments, at the top level only.
pub fn flatten_invisible(tokens: TokenStream) -> TokenStream {
    let open = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            flatten_invisible(group.stream())
        }
        token => TokenStream::from(token),
    };
    tokens.into_iter().map(open).gather()
}

/// Puts `$e` in parentheses where it is a sum or the like. rustc forgets the invisible group around
/// a fragment that a macro has parsed, and `$e * 2` would change its meaning. So would `&$t`, where
/// that is `dyn A + B`.
pub fn parenthesize_fragments(tokens: TokenStream) -> TokenStream {
    let is_loose = |group: &Group| {
        use syn::Expr::{Binary, Cast, Range, Unary};
        matches!(syn::parse2(group.stream()), Ok(Binary(_) | Cast(_) | Range(_) | Unary(_)))
            || matches!(syn::parse2(group.stream()), Ok(syn::Type::TraitObject(it)) if it.dyn_token.is_some() && it.bounds.len() > 1)
    };
    rewrite(tokens, &|level| {
        let enclose = |token| match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None && is_loose(&group) => {
                Group::new(Delimiter::Parenthesis, group.stream()).into()
            }
            token => token,
        };
        level.into_iter().map(enclose).gather()
    })
}

/// Tokens with the spacing that a person would give a type: `Option<Vec<u8>>`.
pub fn pretty(tokens: impl ToTokens) -> String {
    let mut out = String::new();
    write_pretty(tokens.into_token_stream(), &mut out);
    out.trim_end().to_owned()
}

fn write_pretty(tokens: TokenStream, out: &mut String) {
    let ends_in_word = |out: &str| out.ends_with(|c: char| c.is_alphanumeric() || c == '_');
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis => ("(", ")"),
                    Delimiter::Bracket => ("[", "]"),
                    Delimiter::Brace => ("{", "}"),
                    Delimiter::None => ("", ""),
                };
                if open == "[" && ends_in_word(out) {
                    out.push(' ');
                }
                out.push_str(open);
                write_pretty(group.stream(), out);
                if !close.is_empty() {
                    out.truncate(out.trim_end().len());
                }
                out.push_str(close);
            }
            TokenTree::Punct(punct) => match punct.as_char() {
                ':' if punct.spacing() == proc_macro2::Spacing::Alone && !out.ends_with(':') => {
                    out.push_str(": ")
                }
                c @ (',' | ';') => out.extend([c, ' ']),
                c @ ('+' | '=') => out.extend([' ', c, ' ']),
                '-' if punct.spacing() == proc_macro2::Spacing::Joint => out.push_str(" -"),
                '>' if out.ends_with(" -") => out.push_str("> "),
                c => out.push(c),
            },
            word => {
                if ends_in_word(out) {
                    out.push(' ');
                }
                out.push_str(&word.to_string());
            }
        }
    }
}
