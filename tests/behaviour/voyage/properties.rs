use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use state_stack::{Status, Stepper, TransitionKind as Kind};

use super::calls::{Call, before_any_caller, entries};
use super::puppets::{NAMES, state};
use super::*;
use crate::voyage::model::{CALLED, EDGES, Model, Name, Order, SCRIPTS, Stop};

const TARGETS: &[&[Name]] = &[
    &[],
    &["Login", "Help"],
    &["Home", "Folder", "Folder"],
    &["Home", "Editor", "Discard"],
    &["Home", "Editor", "Editor", "Folder"],
    &["Home", "Editor", "Alert", "Search", "Editor", "Folder", "Ask"],
    &["Home", "Tabs", "Editor", "Feedback"],
    &["Home", "Tabs", "Help", "Alert"],
    &["Home", "Editor", "Story", "Aside", "Riddle"],
    &["Home", "Folder", "Folder", "Folder", "Intro", "Quiz", "Alert"],
    &["Home", "Editor", "Feedback", "Story", "Riddle"],
];

fn every_order() -> Vec<Order> {
    use Order::*;
    let interrupts: [&[Name]; 5] =
        [&["Search"], &["Conflict"], &["Alert"], &["Help"], &["Feedback"]];
    let others = [
        Pop,
        PopWith(0),
        PopWith(1),
        Back,
        PopToHome,
        PopToHomeWith,
        Uncover,
        Quit,
        QuitWith,
        Fail,
        Panic,
    ];
    let interrupts = interrupts.map(|name| Go(Kind::Interrupt, name));
    EDGES.iter().map(|(_, order)| *order).chain(interrupts).chain(others).collect()
}

/// Each call, with its orders, and how many lines are logged before a panic.
fn plays() -> impl Strategy<Value = Vec<(Call, Vec<Order>, Option<usize>)>> {
    let call = prop_oneof![
        12 => Just(Call::Top),
        12 => (0..6_usize).prop_map(Call::Covered),
        2 => select(vec![Call::Reset, Call::Interrupt, Call::Quit, Call::ForceQuit]),
        3 => (select(TARGETS), 0..4_usize).prop_map(|(names, same)| Call::Navigate(names, same.min(before_any_caller(names)))),
        3 => (0..2_usize, 0..5_u8).prop_map(|(tab, action)| Call::InTab(tab, action)),
    ];
    let of_scripts = EDGES.iter().filter(|edge| SCRIPTS.contains(&edge.0)).map(|edge| edge.1);
    let order = prop_oneof![5 => select(every_order()), 1 => select(Vec::from_iter(of_scripts)), 1 => select(&[Order::PopWith(1), Order::Back, Order::Pop])];
    vec((call, vec(order, 3), proptest::option::weighted(0.05, 0..10_usize)), 1..80)
}

fn from_names(names: &[Name]) -> Result<ScreenStack, state_stack::InvalidStack> {
    ScreenStack::from_states(names.iter().copied().zip(0..).map(state))
}

/// Every state at any depth, and whether it should be running.
fn running(stack: &ScreenStack) -> BTreeMap<u32, bool> {
    let mut all = BTreeMap::new();
    for (height, state) in stack.iter().rev().enumerate() {
        all.extend(state.serial().map(|serial| (serial, height == 0)));
        let Screen::Tabs(Tabs(_, pages)) = state else { continue };
        for tab in 0..2 {
            let pages_from_the_top = pages.tab(tab).iter().rev().enumerate();
            all.extend(pages_from_the_top.map(|(depth, page)| {
                (page.serial(), height + depth == 0 && tab == pages.selected())
            }));
        }
    }
    all
}

fn outcome<T>(call: impl FnOnce() -> Result<T, Failed>) -> Result<T, Stop> {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(outcome) => outcome.map_err(|Failed| Stop::Failed),
        Err(panic) if panic.downcast_ref() == Some(&"as ordered") => Err(Stop::Panicked),
        Err(panic) => resume_unwind(panic),
    }
}

/// What holds even after a panic. Returns the stack as a save brings it back.
fn check_copies(stack: &ScreenStack) -> ScreenStack {
    assert!(Some(stack.depth()) <= ScreenStack::MAX_DEPTH);
    let mut clone = stack.clone();
    assert_eq!(&clone, stack);
    assert_eq!(serde_json::to_string(stack).is_err(), clone.take_output().is_some());
    let saved = [
        serde_json::from_str(&serde_json::to_string(&clone).unwrap()).unwrap(),
        postcard::from_bytes::<ScreenStack>(&postcard::to_allocvec(&clone).unwrap()).unwrap(),
    ];
    assert!(saved[0] == saved[1] && (stack.is_asking() || saved[0] == clone));
    let has_calls = saved[0].iter().any(|state| CALLED.contains(&state.name()));
    assert!(clone.clone().into_iter().eq(saved[0].iter().cloned()));
    assert_eq!(ScreenStack::from_states(clone).ok().as_ref(), (!has_calls).then_some(&saved[0]));
    saved[0].clone()
}

