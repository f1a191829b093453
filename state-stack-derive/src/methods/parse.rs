//! Reads the trait and the attribute's options. Method bodies stay unread tokens, so a half-typed
//! one does not stop the macro.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, ItemTrait, Path, PathArguments, Signature, Token, Type};

use crate::errors::Errors;
use crate::machine::MACHINE_OPTIONS;
use crate::syntax::options::{Vocabulary, read_options};
use crate::syntax::tokens::{Names, flatten_invisible, relocated, split_body};
use crate::syntax::types::peel;

const TRAIT_OPTIONS: Vocabulary =
    Vocabulary { forms: &["crate = path"], place: "`#[state_machine(..)]` on a trait" };

pub struct Trait {
    /// Everything but the items.
    pub header: ItemTrait,
    pub items: Vec<Item>,
}

pub enum Item {
    Method(Box<Function>),
    Other(TokenStream),
}

#[derive(Clone)]
pub struct Function {
    pub attrs: Vec<Attribute>,
    pub sig: Signature,
    /// A block, or `;`.
    pub body: TokenTree,
}

impl Parse for Trait {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (header, body) = split_body(input.parse()?);
        let body = body.map(|braces| braces.stream()).unwrap_or_default();
        Ok(Self { header: syn::parse2(header)?, items: items.parse2(body)? })
    }
}

fn items(input: ParseStream) -> syn::Result<Vec<Item>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        let ahead = input.fork();
        if let Ok(function) = function(&ahead) {
            input.advance_to(&ahead);
            items.push(Item::Method(Box::new(function)));
            continue;
        }
        let mut tokens = TokenStream::new();
        while !input.is_empty() {
            let token: TokenTree = input.parse()?;
            let is_last = ends_item(&token);
            tokens.extend([token]);
            if is_last {
                break;
            }
        }
        items.push(Item::Other(tokens));
    }
    Ok(items)
}

fn function(input: ParseStream) -> syn::Result<Function> {
    let (attrs, sig) = (input.call(Attribute::parse_outer)?, input.parse()?);
    let body = input.parse()?;
    if !ends_item(&body) {
        return Err(input.error("expected a body or `;`"));
    }
    Ok(Function { attrs, sig, body })
}

fn ends_item(token: &TokenTree) -> bool {
    match flatten_invisible(token.clone().into()).into_iter().last() {
        Some(TokenTree::Group(group)) => group.delimiter() == Delimiter::Brace,
        Some(TokenTree::Punct(punct)) => punct.as_char() == ';',
        _ => false,
    }
}

impl Trait {
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.items.iter().filter_map(|item| match item {
            Item::Method(function) => Some(&**function),
            Item::Other(_) => None,
        })
    }

    /// The trait without bodies, which is all that the second half needs.
    pub fn signatures(&self) -> TokenStream {
        let ItemTrait { vis, ident, generics, attrs, .. } = &self.header;
        let (attrs, bounds) =
            (attrs.iter().filter(|it| !it.path().is_ident("doc")), &generics.where_clause);
        let methods = self.functions().map(|Function { attrs, sig, .. }| quote!(#(#attrs)* #sig;));
        quote!(#(#attrs)* #vis trait #ident #generics #bounds { #(#methods)* })
    }
}

/// The machine that a trait is for.
pub struct Target {
    /// As in `screens::Screen<'t>`.
    pub path: Path,
    pub runtime: Path,
}

impl Target {
    pub fn from_options(options: TokenStream, item: &Trait, errors: &mut Errors) -> Option<Self> {
        let parts = |input: ParseStream| {
            let machine: Type = input.parse()?;
            if !input.is_empty() {
                input.parse::<Token![,]>()?;
            }
            Ok((machine, input.parse::<TokenStream>()?))
        };
        let parsed =
            parts.parse2(options.clone()).ok().filter(|(ty, _)| !Names::of(ty).contains("Self"));
        let Some((Type::Path(machine), rest)) = parsed.as_ref().map(|(ty, rest)| (peel(ty), rest))
        else {
            let name = &item.header.ident;
            let message = format!(
                "name the enum that `{name}` is for, as in `#[state_machine(Screen)]`; options such \
                 as `context` go on the enum"
            );
            errors.add(if options.is_empty() { quote!(#name) } else { options }, message);
            return None;
        };
        let mut runtime = None;
        read_options(rest.clone(), &TRAIT_OPTIONS, &MACHINE_OPTIONS, errors, |mut option| {
            option.module_path().and_then(|path| option.set(&mut runtime, path))
        });
        let runtime = runtime.unwrap_or_else(|| syn::parse_quote!(::state_stack));
        Some(Self { path: machine.path.clone(), runtime })
    }

    /// The path without generic arguments, as a pattern or a macro call needs it.
    pub fn bare_path(&self) -> Path {
        let mut path = self.path.clone();
        path.segments.iter_mut().for_each(|segment| segment.arguments = PathArguments::None);
        path
    }

    /// The stack's path: the machine's, ending in the stack of the enum really named `name`.
    pub fn stack_path(&self, name: &Ident) -> Path {
        let mut path = self.path.clone();
        if let Some(last) = path.segments.last_mut() {
            last.ident = relocated(&format_ident!("{}Stack", name), last.ident.span());
        }
        path
    }
}

impl ToTokens for Target {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { path, runtime } = self;
        tokens.extend(quote!(#path; #runtime;));
    }
}

impl Parse for Target {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let path_then_semicolon = || {
            let path = input.parse()?;
            input.parse::<Token![;]>().map(|_| path)
        };
        Ok(Self { path: path_then_semicolon()?, runtime: path_then_semicolon()? })
    }
}
