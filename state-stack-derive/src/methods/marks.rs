//! The attributes that mark methods and parameters.

use syn::{Attribute, Meta};

use crate::errors::{Errors, nearest};
use crate::methods::model::{Hook, Role, Source};
use crate::syntax::attrs::AttributeExt;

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

/// The mark that an attribute is, or was meant to be.
pub fn mark_name(attr: &Attribute) -> Option<&'static str> {
    let name = attr.path().get_ident()?.to_string();
    let found =
        nearest(name.strip_prefix("on_").unwrap_or(&name), all_marks().map(|mark| (mark, mark)))?;
    // A short word that is one letter off is as likely to be another macro's.
    let is_misspelt = found.is_likely && (name.len() > 4 && found.candidate.len() > 4);
    (name.strip_prefix("on_").unwrap_or(&name) == found.candidate || is_misspelt)
        .then_some(found.candidate)
}

/// The one mark among `attrs` that is in `table`, with its attribute.
fn find_mark<'a, T: Copy>(
    attrs: &'a [Attribute],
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
pub fn role(attrs: &[Attribute], errors: &mut Errors) -> (Role, bool) {
    let Some((role, attr)) = find_mark(attrs, &ON_METHODS, "a parameter", errors) else {
        return (Role::Top, false);
    };
    let meta = &attr.meta;
    let is_bare =
        matches!(meta, Meta::Path(_)) || meta.require_list().is_ok_and(|it| it.tokens.is_empty());
    if role != Role::Transition || is_bare {
        return (role, false);
    }
    let name = |item: &Meta| Some(item.require_path_only().ok()?.get_ident()?.to_string());
    let mut options: Vec<String> =
        attr.items().iter().map(|it| name(it).unwrap_or_default()).collect();
    options.sort();
    if options == ["past_interrupts"] {
        let fix = "write `#[transition(bubble, past_interrupts)]`";
        errors.add(meta, format!("only a call that bubbles can pass interrupts: {fix}"));
    } else if options != ["bubble"] && options != ["bubble", "past_interrupts"] {
        let fix = "write `#[transition]`, `#[transition(bubble)]` or `#[transition(bubble, past_interrupts)]`";
        errors.add(meta, format!("`#[transition]` has no such option: {fix}"));
    }
    (Role::Bubble, options.len() == 2)
}

pub fn source(attrs: &[Attribute], errors: &mut Errors) -> Source {
    find_mark(attrs, &ON_PARAMETERS, "a method", errors)
        .map_or(Source::Caller, |(source, _)| source)
}
