//! Whatever is done to a valid input, the macro answers with code that parses, or with an error.

use proc_macro2::{Group, TokenStream, TokenTree};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use quote::quote;

use super::{PROGRAMS, expand_all, invocations};
use crate::expand;

#[derive(Debug, Clone)]
enum Edit {
    Remove,
    Repeat,
    /// With, or before, a token from anywhere in the input.
    Replace(Index),
    Insert(Index),
}

fn all_tokens(tokens: TokenStream) -> Vec<TokenTree> {
    let with_children = |token: TokenTree| match &token {
        TokenTree::Group(group) => [vec![token.clone()], all_tokens(group.stream())].concat(),
        _ => vec![token],
    };
    tokens.into_iter().flat_map(with_children).collect()
}

/// Applies `edit` to the token that `countdown` reaches, in the order of [`all_tokens`].
fn edited(
    tokens: TokenStream,
    countdown: &mut usize,
    edit: &Edit,
    pool: &[TokenTree],
) -> TokenStream {
    let mut output = Vec::new();
    for token in tokens {
        *countdown = countdown.wrapping_sub(1);
        match (*countdown == usize::MAX, edit, token) {
            (true, Edit::Remove, _) => {}
            (true, Edit::Repeat, token) => output.extend([token.clone(), token]),
            (true, Edit::Replace(other), _) => output.push(other.get(pool).clone()),
            (true, Edit::Insert(other), token) => output.extend([other.get(pool).clone(), token]),
            (false, _, TokenTree::Group(group)) => {
                let inside = edited(group.stream(), countdown, edit, pool);
                output.push(Group::new(group.delimiter(), inside).into());
            }
            (false, _, token) => output.push(token),
        }
    }
    output.into_iter().collect()
}

fn parses(item: &TokenStream) -> bool {
    match syn::parse_str(&item.to_string()) {
        // syn reads a field named `_`, which rustc does not.
        Ok(syn::Item::Enum(item)) => {
            let mut fields = item.variants.iter().flat_map(|variant| &variant.fields);
            fields.all(|field| field.ident.as_ref().is_none_or(|name| name != "_"))
        }
        other => other.is_ok(),
    }
}

fn edits() -> impl Strategy<Value = Vec<(Index, Edit)>> {
    let edit = prop_oneof![
        Just(Edit::Remove),
        Just(Edit::Repeat),
        any::<Index>().prop_map(Edit::Replace),
        any::<Index>().prop_map(Edit::Insert),
    ];
    proptest::collection::vec((any::<Index>(), edit), 1..=2)
}

proptest! {
    #![proptest_config(Config {
        cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn the_macro_never_panics(program in 0..PROGRAMS.len(), edits in edits()) {
        let mut inputs = invocations(PROGRAMS[program].1);
        let mut pool = all_tokens(inputs.iter().flatten().cloned().collect());
        let size = pool.len();
        pool.extend(quote!(r#type _ Self self crate gen 'static '_ "" 0 () [] {} ! * ? dyn impl));
        for (place, edit) in &edits {
            let mut countdown = place.index(size);
            for tokens in inputs.iter_mut().flatten() {
                *tokens = edited(tokens.clone(), &mut countdown, edit, &pool);
            }
        }

        // rustc hands over only items that parse. An editor may hand over any, and then the macro
        // need only survive.
        if inputs.iter().all(|[_, item]| parses(item)) {
            let outcome = expand_all(&inputs).map(drop);
            prop_assert!(outcome.is_ok(), "{outcome:?}:\n{}", inputs.concat().into_iter().collect::<TokenStream>());
        } else {
            for [options, item] in inputs {
                prop_assert!(!expand::attribute(options, item).is_empty());
            }
        }
    }
}

#[test]
fn a_half_typed_enum_still_has_its_stack_and_its_states() {
    for half_typed in [quote!(B { x: u8, y: },), quote!(B { x },), quote!(B(Vec < u8),), quote!(B)]
    {
        let item = quote!(enum Screen { #[state(initial, push(B, C))] A, #half_typed C });
        let output = expand::attribute(quote!(), item).to_string();
        for wanted in ["struct ScreenStack", "struct B", "struct C"] {
            assert!(output.contains(wanted), "{half_typed}: no `{wanted}`");
        }
        assert_eq!(output.matches("compile_error").count(), 1, "{half_typed}");
    }
}
