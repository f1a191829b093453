//! What an input costs in the explorer, and in a bare loop that picks inputs at random.

use std::fmt::Debug;
use std::hint::black_box;

use cpu_time::ThreadTime;
use state_stack::Machine;
use state_stack_test::Explorer;

use crate::game::Game;
use crate::input::Key;
use crate::{lean_menu, limit, screens};

const INPUTS: usize = 1_000_000;
const ROUNDS: usize = 31;

pub fn compare() -> bool {
    println!(
        "\nNanoseconds of CPU time for an input, the best of {ROUNDS} rounds taken in turns\n"
    );
    println!("| Game | Bare loop | Explorer | With `home` |\n|---|--:|--:|--:|");
    let keys = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Select].map(Some);
    let example = row::<screens::Screen, _, _>(
        "the item menu of `examples/herb_menu`",
        || {
            let mut game = Game::new();
            (screens::ScreenStack::new(&mut game, screens::Field), game)
        },
        &[&keys[..], &[None]].concat(),
        |stack, game, key| match key {
            Some(key) => _ = stack.press(game, *key),
            None => _ = stack.escape(game),
        },
        screens::ScreenId::Field,
    );
    // This one shows the explorer's own cost, and has no limit.
    row::<lean_menu::Screen, _, _>(
        "the same with only its cursors",
        lean_menu::start,
        &lean_menu::KEYS,
        |stack, sum, key| _ = stack.press(sum, *key),
        lean_menu::ScreenId::Field,
    );
    println!();
    limit("at most 3 times a bare loop", example <= 3.0)
}

/// Returns the worse of the two ratios.
fn row<M: Machine, T, I: Clone + Debug>(
    name: &str,
    start: impl Fn() -> (M::Stack, T) + Copy,
    inputs: &[I],
    play: impl Fn(&mut M::Stack, &mut T, &I) + Copy,
    home: M::Id,
) -> f64 {
    let bare = || {
        let (mut rng, (mut stack, mut context)) = (fastrand::Rng::with_seed(0), start());
        for _ in 0..INPUTS {
            play(&mut stack, &mut context, &inputs[rng.usize(..inputs.len())]);
            if stack.is_finished() {
                (stack, context) = start();
            }
        }
        black_box((stack, context));
        INPUTS
    };
    let explorer = || Explorer::new(start, inputs.to_vec(), play).budget(INPUTS);
    let contenders: [&dyn Fn() -> usize; 3] =
        [&bare, &|| explorer().run().played(), &|| explorer().home(home).run().played()];

    let mut best = [f64::INFINITY; 3];
    for _ in 0..ROUNDS {
        for (best, contender) in best.iter_mut().zip(contenders) {
            let (began, played) = (ThreadTime::now(), contender());
            *best = best.min(began.elapsed().as_secs_f64() * 1e9 / played as f64);
        }
    }
    let [bare, plain, homing] = best;
    let cell = |time: f64| format!("{time:.1} ({:.1} times)", time / bare);
    println!("| {name} | {bare:.1} | {} | {} |", cell(plain), cell(homing));
    plain.max(homing) / bare
}
