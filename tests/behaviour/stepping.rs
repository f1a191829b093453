//! A host that queues transitions, and runs code of its own between their hooks.

use state_stack::{Next, Progress, Stepper, state_machine};

type Log = Vec<String>;

#[state_machine(context = Log, output = u8)]
#[derive(Debug, PartialEq)]
enum Screen {
    #[state(initial, push(Letter > Confirm, Confirm))]
    Inbox { questions: u8 },
    #[state(replace(Letter), push(Confirm))]
    Letter(u8),
    #[state(returns = bool)]
    Confirm,
    #[state(interrupt)]
    Help,
}

#[state_machine(Screen)]
trait Scene: std::fmt::Debug {
    #[transition]
    #[allow(dead_code)]
    fn back(&mut self, _: &mut Log) -> Next<Self> {
        Next::back()
    }

    #[enter]
    fn enter(&mut self, log: &mut Log) {
        log.push(format!("enter {self:?}"));
    }

    #[exit]
    fn exit(&mut self, log: &mut Log) {
        log.push(format!("exit {self:?}"));
    }
}

impl Scene for Inbox {}
impl Scene for Letter {}
impl Scene for Confirm {}
impl Scene for Help {}
impl ScreenOnReturn<Confirm> for Letter {}

impl ScreenOnReturn<Confirm> for Inbox {
    fn on_return(&mut self, log: &mut Log, yes: bool) -> Next<Self> {
        log.push(format!("question {}: {yes}", self.questions));
        self.questions += 1;
        Next::push(Confirm)
    }
}

fn over_the_inbox(top: impl Into<Screen>) -> Stepper<Screen> {
    Stepper::new(ScreenStack::from_states([Inbox { questions: 0 }.into(), top.into()]).unwrap())
}

fn step(stepper: &mut Stepper<Screen>, log: &mut Log) -> Option<Progress<ScreenId>> {
    stepper.advance::<_, ()>(log).unwrap()
}

fn finish(stepper: &mut Stepper<Screen>, log: &mut Log) -> Vec<Progress<ScreenId>> {
    std::iter::from_fn(|| step(stepper, log)).collect()
}

#[test]
fn a_double_click_does_not_answer_the_next_dialog() {
    let (mut stepper, log) = (over_the_inbox(Confirm), &mut Log::new());
    let yes = || Next::<Confirm>::pop_with(true);
    assert!(stepper.queue(1, yes()).is_ok());
    assert_eq!(format!("{:?}", stepper.queue(1, yes())), "Err(AnyNext(Confirm: pop_with))");

    // A third click comes while the dialog fades out.
    assert_eq!(step(&mut stepper, log), Some(Progress::Exiting(ScreenId::Confirm)));
    assert!(stepper.queue(1, yes()).is_ok());
    assert_eq!(finish(&mut stepper, log)[0], Progress::Dropped(ScreenId::Confirm));
    assert_eq!(*log, ["exit Confirm", "question 0: true", "enter Confirm"]);
    assert_eq!(stepper.to_string(), "Inbox > Confirm");
}

#[test]
fn a_transition_is_queued_only_for_its_own_kind_of_state() {
    let mut stepper = over_the_inbox(Confirm);
    assert!([0, 2].iter().all(|&index| stepper.queue(index, Next::<Confirm>::quit()).is_err()));
    assert!(stepper.queue(1, Next::<Confirm>::stay()).is_ok() && !stepper.is_moving());
}

