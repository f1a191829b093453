//! The rules for a machine's graph, one function each.

use super::model::{Facts, LinkKind, Machine, Origin, State};
use crate::errors::Errors;
use crate::graph::{Edge, Graph, Move};
use crate::syntax::attrs::try_list_items;
use crate::syntax::tokens::{pretty, text};

/// The runtime checks a loaded stack with sets of this size.
const MAX_STATES: usize = 4096;

/// Converting to and from serde's format takes an arm for each combination of such fields.
const MAX_OPTIONAL_TUPLE_FIELDS: usize = 8;

pub fn machine(machine: &Machine, errors: &mut Errors) -> Facts {
    let graph = graph_of(machine);
    let mut max_depth = None;
    if has_sensible_size(machine, errors) {
        for state in &machine.states {
            interrupts_keep_depth_bounded(state, errors);
            cancel_needs_returns(machine, state, errors);
            replaces_keep_results(machine, state, errors);
            optional_tuple_fields_are_few(machine, state, errors);
            derives_have_a_struct(state, errors);
        }
        serde_attributes_parse(machine, errors);
        every_state_is_reachable(machine, &graph, errors);
        results_have_a_receiver(machine, &graph, errors);
        targets_are_always_below(machine, &graph, errors);
        max_depth = pushes_do_not_recurse(machine, &graph, errors);
    }
    let returns: Vec<bool> = machine.states.iter().map(|it| it.options.returns.is_some()).collect();
    Facts { is_valid: errors.count() == 0, max_depth, stackings: graph.stackings(&returns) }
}

fn graph_of(machine: &Machine) -> Graph {
    let states = || machine.states.iter().enumerate();
    let edges = states().flat_map(|(from, state)| {
        state.links().filter_map(move |(link, to)| {
            let kind = match link.kind {
                LinkKind::Push => Move::Push,
                LinkKind::Replace => Move::Replace,
                LinkKind::Reset => Move::Reset,
                LinkKind::PopTo | LinkKind::Within => return None,
            };
            Some(Edge { from, kind, to })
        })
    });
    let having = |flag: fn(&State) -> bool| states().filter(move |it| flag(it.1)).map(|it| it.0);
    Graph {
        size: machine.states.len(),
        initial: having(|state| state.options.initial.is_some()).collect(),
        interrupts: having(|state| state.options.interrupt.is_some()).collect(),
        edges: edges.collect(),
    }
}

fn has_sensible_size(machine: &Machine, errors: &mut Errors) -> bool {
    let (name, count) = (text(&machine.name), machine.states.len());
    let message = match count {
        1..=MAX_STATES => return true,
        0 => format!("`{name}` has no states: add a variant with `#[state(initial)]`"),
        _ => format!(
            "`{name}` has {count} states, and the limit is 4,096: move some into a second machine, \
             held in a state of this one"
        ),
    };
    errors.add(&machine.name, message);
    false
}

fn interrupts_keep_depth_bounded(state: &State, errors: &mut Errors) {
    if state.options.interrupt.is_none() {
        return;
    }
    if let Some((token, _)) = &state.options.returns {
        let message = format!(
            "`{state}` is an interrupt, so it can sit on any state, and none of them asked for a \
             result: remove `returns` and leave the answer in the context, or remove `interrupt` \
             and push it"
        );
        errors.add(token, message);
    }
    if let Some((link, _)) = state.links().find(|(link, _)| link.kind == LinkKind::Replace) {
        let target = pretty(&link.written);
        let message = format!(
            "`{state}` is an interrupt, so it may not be replaced: after `{state} -replace-> \
             {target}` it could interrupt again, without end. Use `push({target})` or \
             `reset({target})`"
        );
        errors.add(&link.written, message);
    }
}

fn cancel_needs_returns(machine: &Machine, state: &State, errors: &mut Errors) {
    if let (Some((token, _)), None) = (&state.options.cancel, &state.options.returns) {
        if machine.is_complete {
            let message = format!(
                "`cancel` is the result of `Next::back()`, but `{state}` has no result: add \
                 `returns = Type`, or remove `cancel`"
            );
            errors.add(token, message);
        }
    }
}

fn replaces_keep_results(machine: &Machine, state: &State, errors: &mut Errors) {
    let Some((_, result)) = &state.options.returns else { return };
    if state.options.interrupt.is_some() || !machine.is_complete {
        return;
    }
    for (link, target) in state.links().filter(|(link, _)| link.kind == LinkKind::Replace) {
        let target = &machine.states[target];
        if target.options.returns.is_none() {
            let message = format!(
                "`{state} -replace-> {target}` would lose a result: the state below waits for one, \
                 and `{target}` returns none. Add `returns = {}` to `{target}`, or use \
                 `push({target})`",
                pretty(result)
            );
            errors.add(&link.written, message);
        }
    }
}

fn optional_tuple_fields_are_few(machine: &Machine, state: &State, errors: &mut Errors) {
    let is_saved = machine.derives.iter().any(|it| it.is("Serialize") || it.is("Deserialize"));
    if is_saved && state.optional_tuple_fields().count() > MAX_OPTIONAL_TUPLE_FIELDS {
        let message = format!(
            "`{state}` has more than {MAX_OPTIONAL_TUPLE_FIELDS} unnamed fields with `#[cfg]`, \
             which is too many to save: name its fields"
        );
        errors.add(&state.name, message);
    }
}

