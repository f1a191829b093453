//! The rules for a machine's graph, one function each.

mod calls;
mod guards;
mod interrupts;

use quote::quote;

use crate::errors::{Errors, list};
use crate::gather::Gather;
use crate::graph::{Edge, Graph, Interrupt, Move};
use crate::machine::model::{Facts, LinkKind, Machine, Origin, State, Valued};
use crate::syntax::attrs::{AttributeExt, try_list_items};
use crate::syntax::generics;
use crate::syntax::tokens::{pretty, text};

/// The most slots that `at_most` may ask to have in place.
const MAX_INLINE_DEPTH: usize = 65_535;

pub enum Verdict {
    /// The declared edges stand. There may still be no start, or states out of reach, and then
    /// rustc goes on to name each edge that the code takes and the enum lacks.
    Usable {
        max_depth: Option<usize>,
    },
    Broken,
}

pub fn machine(machine: &Machine, errors: &mut Errors) -> Verdict {
    if !has_states(machine, errors) {
        return Verdict::Broken;
    }
    calls::of_machine(machine, errors);
    for state in &machine.states {
        interrupts::of_state(machine, state, errors);
        cancel_needs_returns(state, errors);
        replaces_keep_results(machine, state, errors);
        paths_follow_edges(machine, state, errors);
        paths_have_room(machine, state, errors);
        derives_have_a_struct(state, errors);
    }
    states_hold_every_parameter(machine, errors);
    serde_attributes_parse(machine, errors);
    let graph = graph_of(machine);
    guards::questions(machine, &graph, errors);
    interrupts::results_have_one_receiver(machine, &graph, errors);
    results_have_a_receiver(machine, &graph, errors);
    targets_are_always_below(machine, &graph, errors);
    let max_depth = pushes_do_not_recurse(machine, &graph, errors);
    slots_are_few_enough(machine, max_depth, errors);
    let verdict = if errors.count() == 0 { Verdict::Usable { max_depth } } else { Verdict::Broken };
    if has_an_initial_state(machine, &graph, errors) {
        every_state_is_reachable(machine, &graph, errors);
    }
    verdict
}

/// For a machine without the states that are off.
pub fn facts(machine: &Machine, max_depth: Option<usize>) -> Facts {
    let graph = graph_of(machine);
    let returns = machine.states.iter().map(|it| it.options.returns.is_some()).to_vec();
    Facts { max_depth, stackings: graph.stackings(&returns), cut_off: graph.out_of_reach() }
}

fn graph_of(machine: &Machine) -> Graph {
    let states = || machine.states.iter().enumerate();
    let edges = states().flat_map(|(from, state)| {
        state.links().filter_map(move |(link, to)| {
            let kind = match link.kind {
                LinkKind::Push | LinkKind::Call => Move::Push,
                LinkKind::Replace => Move::Replace,
                LinkKind::Reset => Move::Reset,
                LinkKind::PopTo | LinkKind::Within | LinkKind::Guard => return None,
            };
            Some(Edge { from, kind, to })
        })
    });
    let initial = states().filter(|(_, state)| state.options.initial.is_some());
    let interrupts = states().filter_map(|(index, state)| {
        state.options.interrupt.as_ref()?;
        let over = state.options.over.as_ref().map_or(Some(None), |base| base.target.map(Some))?;
        Some(Interrupt { state: index, over })
    });
    Graph {
        size: machine.states.len(),
        initial: initial.map(|(index, _)| index).to_vec(),
        interrupts: interrupts.to_vec(),
        limits: states().map(|(_, state)| Some(state.options.at_most.as_ref()?.count)).to_vec(),
        edges: edges.to_vec(),
        guards: states().filter_map(|(index, state)| Some((index, state.question()?.1))).to_vec(),
    }
}

fn has_states(machine: &Machine, errors: &mut Errors) -> bool {
    if machine.states.is_empty() {
        let name = text(&machine.name);
        let message = format!("`{name}` has no states: add a variant with `#[state(initial)]`");
        errors.add(&machine.name, message);
    }
    !machine.states.is_empty()
}

fn cancel_needs_returns(state: &State, errors: &mut Errors) {
    if let (Some(cancel), None) = (&state.options.cancel, &state.options.returns) {
        if !errors.has_gaps() {
            let message = format!(
                "`cancel` is the result of `Next::back()`, but `{state}` has no result: add \
                 `returns = Type`, or remove `cancel`"
            );
            errors.add(&cancel.token, message);
        }
    }
}

