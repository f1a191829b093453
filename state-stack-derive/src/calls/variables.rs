//! The variables of a method, and as much of their types as can be seen.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::Type;

use crate::syntax::types::{is_named, peel, type_arguments};

pub struct Variable {
    pub name: Ident,
    pub text: String,
    /// For one of ours, what stands for its name in a save's identity.
    pub purpose: Option<String>,
    pub origin: Origin,
    pub mutability: Option<syn::Token![mut]>,
    pub ty: Option<Known>,
    /// Whether its type may hang on how it is used, as that of `let x = 0` does.
    pub is_vague: bool,
    /// Whether it starts as `&value`, so that a type would not help to keep it.
    pub is_a_borrow: bool,
    /// How many times code so far may have changed it.
    pub changes: usize,
    /// The block of the tree that declares it, and the variable before it in its scope.
    pub block: usize,
    pub previous: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Context,
    Below,
    /// A `_name` in a `let`, which is there to be dropped late.
    Guard,
    User,
    Generated,
    /// What is left of the range of a `for`.
    Range,
}

impl Variable {
    /// Whether the stack lends it anew after each call.
    pub fn is_lent(&self) -> bool {
        matches!(self.origin, Origin::Context | Origin::Below)
    }
}

#[derive(Clone)]
pub struct Known {
    /// For generated code.
    pub tokens: TokenStream,
    /// For a result this is as the enum spells it, which may mean nothing here.
    pub spelled: Type,
    pub is_result: bool,
}

impl Known {
    pub fn written(ty: &Type) -> Self {
        Self { tokens: ty.to_token_stream(), spelled: ty.clone(), is_result: false }
    }

    pub fn named(name: &str) -> Option<Self> {
        syn::parse_str(name).ok().as_ref().map(Self::written)
    }

    /// What a pattern binds at this index: in a tuple, in `Some` or `Ok` (0), or in `Err` (1).
    pub fn part(&self, index: usize) -> Option<Self> {
        let seen = match peel(&self.spelled) {
            Type::Reference(_) => return None,
            Type::Tuple(tuple) => tuple.elems.iter().nth(index),
            ty if is_named(ty, "Option") || is_named(ty, "Result") => type_arguments(ty).nth(index),
            _ => None,
        };
        if let (Some(part), false) = (seen, self.is_result) {
            return Some(Self::written(part));
        }
        let (Self { tokens, spelled, is_result }, index) = (self, Literal::usize_unsuffixed(index));
        let spelled = seen.cloned().unwrap_or_else(|| Type::Verbatim(quote!(#spelled::#index)));
        Some(Self { tokens: quote!(__rt::Part<#tokens, #index>), spelled, is_result: *is_result })
    }
}
