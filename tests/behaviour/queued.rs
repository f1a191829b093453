//! What a host needs to collect transitions, and to build and end stacks, for any machine.

use state_stack::{
    HasOutput, HasStack, Next, Progress, QueuedNext, Status, Stepper, state_machine,
};

#[state_machine(driven, output = u8)]
#[derive(Debug, PartialEq)]
enum Form {
    #[state(initial, push(Ask))]
    Page { answer: u8 },
    #[state(returns = u8, cancel = 9)]
    Ask,
}

impl FormOnReturn<Ask> for Page {
    fn on_return(&mut self, answer: u8) -> Next<Self> {
        self.answer = answer;
        Next::stay()
    }
}

fn asking() -> FormStack {
    Form::stack_from_states([Page { answer: 0 }.into(), Ask.into()]).unwrap()
}

fn apply(next: impl Into<QueuedNext<Form>>, stack: &mut FormStack, index: usize) -> Option<Status> {
    next.into().apply::<_, ()>(stack, index, &mut ()).unwrap()
}

#[test]
fn a_queued_transition_is_its_own_states_alone() {
    let mut stack = asking();
    for index in [0, 2] {
        assert_eq!(apply(Next::<Ask>::back(), &mut stack, index), None);
        assert!(Stepper::queued(&stack, index, QueuedNext::from(Next::<Ask>::back())).is_none());
    }
    assert_eq!(apply(Next::<Ask>::back(), &mut stack, 1), Some(Status::Changed));
    assert_eq!(stack.top(), Some(&Page { answer: 9 }.into()));
}

#[test]
fn a_covered_states_queued_transition_exits_those_above() {
    let uncover = || QueuedNext::from(Next::<Page>::uncover());
    assert_eq!(format!("{:?}", uncover()), "QueuedNext(Page: uncover)");

    let mut stack = asking();
    let first =
        Stepper::queued(&stack, 0, uncover()).unwrap().advance::<_, ()>(&mut stack, &mut ());
    assert_eq!(first, Ok(Some(Progress::Exiting(FormId::Ask))));

    let mut stack = asking();
    assert_eq!(apply(uncover(), &mut stack, 0), Some(Status::Changed));
    assert_eq!(stack.to_string(), "Page");
}

#[test]
fn generic_code_builds_only_the_stacks_that_the_graph_allows() {
    assert_eq!(asking().to_string(), "Page > Ask");
    let error = Form::stack_from_states([Ask.into()]).unwrap_err();
    assert_eq!((error.position(), error.state()), (0, "Ask"));
}

#[test]
fn generic_code_takes_the_output_once() {
    let mut stack = asking();
    assert_eq!(apply(Next::<Ask>::quit_with(4), &mut stack, 1), Some(Status::Finished));
    assert_eq!([(); 2].map(|()| Form::take_output_of(&mut stack)), [Some(4), None]);
}
