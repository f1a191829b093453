//! Results that go to systems.

use bevy_ecs::error::{ErrorContext, FallbackErrorHandler};

use crate::fixture::*;

#[test]
fn a_system_gets_the_answer_and_moves_on_in_the_same_frame() {
    let mut app = app_at([play(), bag(4), Confirm.into()]);
    app.once(|mut confirm: Top<Confirm>| confirm.next(Next::pop_with(true)));
    assert_eq!(
        app.frame(),
        "exit Confirm, resume Bag, answer true on page 4, exit Bag, resume Play"
    );
    assert_warned(&[]);
}

#[test]
fn going_back_answers_with_the_cancel_value() {
    let mut app = app_at([play(), bag(4), Confirm.into()]);
    app.once(|mut confirm: Top<Confirm>| confirm.next(Next::back()));
    assert_eq!(app.frame(), "exit Confirm, resume Bag, answer false on page 4");
}

#[test]
fn a_far_result_passes_the_states_between() {
    let mut app = app_at([play(), bag(1), bag(2)]);
    app.once(|mut bag: Top<Bag>| bag.next(Next::pop_to_with::<Play>(30)));
    assert_eq!(app.frame(), "exit Bag, exit Bag, resume Play, pause Play, enter Intro");
    assert_eq!(app.screens().get(), Some(&Play { score: 30 }));
}

#[test]
fn a_system_that_is_skipped_loses_the_answer_with_a_warning() {
    #[state_machine(driven, context = StackContext)]
    enum Till {
        #[state(initial, push(Ask))]
        Shop,
        #[state(returns = bool)]
        Ask,
    }

    impl TillOnReturn<Ask> for Shop {
        fn on_return(&mut self, cx: &mut StackContext, sure: bool) -> Next<Self> {
            cx.run(|_: In<bool>, _: Top<Ask>| {}, sure)
        }
    }

    let mut app = bare_app();
    app.add_plugins(StateStackPlugin::new(Shop)).frame();
    app.once(|mut shop: Top<Shop>| shop.next(Next::push(Ask))).frame();
    app.once(|mut ask: Top<Ask>| ask.next(Next::pop_with(true))).frame();
    assert_warned(&["the result that `Shop` passed on at *results.rs* is lost. * `Top<Shop>`"]);
}

#[state_machine(driven, context = StackContext, error = BevyError)]
enum Job {
    #[state(initial, push(Fetch))]
    Work,
    #[state(returns = &'static str)]
    Fetch,
}

#[derive(Component, PartialEq, Debug)]
struct Fetched(u8);

impl JobOnReturn<Fetch> for Work {
    fn on_return(&mut self, cx: &mut StackContext, text: &'static str) -> Result<Next<Self>> {
        let (worker, amount) = (cx.entity(), text.parse()?);
        cx.queue(move |world: &mut World| _ = world.entity_mut(worker).insert(Fetched(amount)));
        Ok(Next::stay())
    }
}

#[test]
fn each_entity_gets_its_own_result_and_an_error_goes_to_the_handler() {
    let mut app = bare_app();
    app.insert_resource(FallbackErrorHandler(|error, _: ErrorContext| log::warn!("{error}")));
    app.add_plugins(StateStackPlugin::<Job>::for_entities());
    app.add_systems(Update, |mut fetchers: TopQuery<Fetch, &Name>| {
        for (mut fetch, name) in &mut fetchers {
            fetch.next(Next::pop_with(if name.as_str() == "good" { "7" } else { "seven" }));
        }
    });
    let [bad, good] = ["bad", "good"].map(|name| {
        let stack = JobStack::from_states([Work.into(), Fetch.into()]).unwrap();
        app.world_mut().spawn((Name::new(name), StartStack::<Job>::from_stack(stack))).id()
    });
    app.update();

    let world = app.world();
    assert_eq!((world.get::<Fetched>(bad), world.get(good)), (None, Some(&Fetched(7))));
    assert_eq!(world.get::<StateStack<Job>>(bad).unwrap().to_string(), "Work");
    assert_warned(&["invalid digit"]);
}

#[test]
fn the_machines_own_observer_reaches_the_world() {
    #[state_machine(driven, context = StackContext, observe = note)]
    enum Lamp {
        #[state(initial, replace(Lit))]
        Dark,
        Lit,
    }

    fn note(cx: &mut StackContext, transition: state_stack::Transition<LampId>) {
        cx.queue(move |world: &mut World| {
            world.resource_mut::<Log>().0.push(transition.to_string())
        });
    }

    let mut app = bare_app();
    assert_eq!(app.add_plugins(StateStackPlugin::new(Dark)).frame(), "-reset-> Dark");
    assert_eq!(
        app.once(|mut dark: Top<Dark>| dark.next(Next::replace(Lit))).frame(),
        "Dark -replace-> Lit"
    );
}
