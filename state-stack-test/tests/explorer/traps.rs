//! Traps without a fingerprint, and correct games that must not be taken for one.

use state_stack_test::Explorer;
use state_stack_test::FindingKind::{Panic, Trap};

use crate::assert_mentions;
use crate::rooms::*;

/// The hall can be left, either way, only once `is_open` has returned true. It gets a count of its
/// own, and the key.
fn hard_hall<'a>(is_open: impl Fn(&mut i32, u8) -> bool + 'a) -> Explorer<'a, Screen, i32, u8> {
    rooms(6, move |room, count: &mut i32, key| match room {
        InHall if is_open(count, key) => {
            *count = 0;
            In
        }
        InHall => Stay,
        InCellar if key == 1 => Restart,
        _ => doors(key),
    })
    .home(InField)
    .longest_wait(6_000)
}

#[track_caller]
fn assert_no_alarm(budget: usize, is_open: impl Fn(&mut i32, u8) -> bool + Copy) {
    for seed in 0..4 {
        let report = hard_hall(is_open).budget(budget).seed(seed).run();
        report.assert_clean();
    }
}

#[test]
fn a_long_cutscene_is_no_trap() {
    assert_no_alarm(200_000, |frames, _| {
        *frames += 1;
        *frames == 5_000
    });
    assert_no_alarm(200_000, |frames, key| {
        *frames += i32::from(key == 4);
        *frames == 2_000
    });
}

#[test]
fn a_key_that_must_be_held_is_no_trap() {
    assert_no_alarm(100_000, |held, key| {
        *held = if key == 3 { *held + 1 } else { 0 };
        *held == 300
    });
}

#[test]
fn a_code_that_must_be_typed_is_no_trap() {
    assert_no_alarm(200_000, |typed, key| {
        *typed = if key == [4, 1, 5, 2][*typed as usize] { *typed + 1 } else { 0 };
        *typed == 4
    });
}

#[test]
fn an_exit_at_the_end_of_a_long_list_is_no_trap() {
    assert_no_alarm(100_000, |row, key| {
        *row = (*row + i32::from(key == 2) - i32::from(key == 3)).clamp(0, 40);
        *row == 40 && key == 0
    });
}

#[test]
fn an_endless_corridor_is_no_trap() {
    assert_no_alarm(100_000, |distance, key| {
        *distance += i32::from(key >= 2) - i32::from(key == 1);
        *distance < 0
    });
}

#[test]
fn too_small_a_budget_gives_a_warning_and_no_finding() {
    for budget in [1_500, 30_000] {
        let report = hard_hall(|_, _| false).excuse(InCellar).budget(budget).run();
        assert_eq!((found(&report), report.is_clean()), (vec![], false));
        assert_mentions(
            &report,
            &["warning: no way home was found from `Hall`", "raise the budget"],
        );
    }
    assert_eq!(found(&hard_hall(|_, _| false).budget(80_000).run()), [(Trap, vec![0])]);
}

#[test]
fn a_trap_is_found_and_the_report_says_that_it_is_not_proved() {
    let explorer = rooms(4, |room, ropes_lost: &mut u8, key| {
        *ropes_lost = ropes_lost.saturating_add(u8::from(room == InField && key == 3));
        if room == InCellar && *ropes_lost >= 3 { Stay } else { doors(key) }
    });
    let mut explorer = explorer.home(InField).budget(50_000);
    for seed in 0..10 {
        explorer = explorer.seed(seed);
        let report = explorer.run();
        assert_eq!(found(&report), [(Trap, vec![3, 3, 3, 0, 0])], "{report}");
        assert_mentions(
            &report,
            &["`Cellar` looks like a trap", "not proved", "held 300 times", "reads no clock"],
        );
    }
}

#[test]
fn a_room_beside_a_trap_is_not_one() {
    // Five keys in six fall into the cellar, so one long walk would nearly always end there.
    let explorer = rooms(6, |room, (): &mut (), key| match room {
        InHall if key == 5 => Out,
        _ => In,
    });
    let report = explorer.home(InField).budget(20_000).run();
    assert_eq!(report.findings().len(), 1);
    assert_mentions(&report, &["`Cellar` looks like a trap"]);
}

#[test]
fn any_of_several_homes_will_do() {
    let explorer = rooms(2, |_, (): &mut (), _| In);
    explorer.home(InField).home(InCellar).budget(20_000).run().assert_clean();
}

#[test]
fn an_exit_that_panics_is_not_also_a_trap() {
    let explorer = rooms(3, |room, (): &mut (), key| {
        assert!(room != InCellar || key != 1);
        doors(key)
    });
    let explorer = explorer.home(InField).budget(20_000);
    assert_eq!(found(&explorer.run()), [(Panic, vec![0, 0, 1])]);
    assert_eq!(found(&explorer.fingerprint(|_, ()| ()).run()), [(Panic, vec![0, 0, 1])]);
}

mod recursion {
    use state_stack::{Next, state_machine};
    use state_stack_test::Explorer;

    #[state_machine(heap)]
    #[derive(Clone)]
    enum Screen {
        #[state(initial, push(Folder))]
        Desk,
        #[state(push(Folder, Archive))]
        Folder,
        #[state(push(Folder, Archive))]
        Archive,
    }

    #[state_machine(Screen)]
    trait Scene {
        #[transition]
        fn press(&mut self, key: u8) -> Next<Self>;
    }

    impl Scene for Desk {
        fn press(&mut self, _: u8) -> Next<Self> {
            Next::push(Folder)
        }
    }

    macro_rules! nests {
        ($($state:ident),*) => {$(
            impl Scene for $state {
                fn press(&mut self, key: u8) -> Next<Self> {
                    match key {
                        0 => Next::pop(),
                        1 => Next::push(Archive),
                        _ => Next::push(Folder),
                    }
                }
            }
        )*};
    }

    nests!(Folder, Archive);

    fn explorer(keys: &[u8]) -> Explorer<'static, Screen, (), u8> {
        let start = || (ScreenStack::new(Desk), ());
        Explorer::new(start, keys.to_vec(), |stack, (), key| _ = stack.press(*key))
            .longest_wait(300)
    }

    #[test]
    fn a_stack_that_can_grow_for_ever_is_no_trap() {
        for seed in 0..3 {
            let explorer = explorer(&[0, 1, 2, 3]).home(ScreenId::Desk);
            explorer.budget(100_000).seed(seed).run().assert_clean();
        }
    }

    #[test]
    fn a_stack_that_can_only_grow_is_never_exhausted() {
        let report = explorer(&[2]).fingerprint(|_, ()| ()).snapshots().budget(50_000).run();
        assert!(!report.is_exhaustive());
        crate::assert_mentions(&report, &["not exhaustive after 1001 situations"]);
    }

    #[test]
    fn a_deep_stack_is_shown_by_its_top() {
        let explorer = explorer(&[2]).invariant("shallow", |stack, ()| stack.depth() < 100);
        let report = explorer.budget(50_000).run();
        crate::assert_mentions(&report, &["(92 more) > Folder", "(60 more rows)"]);
    }
}
