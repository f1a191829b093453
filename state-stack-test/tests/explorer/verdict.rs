//! What keeps a report from being clean, and what excuses it.

use state_stack::{Next, state_machine};
use state_stack_test::Explorer;

use crate::assert_mentions;

#[state_machine(driven)]
enum Screen {
    #[state(initial, push(Question))]
    Field,
    #[state(returns = bool, cancel = false, replace(Sure))]
    Question,
    #[state(returns = bool)]
    Sure,
    #[state(interrupt)]
    Offline,
}

impl ScreenOnReturn<Question> for Field {}
impl ScreenOnReturn<Sure> for Field {}

fn explorer(keys: &str) -> Explorer<'static, Screen, (), char> {
    let explorer = Explorer::new(
        || (ScreenStack::new(Field), ()),
        keys.chars(),
        |stack, (), key| match key {
            'a' => _ = stack.drive(|_: &mut Field| Next::push(Question)),
            'n' => _ = stack.drive(|_: &mut Question| Next::back()),
            's' => _ = stack.drive(|_: &mut Question| Next::replace(Sure)),
            'y' => _ = stack.drive(|_: &mut Sure| Next::pop_with(true)),
            _ => _ = stack.interrupt(Offline),
        },
    );
    explorer.budget(2_000)
}

#[test]
fn a_state_that_no_edge_leads_to_must_be_reached() {
    explorer("asyi").run().assert_clean();
    let report = explorer("asy").run();
    assert!(!report.is_clean() && report.findings().is_empty() && report.missed().len() == 0);
    assert_mentions(&report, &["1 state was never reached\n  |\n  | Offline\n"]);
    explorer("asy").excuse(ScreenId::Offline).run().assert_clean();
}

#[test]
fn a_result_must_be_returned_by_the_state_its_replacement_or_its_cancel() {
    let report = explorer("asi").run();
    assert!(!report.is_clean());
    assert_mentions(
        &report,
        &["2 states never returned their results\n  |\n  | Question\n  | Sure\n"],
    );
    explorer("ani").excuse(ScreenId::Sure).run().assert_clean();
}

#[test]
fn an_excused_edge_excuses_nothing_else() {
    let report = explorer("ani").excuse_edge(ScreenId::Question, ScreenId::Sure).run();
    assert!(!report.is_clean() && report.missed().len() == 0);
    assert_eq!(
        explorer("ani").excuse_edge(ScreenId::Sure, ScreenId::Question).run().missed().len(),
        1
    );
}

#[test]
fn an_excuse_hides_no_finding() {
    let explorer =
        explorer("asyi").invariant("sure of nothing", |stack, ()| stack.get::<Sure>().is_none());
    assert!(!explorer.excuse(ScreenId::Sure).run().is_clean());
}

#[test]
fn what_must_be_reached_has_its_shortest_route_or_fails() {
    let explorer = explorer("asyi")
        .reach("a deep stack", |stack, ()| stack.to_string() == "Field > Sure > Offline");
    let report = explorer.run();
    report.assert_clean();
    assert_eq!(report.route_for("a deep stack"), Some(&['a', 's', 'i'][..]));
    assert_mentions(
        &report,
        &["\"a deep stack\" was reached after 3 inputs\n  = inputs: ['a', 's', 'i']"],
    );

    let explorer = explorer.reach("the end", |stack, ()| stack.is_finished());
    assert!(!explorer.run().is_clean());
    assert_mentions(&explorer.run(), &["error: \"the end\" was never reached"]);
    assert_mentions(&explorer.fingerprint(|_, ()| ()).run(), &["\"the end\" cannot be reached"]);
}
