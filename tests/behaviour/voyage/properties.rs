use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use state_stack::{Machine, Progress, Status, Stepper, TransitionKind as Kind};

use super::machine::{self, Failed, Order, Puppet, Screen, ScreenId, ScreenStack, World};
use super::model::{ALL, EDGES, Model, Stop};

#[derive(Debug, Clone)]
enum Call {
    Top,
    Bubble(ScreenId),
    Drive(ScreenId),
    Reset,
    Interrupt,
    Quit,
    /// The target, and how many states at the bottom are taken to be the same.
    Navigate(Vec<ScreenId>, usize),
}

fn ids(stack: &ScreenStack) -> Vec<ScreenId> {
    stack.iter().map(Screen::id).collect()
}

/// The status, for the calls that give one.
fn expected(model: &mut Model, call: &Call) -> Result<Option<Status>, Stop> {
    let depth = model.stack.len();
    match call {
        Call::Top if depth > 0 => model.obey(depth - 1)?,
        Call::Top => {}
        Call::Bubble(taker) | Call::Drive(taker) => {
            let Some(index) = model.stack.iter().rposition(|it| it == taker) else {
                return Ok(None);
            };
            model.obey(index)?;
        }
        Call::Reset => return Ok((model.host(Kind::Reset, 0, &[ScreenId::Home]), None).1),
        Call::Interrupt => {
            return Ok((model.host(Kind::Interrupt, depth, &[ScreenId::Search]), None).1);
        }
        Call::Quit => return Ok((model.host(Kind::Quit, 0, &[]), None).1),
        Call::Navigate(target, same) => {
            let kept =
                model.stack.iter().zip(target).take(*same).take_while(|(a, b)| a == b).count();
            model.host(Kind::Navigate, kept, &target[kept..]);
        }
    }
    Ok(Some(match () {
        () if model.stack.is_empty() => Status::Finished,
        () if model.log.is_empty() => Status::Unchanged,
        () => Status::Changed,
    }))
}

/// Calls a function that is generic over the state with this id.
macro_rules! for_state {
    ($id:expr, $function:ident $arguments:tt) => {
        for_state!($id, $function $arguments, Login Home Folder File Ask Search Help)
    };
    ($id:expr, $function:ident $arguments:tt, $($state:ident)*) => {
        match $id { $(ScreenId::$state => $function::<machine::$state> $arguments,)* }
    };
}

fn first(count: usize) -> impl FnMut(&Screen, &Screen) -> bool {
    let mut asked = 0..count;
    move |_, _| asked.next().is_some()
}

fn at_once(
    stack: &mut ScreenStack,
    world: &mut World,
    call: &Call,
) -> Result<Option<Status>, Failed> {
    fn drive<S: Puppet>(
        stack: &mut ScreenStack,
        world: &mut World,
    ) -> Result<Option<Status>, Failed> {
        stack.try_drive(world, S::obey)
    }
    let life = world.life();
    match call {
        Call::Top => return stack.obey(world).map(Some),
        Call::Bubble(taker) => return stack.shout(world, *taker),
        Call::Drive(taker) => return for_state!(taker, drive(stack, world)),
        Call::Reset => stack.reset(world, machine::Home(life)),
        Call::Interrupt => _ = stack.interrupt(world, machine::Search(life)),
        Call::Quit => stack.quit(world),
        Call::Navigate(target, same) => {
            return Ok(Some(stack.navigate(world, world.stack(target).unwrap(), first(*same))));
        }
    }
    Ok(None)
}

fn begin(stepper: &mut Stepper<Screen>, world: &mut World, call: &Call) -> Result<(), Failed> {
    fn ask<S: Puppet>(stepper: &mut Stepper<Screen>, world: &mut World) -> Result<(), Failed> {
        let index = stepper.iter().rposition(|it| it.id() == Screen::id_for::<S>());
        if let Some(index) = index {
            let next = stepper.get_mut::<S>().unwrap().obey(world)?;
            stepper.queue(index, next).unwrap();
        }
        Ok(())
    }
    match (call, stepper.top().map(Screen::id)) {
        (Call::Top, None) => {}
        (Call::Top, Some(taker)) | (&(Call::Bubble(taker) | Call::Drive(taker)), _) => {
            for_state!(taker, ask(stepper, world))?;
        }
        (Call::Reset, _) => stepper.reset(machine::Home(world.life())).unwrap(),
        (Call::Interrupt, _) => _ = stepper.interrupt(machine::Search(world.life())),
        (Call::Quit, _) => stepper.quit(),
        (Call::Navigate(target, same), _) => {
            stepper.navigate(world.stack(target).unwrap(), first(*same)).unwrap();
        }
    }
    Ok(())
}

/// Checks that each step says what it just did, and leaves the stack as its hook saw it.
fn step_by_step(stack: &mut Stepper<Screen>, world: &mut World, call: &Call) -> Result<(), Failed> {
    begin(stack, world, call)?;
    let mut steps = 0;
    while let Some(progress) = stack.advance(world)? {
        let (line, index) = (world.log.last().unwrap(), stack.depth().wrapping_sub(1));
        let said = match progress {
            Progress::Paused(id) => format!("pause {id} at {index}"),
            Progress::Exiting(id) => format!("exit {id} at {index}"),
            Progress::Entered(id) => format!("enter {id} at {index}"),
            Progress::Resumed(id) => format!("resume {id} at {index}"),
            Progress::Answered(id) => format!("to {id} at {index}"),
            Progress::Applied(it) => format!("{it}, kept {} of {}", it.kept(), stack.depth()),
            _ => unreachable!(),
        };
        steps += 1;
        assert!(line.contains(&said), "{line} / {said}");
        assert_eq!(world.log.iter().filter(|line| !line.starts_with("retire")).count(), steps);
    }
    Ok(())
}

