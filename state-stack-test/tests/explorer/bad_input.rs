//! What cannot be explored gets a message that names the cause.

use std::cell::Cell;

use state_stack_test::{Explorer, FindingKind};

use crate::rooms::*;
use crate::{assert_mentions, panic_message};

fn with_start<'a, T>(start: impl Fn() -> (ScreenStack, T) + 'a) -> Explorer<'a, Screen, T, u8> {
    Explorer::new(start, 0..3, |stack, _, key| _ = stack.make(doors(*key))).budget(5_000)
}

#[test]
fn no_inputs() {
    let explorer = rooms(0, |_, (): &mut (), _| Stay);
    assert_mentions(&panic_message(|| explorer.run()), &["cannot explore: there are no inputs"]);
}

#[test]
fn endless_inputs() {
    let explorer = Explorer::new(|| (ScreenStack::new(Field), ()), 0_u64.., |_, (), _| {});
    assert_mentions(&panic_message(|| explorer.run()), &["more than 10000 inputs"]);
}

#[test]
fn a_budget_of_zero() {
    let explorer = rooms(2, |_, (): &mut (), _| Stay).budget(0);
    assert_mentions(&panic_message(|| explorer.run()), &["the budget is zero"]);
}

#[test]
fn a_start_that_panics_at_once_or_later() {
    for good_starts in [0, 5] {
        let starts = Cell::new(0);
        let explorer = with_start(|| {
            assert!(starts.replace(starts.get() + 1) < good_starts, "no level file");
            (ScreenStack::new(Field), ())
        });
        let message = panic_message(|| explorer.run());
        assert_mentions(&message, &["`start` panicked", "no level file", "bad_input.rs:"]);
    }
}

#[test]
fn a_start_that_is_finished() {
    let explorer = with_start(|| {
        let mut stack = ScreenStack::new(Field);
        stack.quit();
        (stack, ())
    });
    assert_mentions(&panic_message(|| explorer.run()), &["`start` returned a finished stack"]);
}

#[test]
fn a_home_that_is_never_reached() {
    let explorer = rooms(2, |room, (): &mut (), key| if room == InHall { Out } else { doors(key) });
    let explorer = explorer.home(InCellar).budget(50_000);
    for report in [explorer.run(), explorer.fingerprint(|_, ()| ()).run()] {
        assert!(report.to_string().starts_with("warning: the home `Cellar` was never reached"));
        assert_eq!(found(&report)[0], (FindingKind::Trap, vec![]));
    }
}

#[test]
fn a_clone_that_panics() {
    struct Texture;

    impl Clone for Texture {
        fn clone(&self) -> Self {
            unimplemented!("textures")
        }
    }

    let explorer = with_start(|| (ScreenStack::new(Field), Texture)).snapshots();
    assert_mentions(
        &panic_message(|| explorer.run()),
        &["copying a snapshot panicked", "textures"],
    );
}

#[test]
fn a_context_that_panics_when_dropped_is_not_a_finding() {
    struct Unsaved;

    impl Drop for Unsaved {
        fn drop(&mut self) {
            panic!("never saved");
        }
    }

    with_start(|| (ScreenStack::new(Field), Unsaved)).run().assert_clean();
}

#[test]
fn a_panic_in_an_invariant_is_not_the_games() {
    let explorer = rooms(2, |_, (): &mut (), key| doors(key)).budget(5_000);
    let report = explorer.invariant("lit", |stack, ()| [true; 3][stack.depth()]).run();
    assert_eq!(found(&report), [(FindingKind::Invariant, vec![0, 0])]);
    assert_mentions(&report, &["the invariant \"lit\" panicked, not the game", "out of bounds"]);
}

#[test]
fn a_panic_in_a_closure_that_steers_is_not_the_games() {
    let explorer = || rooms(2, |_, (): &mut (), key| doors(key));
    let fails_in_the_cellar = |stack: &ScreenStack, (): &()| [7; 3][stack.depth()];
    let explorers = [
        ("fingerprint", explorer().fingerprint(fails_in_the_cellar)),
        ("progress", explorer().progress(fails_in_the_cellar)),
        ("weight", explorer().weight(move |stack, (), _| fails_in_the_cellar(stack, &()))),
        ("reach", explorer().reach("", move |stack, ()| fails_in_the_cellar(stack, &()) == 0)),
    ];
    for (option, explorer) in explorers {
        let headline = format!("the `{option}` closure panicked, not the game");
        assert_mentions(&panic_message(|| explorer.run()), &[&headline, "out of bounds", "0]\n"]);
    }
}
