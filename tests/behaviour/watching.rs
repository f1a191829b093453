//! What the observer hears, and the coverage built on it.

use state_stack::Coverage;

use crate::puppet::Order::{self, *};
use crate::puppet::ScreenId::{Ask, Field, Help, Menu, Over, Pause, Title, Wizard};
use crate::puppet::{self, Screen, ScreenStack, World};

fn heard(world: &World) -> Vec<String> {
    let host = |by_host| if by_host { " by host" } else { "" };
    world
        .observed
        .iter()
        .map(|it| format!("{it} at {}{}", it.depth(), host(it.by_host())))
        .collect()
}

fn run(stack: &mut ScreenStack, world: &mut World, orders: &[Order]) {
    world.orders.extend(orders);
    while !world.orders.is_empty() {
        stack.obey(world).unwrap();
    }
}

#[test]
fn each_step_of_a_cascade_is_reported_and_a_stay_is_not() {
    let mut world = World::default();
    let mut stack = world.stack(&[Field, Menu]);
    let orders = [Stay, Push(Wizard), Push(Ask), Back, PopWith(1), PopTo(Field), Back, Pop];
    run(&mut stack, &mut world, &orders);
    let expected = [
        "Menu -push-> Wizard at 3",
        "Wizard -push-> Ask at 4",
        "Ask -pop_with-> Wizard at 3",
        "Wizard -pop_with-> Menu at 2",
        "Menu -pop_to-> Field at 1",
        "Field -pop-> at 0",
    ];
    assert_eq!(heard(&world), expected);
}

#[test]
fn what_the_host_starts_is_reported() {
    let mut world = World::default();
    let [a, b, c] = [(); 3].map(|()| world.life());
    let mut stack = ScreenStack::new(&mut world, puppet::Title(a));
    stack.interrupt(&mut world, puppet::Help(b)).unwrap();
    stack.reset(&mut world, puppet::Field(c));
    stack.quit(&mut world);
    stack.quit(&mut world);
    let expected = [
        "-start-> Title at 1 by host",
        "Title -interrupt-> Help at 2 by host",
        "Help -reset-> Field at 1 by host",
        "Field -quit-> at 0 by host",
    ];
    assert_eq!(heard(&world), expected);
}

#[test]
fn a_bubbled_transition_comes_from_the_state_that_took_the_call() {
    let mut world = World::default();
    for order in [Push(Wizard), Interrupt(Help), Reset(Over)] {
        world.orders.push_back(order);
        world.stack(&[Field, Menu, Ask]).shout(&mut world, Menu).unwrap();
    }
    let expected =
        ["Menu -push-> Wizard at 3", "Menu -interrupt-> Help at 4", "Menu -reset-> Over at 1"];
    assert_eq!(heard(&world), expected);
}

#[test]
fn coverage_reports_the_edges_that_no_state_took() {
    let mut world = World::default();
    let mut stack = world.stack(&[Title]);
    let answered = [Push(Ask), Back, Stay];
    run(&mut stack, &mut world, &[ReplaceInto, Replace(Field), Replace(Title), Replace(Field)]);
    run(&mut stack, &mut world, &[&answered[..], &[Push(Menu), PopTo(Field), Push(Menu)]].concat());
    run(&mut stack, &mut world, &[&answered[..], &[Push(Wizard)], &answered].concat());
    run(
        &mut stack,
        &mut world,
        &[Replace(Ask), Back, Reset(Over), Replace(Title), Interrupt(Pause)],
    );
    run(&mut stack, &mut world, &answered);
    // The host's reset looks like the edge that is missing, and must not count for it.
    let title = puppet::Title(world.life());
    stack.reset(&mut world, title);

    let coverage = |world: &World| {
        let mut coverage = Coverage::new(Screen::GRAPH);
        world.observed.iter().for_each(|transition| coverage.record(*transition));
        coverage
    };
    let incomplete = coverage(&world);
    let panic = std::panic::catch_unwind(|| incomplete.assert_complete()).unwrap_err();
    let message = panic.downcast_ref::<String>().unwrap();
    assert_eq!(message, "these edges were never taken:\n    Pause -reset-> Title");

    run(&mut stack, &mut world, &[Interrupt(Pause), Reset(Title)]);
    coverage(&world).assert_complete();
}
