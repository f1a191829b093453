//! The options for a real game: an app that owns its stack, weights, progress, snapshots and limits.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use state_stack_test::FindingKind::{Invariant, Panic, Trap};
use state_stack_test::{AppExplorer, Explorer};

use crate::assert_mentions;
use crate::child::printed_by;
use crate::rooms::*;

const MAZE: [&[u8]; 9] = [
    b"###################",
    b"# #     #       #>#",
    b"# # ### # ##### # #",
    b"# # #   # #   #   #",
    b"# # # ### # # #####",
    b"# # #     # #     #",
    b"# # ####### ##### #",
    b"#   #       #     #",
    b"###################",
];

/// It is not `Clone`, and its stack moves about.
struct App {
    screens: Box<ScreenStack>,
    at: (usize, usize),
    food: u32,
}

fn new_app() -> App {
    App { screens: Box::new(ScreenStack::new(Field)), at: (1, 1), food: 200 }
}

fn press(app: &mut App, key: &char) {
    let (x, y) = app.at;
    let (x, y) = match key {
        'w' => (x, y - 1),
        's' => (x, y + 1),
        'a' => (x - 1, y),
        'd' => (x + 1, y),
        _ => {
            *app = App { screens: app.screens.clone(), ..*app };
            app.screens.make(if *key == 'i' { In } else { Out });
            return;
        }
    };
    assert!(MAZE[y][x] != b'>', "the stairs lead nowhere");
    app.at = if MAZE[y][x] == b' ' { (x, y) } else { app.at };
    app.food -= 1;
    if app.food == 0 {
        app.screens.quit();
    }
}

fn maze() -> AppExplorer<'static, Screen, App, char> {
    Explorer::for_app(new_app, |app| &*app.screens, "wasdio".chars(), press).budget(100_000)
}

#[test]
fn progress_leads_through_a_maze_that_plain_play_starves_in() {
    assert_eq!(found(&maze().run()), []);
    for seed in 0..3 {
        let report = maze().progress(|_, app| app.at).seed(seed).run();
        assert_eq!(report.missed().len(), 0);
        assert_eq!(
            found(&report).iter().map(|(kind, keys)| (*kind, keys.len())).collect::<Vec<_>>(),
            [(Panic, 44)]
        );
    }
}

#[test]
fn snapshots_of_the_users_own_take_the_place_of_replays() {
    let starts = Cell::new(0);
    let start = || {
        starts.set(starts.get() + 1);
        new_app()
    };
    let explorer = Explorer::for_app(start, |app| &*app.screens, "wasd".chars(), press)
        .snapshots_with(
            |stack, app| (stack.clone(), app.at, app.food),
            |(stack, at, food)| App { screens: Box::new(stack.clone()), at: *at, food: *food },
        );
    assert_eq!(explorer.progress(|_, app| app.at).budget(40_000).run().findings().len(), 1);
    assert!(starts.get() < 10);
}

#[test]
fn snapshots_stay_within_their_memory() {
    let body = || {
        let (alive, most) = (Rc::new(()), Cell::new(0));
        type Large = (Vec<u8>, Rc<()>);
        let explorer = rooms(2, |_, (count, world): &mut (u32, Option<Large>), key| {
            *count = count.wrapping_mul(2) + u32::from(key) + 1;
            world.get_or_insert_with(|| (vec![1; 1 << 20], Rc::clone(&alive)));
            most.set(most.get().max(Rc::strong_count(&alive)));
            Stay
        });
        _ = explorer
            .fingerprint(|_, it| it.0)
            .snapshots()
            .snapshot_memory(20 << 20)
            .budget(1_000)
            .run();
        eprintln!("held {}.", most.get());
    };
    let Some(text) = printed_by(body, |it| it.arg("--nocapture")) else { return };
    let held: usize =
        text.split("held ").nth(1).unwrap().split('.').next().unwrap().parse().unwrap();
    assert!((10..=26).contains(&held), "{text}");
}

