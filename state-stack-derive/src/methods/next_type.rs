//! `Next<Self>` in a signature.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::Type;

use crate::syntax::types::{is_named, is_self, type_arguments, walk_mut};

pub fn is_next(ty: &Type) -> bool {
    is_named(ty, "Next") && type_arguments(ty).next().is_some_and(is_self)
}

/// The type with `Next<Self>` turned into `status`, if it has one.
pub fn with_status(ty: &Type, status: &TokenStream) -> Option<TokenStream> {
    let (mut ty, mut has_next) = (ty.clone(), false);
    walk_mut(&mut ty, &mut |ty| {
        if is_next(ty) {
            (*ty, has_next) = (Type::Verbatim(status.clone()), true);
        }
    });
    has_next.then(|| ty.into_token_stream())
}
