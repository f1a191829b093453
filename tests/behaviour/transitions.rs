//! Each transition's effect and hooks, spelled out.

use state_stack::{Next, Status, TransitionKind};

use crate::puppet::Order::{self, *};
use crate::puppet::ScreenId::{self, Ask, Field, Help, Menu, Over, Pause, Title, Wizard};
use crate::puppet::{self, Failed, Puppet, World};

/// The log, the stack and the status after one call.
fn call(stack: &[ScreenId], taker: Option<ScreenId>, orders: &[Order]) -> String {
    let mut world = World::default();
    let mut stack = world.stack(stack);
    world.orders.extend(orders);
    let status = match taker {
        Some(taker) => format!("{:?}", stack.shout(&mut world, taker).unwrap()),
        None => format!("{:?}", stack.obey(&mut world).unwrap()),
    };
    format!("{} [{stack}] {status}", world.log.join(", ")).trim().to_owned()
}

fn top(stack: &[ScreenId], orders: &[Order]) -> String {
    call(stack, None, orders)
}

#[test]
fn stay_runs_no_hooks() {
    assert_eq!(top(&[Field], &[Stay]), "[Field] Unchanged");
}

#[test]
fn push_pauses_then_enters_and_the_new_state_waits_for_the_next_call() {
    assert_eq!(top(&[Field], &[Push(Menu), Pop]), "pause Field, enter Menu [Field > Menu] Changed");
}

#[test]
fn pop_exits_then_resumes_and_the_last_one_finishes() {
    assert_eq!(top(&[Field, Menu], &[Pop]), "exit Menu, resume Field [Field] Changed");
    assert_eq!(top(&[Field], &[Pop]), "exit Field [] Finished");
}

#[test]
fn a_result_arrives_after_resume() {
    let expected = "exit Ask, resume Field, Field gets 7 from Ask [Field] Changed";
    assert_eq!(top(&[Field, Ask], &[PopWith(7)]), expected);
}

#[test]
fn results_cascade_within_one_call() {
    assert_eq!(
        top(&[Field, Menu, Wizard, Ask], &[PopWith(1), PopWith(2), Push(Ask)]),
        "exit Ask, resume Wizard, Wizard gets 1 from Ask, exit Wizard, resume Menu, \
         Menu gets 2 from Wizard, pause Menu, enter Ask [Field > Menu > Ask] Changed"
    );
    assert!(top(&[Field, Ask], &[PopWith(1), Pop]).ends_with("exit Field [] Finished"));
}

#[test]
fn back_pops_cancels_or_stays() {
    assert_eq!(top(&[Field, Menu], &[Back]), "exit Menu, resume Field [Field] Changed");
    assert!(top(&[Field, Ask], &[Back]).contains("Field gets 0 from Ask"));
    assert_eq!(top(&[Field], &[Back]), "[Field] Unchanged");
    assert_eq!(top(&[Field, Menu, Wizard], &[Back]), "[Field > Menu > Wizard] Refused");
}

#[test]
fn replace_runs_hooks_for_the_same_variant_too_and_the_state_below_hears_nothing() {
    assert_eq!(top(&[Field], &[Replace(Field)]), "exit Field, enter Field [Field] Changed");
    let expected = "exit Wizard, enter Ask [Field > Menu > Ask] Changed";
    assert_eq!(top(&[Field, Menu, Wizard], &[Replace(Ask)]), expected);
}

#[test]
fn replace_into_moves_the_old_state_into_the_new() {
    let mut world = World::default();
    let mut stack = world.stack(&[Title]);
    stack.get_mut::<puppet::Title>().unwrap().0.serial = 42;
    world.orders.push_back(ReplaceInto);
    stack.obey(&mut world).unwrap();
    assert_eq!(world.log, ["exit Title", "enter Field"]);
    assert_eq!(stack.get::<puppet::Field>().unwrap().0.serial, 42);
}

#[test]
fn reset_and_quit_exit_top_first() {
    let expected = "exit Menu, exit Field, enter Over [Over] Changed";
    assert_eq!(top(&[Field, Menu], &[Reset(Over)]), expected);
    assert_eq!(top(&[Field, Menu, Ask], &[Quit]), "exit Ask, exit Menu, exit Field [] Finished");
}

#[test]
fn an_interrupt_is_pushed_once() {
    assert_eq!(top(&[Over], &[Interrupt(Help)]), "pause Over, enter Help [Over > Help] Changed");
    assert_eq!(top(&[Over, Help, Pause], &[Interrupt(Help)]), "[Over > Help > Pause] Refused");
}

#[test]
fn a_covered_state_that_takes_a_call_cancels_those_above_it() {
    let covered = |order| call(&[Field, Menu, Ask], Some(Menu), &[order]);
    assert_eq!(covered(Stay), "[Field > Menu > Ask] Some(Unchanged)");
    assert_eq!(
        covered(Push(Wizard)),
        "exit Ask, enter Wizard [Field > Menu > Wizard] Some(Changed)"
    );
    assert_eq!(covered(PopTo(Field)), "exit Ask, exit Menu, resume Field [Field] Some(Changed)");
    assert_eq!(covered(Pop), "exit Ask, exit Menu, resume Field [Field] Some(Changed)");
    let on_top_of_all = "pause Ask, enter Help [Field > Menu > Ask > Help] Some(Changed)";
    assert_eq!(covered(Interrupt(Help)), on_top_of_all);
}

#[test]
fn a_call_bubbles_to_an_interrupt_and_no_further() {
    assert_eq!(call(&[Field, Pause, Ask], Some(Field), &[Quit]), "[Field > Pause > Ask] None");
    assert!(call(&[Field, Pause, Ask], Some(Pause), &[Quit]).ends_with("Some(Finished)"));
}

#[test]
fn an_error_from_on_return_comes_after_the_pop() {
    let mut world = World::default();
    let mut stack = world.stack(&[Field, Menu, Ask]);
    world.orders.extend([PopWith(1), Fail]);
    assert_eq!(stack.obey(&mut world), Err(Failed));
    assert_eq!(stack.to_string(), "Field > Menu");
}

#[test]
fn a_finished_stack_calls_nothing() {
    let mut world = World::default();
    let mut stack = world.stack(&[]);
    world.orders.push_back(Panic);
    assert_eq!(stack.obey(&mut world), Ok(Status::Finished));
    assert_eq!(stack.shout(&mut world, Field), Ok(None));
}

#[test]
fn a_next_is_inspected_with_no_stack() {
    let mut world = World::default();
    world.orders.extend([Push(Menu), PopWith(9)]);
    let next = puppet::Field(world.life()).obey(&mut world).unwrap();
    assert_eq!((next.kind(), next.target()), (TransitionKind::Push, Some(Menu)));
    assert_eq!(next.state::<puppet::Menu>().unwrap().0.serial, 1);
    assert_eq!(format!("{next:?}"), "Next::push(Menu)");

    let next = puppet::Ask(world.life()).obey(&mut world).unwrap();
    assert_eq!(
        (next.kind(), next.target(), next.result()),
        (TransitionKind::PopWith, None, Some(&9))
    );
    assert_eq!(Next::<puppet::Title>::replace_into::<puppet::Field>().target(), Some(Field));
}