fn derives_have_a_struct(state: &State, errors: &mut Errors) {
    if let (Some(derive), Origin::Own { .. }) = (state.derives.first(), &state.origin) {
        let message = format!(
            "`{state}` wraps a type of your own, so it gets no struct to derive on: move this to that type"
        );
        errors.add(&derive.attr.attribute.meta, message);
    }
}

/// They are taken apart on their way to serde, so one that does not parse would vanish.
fn serde_attributes_parse(machine: &Machine, errors: &mut Errors) {
    for attr in machine.all_attrs().filter(|attr| attr.is("serde")) {
        if let Err(error) = try_list_items(&attr.attribute.meta) {
            errors.push(error);
        }
    }
}

fn every_state_is_reachable(machine: &Machine, graph: &Graph, errors: &mut Errors) {
    if !machine.is_complete {
        return;
    }
    if graph.initial.is_empty() {
        let message = format!(
            "`{}` has no initial state: add `#[state(initial)]` to the one that it starts in, such \
             as `{}`",
            text(&machine.name),
            machine.states[0]
        );
        return errors.add(&machine.name, message);
    }
    for state in graph.unreachable(&machine.guessed_targets) {
        let state = &machine.states[state];
        let message = format!(
            "`{state}` cannot be reached: add `push({state})`, `replace({state})` or \
             `reset({state})` to a state that can, or mark it `initial` or `interrupt`"
        );
        errors.add(&state.name, message);
    }
}

fn results_have_a_receiver(machine: &Machine, graph: &Graph, errors: &mut Errors) {
    let bottoms = graph.bottoms();
    let returns = |index: &usize| machine.states[*index].options.returns.is_some();
    for (index, state) in machine.states.iter().enumerate() {
        let Some((token, _)) = &state.options.returns else { continue };
        let path = bottoms.path_to(index);
        // The first returning state on the way is the mistake; the others follow from it.
        if path.iter().copied().find(returns) != Some(index) || state.options.interrupt.is_some() {
            continue;
        }
        let replace = |pair: &[usize]| Edge { from: pair[0], kind: Move::Replace, to: pair[1] };
        let mut edges: Vec<Edge> = path.windows(2).map(replace).collect();
        if !graph.initial.contains(&path[0]) {
            edges.splice(0..0, graph.live_resets().find(|edge| edge.to == path[0]).copied());
        }
        let route = match edges.as_slice() {
            [] => "as it is `initial`".to_owned(),
            edges => format!("through `{}`", describe(machine, edges)),
        };
        let message = format!(
            "`{state}` returns a result, but can be at the bottom of the stack, {route}, with no \
             state to receive it: reach it by a `push`, or remove `returns`"
        );
        errors.add(token, message);
    }
}

fn targets_are_always_below(machine: &Machine, graph: &Graph, errors: &mut Errors) {
    let mut underneath = None;
    for (index, state) in machine.states.iter().enumerate() {
        for (link, wanted) in state.links() {
            let alternative = match link.kind {
                LinkKind::PopTo => "use `reset`",
                LinkKind::Within => "use `below.get_mut()`, which returns an `Option`",
                _ => continue,
            };
            let underneath = underneath.get_or_insert_with(|| graph.underneath());
            let Some(stack) = underneath.stack_without(wanted, index) else { continue };
            let stack = abridge(stack.iter().map(|&it| machine.states[it].to_string()), " > ");
            let (option, wanted) = (link.kind.option(), &machine.states[wanted]);
            let message = format!(
                "`{option}({wanted})` needs `{wanted}` below `{state}` on every stack, but the \
                 stack can be `{stack}`: change the edges that allow that, or {alternative}"
            );
            errors.add(&link.written, message);
        }
    }
}

fn pushes_do_not_recurse(machine: &Machine, graph: &Graph, errors: &mut Errors) -> Option<usize> {
    let cycles = match graph.max_depth() {
        Ok(depth) => return Some(depth),
        Err(_) if machine.options.heap.is_some() => return None,
        Err(cycles) => cycles,
    };
    for cycle in cycles {
        // The edge that closes a cycle is likelier to be the mistake than the one that opens it.
        let closing =
            cycle.last().and_then(|it| machine.states[it.from].link(link_kind(it.kind), it.to));
        let message = format!(
            "pushes can recurse, so the stack has no greatest depth: `{}`. Go back with \
             `Next::pop()` or `pop_to`, or add `heap` to `#[state_machine(..)]`",
            describe(machine, &cycle)
        );
        errors.add(closing.map(|link| &link.written), message);
    }
    None
}

fn link_kind(kind: Move) -> LinkKind {
    match kind {
        Move::Push => LinkKind::Push,
        Move::Replace => LinkKind::Replace,
        Move::Reset => LinkKind::Reset,
    }
}

/// A path as in `Town -push-> Shop -replace-> Town`.
fn describe(machine: &Machine, edges: &[Edge]) -> String {
    let start = edges.first().map(|edge| machine.states[edge.from].to_string());
    let step =
        |edge: &Edge| format!("-{}-> {}", link_kind(edge.kind).option(), machine.states[edge.to]);
    abridge(start.into_iter().chain(edges.iter().map(step)), " ")
}

fn abridge(steps: impl Iterator<Item = String>, separator: &str) -> String {
    const KEPT_AT_EACH_END: usize = 8;
    let mut steps: Vec<String> = steps.collect();
    if steps.len() > 3 * KEPT_AT_EACH_END {
        let middle = KEPT_AT_EACH_END..steps.len() - KEPT_AT_EACH_END;
        steps.splice(middle.clone(), [format!("({} more)", middle.len())]);
    }
    steps.join(separator)
}
