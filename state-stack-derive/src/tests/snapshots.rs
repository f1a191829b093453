//! Accept a changed expansion with `SNAPSHOTS=overwrite cargo test -p state-stack-derive`, and read it.

use std::{env, fs};

use proc_macro2::TokenStream;
use quote::quote;

use super::{PROGRAMS, expand_all, invocations};
use crate::expand;

fn formatted(program: &str) -> String {
    prettyplease::unparse(&expand_all(&invocations(program)).unwrap())
}

#[test]
fn expansions_match_their_snapshots() {
    for (name, program) in PROGRAMS {
        let path = format!("expansions/{name}.expanded.rs");
        if env::var("SNAPSHOTS").is_ok_and(|mode| mode == "overwrite") {
            fs::write(&path, formatted(program)).unwrap();
        }
        assert!(fs::read_to_string(&path).unwrap() == formatted(program), "{path} has changed");
    }
}

#[test]
fn nothing_is_dynamic_unsafe_or_allocated_unless_the_user_wrote_it() {
    let holds = |text: &str, word| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == word)
    };
    for (name, program) in PROGRAMS {
        let expansion = formatted(program);
        // The copies of a method that calls must not repeat its warnings.
        assert_eq!(holds(&expansion, "allow"), program.contains("call!"), "{name} and `allow`");
        for word in ["dyn", "unsafe", "unreachable"] {
            assert!(!holds(&expansion, word), "{name} has `{word}`");
        }
        for (word, asked_by) in [("Box", "Box"), ("Vec", "Vec"), ("Heap", "heap")] {
            assert_eq!(holds(&expansion, word), holds(program, asked_by), "{name} and `{word}`");
        }
    }
}

#[test]
fn only_an_attribute_that_is_being_typed_adds_anything_for_editors() {
    let hints = |options: TokenStream| {
        let item = quote!(
            enum Screen {
                #[state(#options)]
                Town,
                #[state(interrupt)]
                Shop,
            }
        );
        expand::attribute(quote!(driven), item).to_string().matches("cfg (any ())").count()
    };
    assert_eq!(hints(quote!(initial, push(Shop, crate::Shop > Town), returns = Map<A, B>)), 0);
    assert_eq!(hints(quote!(initial, push(Shop<u8>), cancel = f::<A, B, C>())), 0);
    for half_typed in [quote!(ini), quote!(initial,), quote!(push()), quote!(push(Shop > To))] {
        assert_eq!(hints(half_typed), 1);
    }
}