fn every_order() -> Vec<Order> {
    use Order::*;
    let interrupts =
        [Go(Kind::Interrupt, &[ScreenId::Search]), Go(Kind::Interrupt, &[ScreenId::Help])];
    let others = [
        Pop,
        PopWith(3),
        Back,
        PopToHome,
        PopToHomeWith(4),
        Uncover,
        Quit,
        QuitWith(5),
        Fail,
        Panic,
    ];
    EDGES.iter().map(|(_, order)| *order).chain(interrupts).chain(others).collect()
}

/// Found by running the model, with no help from the graph that the macro wrote.
fn reachable_stacks() -> BTreeSet<Vec<ScreenId>> {
    let (mut found, mut pending) = (BTreeSet::from([vec![]]), vec![vec![ScreenId::Login]]);
    while let Some(stack) = pending.pop() {
        for order in every_order().into_iter().filter(|_| !found.contains(&stack)) {
            let mut model = Model::new(&stack, &[order]);
            _ = model.obey(stack.len() - 1);
            pending.push(model.stack);
        }
        found.insert(stack);
    }
    found
}

fn calls() -> impl Strategy<Value = (Vec<ScreenId>, Call, Vec<Order>, Option<usize>)> {
    let stacks = select(Vec::from_iter(reachable_stacks()));
    let call = prop_oneof![
        4 => Just(Call::Top),
        3 => select(&ALL).prop_map(Call::Bubble),
        3 => select(&ALL).prop_map(Call::Drive),
        1 => select(vec![Call::Reset, Call::Interrupt, Call::Quit]),
        2 => (stacks.clone(), 0..9_usize).prop_map(|(target, same)| Call::Navigate(target, same)),
    ];
    (stacks, call, vec(select(every_order()), 3), proptest::option::weighted(0.3, 0..12_usize))
}

proptest! {
    #![proptest_config(Config {
        cases: 12_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn the_runtime_follows_the_model((start, call, orders, lines_until_panic) in calls(), in_steps: bool) {
        let mut model = Model::new(&start, &orders);
        let expected = expected(&mut model, &call).map(|status| status.filter(|_| !in_steps));
        let mut world = World { orders: orders.into(), lines_until_panic, ..World::default() };
        let mut stepper = Stepper::new(world.stack(&start).unwrap());
        let outcome = catch_unwind(AssertUnwindSafe(|| match in_steps {
            true => step_by_step(&mut stepper, &mut world, &call).map(|()| None),
            false => at_once(stepper.stack_mut().unwrap(), &mut world, &call),
        }));
        let mut stack = stepper.into_stack().unwrap();
        let outcome = match outcome {
            Ok(outcome) => outcome.map_err(|Failed| Stop::Failed),
            Err(panic) if panic.downcast_ref() == Some(&"as ordered") => Err(Stop::Panicked),
            Err(panic) => std::panic::resume_unwind(panic),
        };

        if let Some(last) = lines_until_panic.filter(|lines| *lines < model.log.len()) {
            prop_assert_eq!((outcome, &world.log[..]), (Err(Stop::Panicked), &model.log[..=last]));
            prop_assert_eq!(&ids(&stack), &model.stacks[last]);
        } else {
            prop_assert_eq!((outcome, &world.log), (expected, &model.log));
            prop_assert_eq!((ids(&stack), stack.take_output()), (model.stack, model.output));
        }
        prop_assert_eq!(Rc::strong_count(&world.alive) - 1, stack.depth());
        prop_assert!(world.stack(&ids(&stack)).is_ok());
    }
}

#[test]
fn from_states_accepts_exactly_the_reachable_stacks() {
    let (world, reachable) = (World::default(), reachable_stacks());
    assert!(reachable.iter().all(|stack| Some(stack.len()) <= ScreenStack::MAX_DEPTH));
    for stack in &reachable {
        for top in ALL {
            let longer = [stack.as_slice(), &[top]].concat();
            let error = world.stack(&longer).err().map(|error| (error.position(), error.state()));
            assert_eq!(
                error,
                (!reachable.contains(&longer)).then_some((stack.len(), top.name())),
                "{longer:?}"
            );
        }
    }
}

#[test]
fn the_loader_says_which_bound_is_broken() {
    use ScreenId::{Folder, Home, Login, Search};
    let error = |ids: &[ScreenId]| World::default().stack(ids).unwrap_err().to_string();
    assert_eq!(
        error(&[Home, Folder, Folder, Folder, Folder]),
        "invalid stack: `Folder` at position 4 is one too many for its `at_most = 3`"
    );
    assert_eq!(
        error(&[Login, Search]),
        "invalid stack: `Search` at position 1 cannot interrupt `Login`, as `Home` is not on the stack"
    );
}
