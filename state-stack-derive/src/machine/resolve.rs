//! Gives every name one meaning: states are distinct, and each link finds its target.

use std::collections::{HashMap, HashSet};

use syn::Type;

use super::model::{Machine, Origin};
use crate::errors::{Errors, list, nearest};
use crate::syntax::tokens::{pretty, text};
use crate::syntax::types::{last_segment, peel};

pub fn names(machine: &mut Machine, errors: &mut Errors) {
    drop_repeated_variants(machine, errors);
    mark_repeated_types(machine, errors);
    resolve_links(machine, errors);
}

fn drop_repeated_variants(machine: &mut Machine, errors: &mut Errors) {
    let mut seen = HashSet::new();
    machine.states.retain(|state| {
        let is_first = seen.insert(state.to_string());
        if !is_first {
            let fix = if state.cfg.is_always() {
                "rename one"
            } else {
                "the graph is checked before `cfg` is known, so rename one, or keep one and put \
                 `#[cfg]` on its fields"
            };
            errors.add(&state.name, format!("there are two states named `{state}`: {fix}"));
            machine.is_complete = false;
        }
        is_first
    });
}

fn mark_repeated_types(machine: &mut Machine, errors: &mut Errors) {
    let name = text(&machine.name);
    let mut taken: HashMap<String, String> = HashMap::from([
        (name.clone(), "the enum".to_owned()),
        (format!("{name}Stack"), "the generated stack".to_owned()),
        (format!("{name}Id"), "the generated id".to_owned()),
        (format!("{name}OnReturn"), "the generated trait".to_owned()),
    ]);
    for (ty, role) in [(&machine.options.context, "context"), (&machine.options.error, "error")] {
        if let Some(Type::Path(ty)) = ty.as_ref().map(peel) {
            if let (1, Some(segment)) = (ty.path.segments.len(), ty.path.segments.first()) {
                taken.insert(text(&segment.ident), format!("the {role}"));
            }
        }
    }

    let mut owners: HashMap<String, String> = HashMap::new();
    for state in &mut machine.states {
        let is_generated = matches!(state.origin, Origin::Generated(_));
        let key = if is_generated { text(&state.type_name) } else { pretty(&state.ty) };
        let message = if let Some(owner) = owners.get(&key) {
            format!(
                "`{owner}` and `{state}` both have the type `{key}`, so a transition could not tell \
                 them apart: wrap one in a type of its own"
            )
        } else if let Some(role) = taken.get(&key).filter(|_| is_generated) {
            format!(
                "the struct for the state `{state}` would be named `{key}`, like {role}: rename \
                 the variant, or add `#[state(type = {key}State)]`"
            )
        } else {
            owners.insert(key, state.to_string());
            continue;
        };
        errors.add(&state.type_name, message);
        state.repeats_type = true;
    }
}

fn resolve_links(machine: &mut Machine, errors: &mut Errors) {
    let variants: Vec<String> = machine.states.iter().map(ToString::to_string).collect();
    let mut meanings: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, state) in machine.states.iter().enumerate() {
        let mut spellings = vec![text(&state.type_name)];
        if matches!(state.origin, Origin::Own { .. }) {
            spellings.push(pretty(&state.ty));
            spellings.dedup();
        }
        spellings.into_iter().for_each(|it| meanings.entry(it).or_default().push(index));
    }
    // A variant's own name wins over another's type.
    meanings.extend(variants.iter().enumerate().map(|(index, name)| (name.clone(), vec![index])));

    let enum_name = text(&machine.name);
    for (state, from) in machine.states.iter_mut().zip(&variants) {
        let mut declared = HashSet::new();
        for link in &mut state.options.links {
            let written = &link.written;
            let last = last_segment(written).map(|segment| text(&segment.ident));
            // rustc's messages suggest edges with whole paths, so those must work when pasted.
            let spellings = [Some(pretty(written)), last_segment(written).map(pretty)];
            let known = spellings.into_iter().flatten().find(|it| meanings.contains_key(it));
            let spelling = known.or(last).unwrap_or_else(|| pretty(written));
            let option = link.kind.option();
            let message = match meanings.get(&spelling).map(Vec::as_slice) {
                Some(&[target]) if declared.insert((link.kind, target)) => {
                    link.target = Some(target);
                    continue;
                }
                Some(&[target]) => {
                    format!("`{from}` declares `{option}({})` twice: remove one", variants[target])
                }
                Some(targets) => {
                    machine.guessed_targets.extend(targets);
                    let choices = list(targets.iter().map(|&target| &variants[target]), "or");
                    format!(
                        "several states have the type `{spelling}`: name the variant, {choices}"
                    )
                }
                None => {
                    let candidates = variants.iter().zip(0..);
                    let Some(found) = nearest(&spelling, candidates) else { continue };
                    let (unknown, meant) = (
                        format!("`{enum_name}` has no state `{spelling}`"),
                        &variants[found.candidate],
                    );
                    if found.is_likely {
                        machine.guessed_targets.push(found.candidate);
                        format!("{unknown}: did you mean `{meant}`?")
                    } else {
                        machine.is_complete = false;
                        format!(
                            "{unknown}: add that variant, or name another; the nearest is `{meant}`"
                        )
                    }
                }
            };
            errors.add(written, message);
        }
    }
}
