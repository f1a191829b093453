//! What can be told of a macro from its name and its tokens.

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Macro, Token};

use crate::gather::Gather;
use crate::syntax::tokens::{is_punct, text};

const NEVER_RETURN: &[&str] = &["panic", "unreachable", "todo", "unimplemented", "bail"];

/// Their arguments are expressions, or `name = expression`.
const TAKE_EXPRESSIONS: &[&str] = &[
    "format",
    "format_args",
    "print",
    "println",
    "eprint",
    "eprintln",
    "write",
    "writeln",
    "assert",
    "assert_eq",
    "assert_ne",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "dbg",
    "vec",
    "matches",
    "anyhow",
    "ensure",
];

const LOG: &[&str] = &["trace", "debug", "info", "warn", "error"];

fn is_one_of(mac: &Macro, names: &[&str]) -> bool {
    mac.path.segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name))
}

/// If this is wrong, the copy of the method does not compile.
pub fn never_returns(mac: &Macro) -> bool {
    is_one_of(mac, NEVER_RETURN)
}

/// Whether the argument at `index` of a well-known macro is its format string.
pub fn is_the_format(mac: &Macro, index: usize) -> bool {
    let before = match () {
        () if is_one_of(mac, &["vec", "dbg", "matches"]) => return false,
        () if is_one_of(mac, &["write", "writeln", "assert", "debug_assert", "ensure"]) => 1,
        () if is_one_of(mac, &["assert_eq", "assert_ne", "debug_assert_eq", "debug_assert_ne"]) => {
            2
        }
        () => 0,
    };
    index == before
}

pub fn writes_to(mac: &Macro, index: usize) -> bool {
    index == 0 && is_one_of(mac, &["write", "writeln"])
}

pub fn may_declare(mac: &Macro) -> bool {
    ![NEVER_RETURN, TAKE_EXPRESSIONS, LOG].iter().any(|names| is_one_of(mac, names))
}

/// The arguments of a well-known macro, and the names that it gives them.
pub fn arguments(mac: &Macro) -> Option<(Vec<Expr>, Vec<String>)> {
    let tokens = &mac.tokens;
    let each = |input: ParseStream| {
        let (mut values, mut names) = (Vec::new(), Vec::new());
        while !input.is_empty() {
            if input.peek(syn::Ident) && input.peek2(Token![=]) && !input.peek2(Token![==]) {
                names.push(text(&input.parse()?));
                input.parse::<Token![=]>()?;
            }
            values.push(input.parse()?);
            if !input.is_empty() && input.parse::<Option<Token![;]>>()?.is_none() {
                input.parse::<Token![,]>()?;
            }
        }
        Ok((values, names))
    };
    if is_one_of(mac, &["matches"]) {
        return syn::parse2(as_a_match(tokens.clone())?).ok().map(|it| (vec![it], Vec::new()));
    }
    (is_one_of(mac, TAKE_EXPRESSIONS) || never_returns(mac))
        .then(|| each.parse2(tokens.clone()).ok())?
}

fn as_a_match(tokens: TokenStream) -> Option<TokenStream> {
    let parts = |input: ParseStream| {
        let (value, _) = (input.parse::<Expr>()?, input.parse::<Token![,]>()?);
        let mut pattern = input.parse::<TokenStream>()?.into_iter().to_vec();
        if pattern.last().is_some_and(|last| is_punct(last, ',')) {
            pattern.pop();
        }
        Ok(quote::quote!(match (#value) { #(#pattern)* => (), _ => () }))
    };
    parts.parse2(tokens).ok()
}

/// Every word in the tokens that could be a variable, and with `in_strings` only those in format strings.
pub fn words(tokens: TokenStream, in_strings: bool, found: &mut Vec<String>) {
    let tokens = tokens.into_iter().to_vec();
    for (index, token) in tokens.iter().enumerate() {
        let is = |offset: isize, wanted| {
            tokens.get(index.wrapping_add_signed(offset)).is_some_and(|it| is_punct(it, wanted))
        };
        let is_a_member =
            (is(-1, '.') && !is(-2, '.')) || (is(-1, ':') && is(-2, ':')) || is(-1, '\'');
        let starts_a_path = is(1, ':') && is(2, ':');
        match token {
            TokenTree::Group(group) => words(group.stream(), in_strings, found),
            TokenTree::Ident(name) if !(in_strings || is_a_member || starts_a_path) => {
                found.push(text(name))
            }
            TokenTree::Literal(_) if in_strings => {
                if let Ok(string) = syn::parse2::<syn::LitStr>(token.clone().into()) {
                    placeholders(&string.value(), found);
                }
            }
            _ => {}
        }
    }
}

/// The `name` in `{name}` and `{:name$}`.
fn placeholders(format: &str, found: &mut Vec<String>) {
    let is_in_a_name = |it: char| it.is_alphanumeric() || it == '_';
    for placeholder in format.replace("{{", "").split('{').skip(1) {
        let placeholder = placeholder.split('}').next().unwrap_or_default();
        let (name, layout) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        found.push(name.trim().to_owned());
        let mut counts = layout.split('$').to_vec();
        counts.pop();
        for count in counts {
            let name = count.rsplit(|it| !is_in_a_name(it)).next().unwrap_or_default();
            found.push(name.trim_start_matches('0').to_owned());
        }
    }
}
