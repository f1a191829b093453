//! Misspellings in `#[serde(..)]`. serde reports one and derives nothing, and then the generated
//! impls, which call its own, would each add an error about a hidden type.
//!
//! A word that is not nearly one of these is left to serde, which may have gained it.

use proc_macro2::Ident;
use quote::quote;
use syn::{Attribute, LitStr, Meta};

use crate::errors::{Errors, nearest};
use crate::machine::model::{Derive, Machine};
use crate::syntax::attrs::{AttributeExt, string_value, try_list_items};

const ON_THE_ENUM: &str = "bound content crate default deny_unknown_fields expecting \
    field_identifier from into remote rename rename_all rename_all_fields tag transparent try_from \
    untagged variant_identifier";
const ON_A_VARIANT: &str = "alias borrow bound deserialize_with other rename rename_all \
    serialize_with skip skip_deserializing skip_serializing untagged with";
const ON_A_FIELD: &str = "alias borrow bound default deserialize_with flatten getter rename \
    serialize_with skip skip_deserializing skip_serializing skip_serializing_if with";
const CASES: &str = "lowercase UPPERCASE PascalCase camelCase snake_case SCREAMING_SNAKE_CASE \
    kebab-case SCREAMING-KEBAB-CASE";

/// Reports each slip, and puts what was meant in its place.
pub fn mend(machine: &mut Machine, errors: &mut Errors) {
    if !machine.derives.iter().any(Derive::is_serde) {
        return;
    }
    mend_all(&mut machine.attrs, ON_THE_ENUM, errors);
    for state in machine.states.iter_mut().filter(|state| !state.is_off) {
        mend_all(&mut state.attrs, ON_A_VARIANT, errors);
        state.fields.iter_mut().for_each(|field| mend_all(&mut field.attrs, ON_A_FIELD, errors));
    }
}

fn mend_all(attrs: &mut [Attribute], options: &'static str, errors: &mut Errors) {
    for attr in attrs.iter_mut().filter(|attr| attr.is("serde")) {
        let (Ok(mut items), errors_before) = (try_list_items(&attr.meta), errors.count()) else {
            continue;
        };
        for item in &mut items {
            mend_name(item, options, errors);
            mend_case(item, errors);
        }
        if let (Meta::List(list), true) = (&mut attr.meta, errors.count() > errors_before) {
            list.tokens = quote!(#items);
        }
    }
}

fn mend_name(item: &mut Meta, options: &'static str, errors: &mut Errors) -> Option<()> {
    let name = item.path().get_ident()?.clone();
    // An option that is only out of place is no slip of the pen.
    let mut known =
        [ON_THE_ENUM, ON_A_VARIANT, ON_A_FIELD].into_iter().flat_map(|it| it.split(' '));
    let meant = meant(&name.to_string(), options).filter(|_| known.all(|it| name != it))?;
    errors.add(&name, format!("serde has no option `{name}`: did you mean `{meant}`?"));
    let path = match item {
        Meta::Path(path) => path,
        Meta::List(list) => &mut list.path,
        Meta::NameValue(pair) => &mut pair.path,
    };
    *path = Ident::new(meant, name.span()).into();
    Some(())
}

fn mend_case(item: &mut Meta, errors: &mut Errors) -> Option<()> {
    let takes_a_case =
        ["rename_all", "rename_all_fields"].iter().any(|it| item.path().is_ident(it));
    let case = string_value(item).filter(|_| takes_a_case)?;
    let meant = meant(&case.value(), CASES)?;
    errors.add(case, format!("serde has no such case: did you mean `\"{meant}\"`?"));
    let (path, case) = (item.path(), LitStr::new(meant, case.span()));
    *item = syn::parse_quote!(#path = #case);
    Some(())
}

/// The one of `words` that `written` nearly is, but is not.
fn meant(written: &str, words: &'static str) -> Option<&'static str> {
    if words.split(' ').any(|word| word == written) {
        return None;
    }
    let found = nearest(written, words.split(' ').map(|word| (word, word)))?;
    found.is_likely.then_some(found.candidate)
}
