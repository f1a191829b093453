//! Looking inside types.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{GenericArgument, PathArguments, PathSegment, Token, Type, TypeParamBound};

use crate::syntax::tokens::is_punct;

/// The language's and the prelude's types, but for `Result`, which is often an alias.
pub const BUILT_IN: &[&str] = &[
    "Option", "Vec", "Box", "String", "str", "bool", "char", "f32", "f64", "u8", "u16", "u32",
    "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize",
];

/// Whether the type is made of [`BUILT_IN`] ones alone.
pub fn is_built_in(ty: &Type) -> bool {
    match peel(ty) {
        Type::Tuple(tuple) => tuple.elems.iter().all(is_built_in),
        Type::Reference(reference) => is_built_in(&reference.elem),
        Type::Path(path) if path.path.segments.len() == 1 => {
            BUILT_IN.iter().any(|name| is_named(ty, name)) && type_arguments(ty).all(is_built_in)
        }
        _ => false,
    }
}

/// The type inside any parentheses and invisible groups.
pub fn peel(mut ty: &Type) -> &Type {
    loop {
        ty = match ty {
            Type::Group(group) => &group.elem,
            Type::Paren(paren) => &paren.elem,
            _ => return ty,
        };
    }
}

pub fn last_segment(ty: &Type) -> Option<&PathSegment> {
    match peel(ty) {
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    }
}

/// Whether the type is a path that ends in `name`, with any arguments.
pub fn is_named(ty: &Type, name: &str) -> bool {
    last_segment(ty).is_some_and(|segment| segment.ident == name)
}

pub fn is_unit(ty: &Type) -> bool {
    matches!(peel(ty), Type::Tuple(tuple) if tuple.elems.is_empty())
}

pub fn is_self(ty: &Type) -> bool {
    matches!(peel(ty), Type::Path(path) if path.path.is_ident("Self"))
}

pub fn arguments(segment: &PathSegment) -> impl Iterator<Item = &GenericArgument> {
    let arguments = match &segment.arguments {
        PathArguments::AngleBracketed(angled) => Some(&angled.args),
        _ => None,
    };
    arguments.into_iter().flatten()
}

/// The types between the angle brackets at the end of a path.
pub fn type_arguments(ty: &Type) -> impl Iterator<Item = &Type> {
    last_segment(ty).into_iter().flat_map(arguments).filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    })
}

/// `T` of `&mut T`.
pub fn behind_mut(ty: &Type) -> Option<&Type> {
    match peel(ty) {
        Type::Reference(reference) if reference.mutability.is_some() => Some(&reference.elem),
        _ => None,
    }
}

/// `T` of `impl Future<Output = T>`.
pub fn future_output(ty: &Type) -> Option<&Type> {
    let Type::ImplTrait(opaque) = peel(ty) else { return None };
    output_among(&opaque.bounds)
}

/// `T` of `Pin<Box<dyn Future<Output = T>>>`, as async-trait writes it, or of an alias for that.
pub fn boxed_future_output(ty: &Type) -> Option<&Type> {
    let inside = |ty, name| type_arguments(ty).next().filter(|_| is_named(ty, name));
    match inside(ty, "Pin").and_then(|pointer| inside(pointer, "Box")).map(peel) {
        Some(Type::TraitObject(object)) => output_among(&object.bounds),
        _ => inside(ty, "BoxFuture").or_else(|| inside(ty, "LocalBoxFuture")),
    }
}

fn output_among(bounds: &Punctuated<TypeParamBound, Token![+]>) -> Option<&Type> {
    let future = bounds.iter().find_map(|bound| match bound {
        TypeParamBound::Trait(bound) => {
            bound.path.segments.last().filter(|it| it.ident == "Future")
        }
        _ => None,
    })?;
    arguments(future).find_map(|argument| match argument {
        GenericArgument::AssocType(output) => Some(&output.ty),
        _ => None,
    })
}

