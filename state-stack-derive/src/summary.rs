//! What the enum tells the macro on a trait or an impl. The expansions share no memory, so this travels as
//! tokens, in a `macro_rules!` that bears the enum's name.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{LitInt, Token, Type};

/// As tokens, `Screen { context: Game, driven, variants: [Bag, *Battle] }`, with `*` for a `Box`.
pub struct Summary {
    pub name: Ident,
    pub has_errors: bool,
    pub has_deprecation: bool,
    pub is_driven: bool,
    pub is_async: bool,
    pub lifetime_count: usize,
    /// The other generic parameters, but for those with defaults.
    pub parameter_count: usize,
    /// Both types are as the enum's module spells them, so they serve only messages and hints.
    pub context: Option<Type>,
    pub error: Option<Type>,
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub name: Ident,
    pub is_boxed: bool,
    /// Only in a machine with `call` or `script`.
    pub calling: Option<Calling>,
}

/// As tokens, after the variant's name: `{ Toll script [2 4] bool }`.
pub struct Calling {
    pub type_name: Ident,
    pub is_script: bool,
    /// Whether it is a script that can run in the stack's `new`.
    pub runs_at_the_start: bool,
    /// The positions of the states that it calls.
    pub calls: Vec<usize>,
    /// As the enum spells it, so it serves only to tell when the type has changed.
    pub result: TokenStream,
}

impl Variant {
    pub fn is_script(&self) -> bool {
        self.calling.as_ref().is_some_and(|it| it.is_script)
    }

    pub fn type_name(&self) -> &Ident {
        self.calling.as_ref().map_or(&self.name, |it| &it.type_name)
    }
}

impl ToTokens for Calling {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { type_name, result, .. } = self;
        let kind = match (self.runs_at_the_start, self.is_script) {
            (true, _) => quote!(starting_script),
            (_, true) => quote!(script),
            _ => quote!(state),
        };
        let calls = self.calls.iter().map(|&it| Literal::usize_unsuffixed(it));
        tokens.extend(quote!({ #type_name #kind [#(#calls)*] #result }));
    }
}

impl Parse for Calling {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (fields, list, mut calls);
        syn::braced!(fields in input);
        let (type_name, kind): (Ident, Ident) = (fields.parse()?, fields.parse()?);
        syn::bracketed!(list in fields);
        calls = Vec::new();
        while !list.is_empty() {
            calls.push(list.parse::<LitInt>()?.base10_parse()?);
        }
        let (is_script, runs_at_the_start) = (kind != "state", kind == "starting_script");
        Ok(Self { type_name, is_script, runs_at_the_start, calls, result: fields.parse()? })
    }
}

impl ToTokens for Summary {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (name, context, error) = (&self.name, self.context.iter(), self.error.iter());
        let [lifetimes, count] = [self.lifetime_count, self.parameter_count]
            .map(|count| Vec::from_iter((count > 0).then(|| Literal::usize_unsuffixed(count))));
        let flags = [
            self.has_errors.then(|| quote!(has_errors,)),
            self.has_deprecation.then(|| quote!(has_deprecation,)),
            self.is_driven.then(|| quote!(driven,)),
            self.is_async.then(|| quote!(is_async,)),
        ];
        let variants = self.variants.iter().map(|Variant { name, is_boxed, calling }| {
            let boxed = is_boxed.then(|| quote!(*));
            quote!(#boxed #name #calling)
        });
        tokens.extend(quote! {
            #name {
                #(context: #context,)* #(error: #error,)* #(lifetimes: #lifetimes,)*
                #(parameters: #count,)* #(#flags)*
                variants: [#(#variants),*]
            }
        });
    }
}

impl Parse for Summary {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let mut summary = Self {
            name: input.parse()?,
            has_errors: false,
            has_deprecation: false,
            is_driven: false,
            is_async: false,
            lifetime_count: 0,
            parameter_count: 0,
            context: None,
            error: None,
            variants: Vec::new(),
        };
        let fields;
        syn::braced!(fields in input);
        while !fields.is_empty() {
            let field: Ident = fields.parse()?;
            fields.parse::<Option<Token![:]>>()?;
            match field.to_string().as_str() {
                "context" => summary.context = Some(fields.parse()?),
                "error" => summary.error = Some(fields.parse()?),
                "lifetimes" => summary.lifetime_count = fields.parse::<LitInt>()?.base10_parse()?,
                "parameters" => {
                    summary.parameter_count = fields.parse::<LitInt>()?.base10_parse()?
                }
                "has_errors" => summary.has_errors = true,
                "has_deprecation" => summary.has_deprecation = true,
                "is_async" => summary.is_async = true,
                "driven" => summary.is_driven = true,
                _ => {
                    let list;
                    syn::bracketed!(list in fields);
                    summary.variants.extend(list.parse_terminated(Variant::parse, Token![,])?);
                }
            }
            fields.parse::<Option<Token![,]>>()?;
        }
        Ok(summary)
    }
}

impl Parse for Variant {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (is_boxed, name) = (input.parse::<Option<Token![*]>>()?.is_some(), input.parse()?);
        let calling = if input.peek(syn::token::Brace) { Some(input.parse()?) } else { None };
        Ok(Self { name, is_boxed, calling })
    }
}
