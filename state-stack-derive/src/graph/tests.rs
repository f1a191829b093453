//! The analysis against brute force: every stack that a random graph can build is enumerated.

use std::collections::BTreeSet;

use proptest::collection::{btree_map, btree_set, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::graph::{Edge, Graph, Interrupt, Move};

/// Every stack up to `limit` deep. Resets and interrupts are taken only if `follow_all`.
fn stacks(graph: &Graph, starts: &[usize], limit: usize, follow_all: bool) -> BTreeSet<Vec<usize>> {
    let mut found = BTreeSet::new();
    let mut pending: Vec<Vec<usize>> = starts.iter().map(|&state| vec![state]).collect();
    while let Some(stack) = pending.pop() {
        let top = stack[stack.len() - 1];
        let is_refused =
            graph.limits[top].is_some_and(|it| stack.iter().filter(|&&it| it == top).count() > it);
        if is_refused || stack.len() > limit || !found.insert(stack.clone()) {
            continue;
        }
        let (&top, below) = stack.split_last().unwrap();
        for edge in graph.edges.iter().filter(|edge| edge.from == top) {
            let kept = match edge.kind {
                Move::Push => &stack[..],
                Move::Replace => below,
                Move::Reset if follow_all => &[],
                Move::Reset => continue,
            };
            pending.push([kept, &[edge.to]].concat());
        }
        let interrupts = graph.interrupts.iter().filter(|it| {
            let count = stack.iter().filter(|&&other| other == it.state).count();
            follow_all
                && count < graph.limits[it.state].unwrap_or(1)
                && it.over.is_none_or(|it| stack.contains(&it))
        });
        pending.extend(interrupts.map(|it| [&stack[..], &[it.state]].concat()));
    }
    found
}

/// A shortest witness repeats no state, except the one on top.
fn all_stacks(graph: &Graph) -> BTreeSet<Vec<usize>> {
    stacks(graph, &graph.initial, graph.size + 1, true)
}

fn deepest_from(graph: &Graph, state: usize) -> usize {
    stacks(graph, &[state], graph.size + 1, false).iter().map(Vec::len).max().unwrap()
}

fn graphs() -> impl Strategy<Value = Graph> {
    let kind = prop_oneof![4 => Just(Move::Push), 3 => Just(Move::Replace), 1 => Just(Move::Reset)];
    (1..=6_usize).prop_flat_map(move |size| {
        let edges = vec((0..size, kind.clone(), 0..size, 0..4), 0..=size + 3);
        let interrupts = btree_map(0..size, option::of(0..size), 0..=size.min(2));
        (edges, btree_set(0..size, 1..=size.min(2)), interrupts).prop_map(
            move |(edges, initial, interrupts)| {
                // Most pushes lead upwards, or few graphs would have a greatest depth.
                let edges =
                    edges.into_iter().filter_map(|(from, kind, to, luck)| {
                        let is_legal = kind != Move::Replace || !interrupts.contains_key(&from);
                        (is_legal && (kind != Move::Push || from < to || luck == 0))
                            .then_some(Edge { from, kind, to })
                    });
                let (edges, initial) = (edges.collect(), Vec::from_iter(initial));
                let interrupt = |(state, over): (_, Option<_>)| Interrupt {
                    state,
                    over: over.filter(|it| *it != state),
                };
                let interrupts = interrupts.into_iter().map(interrupt).collect();
                Graph { size, edges, initial, interrupts, limits: vec![None; size], guards: vec![] }
            },
        )
    })
}

/// Small ones with pushes in any direction, and limits on most states.
fn limited_graphs() -> impl Strategy<Value = Graph> {
    let more = (vec((0..4_usize, 0..4_usize), 0..3), vec(option::weighted(0.6, 1..=2_usize), 4));
    (graphs().prop_filter("small", |it| it.size <= 4), more).prop_map(
        |(mut graph, (pushes, limits))| {
            let size = graph.size;
            let push = |(from, to)| Edge { from: from % size, kind: Move::Push, to: to % size };
            graph.edges.extend(pushes.into_iter().map(push));
            Graph { limits: limits[..size].to_vec(), ..graph }
        },
    )
}

proptest! {
    #![proptest_config(Config {
        cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn reachability(graph in graphs()) {
        let reached: BTreeSet<usize> = all_stacks(&graph).into_iter().flatten().collect();
        let reported = graph.unreachable();
        prop_assert!(reported.iter().all(|state| !reached.contains(state)));

        prop_assert!(graph.out_of_reach().into_iter().eq((0..graph.size).filter(|it| !reached.contains(it))));

        // Each report is needed, and together they are enough.
        let reached_with = |more: &[usize]| {
            let starts = [&graph.initial, more].concat();
            let stacks = stacks(&graph, &starts, graph.size + 1, true);
            stacks.into_iter().flatten().collect::<BTreeSet<_>>().len()
        };
        prop_assert_eq!(reached_with(&reported), graph.size);
        for index in 0..reported.len() {
            let others = [&reported[..index], &reported[index + 1..]].concat();
            prop_assert!(reached_with(&others) < graph.size);
        }
    }

    #[test]
    fn depth_and_recursion(graph in graphs()) {
        let recurses = (0..graph.size).any(|state| deepest_from(&graph, state) > graph.size);
        match graph.max_depth() {
            Ok(depth) => {
                let all = stacks(&graph, &graph.initial, depth + 1, true);
                let base = all.iter().map(|stack| deepest_from(&graph, stack[0])).max().unwrap();
                let chains: usize = graph.interrupts.iter().map(|it| deepest_from(&graph, it.state)).sum();
                prop_assert_eq!((depth, recurses), (base + chains, false));
                prop_assert!(all.iter().all(|stack| stack.len() <= depth));
            }
            Err(cycles) => {
                prop_assert!(recurses && !cycles.is_empty());
                for cycle in cycles {
                    prop_assert!(cycle.iter().all(|edge| graph.edges.contains(edge)));
                    prop_assert!(cycle.iter().any(|edge| edge.kind == Move::Push));
                    let next = cycle.iter().cycle().skip(1);
                    prop_assert!(cycle.iter().zip(next).all(|(edge, next)| edge.to == next.from));
                }
            }
        }
    }

    #[test]
    fn limits_bound_the_depth(graph in limited_graphs()) {
        // A limited state that is only passed through on the way does not end a recursion.
        let unlimited = |edge: &&Edge| edge.kind != Move::Push || graph.limits[edge.from].is_none();
        let edges = graph.edges.iter().filter(unlimited).copied().collect();
        let free = Graph { edges, limits: vec![None; graph.size], ..graph.clone() };
        let recurses = (0..graph.size).any(|state| deepest_from(&free, state) > graph.size);
        prop_assert_eq!(graph.max_depth().is_err(), recurses);
        if let Ok(depth) = graph.max_depth() {
            let all = stacks(&graph, &graph.initial, depth + 1, true);
            prop_assert!(all.iter().all(|stack| stack.len() <= depth));
        }
    }

    #[test]
    fn what_is_proved_to_be_below_is_so_under_limits(graph in limited_graphs()) {
        let underneath = graph.underneath();
        for stack in stacks(&graph, &graph.initial, 6, true) {
            let (&top, below) = stack.split_last().unwrap();
            let mut proved = (0..graph.size).filter(|&it| underneath.stack_without(it, top).is_none());
            prop_assert!(proved.all(|it| below.contains(&it)));
        }
    }

    #[test]
    fn a_state_that_may_not_repeat_never_does(graph in limited_graphs()) {
        for stack in stacks(&graph, &graph.initial, 6, true) {
            let (&top, below) = stack.split_last().unwrap();
            prop_assert!(!below.contains(&top) || graph.may_repeat(top));
        }
    }

    #[test]
    fn bottoms(graph in graphs()) {
        let (all, bottoms) = (all_stacks(&graph), graph.bottoms());
        for state in 0..graph.size {
            prop_assert_eq!(bottoms.reached(state), all.contains(&vec![state]));
        }
    }

    #[test]
    fn always_below(graph in graphs()) {
        let (all, underneath) = (all_stacks(&graph), graph.underneath());
        for (wanted, state) in (0..graph.size * graph.size).map(|it| (it / graph.size, it % graph.size)) {
            let lacks = |stack: &[usize]| {
                stack.split_last().is_some_and(|(top, below)| *top == state && !below.contains(&wanted))
            };
            match underneath.stack_without(wanted, state) {
                None => prop_assert!(!all.iter().any(|stack| lacks(stack))),
                Some(witness) => {
                    // An interrupt that is also initial or pushed is taken to sit on itself.
                    let repeats = witness[..witness.len() - 1].contains(&state);
                    prop_assert!(lacks(&witness) && (repeats || all.contains(&witness)), "{witness:?}");
                }
            }
        }
    }

    #[test]
    fn which_results_go_to_whom(graph in graphs(), returns in vec(any::<bool>(), 6)) {
        let every_state: Vec<usize> = (0..graph.size).collect();
        let pairs = stacks(&graph, &every_state, 2, false).into_iter();
        let expected: Vec<_> = pairs.filter(|pair| pair.len() == 2 && returns[pair[1]]).collect();
        let stackings = graph.stackings(&returns).into_iter();
        let mut found: Vec<_> = stackings.map(|it| vec![it.parent, it.child]).collect();
        found.sort();
        prop_assert_eq!(found, expected);
    }
}

#[test]
fn the_bound_is_exact_for_the_usual_recursions() {
    let depth = |pushes: &[(usize, usize)], limits: [Option<usize>; 3], interrupts: &[usize]| {
        let edges = pushes.iter().map(|&(from, to)| Edge { from, kind: Move::Push, to }).collect();
        let interrupts = interrupts.iter().map(|&state| Interrupt { state, over: None }).collect();
        let graph = Graph {
            size: 3,
            initial: vec![0],
            interrupts,
            limits: limits.into(),
            edges,
            guards: vec![],
        };
        let deepest = stacks(&graph, &[0], 20, true).iter().map(Vec::len).max();
        assert_eq!(graph.max_depth().ok(), deepest);
        deepest
    };
    assert_eq!(depth(&[(0, 1), (1, 1), (1, 2)], [None, Some(4), None], &[]), Some(6));
    assert_eq!(depth(&[(0, 1), (1, 2), (2, 1)], [None, Some(3), None], &[]), Some(7));
    assert_eq!(depth(&[(0, 1), (1, 1), (2, 1)], [None, Some(8), None], &[2]), Some(10));
    assert_eq!(depth(&[(0, 1), (1, 2)], [None, Some(9), None], &[]), Some(3));
}

#[test]
fn a_long_chain_needs_no_deep_recursion() {
    let size = 50_000;
    let edges = (1..size).map(|to| Edge { from: to - 1, kind: Move::Push, to }).collect();
    let graph = Graph {
        size,
        initial: vec![0],
        interrupts: Vec::new(),
        limits: vec![None; size],
        edges,
        guards: vec![],
    };
    let test = move || {
        assert_eq!((graph.max_depth(), graph.unreachable()), (Ok(size), Vec::new()));
        assert_eq!(graph.underneath().stack_without(1, size - 1), None);
        assert_eq!(graph.stackings(&vec![true; size]).len(), size - 1);
    };
    std::thread::Builder::new().stack_size(128 * 1024).spawn(test).unwrap().join().unwrap();
}
