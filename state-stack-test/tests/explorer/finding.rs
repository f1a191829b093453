//! The guided search finds panics and broken invariants, and shortens them.

use std::cell::Cell;
use std::rc::Rc;

use state_stack_test::Explorer;
use state_stack_test::FindingKind::{Invariant, Panic};

use crate::assert_mentions;
use crate::rooms::*;

mod twelve_menus {
    use state_stack::{Next, state_machine};

    macro_rules! menus {
        ($($menu:ident $key:literal $next:ident,)*) => {
            #[state_machine]
            pub enum Screen {
                #[state(initial, push(M1))]
                Title,
                $(#[state(push($next), reset(Title))] $menu,)*
                Last,
            }

            #[state_machine(Screen)]
            pub trait Scene {
                #[transition]
                fn press(&mut self, key: u8) -> Next<Self>;
            }

            $(impl Scene for $menu {
                fn press(&mut self, key: u8) -> Next<Self> {
                    if key == $key { Next::push($next) } else { Next::reset(Title) }
                }
            })*
        };
    }

    menus! {
        M1 3 M2, M2 0 M3, M3 5 M4, M4 5 M5, M5 1 M6, M6 4 M7,
        M7 2 M8, M8 0 M9, M9 3 M10, M10 1 M11, M11 4 Last,
    }

    impl Scene for Title {
        fn press(&mut self, key: u8) -> Next<Self> {
            if key == 2 { Next::push(M1) } else { Next::stay() }
        }
    }

    impl Scene for Last {
        fn press(&mut self, key: u8) -> Next<Self> {
            assert!(key != 5, "the last menu is not written yet");
            Next::quit()
        }
    }
}

#[test]
fn a_panic_behind_twelve_menus_is_found_on_every_seed() {
    use twelve_menus::{ScreenId, ScreenStack, Title};
    let way = [2, 3, 0, 5, 5, 1, 4, 2, 0, 3, 1, 4, 5];
    for seed in 0..30 {
        let start = || (ScreenStack::new(Title), ());
        let explorer = Explorer::new(start, 0..6, |stack, (), key| _ = stack.press(*key));
        let report = explorer.home(ScreenId::Title).budget(20_000).seed(seed).run();
        assert_eq!(found(&report), [(Panic, way.to_vec())], "{report}");
        assert_eq!(report.route_to(ScreenId::Last), Some(&way[..12]));
    }
}

/// Key 2 counts up in the cellar, and any other key there clears the count.
fn counting<'a>(limit: u32) -> Explorer<'a, Screen, u32, u8> {
    rooms(6, move |room, count: &mut u32, key| {
        *count = if room == InCellar && key == 2 { *count + 1 } else { 0 };
        assert!(*count < limit);
        doors(key)
    })
}

#[test]
fn a_key_repeated_within_one_screen_is_found() {
    for seed in 0..10 {
        let report = counting(30).budget(50_000).seed(seed).run();
        assert_eq!(found(&report), [(Panic, [vec![0, 0], vec![2; 30]].concat())]);
    }
}

#[test]
fn a_repeated_trip_between_screens_is_found() {
    let explorer = rooms(6, |room, trips: &mut u32, key| {
        *trips = match (room, key) {
            (InHall, 0) => *trips + 1,
            (InCellar, 1) => *trips,
            _ => 0,
        };
        assert!(*trips < 10);
        doors(key)
    });
    let report = explorer.budget(100_000).run();
    assert_eq!(found(&report), [(Panic, [vec![0, 0], [1, 0].repeat(9)].concat())]);
}

#[test]
fn each_place_that_panics_before_any_state_runs_is_one_finding() {
    let report = rooms(4, |room, (): &mut (), key| {
        assert!(key != 2 || room == InField, "in {room}");
        assert!(key != 3 || room != InCellar);
        doors(key)
    });
    let report = report.budget(5_000).run();
    assert_eq!(found(&report), [(Panic, vec![0, 2]), (Panic, vec![0, 0, 3])]);
}

#[test]
fn each_invariant_is_one_finding_and_the_search_goes_on_past_it() {
    let report = rooms(3, |_, gold: &mut i32, key| {
        *gold -= i32::from(key == 2);
        doors(key)
    })
    .invariant("rich", |_, gold| *gold > 0)
    .invariant("no debt", |_, gold| *gold >= 0)
    .invariant("little debt", |_, gold| *gold > -3)
    .invariant("never rich", |_, gold| *gold < 1)
    .budget(5_000)
    .run();
    assert_eq!(
        found(&report),
        [(Invariant, vec![]), (Invariant, vec![2]), (Invariant, vec![2; 3])]
    );
    assert_eq!(report.missed().len(), 0);
}

#[test]
fn an_invariant_is_checked_after_the_input_that_finishes() {
    let explorer = rooms(2, |_, (): &mut (), key| if key == 0 { Stay } else { Quit });
    let report = explorer.invariant("runs", |stack, ()| !stack.is_finished()).budget(500).run();
    assert_eq!(found(&report), [(Invariant, vec![1])]);
}

#[test]
fn no_run_of_inputs_can_be_left_out() {
    let step = |sum: u32, key: u8| (sum * 5 + u32::from(key) + 1) % 211;
    for seed in 0..10 {
        let explorer = rooms(3, |_, sum: &mut u32, key| {
            *sum = step(*sum, key);
            Stay
        });
        let report =
            explorer.invariant("not 7", |_, sum| *sum != 7).budget(30_000).seed(seed).run();
        let fails = |keys: &[u8]| keys.iter().fold(0, |sum, key| step(sum, *key)) == 7;
        let keys = report.findings()[0].inputs();
        assert!(fails(keys));
        for end in 1..=keys.len() {
            assert!((0..end).all(|start| !fails(&[&keys[..start], &keys[end..]].concat())));
        }
    }
}

#[test]
fn a_finding_that_the_budget_could_not_shorten_says_so() {
    let explorer = rooms(2, |_, count: &mut u32, _| {
        *count += 1;
        assert!(*count < 150);
        Stay
    });
    assert_mentions(&explorer.budget(4_000).run(), &["the budget ran out"]);
}

#[test]
fn every_input_is_counted_and_no_budget_is_passed() {
    for budget in (1..80).chain([200, 1_000, 7_000]) {
        for mode in 0..4 {
            let played = Cell::new(0);
            let mut explorer = rooms(4, |room, count: &mut u8, key| {
                played.set(played.get() + 1);
                *count = (*count + u8::from(key == 2)) % 5;
                assert!(room != InHall || key != 3 || *count != 2);
                if room == InCellar { Stay } else { doors(key) }
            });
            explorer = explorer.home(InField).invariant("small", |_, count| *count < 4);
            if mode & 1 == 1 {
                explorer = explorer.fingerprint(|_, count| *count);
            }
            if mode & 2 == 2 {
                explorer = explorer.snapshots();
            }
            let report = explorer.budget(budget).run();
            assert_eq!(report.played(), played.get());
            assert!((1..=budget).contains(&report.played()), "{budget}, {mode}: {report}");
        }
    }
}

#[test]
fn the_seed_alone_decides_the_search() {
    let keys_played = |seed| {
        let keys = std::cell::RefCell::new(Vec::new());
        let explorer = rooms(4, |room, (): &mut (), key| {
            keys.borrow_mut().push(key);
            if room == InCellar { Stay } else { doors(key) }
        });
        let report = explorer.home(InField).budget(10_000).seed(seed).run();
        (report.to_string(), keys.take())
    };
    assert_eq!(keys_played(1), keys_played(1));
    assert_ne!(keys_played(1).1, keys_played(2).1);
}

#[test]
fn a_state_with_an_untaken_edge_gets_more_of_the_budget() {
    let inputs_in_hall = |can_go_deeper: bool| {
        let count = Cell::new(0);
        let explorer = rooms(12, |room, (): &mut (), key| {
            count.set(count.get() + usize::from(room == InHall));
            match (room, key) {
                (InField, 0) => In,
                (InField, _) => Stay,
                (InHall, 0) if can_go_deeper => In,
                (_, 1) => Quit,
                (InHall, _) => Stay,
                _ => Out,
            }
        });
        let report = explorer.budget(50_000).run();
        assert_eq!(report.missed().len(), usize::from(!can_go_deeper));
        count.get() * 100 / report.played()
    };
    let (favoured, plain) = (inputs_in_hall(false), inputs_in_hall(true));
    assert!(favoured > plain + 15, "{favoured}% against {plain}%");
}

#[test]
fn snapshots_find_the_same_and_start_almost_no_games() {
    let starts = Cell::new(0);
    let start = || {
        starts.set(starts.get() + 1);
        (ScreenStack::new(Field), 0)
    };
    let explorer = Explorer::new(start, 0..3, |stack, count, key| {
        *count += u32::from(*key == 2 && stack.depth() == 3);
        assert!(*count < 5);
        stack.make(doors(*key));
    });
    let explorer = explorer.budget(20_000);
    let replayed = found(&explorer.run());
    assert!(starts.take() > 100);
    assert_eq!(found(&explorer.snapshots().run()), replayed);
    assert!(starts.take() < 10);
}

#[test]
fn a_context_may_borrow_and_need_not_be_clone_or_send() {
    struct Context<'a>(&'a str, Rc<()>);
    let (name, shared) = (String::from("herb"), Rc::new(()));
    let start = || (ScreenStack::new(Field), Context(&name, Rc::clone(&shared)));
    let explorer = Explorer::new(start, [0, 1], |stack, _, key| _ = stack.make(doors(*key)));
    let is_alone = |_: &_, it: &Context| it.0 == "herb" && Rc::strong_count(&it.1) == 2;
    explorer.invariant("one game at a time", is_alone).budget(2_000).run().assert_clean();
    assert_eq!(Rc::strong_count(&shared), 1);
}
