//! Lets `state-stack-test` play the states.

use state_stack_test::Explorer;
use winit::keyboard::NamedKey::{Enter, Escape, Space};

use crate::screens::{Game, ScreenId, ScreenStack, Title};

#[test]
fn no_keys_panic_or_leave_the_player_stuck() {
    let start = || {
        let mut game = Game::default();
        (ScreenStack::new(&mut game, Title), game)
    };
    // `None` is a tick of the clock.
    let inputs = [Some(Enter), Some(Escape), Some(Space), None];
    let report = Explorer::new(start, inputs, |stack, game, input| {
        match input {
            Some(key) => stack.key(game, *key),
            None => stack.tick(game),
        };
        stack.draw(game, &mut String::new());
    })
    .home(ScreenId::Level)
    // The clock decides nothing, so the stack alone tells situations apart.
    .fingerprint(|_, _| ())
    .run();
    report.assert_clean();
    assert!(report.is_exhaustive());
}
