//! Lets `state-stack-test` play the menu.

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use state_stack_test::Explorer;

use crate::draw;
use crate::game::Game;
use crate::input::Key::{self, Down, Left, Right, Select, Up};
use crate::screens::{Action, Field, List, ScreenId, ScreenStack};

/// `None` is Escape.
const KEYS: [Option<Key>; 6] = [Some(Up), Some(Down), Some(Left), Some(Right), Some(Select), None];

fn start() -> (ScreenStack, Game) {
    let mut game = Game::new();
    (ScreenStack::new(&mut game, Field), game)
}

fn play(stack: &mut ScreenStack, game: &mut Game, key: &Option<Key>) {
    match key {
        Some(key) => stack.press(game, *key),
        None => stack.escape(game),
    };
}

#[test]
fn no_keys_panic_or_leave_the_player_stuck() {
    Explorer::new(start, KEYS, play)
        .home(ScreenId::Field)
        .invariant("the cursor is on an item", |stack, game| {
            stack.get::<List>().is_none_or(|it| it.cursor.0 < game.items(it.category).len().max(1))
        })
        .invariant("actions are for an item in the bag", |stack, game| {
            stack.get::<Action>().is_none_or(|action| game.bag.contains(&action.item))
        })
        .budget(500_000)
        .run()
        .assert_clean();
}

#[test]
fn whatever_the_keys_lead_to_can_be_drawn_and_saved() {
    let mut terminal = Terminal::new(TestBackend::new(30, 8)).unwrap();
    Explorer::new(start, KEYS, |stack, game, key| {
        play(stack, game, key);
        terminal.draw(|frame| draw::everything(frame, stack, game)).unwrap();
    })
    .invariant("a save loads as it was", |stack, _| {
        let json = serde_json::to_string(stack).unwrap();
        stack.is_finished() || serde_json::from_str(&json).is_ok_and(|it: ScreenStack| it == *stack)
    })
    .budget(2_000)
    .run()
    .assert_clean();
}
