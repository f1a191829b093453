//! Lets `state-stack-test` play the game, on its real level.

use std::pin::pin;
use std::task::{Context, Waker};

use state_stack_test::Explorer;

use crate::fade;
use crate::game::Key::{self, Down, Left, Right, Select, Up};
use crate::game::{Assets, Game};
use crate::screens::{Play, Screen, ScreenId, ScreenStack, Title};

#[derive(Debug, Clone, Copy)]
enum Input {
    Press(Key),
    Escape,
    Frame,
    FrameWithoutDisk,
}

struct Disk {
    works: bool,
}

impl Assets for Disk {
    async fn read(&self, _: &str) -> Result<String, String> {
        let level = include_str!("../assets/level.txt");
        if self.works { Ok(level.to_owned()) } else { Err("There is no disk.".to_owned()) }
    }
}

fn play(stack: &mut ScreenStack, game: &mut Game, input: &Input) {
    match input {
        Input::Press(key) => _ = stack.press(game, *key),
        Input::Escape => {
            let before = stack.top().map(Screen::id);
            stack.escape(game);
            // Another way out would keep a screen from being a trap.
            let is_deaf = matches!(before, Some(ScreenId::Title | ScreenId::Loading));
            assert!(is_deaf || stack.top().map(Screen::id) != before, "Escape does nothing");
        }
        Input::Frame | Input::FrameWithoutDisk => {
            fade::advance(game, 0.25);
            let disk = Disk { works: matches!(input, Input::Frame) };
            let frame = pin!(stack.update(game, &disk, 0.25));
            assert!(frame.poll(&mut Context::from_waker(Waker::noop())).is_ready());
        }
    }
}

#[test]
fn no_inputs_panic_or_leave_the_player_stuck() {
    let start = || {
        let mut game = Game::default();
        (ScreenStack::new(&mut game, Title::default()), game)
    };
    let keys = [Up, Down, Left, Right, Select].map(Input::Press);
    let inputs = keys.into_iter().chain([Input::Escape, Input::Frame, Input::FrameWithoutDisk]);
    Explorer::new(start, inputs, play)
        .home(ScreenId::Title)
        .invariant("a level that has ended is not played", |stack, _| {
            stack.get::<Play>().is_none_or(|play| play.level.ending().is_none())
        })
        .invariant("the hero is not in a wall", |stack, _| {
            stack.get::<Play>().is_none_or(|play| play.level.floor.contains(&play.level.hero))
        })
        .budget(300_000)
        .run()
        .assert_clean();
}
