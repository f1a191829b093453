//! Gives every name one meaning: states are distinct, and each link finds its target.

use std::collections::{HashMap, HashSet};

use quote::quote;
use syn::Type;

use crate::errors::{Errors, list, nearest};
use crate::gather::Gather;
use crate::machine::model::{Link, Machine, Origin, State, targets_of};
use crate::machine::parse::own_type;
use crate::syntax::flat::Flat;
use crate::syntax::tokens::{pretty, text};
use crate::syntax::types::{last_segment, peel};

pub fn names(machine: &mut Machine, errors: &mut Errors) {
    drop_repeated_variants(machine, errors);
    adopt_types_that_edges_name(machine, errors);
    mark_repeated_types(machine, errors);
    resolve_links(machine, errors);
}

/// Of several variants with one name, the graph has the one that `cfg` leaves on.
fn drop_repeated_variants(machine: &mut Machine, errors: &mut Errors) {
    let on = machine.states.iter().filter(|state| !state.is_off);
    let (on, mut seen) = (on.map(State::to_string).gather::<HashSet<_>>(), HashSet::new());
    machine.states.retain(|state| {
        if state.is_off {
            return !on.contains(&state.to_string()) && seen.insert(state.to_string());
        }
        let is_first = seen.insert(state.to_string());
        if !is_first {
            errors.add(&state.name, format!("there are two states named `{state}`: rename one"));
            errors.mark_gap();
        }
        is_first
    });
}

/// `push(Round)` beside `Playing(Round)` shows that `Round` was meant to be the state itself.
fn adopt_types_that_edges_name(machine: &mut Machine, errors: &mut Errors) {
    let known: HashSet<String> =
        machine.states.iter().flat_map(|it| [&it.name, &it.type_name]).map(text).gather();
    let links = machine.states.iter_mut().flat_map(|state| state.options.links_mut());
    let names = links.filter_map(|link| Some(&last_segment(&link.written)?.ident));
    let mut unknown = names.filter(|it| !known.contains(&text(it))).cloned().to_vec();
    for state in machine.states.iter_mut().filter(|it| matches!(it.origin, Origin::Generated(_))) {
        let found = unknown.iter().find_map(|name| Some((name, own_type(&state.fields, name)?)));
        let Some((name, (ty, is_boxed))) = found else { continue };
        let message = format!(
            "`{name}` is not a state, but a field of the new struct `{state}`: add \
             `#[state(type = {name})]` to `{state}`, or name `{state}` here"
        );
        errors.add(name, message);
        (state.ty, state.origin) = (Flat::of(ty), Origin::Own { is_boxed });
        state.type_name = name.clone();
        unknown.retain(|name| *name != state.type_name);
    }
}

fn mark_repeated_types(machine: &mut Machine, errors: &mut Errors) {
    let name = text(&machine.name);
    let mut taken: HashMap<String, String> = HashMap::from([
        (name.clone(), "the enum".to_owned()),
        (format!("{name}Stack"), "the generated stack".to_owned()),
        (format!("{name}Id"), "the generated id".to_owned()),
        (format!("{name}OnReturn"), "the generated trait".to_owned()),
    ]);
    if machine.states.iter().any(|state| state.options.guard.is_some()) {
        taken.insert(format!("{name}Guard"), "the generated trait".to_owned());
    }
    for (ty, role) in [(&machine.options.context, "context"), (&machine.options.error, "error")] {
        if let Some(Type::Path(ty)) = ty.as_ref().map(peel) {
            if let (1, Some(segment)) = (ty.path.segments.len(), ty.path.segments.first()) {
                taken.insert(text(&segment.ident), format!("the {role}"));
            }
        }
    }

    let mut owners: HashMap<String, String> = HashMap::new();
    for state in machine.states.iter_mut().filter(|state| !state.is_off) {
        let is_generated = matches!(state.origin, Origin::Generated(_));
        let key = if is_generated { text(&state.type_name) } else { pretty(&state.ty) };
        let key = key.strip_prefix("self::").unwrap_or(&key).to_owned();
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
    let directory = Directory::of(machine);
    for (state, from) in machine.states.iter_mut().zip(&directory.variants) {
        for link in state.options.links_mut() {
            link.target = directory.find(&link.written, errors);
        }
        let mut declared = HashSet::new();
        let mut declare = |steps: &[Link]| {
            let Some(targets) = targets_of(steps) else {
                return false;
            };
            let names = targets.iter().map(|&it| directory.variants[it].as_str()).to_vec();
            let is_new = declared.insert((steps[0].kind, targets));
            if !is_new {
                let (option, written) =
                    (steps[0].kind.option(), steps.iter().map(|it| &it.written));
                let message = format!(
                    "`{from}` declares `{option}({})` twice: remove one",
                    names.join(" > ")
                );
                errors.add(quote!(#(#written)*), message);
            }
            is_new
        };
        state.options.links.retain(|link| declare(std::slice::from_ref(link)));
        for path in &state.options.paths {
            declare(&path.steps);
        }
        let first_steps = state.options.paths.iter().map(|path| &path.steps[0]);
        let implied =
            first_steps.filter(|it| declared.insert((it.kind, Vec::from_iter(it.target))));
        state.options.links.extend(implied.cloned().to_vec());
    }
}

/// The spellings of each state.
struct Directory {
    enum_name: String,
    variants: Vec<String>,
    meanings: HashMap<String, Vec<usize>>,
}

impl Directory {
    fn of(machine: &Machine) -> Self {
        let variants = machine.states.iter().map(ToString::to_string).to_vec();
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
        meanings.extend(
            variants.iter().enumerate().map(|(index, name)| (name.clone(), vec![index])).to_vec(),
        );
        Self { enum_name: text(&machine.name), variants, meanings }
    }

    /// The state that `written` names. After a slip of the pen, the one that it was meant to.
    fn find(&self, written: &Type, errors: &mut Errors) -> Option<usize> {
        // rustc's messages suggest edges with whole paths, so those must work when pasted.
        let spelling = Some(pretty(written))
            .into_iter()
            .chain(last_segment(written).into_iter().map(pretty))
            .find(|it| self.meanings.contains_key(it))
            .or_else(|| last_segment(written).map(|segment| text(&segment.ident)))
            .unwrap_or_else(|| pretty(written));
        let message = match self.meanings.get(&spelling).map(Vec::as_slice) {
            Some(&[target]) => return Some(target),
            Some(targets) => {
                let choices = list(targets.iter().map(|&target| &self.variants[target]), "or");
                format!("several states have the type `{spelling}`: name the variant, {choices}")
            }
            None => {
                let found = nearest(&spelling, self.variants.iter().zip(0..))?;
                let unknown = format!("`{}` has no state `{spelling}`", self.enum_name);
                let meant = &self.variants[found.candidate];
                if found.is_likely {
                    errors.add(written, format!("{unknown}: did you mean `{meant}`?"));
                    return Some(found.candidate);
                }
                format!("{unknown}: add that variant, or name another; the nearest is `{meant}`")
            }
        };
        errors.add(written, message);
        errors.mark_gap();
        None
    }
}
