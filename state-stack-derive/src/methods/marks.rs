//! The attributes that mark methods and parameters.

use proc_macro2::TokenStream;
use syn::{Attribute, FnArg, Meta, PatType, ReturnType, Signature, Type};

use crate::errors::{Errors, nearest};
use crate::gather::Gather;
use crate::methods::model::{Hook, Role, Source};
use crate::methods::next_type::with_status;
use crate::syntax::attrs::AttributeExt;
use crate::syntax::types::last_segment;

const ON_METHODS: [(&str, Role); 8] = [
    ("transition", Role::Transition),
    ("visible", Role::Visible),
    ("all", Role::All),
    ("enter", Role::Hook(Hook::Enter)),
    ("exit", Role::Hook(Hook::Exit)),
    ("pause", Role::Hook(Hook::Pause)),
    ("resume", Role::Hook(Hook::Resume)),
    ("skip", Role::Skip),
];

const ON_PARAMETERS: [(&str, Source); 2] = [("layer", Source::Layer), ("below", Source::Below)];

pub fn is_mark(name: &str) -> bool {
    all_marks().any(|mark| mark == name)
}

fn all_marks() -> impl Iterator<Item = &'static str> {
    ON_METHODS.iter().map(|(name, _)| *name).chain(ON_PARAMETERS.iter().map(|(name, _)| *name))
}

fn exact_mark(attr: &Attribute) -> Option<&'static str> {
    all_marks().find(|mark| attr.is(mark))
}

/// The mark that an attribute is spelt nearly like.
fn similar_mark(attr: &Attribute) -> Option<&'static str> {
    let name = attr.path().get_ident()?.to_string();
    let marks = all_marks().map(|mark| (mark, mark));
    let found = nearest(name.strip_prefix("on_").unwrap_or(&name), marks)?;
    found.is_likely.then_some(found.candidate)
}

/// Whether it is `on_` and the mark, or the mark's letters in another order.
fn is_a_slip(attr: &Attribute, mark: &str) -> bool {
    let name = attr.path().get_ident().map(ToString::to_string).unwrap_or_default();
    let (lowercase, count) =
        (name.to_lowercase(), |word: &str, letter: char| word.matches(letter).count());
    let is_shuffled = lowercase.len() == mark.len()
        && mark.chars().all(|it| count(&lowercase, it) == count(mark, it));
    name.strip_prefix("on_") == Some(mark) || is_shuffled
}

/// The mark that one of a method's `attrs` is, or was meant to be. A name that is only similar,
/// such as `transaction`, may be another crate's, unless the method cannot do without the mark.
pub fn mark_on_method(
    attr: &Attribute,
    attrs: &[Attribute],
    sig: &Signature,
) -> Option<&'static str> {
    let is_needed = |mark| {
        match (mark, &sig.output) {
        ("transition", ReturnType::Type(_, ty)) => with_status(ty, &TokenStream::new()).is_some(),
        ("visible", _) => sig.inputs.iter().any(|input| {
            matches!(input, FnArg::Typed(it) if it.attrs.iter().any(|attr| attr.is("layer")))
        }),
        _ => false,
    }
    };
    exact_mark(attr).or_else(|| {
        let is_unmarked = !attrs.iter().any(|attr| exact_mark(attr).is_some());
        similar_mark(attr).filter(|mark| is_unmarked && (is_a_slip(attr, mark) || is_needed(*mark)))
    })
}

/// The same for a parameter of the type `ty`.
pub fn mark_on_parameter(attr: &Attribute, ty: Option<&Type>) -> Option<&'static str> {
    let type_name = ty.and_then(last_segment).map(|last| last.ident.to_string().to_lowercase());
    exact_mark(attr)
        .or_else(|| similar_mark(attr).filter(|mark| type_name.as_deref() == Some(mark)))
}

/// The one mark among `attrs` that is in `table`, with its attribute.
fn find_mark<'a, T: Copy>(
    attrs: &'a [Attribute],
    mark_name: impl Fn(&Attribute) -> Option<&'static str>,
    table: &[(&str, T)],
    other_place: &str,
    errors: &mut Errors,
) -> Option<(T, &'a Attribute)> {
    let mut found: Option<(T, &Attribute, &str)> = None;
    for (attr, name) in attrs.iter().filter_map(|attr| Some((attr, mark_name(attr)?))) {
        let meta = &attr.meta;
        let Some(&(_, meaning)) = table.iter().find(|(mark, _)| *mark == name) else {
            errors.add(meta, format!("`#[{name}]` goes on {other_place}: move it"));
            continue;
        };
        if let Some((_, _, first)) = found {
            errors.add(meta, format!("`#[{name}]` comes on top of `#[{first}]`: keep one"));
            continue;
        }
        if !attr.is(name) {
            errors.add(meta.path(), format!("unknown mark: did you mean `#[{name}]`?"));
        } else if name != "transition" && !matches!(meta, Meta::Path(_)) {
            errors.add(meta, format!("`#[{name}]` takes no options: write it alone"));
        }
        found = Some((meaning, attr, name));
    }
    found.map(|(meaning, attr, _)| (meaning, attr))
}

/// The role, and whether a bubbled call passes interrupts.
pub fn role(attrs: &[Attribute], sig: &Signature, errors: &mut Errors) -> (Role, bool) {
    let mark = |attr: &Attribute| mark_on_method(attr, attrs, sig);
    let Some((role, attr)) = find_mark(attrs, mark, &ON_METHODS, "a parameter", errors) else {
        return (Role::Top, false);
    };
    let meta = &attr.meta;
    let is_bare =
        matches!(meta, Meta::Path(_)) || meta.require_list().is_ok_and(|it| it.tokens.is_empty());
    if role != Role::Transition || is_bare {
        return (role, false);
    }
    let name = |item: &Meta| Some(item.require_path_only().ok()?.get_ident()?.to_string());
    let mut options = attr.items().iter().map(|it| name(it).unwrap_or_default()).to_vec();
    if options == ["past_interrupts", "bubble"] {
        options.reverse();
    }
    if options == ["past_interrupts"] {
        let fix = "write `#[transition(bubble, past_interrupts)]`";
        errors.add(meta, format!("only a call that bubbles can pass interrupts: {fix}"));
    } else if options != ["bubble"] && options != ["bubble", "past_interrupts"] {
        let fix = "write `#[transition]`, `#[transition(bubble)]` or `#[transition(bubble, past_interrupts)]`";
        errors.add(meta, format!("`#[transition]` has no such option: {fix}"));
    }
    (Role::Bubble, options.len() == 2)
}

pub fn source(param: &PatType, errors: &mut Errors) -> Source {
    let mark = |attr: &Attribute| mark_on_parameter(attr, Some(&param.ty));
    find_mark(&param.attrs, mark, &ON_PARAMETERS, "a method", errors)
        .map_or(Source::Caller, |(source, _)| source)
}
