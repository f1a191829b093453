//! Tokens that are cheap to repeat.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt};

use crate::gather::Gather;

/// For what is written once for each state. Putting a `TokenStream` into another, even an empty one,
/// takes several calls to the compiler, where a plain token takes none.
#[derive(Clone, Default)]
pub struct Flat(Vec<TokenTree>);

impl Flat {
    pub fn of(tokens: impl ToTokens) -> Self {
        let tokens = tokens.into_token_stream();
        if tokens.is_empty() { Self::default() } else { Self(tokens.into_iter().to_vec()) }
    }

    pub fn name(name: &Ident) -> Self {
        Self(vec![name.clone().into()])
    }

    /// With errors in any of it traced to `place`.
    pub fn located_at(&self, place: Span) -> Self {
        let mut new = self.clone();
        for token in &mut new.0 {
            token.set_span(token.span().located_at(place));
        }
        new
    }

    /// With errors in its first token traced to `place`.
    pub fn starting_at(&self, place: Span) -> Self {
        let mut new = self.clone();
        if let Some(first) = new.0.first_mut() {
            first.set_span(first.span().located_at(place));
        }
        new
    }
}

impl ToTokens for Flat {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        for token in &self.0 {
            tokens.append(token.clone());
        }
    }
}

/// As one token, which is cheap to repeat too.
pub fn parenthesized(tokens: TokenStream) -> Group {
    Group::new(Delimiter::Parenthesis, tokens)
}

/// `quote!`, onto the end of a stream.
macro_rules! append {
    ($stream:expr, $($tokens:tt)*) => {
        $stream.extend([quote::quote!($($tokens)*)])
    };
}
pub(crate) use append;
