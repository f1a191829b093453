//! Stacks inside states. The random model has the order of their hooks.

use serde::{Deserialize, Serialize};
use state_stack::{Nested, Next, state_machine};

type Log = Vec<&'static str>;

#[state_machine(inner, driven)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Field {
    #[state(initial, guard(Clear))]
    Text(String),
    #[state(returns = bool)]
    Clear,
}

impl FieldGuard<Clear> for Text {
    fn before_leaving(&self) -> Option<Clear> {
        (!self.0.is_empty()).then_some(Clear)
    }
}

#[state_machine(inner, context = Log)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant)]
enum Page {
    #[state(initial, guard(Leave))]
    Form { fields: Nested<Field, 2> },
    #[state(returns = bool)]
    Leave,
}

impl PageGuard<Leave> for Form {
    fn before_leaving(&self, _: &Log) -> Option<Leave> {
        self.fields.objects().then_some(Leave)
    }
}

#[state_machine(Page)]
trait Pane {
    #[enter]
    fn enter(&mut self, log: &mut Log) {
        log.push("enter");
    }

    #[exit]
    fn exit(&mut self, log: &mut Log) {
        log.push("exit");
    }
}

impl Pane for Form {}
impl Pane for Leave {}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Window {
    pages: Nested<Page>,
}

#[state_machine(driven, context = Log, retire = retire)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Screen {
    #[state(initial, guard(Close), nested = pages)]
    Window(Box<Window>),
    #[state(returns = bool)]
    Close,
}

impl ScreenGuard<Close> for Window {
    fn before_leaving(&self, log: &Log) -> Option<Close> {
        self.pages.objects(log).then_some(Close)
    }
}

fn retire(log: &mut Log, state: Screen, _: state_stack::TransitionKind) {
    if let Screen::Window(window) = state {
        log.extend(window.pages.iter().map(Page::name));
    }
}

fn window(second_text: &str) -> Window {
    let fields = Nested::tabs(["", second_text].map(|text| Nested::new(Text(text.to_owned()))));
    Window { pages: Nested::new(Form { fields }) }
}

#[test]
fn a_guard_in_a_hidden_tab_two_levels_down_is_heard_through_its_owners() {
    let log = &mut Log::new();
    let mut stack = ScreenStack::new(log, window("Dear"));
    stack.quit(log);
    assert_eq!(stack.to_string(), "Window[Form[Text]] > Close");

    stack.drive(log, |_: &mut Close, _| Next::pop_with(true));
    assert_eq!((stack.is_finished(), &log[..]), (true, &["enter", "exit", "Form"][..]));
}

#[test]
fn one_stack_is_saved_as_a_plain_stack_and_tabs_with_their_index() {
    let mut window = window("Dear");
    window.pages.get_mut::<Form>().unwrap().fields.select(1);
    let saved = serde_json::to_string(&window).unwrap();
    assert_eq!(saved, r#"{"pages":[{"Form":{"fields":[1,[{"Text":""}],[{"Text":"Dear"}]]}}]}"#);
    assert_eq!(serde_json::from_str::<Window>(&saved).unwrap(), window);

    for damaged in ["[2,[],[]]", "[0,[]]", "[0,[],[],[]]", "[]"] {
        let error = serde_json::from_str::<Nested<Field, 2>>(damaged).unwrap_err().to_string();
        assert!(error.starts_with("expected an index below 2, and 2 stacks of `Field`"), "{error}");
    }
}

#[test]
fn inner_states_have_entered_just_when_their_owner_has() {
    let exits_when_closed = |window: &mut Window| {
        let log = &mut Log::new();
        window.pages.quit(log);
        log.len()
    };
    let running = || ScreenStack::from_states([window("").into()]).unwrap();
    assert_eq!(exits_when_closed(running().get_mut().unwrap()), 1);
    assert_eq!(exits_when_closed(running().clone().get_mut().unwrap()), 1);
    assert_eq!(exits_when_closed(&mut running().get::<Window>().unwrap().clone()), 0);

    let Some(Screen::Window(mut taken)) = running().into_iter().next() else { unreachable!() };
    assert_eq!(exits_when_closed(&mut taken), 0);
}

#[test]
#[should_panic = "there is no tab 2 among 2"]
fn selecting_a_tab_that_is_not_there_says_so() {
    window("").pages.get_mut::<Form>().unwrap().fields.select(2);
}

#[test]
fn a_stack_that_is_assigned_to_a_running_owner_enters_when_its_code_returns() {
    let log = &mut Log::new();
    let mut stack = ScreenStack::from_states([window("").into()]).unwrap();
    stack.drive(log, |it: &mut Window, _| {
        it.pages = window("").pages;
        Next::stay()
    });
    assert_eq!(*log, ["enter"]);

    let mut stepper = state_stack::Stepper::new(stack);
    stepper.get_mut::<Window>().unwrap().pages = window("").pages;
    stepper.advance::<_, ()>(log).unwrap();
    stepper.get_mut::<Window>().unwrap().pages.quit(log);
    assert_eq!(*log, ["enter", "enter", "exit"]);
}
