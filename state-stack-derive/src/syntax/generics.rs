//! Generic parameters, in the pieces that generated items need.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{
    GenericArgument, GenericParam, Generics, PathArguments, Token, TypeParamBound, WherePredicate,
};

use crate::gather::Gather;
use crate::syntax::tokens::{Names, text};

/// Generics split once, since each piece is printed for every state.
pub struct Split {
    /// Declarations with bounds and without defaults, lifetimes first.
    pub params: Vec<TokenStream>,
    pub arguments: Vec<TokenStream>,
    pub predicates: Vec<TokenStream>,
}

impl Split {
    pub fn new(generics: &Generics) -> Self {
        let params = generics.params.iter().map(|it| without_default(it).into_token_stream());
        let predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
        Self {
            params: params.to_vec(),
            arguments: generics.params.iter().map(argument).to_vec(),
            predicates: predicates.map(ToTokens::to_token_stream).to_vec(),
        }
    }

    /// `<..>` with these parameters, then `more`.
    pub fn params_and(&self, more: &[TokenStream]) -> TokenStream {
        angled(self.params.iter().chain(more))
    }

    /// `<..>` with a lifetime, then these parameters.
    pub fn lifetime_and_params(&self, lifetime: &TokenStream) -> TokenStream {
        angled([lifetime].into_iter().chain(&self.params))
    }

    pub fn arguments_and(&self, more: &[TokenStream]) -> TokenStream {
        angled(self.arguments.iter().chain(more))
    }

    pub fn where_and(&self, more: &[TokenStream]) -> TokenStream {
        let predicates = self.predicates.iter().chain(more).to_vec();
        if predicates.is_empty() { TokenStream::new() } else { quote!(where #(#predicates),*) }
    }
}

fn angled<'a>(items: impl Iterator<Item = &'a TokenStream>) -> TokenStream {
    let items = items.to_vec();
    if items.is_empty() { TokenStream::new() } else { quote!(<#(#items),*>) }
}

fn argument(param: &GenericParam) -> TokenStream {
    match param {
        GenericParam::Lifetime(param) => param.lifetime.to_token_stream(),
        GenericParam::Type(param) => param.ident.to_token_stream(),
        GenericParam::Const(param) => param.ident.to_token_stream(),
    }
}

/// The type and const parameters, as a turbofish takes them.
pub fn explicit_arguments(generics: &Generics) -> Vec<TokenStream> {
    let params = generics.params.iter();
    params.filter(|param| !matches!(param, GenericParam::Lifetime(_))).map(argument).to_vec()
}

pub fn name(param: &GenericParam) -> String {
    match param {
        GenericParam::Lifetime(param) => param.lifetime.to_string(),
        GenericParam::Type(param) => text(&param.ident),
        GenericParam::Const(param) => text(&param.ident),
    }
}

/// The named lifetimes in `tokens` that `generics` does not declare, without the `'`. Where a `for`
/// or a macro could declare some, there are none.
pub fn foreign_lifetimes(tokens: impl ToTokens, generics: &Generics) -> Vec<String> {
    let names = Names::of(&tokens);
    if names.contains("for") || tokens.to_token_stream().to_string().contains('!') {
        return Vec::new();
    }
    let is_declared = |name: &str| {
        matches!(name, "_" | "static") || generics.lifetimes().any(|it| it.lifetime.ident == name)
    };
    names.lifetimes.into_iter().filter(|name| !is_declared(name)).to_vec()
}

fn without_default(param: &GenericParam) -> GenericParam {
    let mut param = param.clone();
    match &mut param {
        GenericParam::Type(param) => param.default = None,
        GenericParam::Const(param) => param.default = None,
        GenericParam::Lifetime(_) => {}
    }
    param
}

/// A type that uses these parameters, for a `PhantomData`.
pub fn marker(params: &[&GenericParam]) -> TokenStream {
    let types = params.iter().map(|param| match param {
        GenericParam::Lifetime(syn::LifetimeParam { lifetime, .. }) => quote!(&#lifetime ()),
        param => argument(param),
    });
    if params.len() == 1 { types.gather() } else { quote!((#(#types),*)) }
}

/// The parameters as a type alias declares them.
pub fn without_bounds(generics: &Generics) -> Generics {
    let mut generics = generics.clone();
    generics.lifetimes_mut().for_each(|param| param.bounds.clear());
    generics.type_params_mut().for_each(|param| param.bounds.clear());
    generics
}

/// The parameters that `used` mentions, with the bounds that mention no others.
pub fn only_used(generics: &Generics, used: &Names) -> Generics {
    let (kept, dropped): (Vec<_>, Vec<_>) =
        generics.params.iter().partition(|param| used.contains(&name(param)));
    let mentions = |tokens: &dyn ToTokens, params: &[&GenericParam]| {
        let names = Names::of(tokens);
        params.iter().any(|param| names.contains(&name(param)))
    };
    let is_free = |tokens: &dyn ToTokens| !mentions(tokens, &dropped);

    let mut subset = Generics::default();
    for param in &kept {
        let mut param = without_default(param);
        match &mut param {
            GenericParam::Lifetime(param) => retain(&mut param.bounds, &|bound| is_free(bound)),
            GenericParam::Type(param) => keep_free_bounds(&mut param.bounds, &is_free),
            GenericParam::Const(_) => {}
        }
        subset.params.push(param);
    }
    for predicate in generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
        let mut predicate = predicate.clone();
        match &mut predicate {
            WherePredicate::Lifetime(it) => retain(&mut it.bounds, &|bound| is_free(bound)),
            WherePredicate::Type(it) => keep_free_bounds(&mut it.bounds, &is_free),
            _ => {}
        }
        if is_free(&predicate) && mentions(&predicate, &kept) {
            subset.make_where_clause().predicates.push(predicate);
        }
    }
    subset
}

/// `Iterator<Item = T>` becomes `Iterator` if `T` is not free.
fn keep_free_bounds(
    bounds: &mut Punctuated<TypeParamBound, Token![+]>,
    is_free: &dyn Fn(&dyn ToTokens) -> bool,
) {
    for bound in bounds.iter_mut() {
        let TypeParamBound::Trait(bound) = bound else { continue };
        let arguments = bound.path.segments.last_mut().map(|last| &mut last.arguments);
        if let Some(PathArguments::AngleBracketed(angled)) = arguments {
            retain(&mut angled.args, &|it| {
                !matches!(it, GenericArgument::AssocType(_)) || is_free(it)
            });
        }
    }
    retain(bounds, &|bound| is_free(bound));
}

pub fn retain<T, P: Default>(items: &mut Punctuated<T, P>, keep: &dyn Fn(&T) -> bool) {
    for item in std::mem::take(items) {
        if keep(&item) {
            items.push(item);
        }
    }
}
