//! Names the machine in each `Next<Self>` and `Below<'_, Self>` of the trait, where `Self` may be
//! any type and so cannot supply the default.
//!
//! A macro cannot resolve a path. The marked methods show how this trait spells the runtime's two
//! types, and a namesake under another path is left alone.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::FnArg;

use crate::errors::Errors;
use crate::methods::marks;
use crate::methods::model::{Source, Trait};
use crate::syntax::self_type::rewrite_in_scope;
use crate::syntax::tokens::{flatten_invisible, is_punct};

#[derive(PartialEq)]
struct Spelling {
    modules: Vec<String>,
    name: String,
}

pub struct Spellings<'a> {
    machine: &'a TokenStream,
    runtime: String,
    marked: Vec<Spelling>,
}

impl<'a> Spellings<'a> {
    pub fn of(item: &Trait, machine: &'a TokenStream, runtime: &syn::Path) -> Self {
        let (marked, ignored) = (std::cell::RefCell::new(Vec::new()), &mut Errors::default());
        let note = |tokens: &dyn ToTokens| {
            complete(tokens, &|spelling| {
                marked.borrow_mut().push(spelling);
                None
            });
        };
        for function in item.functions() {
            if marks::role(&function.attrs, &function.sig, ignored).0.is_transition() {
                note(&function.sig.output);
            }
            for input in &function.sig.inputs {
                match input {
                    FnArg::Typed(it) if marks::source(it, ignored) == Source::Below => note(&it.ty),
                    _ => {}
                }
            }
        }
        let runtime = runtime.segments.last().map(|it| it.ident.to_string()).unwrap_or_default();
        Self { machine, runtime, marked: marked.into_inner() }
    }

    /// A signature gets the benefit of the doubt, since that is where helpers return a `Next`.
    pub fn in_signature(&self, tokens: impl ToTokens) -> TokenStream {
        let is_likely = |it: &Spelling| {
            let is_reexport = |last: &String| matches!(&**last, "crate" | "super" | "prelude");
            self.marked.is_empty() || it.modules.last().is_none_or(is_reexport)
        };
        complete(&tokens, &|it| (self.is_ours(&it) || is_likely(&it)).then_some(self.machine))
    }

    pub fn elsewhere(&self, tokens: impl ToTokens) -> TokenStream {
        complete(&tokens, &|it| self.is_ours(&it).then_some(self.machine))
    }

    fn is_ours(&self, spelling: &Spelling) -> bool {
        let mut marked = self.marked.iter();
        match spelling.modules.last() {
            None => self.marked.contains(spelling) || marked.all(|it| it.name != spelling.name),
            Some(last) if *last == self.runtime || last == "state_stack" => true,
            Some(_) => marked.any(|it| it.modules == spelling.modules),
        }
    }
}

/// Adds what `machine_for` gives as the last argument of each of the two types that lacks one.
fn complete<'a>(
    tokens: &dyn ToTokens,
    machine_for: &dyn Fn(Spelling) -> Option<&'a TokenStream>,
) -> TokenStream {
    rewrite_in_scope(tokens, &|run| {
        let mut output = TokenStream::new();
        for (index, token) in run.iter().enumerate() {
            token.to_tokens(&mut output);
            let is_last = match &run[index + 1..] {
                [comma, close, ..] if is_punct(comma, ',') => is_punct(close, '>'),
                after => after.first().is_some_and(|close| is_punct(close, '>')),
            };
            if is_last && is_self(token) {
                let machine = spelling_before(&run[..index]).and_then(machine_for);
                output.extend(machine.map(|machine| quote!(, #machine)));
            }
        }
        output
    })
}

fn is_self(token: &TokenTree) -> bool {
    let mut tokens = flatten_invisible(token.clone().into()).into_iter();
    matches!((tokens.next(), tokens.next()), (Some(TokenTree::Ident(it)), None) if it == "Self")
}

/// The type whose first type argument comes after these tokens.
fn spelling_before(mut tokens: &[TokenTree]) -> Option<Spelling> {
    if let [rest @ .., tick, _, comma] = tokens {
        if is_punct(tick, '\'') && is_punct(comma, ',') {
            tokens = rest;
        }
    }
    let (_, path) = tokens.split_last().filter(|(open, _)| is_punct(open, '<'))?;
    let (name, mut path) = without_separator(path).unwrap_or(path).split_last()?;
    let name = Some(name.to_string()).filter(|name| name == "Next" || name == "Below")?;
    let mut modules = Vec::new();
    while let Some([rest @ .., TokenTree::Ident(module)]) = without_separator(path) {
        modules.insert(0, module.to_string());
        path = rest;
    }
    Some(Spelling { modules, name })
}

fn without_separator(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [rest @ .., first, second] if is_punct(first, ':') && is_punct(second, ':') => Some(rest),
        _ => None,
    }
}