fn play(calls: Vec<(Call, Vec<Order>, Option<usize>)>) {
    let (mut world, mut model) =
        (World::default(), Model { has_guards: HAS_GUARDS, ..Model::default() });
    let mut stack = ScreenStack::new(&mut world, Home(0));
    model.stack = entries(&stack);
    for ((call, orders, lines_until_panic), serial) in calls.into_iter().zip((50..).step_by(50)) {
        model.orders = orders.into_iter().zip((serial + 10..).step_by(10)).collect();
        (world.orders, world.log, world.lines_until_panic) =
            (model.orders.clone(), vec![], lines_until_panic);
        world.released.retain(|_| stack.is_asking());
        world
            .released
            .extend(model.stack.iter().map(|it| it.1).filter(|_| matches!(call, Call::ForceQuit)));

        let (mut stepper, mut stepped_world) = (Stepper::new(stack.clone()), world.clone());
        let stepped = outcome(|| call.step_by_step(&mut stepper, &mut stepped_world, serial));
        let status = outcome(|| call.at_once(&mut stack, &mut world, serial));
        assert_eq!(stepped_world.log, world.log);
        // After a panic a call drops its scripts unheard, where a stepper has them leave in turn.
        stepped_world.lines_until_panic = None;
        while stepper.advance(&mut stepped_world).unwrap().is_some() {}
        assert_eq!(stepper.into_stack().unwrap(), stack);
        assert_eq!(stepped.as_ref().err(), status.as_ref().err());
        if let (Ok(is_refused), Ok(Some(status))) = (stepped, &status) {
            assert_eq!(is_refused, *status == Status::Refused);
        }

        let saved = check_copies(&stack);
        let has_scripts = |states: &[Name]| states.iter().any(|it| SCRIPTS.contains(it));
        let lost_scripts = status == Err(Stop::Panicked) && has_scripts(&world.mirror);
        if lost_scripts || lines_until_panic.is_some_and(|lines| lines < world.log.len()) {
            (stack, model.parked, model.has_output) = (saved, None, false);
            (model.stack, world.running) = (entries(&stack), running(&stack));
            world.mirror = stack.iter().map(Screen::name).collect();
            continue;
        }
        let expected = call.in_the_model(&mut model, serial);
        model.settle();
        assert_eq!((status, entries(&stack)), (expected, model.stack.clone()));
        assert_eq!(
            (stack.is_asking(), stack.clone().take_output().is_some()),
            (model.parked.is_some(), model.has_output)
        );
        assert_eq!(entries(&saved), model.as_saved());
        assert_eq!(world.running, running(&stack));
        assert!(stack.iter().map(Screen::name).eq(world.mirror.iter().copied()));
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn the_runtime_follows_the_model(calls in plays()) {
        play(calls);
    }
}

#[test]
fn from_states_accepts_exactly_the_stacks_that_the_top_state_can_build() {
    const DEEPEST: usize = 5;
    let (mut reachable, mut pending) = (BTreeSet::from([vec![]]), vec![vec!["Login"]]);
    while let Some(names) = pending.pop() {
        for order in every_order()
            .into_iter()
            .filter(|_| names.len() <= DEEPEST && !reachable.contains(&names))
        {
            let stack: Vec<_> = names.iter().copied().zip(0..).collect();
            let mut model =
                Model { stack: stack.clone(), orders: [(order, 100)].into(), ..Model::default() };
            _ = model.obey(stack[stack.len() - 1]);
            // Only a save can bring a call back.
            if !model.stack.iter().any(|it| CALLED.contains(&it.0)) {
                pending.push(model.stack.iter().map(|it| it.0).collect());
            }
        }
        reachable.insert(names);
    }
    for names in reachable.iter().filter(|it| it.len() < DEEPEST) {
        for top in NAMES {
            let longer = [names.as_slice(), &[top]].concat();
            let error = from_names(&longer).err().map(|error| (error.position(), error.state()));
            assert_eq!(
                error,
                (!reachable.contains(&longer)).then_some((names.len(), *top)),
                "{longer:?}"
            );
        }
    }
}

#[test]
fn the_loader_says_which_bound_is_broken() {
    let error = |names: &[Name]| from_names(names).unwrap_err().to_string();
    assert_eq!(
        error(&["Home", "Folder", "Folder", "Folder", "Folder"]),
        "invalid stack: `Folder` at position 4 is one too many for its `at_most = 3`"
    );
    assert_eq!(
        error(&["Login", "Search"]),
        "invalid stack: `Search` at position 1 cannot interrupt `Login`, as `Home` is not on the stack"
    );
}