/// The type as a generic argument that means what it does behind `&mut`. There a trait object
/// lives as long as the reference, but as an argument it would default to `'static`.
pub fn as_referent(ty: &Type) -> TokenStream {
    match peel(ty) {
        Type::TraitObject(object) => {
            let mut bounds = object.bounds.iter();
            let is_bounded = bounds.any(|bound| matches!(bound, TypeParamBound::Lifetime(_)));
            let mut object = object.clone();
            object
                .bounds
                .extend((!is_bounded).then(|| TypeParamBound::Lifetime(syn::parse_quote!('_))));
            object.into_token_stream()
        }
        ty => ty.to_token_stream(),
    }
}

/// `&mut T`, for a `T` that [`as_referent`] would name.
pub fn mut_reference(ty: &Type) -> TokenStream {
    let referent = as_referent(ty);
    match peel(ty) {
        Type::TraitObject(_) => quote!(&mut (#referent)),
        _ => quote!(&mut #referent),
    }
}

/// `&mut T` as a user would write it in a signature, which theirs must match.
pub fn plain_mut_reference(ty: &Type) -> TokenStream {
    let referent = plain_referent(ty);
    quote!(&mut #referent)
}

/// `T` as it must be written after `&`.
pub fn plain_referent(ty: &Type) -> TokenStream {
    match peel(ty) {
        Type::TraitObject(object) if object.bounds.len() > 1 || object.bounds.trailing_punct() => {
            quote!((#object))
        }
        Type::ImplTrait(opaque) if opaque.bounds.len() > 1 => quote!((#opaque)),
        ty => quote!(#ty),
    }
}

/// Calls `visit` on every type within `ty`, and then on `ty`.
pub fn walk_mut(ty: &mut Type, visit: &mut dyn FnMut(&mut Type)) {
    match ty {
        Type::Array(array) => walk_mut(&mut array.elem, visit),
        Type::Group(group) => walk_mut(&mut group.elem, visit),
        Type::Paren(paren) => walk_mut(&mut paren.elem, visit),
        Type::Reference(reference) => walk_mut(&mut reference.elem, visit),
        Type::Slice(slice) => walk_mut(&mut slice.elem, visit),
        Type::Tuple(tuple) => tuple.elems.iter_mut().for_each(|ty| walk_mut(ty, visit)),
        Type::Path(path) => walk_path(&mut path.path, visit),
        Type::ImplTrait(syn::TypeImplTrait { bounds, .. })
        | Type::TraitObject(syn::TypeTraitObject { bounds, .. }) => {
            for bound in bounds {
                if let TypeParamBound::Trait(bound) = bound {
                    walk_path(&mut bound.path, visit);
                }
            }
        }
        _ => {}
    }
    visit(ty);
}

fn walk_path(path: &mut syn::Path, visit: &mut dyn FnMut(&mut Type)) {
    for segment in &mut path.segments {
        match &mut segment.arguments {
            PathArguments::AngleBracketed(angled) => {
                for argument in &mut angled.args {
                    if let GenericArgument::Type(ty)
                    | GenericArgument::AssocType(syn::AssocType { ty, .. }) = argument
                    {
                        walk_mut(ty, visit);
                    }
                }
            }
            PathArguments::Parenthesized(call) => {
                if let syn::ReturnType::Type(_, ty) = &mut call.output {
                    walk_mut(ty, visit);
                }
            }
            PathArguments::None => {}
        }
    }
}

/// The type with a parameter in place of each `impl Trait`, as the header of an impl needs it, and
/// the declarations of those.
pub fn with_parameters(ty: &Type) -> (Type, Vec<TokenStream>) {
    let (mut named, mut params) = (ty.clone(), Vec::new());
    walk_mut(&mut named, &mut |ty| {
        if let Type::ImplTrait(syn::TypeImplTrait { bounds, .. }) = ty {
            let name = quote::format_ident!("__Context{}", params.len());
            params.push(quote!(#name: #bounds));
            *ty = syn::parse_quote!(#name);
        }
    });
    (named, params)
}

/// Whether a type has a reference with no lifetime, or a `'_`, outside the signature of a `fn`.
pub fn elides_a_lifetime(tokens: TokenStream) -> bool {
    let (mut tokens, mut is_in_a_signature) = (tokens.into_iter().peekable(), false);
    while let Some(token) = tokens.next() {
        match &token {
            _ if is_in_a_signature => is_in_a_signature = !is_punct(&token, ','),
            TokenTree::Ident(name) => {
                is_in_a_signature = ["fn", "Fn", "FnMut", "FnOnce"].iter().any(|it| name == it);
            }
            TokenTree::Group(group) if elides_a_lifetime(group.stream()) => return true,
            _ if is_punct(&token, '&') && !tokens.peek().is_some_and(|it| is_punct(it, '\'')) => {
                return true;
            }
            TokenTree::Punct(it)
                if it.as_char() == '\''
                    && tokens.peek().is_some_and(|it| it.to_string() == "_") =>
            {
                return true;
            }
            _ => {}
        }
    }
    false
}