#[test]
fn an_input_of_weight_zero_is_never_played() {
    for mode in 0..3 {
        let explorer = rooms(4, |room, gold: &mut u8, key| {
            assert!(key != 3 || *gold > 0, "forbidden");
            *gold = (*gold + u8::from(key == 2) - u8::from(key == 3)).min(3);
            assert!(room != InHall || key != 3, "the bug");
            if room == InCellar && *gold == 0 { Stay } else { doors(key) }
        });
        let explorer = explorer.home(InField).weight(|stack, gold, key| match key {
            2 => u32::from(stack.depth() == 1),
            3 => u32::from(*gold > 0 && stack.depth() < 3),
            _ => 1,
        });
        let report = match mode {
            0 => explorer.run(),
            1 => explorer.fingerprint(|_, gold| *gold).run(),
            _ => explorer.progress(|_, gold| *gold).run(),
        };
        assert_eq!(found(&report), [(Panic, vec![2, 0, 3]), (Trap, vec![0, 0])], "{report}");
    }
}

#[test]
fn a_heavy_input_is_played_more() {
    let counts = [(); 4].map(|()| Cell::new(0));
    let explorer = rooms(4, |_, (): &mut (), key| {
        counts[usize::from(key)].set(counts[usize::from(key)].get() + 1);
        Stay
    });
    _ = explorer.weight(|_, (), key| if *key == 2 { u32::MAX } else { u32::MAX / 30 }).run();
    assert!(counts[2].get() > 5 * counts[3].get() && counts[3].get() > 0, "{counts:?}");
}

#[test]
fn a_state_in_which_every_weight_is_zero_is_a_trap() {
    let explorer = rooms(2, |_, (): &mut (), key| doors(key))
        .weight(|stack, (), _| u32::from(stack.depth() < 3));
    assert_eq!(found(&explorer.home(InField).run()), [(Trap, vec![0, 0])]);
    assert!(!rooms(2, |_, (): &mut (), _| In).weight(|_, (), _| 0).run().is_clean());
}

#[test]
fn a_time_limit_leaves_time_to_shorten_and_is_no_warning() {
    let explorer = |has_bug: bool| {
        let explorer = rooms(3, move |room, (): &mut (), key| {
            assert!(!has_bug || room != InCellar || key != 2);
            doors(key)
        });
        explorer.home(InField).budget(usize::MAX).time_limit(Duration::from_secs(1))
    };
    let report = explorer(false).run();
    report.assert_clean();
    assert_mentions(&report, &["stopped at the time limit"]);
    assert_eq!(found(&explorer(true).run()), [(Panic, vec![0, 0, 2])]);

    let early = explorer(true).budget(500).time_limit(Duration::MAX).run().to_string();
    assert!(!early.contains("time limit"), "{early}");
}

#[test]
fn a_recorded_session_shrinks_to_its_fault() {
    let explorer = rooms(3, |room, gold: &mut i32, key| {
        assert!(room != InHall || key != 9);
        *gold -= i32::from(key == 2);
        if room == InCellar && *gold < 0 { Stay } else { doors(key) }
    });
    let explorer = explorer.home(InField).invariant("little debt", |_, gold| *gold > -3);
    let shrunk = |ending: &[u8]| {
        let session = [0, 0, 5, 1, 1].repeat(200).into_iter().chain(ending.iter().copied());
        explorer.shrink(session).map(|finding| (finding.kind(), finding.inputs().to_vec()))
    };
    assert_eq!(shrunk(&[0, 2]), None);
    assert_eq!(shrunk(&[2, 2, 2, 0, 5, 9, 1]), Some((Panic, vec![0, 9])));
    assert_eq!(shrunk(&[2, 0, 2, 1, 2, 0]), Some((Invariant, vec![2; 3])));
    assert_eq!(shrunk(&[2, 0, 5, 0, 1, 1]).map(|(kind, keys)| (kind, keys.len())), Some((Trap, 3)));
}
