//! One `call!`: what it calls, and the identity under which a save holds it.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::{Error, Expr, Label, Lifetime, Macro};

use crate::calls::marked::Marked;
use crate::errors::list;
use crate::gather::Gather;
use crate::syntax::tokens::{flatten_invisible, is_punct, text};
use crate::syntax::types::last_segment;

pub const BIND_IT_FIRST: &str = "bind the `call!` with `let` first";

pub fn is_call(mac: &Macro) -> bool {
    let names = mac.path.segments.iter().map(|it| it.ident.to_string()).to_vec();
    names == ["call"] || names == ["state_stack", "call"]
}

/// Whether these tokens start with `call!`.
pub fn starts_a_call(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Ident(name), bang, TokenTree::Group(_), ..] if name == "call" && is_punct(bang, '!'))
}

/// The first `call!` at any depth.
pub fn find_call(tokens: TokenStream) -> Option<TokenStream> {
    let tokens = tokens.into_iter().to_vec();
    (0..tokens.len()).find_map(|index| match &tokens[index] {
        TokenTree::Group(group) => find_call(group.stream()),
        _ => starts_a_call(&tokens[index..])
            .then(|| TokenStream::from_iter(tokens[index..index + 3].to_vec())),
    })
}

pub struct Written {
    pub label: Option<Lifetime>,
    pub state: Expr,
    /// The position of that state among the variants.
    pub callee: usize,
}

impl Written {
    pub fn parse(tokens: TokenStream, whole: &dyn ToTokens, marked: &Marked) -> syn::Result<Self> {
        let parts = |input: ParseStream| {
            let (label, state): (Option<Label>, Expr) = (input.parse()?, input.parse()?);
            input.parse::<Option<syn::Token![,]>>()?;
            Ok((label.map(|it| it.name), state))
        };
        let message = "`call!` takes one state, as in `call!(Confirm)` or `call!('label: Confirm)`";
        let (label, state) =
            parts.parse2(tokens).map_err(|_| Error::new_spanned(whole, message))?;
        let (state, named) = match state {
            Expr::Cast(cast) => {
                (*cast.expr, last_segment(&cast.ty).map(|it| it.ident.to_token_stream()))
            }
            state => (state.clone(), Some(state.into_token_stream())),
        };
        let callee = callee(named.unwrap_or_default(), whole, marked)?;
        Ok(Self { label, state, callee })
    }
}

/// Looks for a state's name in the path at the start of `named`.
fn callee(named: TokenStream, whole: &dyn ToTokens, marked: &Marked) -> syn::Result<usize> {
    let (variants, caller) = (&marked.machine.variants, marked.state_name());
    let calls = marked.caller().map_or(&[][..], |it| &it.calls);
    for token in flatten_invisible(named) {
        let name = match &token {
            TokenTree::Ident(name) if name == "Self" => caller.clone(),
            TokenTree::Ident(name) => text(name),
            _ if is_punct(&token, ':') => continue,
            _ => break,
        };
        match variants.iter().position(|it| text(it.type_name()) == name) {
            Some(position) if calls.contains(&position) => return Ok(position),
            Some(position) => {
                let (called, machine) = (&variants[position].name, &marked.machine.name);
                let message = format!(
                    "`{caller}` may not call `{called}`: add `call({called})` to the `#[state(..)]` of `{caller}` in `{machine}`, in place of any `push({called})`"
                );
                return Err(Error::new_spanned(token, message));
            }
            None => {}
        }
    }
    let choices = calls.iter().map(|&it| format!("call!(value as {})", variants[it].type_name()));
    let fix = match calls.len() {
        0 => format!(
            "add `call(State)` to the `#[state(..)]` of `{caller}`, and write `call!(value as State)`"
        ),
        _ => format!("write {}", list(choices.take(3), "or")),
    };
    Err(Error::new_spanned(whole, format!("this does not start with the name of a state: {fix}")))
}

/// A call in a lowered method.
pub struct Site {
    pub callee: usize,
    pub label: Option<Lifetime>,
    /// The label, or else the tokens.
    pub key: String,
    /// The variables that hold the state, and its result.
    pub state: usize,
    pub result: usize,
    /// Where the method goes on.
    pub point: usize,
    pub is_unreachable: bool,
}

/// Tokens as text that is the same however rustfmt has laid them out. That adds and removes trailing
/// commas. If `is_loose`, the braces and commas around closures and match arms do not count either.
pub fn normal_form(tokens: TokenStream, is_loose: bool) -> String {
    let (mut tokens, mut out) = (tokens.into_iter().peekable(), String::new());
    while let Some(token) = tokens.next() {
        let is_last = tokens.peek().is_none_or(|next| is_punct(next, '>'));
        out += &match token {
            TokenTree::Group(group) => {
                match (group.delimiter(), normal_form(group.stream(), is_loose)) {
                    (Delimiter::Parenthesis, inside) => format!("({inside})"),
                    (Delimiter::Bracket, inside) => format!("[{inside}]"),
                    (Delimiter::Brace, inside) if !is_loose => format!("{{{inside}}}"),
                    (_, inside) => inside,
                }
            }
            comma if is_punct(&comma, ',') && (is_last || is_loose) => continue,
            token => format!("{token} "),
        };
    }
    out
}

/// Saves hold this, so it must never change. The hash is FNV-1a.
pub fn identity(method: &str, parts: &[String]) -> String {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for byte in parts.join("\n").into_bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    }
    format!("{method} {hash:016x}")
}
