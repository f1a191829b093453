//! Interrupts stay while the states beneath them move.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use state_stack::{Next, Progress, Status, Stepper, Transition, TransitionKind, state_machine};

type Log = Vec<String>;

#[state_machine(context = Log, observe = observe, retire = retire)]
#[derive(Debug)]
enum Screen {
    #[state(initial, replace(List > Form))]
    Loading,
    #[state(push(Form), reset(Loading))]
    List,
    #[state(push(Error))]
    Form,
    #[state(interrupt)]
    Error,
    #[state(interrupt(over = List), returns = bool)]
    Conflict,
    #[state(interrupt, transient, reset(Loading))]
    Help,
}

fn observe(log: &mut Log, it: Transition<ScreenId>) {
    log.push(format!("{it} {}..{}", it.kept(), it.above()));
}

fn retire(log: &mut Log, _: Screen, _: TransitionKind) {
    if log.first().is_some_and(|line| line == "panic") {
        resume_unwind(Box::new(()));
    }
}

#[state_machine(Screen)]
trait Scene: std::fmt::Debug {
    #[enter]
    fn enter(&mut self, log: &mut Log) {
        log.push(format!("enter {self:?}"));
    }

    #[exit]
    fn exit(&mut self, log: &mut Log) {
        log.push(format!("exit {self:?}"));
    }

    #[pause]
    fn pause(&mut self, log: &mut Log) {
        log.push(format!("pause {self:?}"));
    }

    #[resume]
    fn resume(&mut self, log: &mut Log) {
        log.push(format!("resume {self:?}"));
    }
}

impl<S: state_stack::State<Screen> + std::fmt::Debug> Scene for S {}

impl ScreenOnReturn<Conflict> for List {
    fn on_return(&mut self, log: &mut Log, merges: bool) -> Next<Self> {
        log.push(format!("List hears {merges}"));
        Next::stay()
    }
}

fn after<S: state_stack::State<Screen>>(
    states: impl IntoIterator<Item = Screen>,
    next: Next<S, Screen>,
) -> String {
    let (mut stack, log) = (ScreenStack::from_states(states).unwrap(), &mut Log::new());
    let status = stack.drive(log, |_, _| next).unwrap();
    format!("{} [{stack}] {status:?}", log.join(", "))
}

#[test]
fn a_path_enters_beneath_an_interrupt_and_is_paused_at_once() {
    assert_eq!(
        after([Loading.into(), Error.into()], Next::<Loading>::replace_path((List, Form))),
        "exit Loading, enter List, pause List, Loading -replace-> List 0..1, \
         enter Form, pause Form, List -push-> Form 1..1 [List > Form > Error] Changed"
    );
}

#[test]
fn one_that_leaves_from_above_one_that_stays_is_a_pop_of_its_own() {
    assert_eq!(
        after([List.into(), Error.into(), Help.into()], Next::<Help>::reset(Loading)),
        "exit Help, resume Error, Help -pop-> Error 2..0, \
         exit List, enter Loading, pause Loading, Help -reset-> Loading 0..1 [Loading > Error] Changed"
    );
}

#[test]
fn it_leaves_with_its_base_by_uncover_and_when_nothing_else_is_left() {
    let stack = || [List.into(), Conflict.into(), Error.into()];
    assert!(after(stack(), Next::<List>::reset(Loading)).ends_with("[Loading > Error] Changed"));
    assert!(
        after(stack(), Next::<List>::push(Form))
            .ends_with("[List > Form > Conflict > Error] Changed")
    );
    assert!(after(stack(), Next::<List>::uncover()).ends_with("[List] Changed"));
    assert!(after(stack(), Next::<List>::pop()).ends_with("[] Finished"));
}

#[test]
fn its_result_goes_to_its_base_and_the_states_between_stay() {
    assert_eq!(
        after([List.into(), Form.into(), Conflict.into()], Next::<Conflict>::pop_with(true)),
        "exit Conflict, resume Form, Conflict -pop_with-> Form 2..0, List hears true [List > Form] Changed"
    );
}

#[test]
fn its_limit_refuses_a_push_too_but_a_save_that_breaks_it_loads() {
    assert!(
        after([List.into(), Form.into(), Error.into()], Next::<Form>::push(Error))
            .ends_with("Refused")
    );

    #[state_machine(driven, heap)]
    enum Old {
        #[state(initial)]
        Field,
        #[state(interrupt, push(Options))]
        Pause,
        #[state(push(Pause))]
        Options,
    }

    let mut stack =
        OldStack::from_states([Field.into(), Pause.into(), Options.into(), Pause.into()]).unwrap();
    assert_eq!(stack.drive(|_: &mut Options| Next::pop()), Some(Status::Changed));
    assert_eq!(stack.to_string(), "Field > Pause");
}

#[test]
fn a_panic_while_the_bottom_is_replaced_leaves_no_interrupt_alone() {
    let mut stack = ScreenStack::from_states([Loading.into(), Error.into()]).unwrap();
    let replace =
        || stack.drive(&mut vec!["panic".to_owned()], |_: &mut Loading, _| Next::replace(List));
    assert!(catch_unwind(AssertUnwindSafe(replace)).is_err());
    assert!(stack.is_finished());
}

#[test]
fn a_queued_transition_follows_its_state_as_that_floats() {
    let mut stepper = Stepper::new(ScreenStack::from_states([List.into(), Error.into()]).unwrap());
    stepper.queue(0, Next::<List>::push(Form)).unwrap();
    stepper.queue(1, Next::<Error>::pop()).unwrap();
    let steps: Vec<_> =
        std::iter::from_fn(|| stepper.advance::<_, ()>(&mut Log::new()).unwrap()).collect();
    assert!(steps.contains(&Progress::Exiting(ScreenId::Error)));
    assert_eq!(stepper.to_string(), "List > Form");
}
