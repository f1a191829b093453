//! Lets `state-stack-test` play the states, with all that the event loop can give them.

use state_stack_test::Explorer;
use winit::keyboard::NamedKey::{self, Enter, Escape, Space};

use crate::App;
use crate::screens::ScreenId;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Input {
    Key(NamedKey),
    Tick,
    CloseWindow,
}

fn play(App { stack, game, .. }: &mut App, input: &Input) {
    let depth = stack.depth();
    match input {
        Input::Key(key) => _ = stack.key(game, *key),
        Input::Tick => _ = stack.tick(game),
        Input::CloseWindow => stack.quit(game),
    }
    // Another way out would keep a screen from being a trap.
    assert!(*input != Input::Key(Escape) || stack.depth() != depth, "Escape does nothing");
    stack.draw(game, &mut String::new());
}

#[test]
fn no_keys_panic_or_leave_the_player_stuck() {
    let inputs =
        [Enter, Escape, Space].map(Input::Key).into_iter().chain([Input::Tick, Input::CloseWindow]);
    let report = Explorer::for_app(App::new, |app| &app.stack, inputs, play)
        .home(ScreenId::Level)
        // The clock decides nothing, so the stack alone tells situations apart.
        .fingerprint(|_, _| ())
        .budget(20_000)
        .run();
    report.assert_clean();
    assert!(report.is_exhaustive());
}