#[test]
fn a_request_does_not_outlive_its_state_though_the_same_ids_come_back() {
    let (mut stepper, log) = (over_the_inbox(Letter(1)), &mut Log::new());
    stepper.queue(0, Next::<Inbox>::push_path((Letter(2), Confirm))).unwrap();
    stepper.queue(1, Next::<Letter>::replace(Letter(3))).unwrap();
    assert!(finish(&mut stepper, log).contains(&Progress::Dropped(ScreenId::Letter)));
    assert_eq!(*log, ["exit Letter(1)", "enter Letter(2)", "enter Confirm"]);

    stepper.queue(0, Next::<Inbox>::quit()).unwrap();
    stepper.reset(Inbox { questions: 7 }).unwrap();
    assert!(finish(&mut stepper, log).contains(&Progress::Dropped(ScreenId::Inbox)));
    assert_eq!(stepper.top(), Some(&Inbox { questions: 7 }.into()));
}

#[test]
fn requests_are_applied_oldest_first() {
    let (mut stepper, log) = (over_the_inbox(Letter(1)), &mut Log::new());
    stepper.queue(1, Next::<Letter>::replace(Letter(2))).unwrap();
    stepper.queue(0, Next::<Inbox>::quit_with(4)).unwrap();
    finish(&mut stepper, log);
    assert_eq!(log[..3], ["exit Letter(1)", "enter Letter(2)", "exit Letter(2)"]);
    assert_eq!([(); 2].map(|()| stepper.take_output()), [Some(4), None]);
}

#[test]
fn nothing_else_moves_the_stack_in_the_middle_of_a_transition() {
    let (mut stepper, log) = (over_the_inbox(Letter(1)), &mut Log::new());
    stepper.queue(1, Next::<Letter>::pop()).unwrap();
    step(&mut stepper, log);

    assert!(stepper.stack_mut().is_none());
    assert_eq!(stepper.interrupt(Help), Err(Help));
    assert!(stepper.reset(Inbox { questions: 0 }).is_err());
    assert!(stepper.navigate(ScreenStack::from_states([]).unwrap(), |_, _| true).is_err());
    let mut stepper = stepper.into_stack().unwrap_err();

    finish(&mut stepper, log);
    assert_eq!(*log, ["exit Letter(1)"]);
    assert_eq!(stepper.into_stack().unwrap().to_string(), "Inbox");
}

#[test]
fn a_forced_quit_after_any_step_exits_each_state_that_entered_once() {
    for steps in 0..9 {
        let (mut stepper, log) = (over_the_inbox(Letter(1)), &mut Log::new());
        log.extend(["enter Inbox { questions: 0 }", "enter Letter(1)"].map(String::from));
        stepper.queue(0, Next::<Inbox>::push_path((Letter(2), Confirm))).unwrap();
        (0..steps).for_each(|_| _ = step(&mut stepper, log));
        let before = log.len();
        stepper.force_quit();
        finish(&mut stepper, log);

        let sorted = |hook| {
            let mut states: Vec<_> = log.iter().filter_map(|it| it.strip_prefix(hook)).collect();
            states.sort_unstable();
            states
        };
        assert_eq!(sorted("enter"), sorted("exit"), "after {steps} steps");
        assert!(stepper.is_finished() && log[before..].iter().all(|it| it.starts_with("exit")));
    }
}

#[test]
fn the_top_state_is_driven_only_by_a_transition_of_its_own_kind() {
    let log = &mut Log::new();
    let mut stack = ScreenStack::from_states([Inbox { questions: 0 }.into()]).unwrap();
    let mut drive = |next: state_stack::AnyNext<Screen>| {
        let status = stack.try_drive_top::<_, ()>(log, |_| next).unwrap();
        status.map(|_| stack.to_string())
    };
    let path = Next::<Inbox>::push_path((Letter(1), Confirm));
    assert_eq!(drive(path.into()).unwrap(), "Inbox > Letter > Confirm");
    assert_eq!(drive(Next::<Letter>::pop().into()), None);
    assert_eq!(drive(Next::<Confirm>::pop_with(true).into()).unwrap(), "Inbox > Letter");
    assert_eq!(drive(Next::<Letter>::pop().into()).unwrap(), "Inbox");
    assert_eq!(*log, ["enter Letter(1)", "enter Confirm", "exit Confirm", "exit Letter(1)"]);
}