fn replaces_keep_results(machine: &Machine, state: &State, errors: &mut Errors) {
    let Some(Valued { value: result, .. }) = &state.options.returns else { return };
    if state.options.interrupt.is_some() || errors.has_gaps() {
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

fn paths_follow_edges(machine: &Machine, state: &State, errors: &mut Errors) {
    for (path, targets) in state.paths().filter(|_| !errors.has_gaps()).to_vec() {
        for (pair, step) in targets.windows(2).zip(&path.steps[1..]) {
            let (below, above) = (&machine.states[pair[0]], &machine.states[pair[1]]);
            if below.link(LinkKind::Push, pair[1]).is_none() {
                let message = format!(
                    "this path has `{below}` push `{above}`, which it may not: add `push({above})` \
                     to `{below}`"
                );
                errors.add(&step.written, message);
                errors.mark_gap();
            }
        }
    }
}

fn paths_have_room(machine: &Machine, state: &State, errors: &mut Errors) {
    for (path, targets) in state.paths() {
        let excess = targets.iter().find_map(|&target| {
            let limit = machine.states[target].options.at_most.as_ref()?.count;
            let count = targets.iter().filter(|&&other| other == target).count();
            (count > limit).then_some((&machine.states[target], count, limit))
        });
        if let Some((repeated, count, limit)) = excess {
            let message = format!(
                "this path has `{repeated}` {count} times, but that state has `at_most = {limit}`, \
                 so it would always be refused: shorten the path, or raise the limit"
            );
            let written = path.steps.iter().map(|step| &step.written);
            errors.add(quote!(#(#written)*), message);
        }
    }
}

fn derives_have_a_struct(state: &State, errors: &mut Errors) {
    if let (Some(derive), Origin::Own { .. }) = (state.derives.first(), &state.origin) {
        let message = format!(
            "`{state}` wraps a type of your own, so it gets no struct to derive on: move this to that type"
        );
        errors.add(&derive.attr.meta, message);
    }
}

fn states_hold_every_parameter(machine: &Machine, errors: &mut Errors) {
    let unused = machine.unused_parameters();
    let Some(first) = unused.first().filter(|_| !errors.has_gaps()) else { return };
    let (names, marker) = (unused.iter().map(|it| generics::name(it)), generics::marker(&unused));
    let alternative = match first {
        syn::GenericParam::Lifetime(_) => "remove it from the enum, and write `'_` in the context",
        _ => "remove it from the enum, and write `impl Trait` for it in the context",
    };
    let message = format!(
        "no state holds {}, and an enum must hold its parameters: give a state a field of the type \
         `PhantomData<{}>`, or {alternative}",
        list(names, "or"),
        pretty(marker)
    );
    errors.add(first, message);
}

/// They are taken apart on their way to serde, so one that does not parse would vanish.
fn serde_attributes_parse(machine: &Machine, errors: &mut Errors) {
    for attr in machine.all_attrs().into_iter().filter(|attr| attr.is("serde")) {
        if let Err(error) = try_list_items(&attr.meta) {
            errors.push(error);
        }
    }
}

fn has_an_initial_state(machine: &Machine, graph: &Graph, errors: &mut Errors) -> bool {
    if graph.initial.is_empty() && !errors.has_gaps() {
        let message = format!(
            "`{}` has no initial state: add `#[state(initial)]` to the one that it starts in, such \
             as `{}`",
            text(&machine.name),
            machine.states[0]
        );
        errors.add(&machine.name, message);
    }
    !graph.initial.is_empty()
}

/// One error for them all, since a machine that has just been annotated has no edges at all.
fn every_state_is_reachable(machine: &Machine, graph: &Graph, errors: &mut Errors) {
    let unreachable = graph.unreachable();
    let Some(&first) = unreachable.first().filter(|_| !errors.has_gaps()) else { return };
    let state = &machine.states[first];
    let others = &unreachable[1..];
    let names = || others.iter().map(|&other| &machine.states[other]);
    let others = match others.len() {
        0 => String::new(),
        1..=8 => format!(", nor can {}", list(names(), "and")),
        count => format!(", nor can {count} other states"),
    };
    let message = format!(
        "`{state}` cannot be reached{others}: add `push({state})`, `replace({state})` or \
         `reset({state})` to a state that can, or mark it `initial` or `interrupt`"
    );
    errors.add(&state.name, message);
}

fn results_have_a_receiver(machine: &Machine, graph: &Graph, errors: &mut Errors) {
    let bottoms = graph.bottoms();
    let returns = |index: &usize| machine.states[*index].options.returns.is_some();
    for (index, state) in machine.states.iter().enumerate() {
        let Some(Valued { token, .. }) = &state.options.returns else { continue };
        let path = bottoms.path_to(index);
        // The first returning state on the way is the mistake; the others follow from it.
        if path.iter().copied().find(returns) != Some(index) || state.options.interrupt.is_some() {
            continue;
        }
        let replace = |pair: &[usize]| Edge { from: pair[0], kind: Move::Replace, to: pair[1] };
        let mut edges = path.windows(2).map(replace).to_vec();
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
    if errors.has_gaps() {
        return;
    }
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
            if (link.kind, wanted) == (LinkKind::PopTo, index) {
                let message = format!(
                    "`pop_to({state})` looks for another `{state}` below this one, and there may be \
                     none: remove it, and close the states above with `Next::uncover()`"
                );
                errors.add(&link.written, message);
                continue;
            }
            // With `over`, an interrupt has that state below it.
            let is_free = |it: &&State| it.options.interrupt.is_some() && it.options.over.is_none();
            let interrupt = stack[1..].iter().map(|&it| &machine.states[it]).find(is_free);
            let fix = match interrupt {
                Some(it) => {
                    format!("make `{it}` an `interrupt(over = {})`", machine.states[wanted])
                }
                None => "change the edges that allow that".to_owned(),
            };
            let stack = abridge(stack.iter().map(|&it| machine.states[it].to_string()), " > ");
            let (option, wanted) = (link.kind.option(), &machine.states[wanted]);
            let message = format!(
                "`{option}({wanted})` needs `{wanted}` below `{state}` on every stack, but the \
                 stack can be `{stack}`: {fix}, or {alternative}"
            );
            errors.add(&link.written, message);
        }
    }
}

fn pushes_do_not_recurse(machine: &Machine, graph: &Graph, errors: &mut Errors) -> Option<usize> {
    let cycles = match graph.max_depth() {
        Ok(depth) => return Some(depth),
        Err(_) if machine.options.heap.is_some() || errors.has_gaps() => return None,
        Err(cycles) => cycles,
    };
    for cycle in cycles {
        // The edge that closes a cycle is likelier to be the mistake than the one that opens it.
        let closing =
            cycle.last().and_then(|it| machine.states[it.from].link(link_kind(machine, it), it.to));
        let way_out = match cycle.iter().any(|it| link_kind(machine, it) == LinkKind::Call) {
            true => "Use a loop".to_owned(),
            false => format!(
                "Go back with `Next::pop()` or `pop_to`, bound it with `at_most = 8` on `{}`",
                machine.states[cycle[0].from]
            ),
        };
        let message = format!(
            "pushes can recurse, so the stack has no greatest depth: `{}`. {way_out}, or add \
             `heap` to `#[state_machine(..)]`",
            describe(machine, &cycle),
        );
        errors.add(closing.map(|link| &link.written), message);
    }
    None
}

fn slots_are_few_enough(machine: &Machine, max_depth: Option<usize>, errors: &mut Errors) {
    let limits = machine.states.iter().filter_map(|state| state.options.at_most.as_ref());
    let (Some(depth), Some(largest)) = (max_depth, limits.max_by_key(|it| it.count)) else {
        return;
    };
    if depth > MAX_INLINE_DEPTH && machine.options.heap.is_none() {
        let message = format!(
            "the stack could be {depth} states deep, and at most 65,535 fit in place: lower this \
             limit, or add `heap` to `#[state_machine(..)]`"
        );
        errors.add(&largest.written, message);
    }
}

fn link_kind(machine: &Machine, edge: &Edge) -> LinkKind {
    match edge.kind {
        Move::Push if machine.states[edge.from].link(LinkKind::Call, edge.to).is_some() => {
            LinkKind::Call
        }
        Move::Push => LinkKind::Push,
        Move::Replace => LinkKind::Replace,
        Move::Reset => LinkKind::Reset,
    }
}

/// A path as in `Town -push-> Shop -replace-> Town`.
fn describe(machine: &Machine, edges: &[Edge]) -> String {
    let start = edges.first().map(|edge| machine.states[edge.from].to_string());
    let step = |edge: &Edge| {
        format!("-{}-> {}", link_kind(machine, edge).option(), machine.states[edge.to])
    };
    abridge(start.into_iter().chain(edges.iter().map(step)), " ")
}

fn abridge(steps: impl Iterator<Item = String>, separator: &str) -> String {
    const KEPT_AT_EACH_END: usize = 8;
    let mut steps = steps.to_vec();
    if steps.len() > 3 * KEPT_AT_EACH_END {
        let middle = KEPT_AT_EACH_END..steps.len() - KEPT_AT_EACH_END;
        steps.splice(middle.clone(), [format!("({} more)", middle.len())]);
    }
    steps.join(separator)
}
