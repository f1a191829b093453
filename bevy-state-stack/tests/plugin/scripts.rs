//! A cutscene that uses the world between its calls.

use serde::{Deserialize, Serialize};

use crate::fixture::*;

#[state_machine(driven, context = StackContext)]
#[derive(Clone, Serialize, Deserialize)]
enum Story {
    #[state(initial, push(Toll))]
    Road,
    #[state(script, call(Say, Ask))]
    Toll,
    Say(String),
    #[state(returns = bool, cancel = false)]
    Ask,
}

#[derive(Resource)]
struct Gold(u32);

#[state_machine(Story)]
impl Toll {
    fn run(&mut self, cx: &mut StackContext) -> Next<Self> {
        let price: u32 = cx.world().resource::<Gold>().0 / 2;
        call!(Say(format!("That is {price}")));
        if call!(Ask) {
            cx.world_mut().resource_mut::<Gold>().0 -= price;
            call!(Say("Pass".into()));
        }
        Next::pop()
    }
}

fn story_app(gold: u32) -> App {
    let mut app = bare_app();
    let show = |say: Top<Say>, mut log: ResMut<Log>| log.0.push(say.0.clone());
    app.add_plugins(StateStackPlugin::new(Road)).insert_resource(Gold(gold));
    app.add_systems(OnStackEnter(StoryId::Say), show).frame();
    app
}

fn go_on(mut say: Top<Say>) {
    say.next(Next::pop());
}

#[test]
fn a_script_goes_on_from_a_save_with_its_variables() {
    let mut app = story_app(30);
    assert_eq!(app.once(|mut road: Top<Road>| road.next(Next::push(Toll))).frame(), "That is 15");
    let save = |say: Top<Say>| ron::to_string(say.stack()).unwrap();
    let saved = app.world_mut().run_system_once(save).unwrap();

    let mut app = story_app(100);
    let saved: StoryStack = ron::from_str(&saved).unwrap();
    app.world_mut().commands().navigate_stack(saved, |_, _| false);
    assert_eq!(app.frame(), "That is 15");
    app.once(go_on).frame();
    assert_eq!(app.once(|mut ask: Top<Ask>| ask.next(Next::pop_with(true))).frame(), "Pass");
    app.once(go_on).frame();
    assert_eq!(
        (stack_of::<Story>(&mut app), app.world().resource::<Gold>().0),
        ("Road".into(), 85)
    );
    assert_warned(&[]);
}

#[test]
fn the_back_button_answers_a_call_with_its_cancel() {
    let mut app = story_app(30);
    app.once(|mut road: Top<Road>| road.next(Next::push(Toll))).frame();
    for _ in 0..2 {
        app.once(|mut commands: Commands| _ = commands.back_stack::<Story>()).frame();
    }
    assert_eq!(
        (stack_of::<Story>(&mut app), app.world().resource::<Gold>().0),
        ("Road".into(), 30)
    );
}

#[test]
fn an_entity_waits_through_a_script_for_its_state() {
    let mut app = story_app(30);
    let line = app.world_mut().spawn(ScopedTo(StoryId::Ask)).id();
    app.frame();
    app.once(|mut road: Top<Road>| road.next(Next::push(Toll))).frame();
    app.once(go_on).frame();
    assert!(app.world().get_entity(line).is_ok());
    app.once(|mut ask: Top<Ask>| ask.next(Next::back())).frame();
    assert!(app.world().get_entity(line).is_err());
    assert_warned(&[]);
}

#[test]
fn what_waits_for_a_script_to_be_on_top_is_named() {
    let mut app = story_app(10);
    app.add_systems(
        Update,
        (|_: Top<Toll>| unreachable!(), note("never").run_if(on_top(StoryId::Toll))),
    );
    app.add_systems(OnStackEnter(StoryId::Toll), note("enter").run_if(|_: TopRef<Toll>| true));
    app.add_systems(Last, note("waits").run_if(|_: StackedRef<Toll>| true));
    app.once(|mut road: Top<Road>| road.next(Next::push(Toll)));
    assert_eq!(app.frame(), "enter, That is 5, waits");
    assert_warned(&[
        "a system for `Toll` never runs: * `StackedRef<Toll>`",
        "on `Toll` is always false: * `on_stack`",
    ]);
}
