//! The attributes that mark methods and parameters.

use syn::Meta;

use super::model::{Hook, Role, Source};
use crate::errors::{Errors, nearest};
use crate::syntax::attrs::Attr;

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
    ON_METHODS.iter().any(|it| it.0 == name) || ON_PARAMETERS.iter().any(|it| it.0 == name)
}

/// The mark that an attribute is, or was meant to be.
pub fn mark_name(attr: &Attr) -> Option<&'static str> {
    let name = attr.attribute.path().get_ident()?.to_string();
    let marks = ON_METHODS.iter().map(|it| it.0).chain(ON_PARAMETERS.iter().map(|it| it.0));
    let found = nearest(name.strip_prefix("on_").unwrap_or(&name), marks.map(|mark| (mark, mark)))?;
    // A short word that is one letter off is as likely to be another macro's.
    let is_misspelt = found.is_likely && (name.len() > 4 && found.candidate.len() > 4);
    (name.strip_prefix("on_").unwrap_or(&name) == found.candidate || is_misspelt)
        .then_some(found.candidate)
}

/// The one mark among `attrs` that is in `table`, with its attribute.
fn find_mark<'a, T: Copy>(
    attrs: &'a [Attr],
    table: &[(&str, T)],
    other_place: &str,
    errors: &mut Errors,
) -> Option<(T, &'a Attr)> {
    let mut found: Option<(T, &Attr, &str)> = None;
    for (attr, name) in attrs.iter().filter_map(|attr| Some((attr, mark_name(attr)?))) {
        let meta = &attr.attribute.meta;
        let Some(&(_, meaning)) = table.iter().find(|it| it.0 == name) else {
            errors.add(meta, format!("`#[{name}]` goes on {other_place}: move it"));
            continue;
        };
        if let Some((_, _, first)) = found {
            errors.add(meta, format!("`#[{name}]` comes on top of `#[{first}]`: keep one"));
            continue;
        }
        if !attr.is(name) {
            errors.add(meta.path(), format!("unknown mark: did you mean `#[{name}]`?"));
        } else if attr.condition.is_some() {
            let fix = "write it plainly, and put `#[cfg]` on the whole method";
            errors.add(meta, format!("`#[{name}]` cannot be inside `cfg_attr`: {fix}"));
        } else if name != "transition" && !matches!(meta, Meta::Path(_)) {
            errors.add(meta, format!("`#[{name}]` takes no options: write it alone"));
        }
        found = Some((meaning, attr, name));
    }
    found.map(|(meaning, attr, _)| (meaning, attr))
}

pub fn role(attrs: &[Attr], errors: &mut Errors) -> Role {
    let Some((role, attr)) = find_mark(attrs, &ON_METHODS, "a parameter", errors) else {
        return Role::Top;
    };
    let meta = &attr.attribute.meta;
    let is_bare =
        matches!(meta, Meta::Path(_)) || meta.require_list().is_ok_and(|it| it.tokens.is_empty());
    if role != Role::Transition || is_bare {
        return role;
    }
    if !matches!(attr.items().as_slice(), [Meta::Path(only)] if only.is_ident("bubble")) {
        let fix = "write `#[transition]` or `#[transition(bubble)]`";
        errors.add(meta, format!("the only option of `#[transition]` is `bubble`: {fix}"));
    }
    Role::Bubble
}

pub fn source(attrs: &[Attr], errors: &mut Errors) -> Source {
    find_mark(attrs, &ON_PARAMETERS, "a method", errors)
        .map_or(Source::Caller, |(source, _)| source)
}
