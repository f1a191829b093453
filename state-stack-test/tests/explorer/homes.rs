//! What counts as a way home, and which state a trap blames. Each rule holds with a fingerprint and without.

use std::hash::Hash;

use state_stack::{Next, state_machine};
use state_stack_test::FindingKind::Trap;
use state_stack_test::{Explorer, Report};

use crate::assert_mentions;
use crate::rooms::*;

fn both<M: state_stack::Machine, T: Clone + Hash + Eq + 'static>(
    explorer: Explorer<'static, M, T, u8>,
) -> [Report<M::Id, u8>; 2] {
    [explorer.run(), explorer.fingerprint(|_, world| world.clone()).run()]
}

#[test]
fn a_quit_key_hides_no_trap() {
    let explorer = rooms(3, |room, (): &mut (), key| match (room, key) {
        (_, 2) => Quit,
        (InCellar, _) => Stay,
        _ => doors(key),
    });
    for report in both(explorer.home(InField)) {
        assert_eq!(found(&report), [(Trap, vec![0, 0])], "{report}");
        assert_mentions(&report, &["finishing or resetting the stack is no way home"]);
    }
}

#[test]
fn a_quit_key_is_no_trap_and_does_not_keep_the_search_shallow() {
    let explorer = rooms(4, |room, steps: &mut u8, key| {
        *steps = if room == InField { (*steps + 1).min(200) } else { *steps };
        match key {
            0 if *steps < 200 => Stay,
            2 | 3 => Quit,
            _ => doors(key),
        }
    });
    explorer.home(InField).budget(60_000).run().assert_clean();
}

#[test]
fn a_state_that_can_only_quit_is_a_trap_until_it_is_named_as_an_ending() {
    let explorer = || {
        rooms(2, |room, (): &mut (), key| if room == InCellar { Quit } else { doors(key) })
            .home(InField)
    };
    for report in both(explorer()) {
        assert_eq!(found(&report), [(Trap, vec![0, 0])], "{report}");
        assert_mentions(&report, &["if `Cellar` is an ending, name it with `home`"]);
    }
    both(explorer().home(InCellar)).iter().for_each(Report::assert_clean);
}

#[test]
fn a_new_game_is_a_way_home_only_if_it_starts_at_one() {
    let explorer = |home| {
        let explorer = rooms(3, |room, (): &mut (), key| match (room, key) {
            (_, 2) => Restart,
            (InCellar, _) => Stay,
            _ => doors(key),
        });
        explorer.home(home)
    };
    both(explorer(InField)).iter().for_each(Report::assert_clean);
    both(explorer(InHall))
        .iter()
        .for_each(|it| assert_eq!(found(it), [(Trap, vec![0, 0])], "{it}"));
}

#[test]
fn a_home_that_can_never_be_left_again_is_a_trap() {
    let explorer = rooms(3, |room, is_locked: &mut bool, key| {
        *is_locked |= room == InHall && key == 2;
        if room == InField && *is_locked { Stay } else { doors(key) }
    });
    for report in both(explorer.home(InField)) {
        assert_eq!(found(&report), [(Trap, vec![0, 2, 1])], "{report}");
        assert_mentions(&report, &["it is home, but"]);
    }
}

#[test]
fn a_home_whose_edges_are_all_excused_is_an_ending() {
    let explorer =
        rooms(2, |room, (): &mut (), key| if room == InField { doors(key) } else { Stay });
    both(explorer.home(InHall).excuse(InCellar)).iter().for_each(Report::assert_clean);
}

#[test]
fn a_room_that_only_leads_into_a_trap_is_not_blamed() {
    let explorer = rooms(3, |room, (): &mut (), key| if room == InField { doors(key) } else { In });
    both(explorer.home(InField))
        .iter()
        .for_each(|it| assert_eq!(found(it), [(Trap, vec![0, 0])], "{it}"));
}

#[state_machine]
enum Quest {
    #[state(initial, push(Dungeon, Prison))]
    Town,
    #[state(push(Bag, Map))]
    Dungeon,
    #[state(push(Bag, Map))]
    Prison,
    #[state(push(Map), reset(Title))]
    Bag,
    Map,
    #[state(replace(Town))]
    Title,
}

#[state_machine(Quest)]
trait Act {
    #[transition]
    fn act(&mut self, _: u8) -> Next<Self> {
        Next::back()
    }
}

macro_rules! acts {
    ($($state:ident: $($key:pat => $next:expr),*;)*) => {$(
        impl Act for $state {
            fn act(&mut self, key: u8) -> Next<Self> {
                match key { $($key => $next),* }
            }
        }
    )*};
}

impl Act for Map {}

acts! {
    Town: 0 => Next::push(Dungeon), _ => Next::push(Prison);
    Dungeon: 0 => Next::push(Bag), _ => Next::push(Map);
    Prison: 0 => Next::push(Bag), _ => Next::push(Map);
    Bag: 0 => Next::push(Map), 1 => Next::reset(Title), _ => Next::pop();
    Title: _ => Next::replace(Town);
}

#[test]
fn each_state_that_cannot_be_left_is_one_finding_whatever_menus_it_has() {
    let explorer = || {
        let explorer = Explorer::new(
            || (QuestStack::new(Town), ()),
            0..3,
            |stack, (), key| _ = stack.act(*key),
        );
        explorer.home(QuestId::Town).longest_wait(300).budget(40_000)
    };
    for seed in 0..5 {
        for report in both(explorer().seed(seed)) {
            assert_eq!(
                report.findings().iter().map(|it| it.inputs().len()).collect::<Vec<_>>(),
                [1, 1],
                "{report}"
            );
            assert_mentions(&report, &["]: `Dungeon` ", "]: `Prison` "]);
        }
    }
    both(explorer().home(QuestId::Title)).iter().for_each(Report::assert_clean);
}
