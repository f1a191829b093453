//! A state may object to leaving. The random model has every route; these are the details.

use state_stack::{Below, Coverage, Next, Status, TransitionKind, state_machine};

type Seen = Coverage<ScreenId>;

#[state_machine(driven, context = Seen, observe = Coverage::record, output = u8)]
#[derive(Debug, Clone, PartialEq)]
enum Screen {
    #[state(initial, push(Editor))]
    Files,
    #[state(guard(Discard), push(Editor), replace(Viewer), at_most = 2)]
    Editor(&'static str),
    #[state(at_most = 1, interrupt, transient)]
    Viewer,
    #[state(returns = bool, cancel = false, within(Editor))]
    Discard,
}

impl ScreenGuard<Discard> for Editor {
    fn before_leaving(&self, _: &Seen) -> Option<Discard> {
        (!self.0.is_empty()).then_some(Discard)
    }
}

impl From<Editor> for Viewer {
    fn from(_: Editor) -> Self {
        Self
    }
}

#[state_machine(Screen)]
trait Asks {
    fn about(&mut self, #[below] _below: Below<'_, Self>) -> &'static str {
        ""
    }
}

impl Asks for Files {}
impl Asks for Editor {}
impl Asks for Viewer {}

impl Asks for Discard {
    fn about(&mut self, mut below: Below<'_, Self>) -> &'static str {
        below.within::<Editor>().0
    }
}

fn editing(texts: &[&'static str]) -> (ScreenStack, Seen) {
    let editors = texts.iter().map(|text| Editor(text).into());
    (
        ScreenStack::from_states([Files.into()].into_iter().chain(editors)).unwrap(),
        Coverage::new(Screen::GRAPH),
    )
}

fn answer(stack: &mut ScreenStack, seen: &mut Seen, yes: bool) -> Option<Status> {
    stack.drive(seen, |_: &mut Discard, _| Next::pop_with(yes))
}

#[test]
fn each_guard_asks_in_turn_about_its_own_state_and_the_output_waits() {
    let (mut stack, mut seen) = editing(&["letter", "poem"]);
    assert_eq!(
        stack.drive(&mut seen, |_: &mut Files, _| Next::quit_with(7)),
        Some(Status::Changed)
    );
    assert_eq!(stack.about(), Some("poem"));
    assert_eq!(answer(&mut stack, &mut seen, true), Some(Status::Changed));
    assert_eq!((stack.about(), stack.take_output()), (Some("letter"), None));

    let mut declined = stack.clone();
    answer(&mut declined, &mut seen, false);
    assert_eq!(declined, editing(&["letter", "poem"]).0);
    assert_eq!(answer(&mut stack, &mut seen, true), Some(Status::Finished));
    assert_eq!(stack.take_output(), Some(7));
}

#[test]
fn stacks_that_wait_for_different_transitions_differ() {
    let ((mut quitting, mut seen), (mut resetting, _)) =
        (editing(&["letter"]), editing(&["letter"]));
    quitting.quit(&mut seen);
    resetting.reset(&mut seen, Files);
    assert_eq!(quitting.to_string(), resetting.to_string());
    assert_ne!(quitting, resetting);
}

#[test]
fn the_state_that_is_converted_is_not_asked() {
    let (mut stack, mut seen) = editing(&["letter"]);
    stack.drive(&mut seen, |_: &mut Editor, _| Next::replace_into::<Viewer>());
    assert_eq!(stack.to_string(), "Files > Viewer");
}

#[test]
fn an_answer_closes_only_the_question() {
    let (mut stack, mut seen) = editing(&["letter"]);
    stack.quit(&mut seen);
    stack.interrupt(&mut seen, Viewer).unwrap();
    answer(&mut stack, &mut seen, false);
    assert_eq!(stack.to_string(), "Files > Editor > Viewer");
}

#[test]
fn the_graph_and_coverage_know_of_a_guard() {
    let (mut stack, mut seen) = editing(&["letter"]);
    let is_missed = |seen: &Seen| seen.missed().any(|edge| edge.kind() == TransitionKind::Guard);
    assert!(is_missed(&seen));
    stack.quit(&mut seen);
    assert!(!is_missed(&seen));
    assert!(Screen::GRAPH.mermaid().to_string().contains("s1 --x|guard| s3"));
    assert!(Screen::GRAPH.dot().to_string().contains(r#"s1 -> s3 [label="guard", arrowhead=tee]"#));
}

#[test]
fn a_generic_machine_may_have_guards_and_results_that_cannot_be_cloned() {
    struct Handle;

    #[state_machine(driven)]
    #[derive(Clone)]
    enum Book<'t, T> {
        #[state(initial, guard(Sure), push(Open))]
        Page(&'t T),
        #[state(returns = Handle)]
        Open,
        #[state(returns = bool)]
        Sure,
    }

    impl<'t, T> BookGuard<'t, T, Sure> for Page<'t, T> {
        fn before_leaving(&self) -> Option<Sure> {
            Some(Sure)
        }
    }

    impl<'t, T> BookOnReturn<'t, T, Open> for Page<'t, T> {}

    let mut stack = BookStack::new(Page(&1));
    stack.quit();
    assert!(stack.is_asking() && stack.get::<Page<_>>().unwrap().0 == &1);
    stack.force_quit();
    assert!(stack.is_finished() && !stack.is_asking());
}

#[test]
fn a_state_that_gains_something_to_lose_while_a_question_is_open_is_asked() {
    let (mut stack, mut seen) = editing(&["letter", ""]);
    stack.quit(&mut seen);
    assert_eq!(stack.about(), Some("letter"));
    stack.get_mut::<Editor>().unwrap().0 = "poem";

    answer(&mut stack, &mut seen, true);
    assert_eq!(stack.about(), Some("poem"));
    assert_eq!(answer(&mut stack, &mut seen, true), Some(Status::Finished));
}
