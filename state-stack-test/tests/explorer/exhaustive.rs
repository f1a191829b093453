//! The search with a fingerprint.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use state_stack_test::FindingKind::{Panic, Trap};

use crate::assert_mentions;
use crate::rooms::*;

const ROOMS: [ScreenId; 3] = [InField, InHall, InCellar];
const VALUES: usize = 4;
const KEYS: usize = 2;

/// A room, by its depth less one, and the value of the context.
type Situation = (usize, usize);

/// A game of random rules: for each situation and key, the next situation.
struct Table(Vec<Situation>);

impl Table {
    fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let rows = (0..ROOMS.len() * VALUES * KEYS).map(|row| {
            let (room, value) = (row / (VALUES * KEYS), row / KEYS % VALUES);
            let room = [room.saturating_sub(1), room, (room + 1).min(2)][rng.usize(..3)];
            (room, if rng.bool() { value } else { rng.usize(..VALUES) })
        });
        Self(rows.collect())
    }

    fn next(&self, (room, value): Situation, key: usize) -> Situation {
        self.0[(room * VALUES + value) * KEYS + key]
    }

    /// The fewest keys to each situation, found by relaxing until nothing can change.
    fn distances(&self, from: Situation) -> BTreeMap<Situation, usize> {
        let mut distances = BTreeMap::from([(from, 0)]);
        for _ in 0..ROOMS.len() * VALUES {
            for (situation, distance) in distances.clone() {
                for key in 0..KEYS {
                    distances.entry(self.next(situation, key)).or_insert(distance + 1);
                }
            }
        }
        distances
    }

    fn is_trap(&self, situation: Situation) -> bool {
        let leaves_home =
            |it: &Situation| it.0 == 0 && (0..KEYS).any(|key| self.next(*it, key).0 == 1);
        !self.distances(situation).keys().any(leaves_home)
    }

    /// Whether it is trapped, leads only to what leads back, and has nothing lower among that.
    fn is_to_blame(&self, situation: Situation) -> bool {
        let is_its_equal =
            |it: &Situation| it.0 >= situation.0 && self.distances(*it).contains_key(&situation);
        self.is_trap(situation) && self.distances(situation).keys().all(is_its_equal)
    }

    fn explorer(&self) -> state_stack_test::Explorer<'_, Screen, usize, u8> {
        let explorer = rooms(KEYS as u8, |room, value: &mut usize, key| {
            let room = ROOMS.iter().position(|it| *it == room).unwrap();
            let next;
            (next, *value) = self.next((room, *value), key.into());
            if next > room {
                In
            } else if next < room {
                Out
            } else {
                Stay
            }
        });
        explorer.home(InField).longest_wait(20)
    }

    fn after(&self, keys: &[u8]) -> Situation {
        keys.iter().fold((0, 0), |situation, key| self.next(situation, usize::from(*key)))
    }
}

#[test]
fn traps_and_routes_agree_with_a_model_on_random_games() {
    let mut games_with_traps = 0;
    for seed in 0..200 {
        let table = Table::new(seed);
        let distances = table.distances((0, 0));
        let nearest = |room, must_trap: bool| {
            let fits = |it: Situation| it.0 == room && (!must_trap || table.is_trap(it));
            distances.iter().filter(|(it, _)| fits(**it)).map(|(_, distance)| *distance).min()
        };
        let blamed = (0..3)
            .filter(|room| distances.keys().any(|it| it.0 == *room && table.is_to_blame(*it)));
        let traps: BTreeMap<_, _> =
            blamed.filter_map(|room| Some((room, nearest(room, true)?))).collect();
        games_with_traps += usize::from(!traps.is_empty());

        let explorer = table.explorer().fingerprint(|_, value| *value).budget(2_000);
        for report in [explorer.run(), explorer.snapshots().run()] {
            assert!(report.is_exhaustive());
            assert_mentions(&report, &[&format!("with {} situation", distances.len())]);
            let routes = report.findings().iter().map(|finding| finding.inputs());
            assert!(routes.clone().all(|keys| table.is_trap(table.after(keys))));
            assert_eq!(routes.len(), traps.len());
            assert_eq!(traps, routes.map(|keys| (table.after(keys).0, keys.len())).collect());
            for (room, id) in ROOMS.into_iter().enumerate() {
                assert_eq!(report.route_to(id).map(<[_]>::len), nearest(room, false));
            }
        }

        if seed < 60 {
            let report = table.explorer().budget(60_000).run();
            let ends = report.findings().iter().map(|finding| table.after(finding.inputs()));
            assert!(ends.clone().all(|end| table.is_trap(end)), "{seed}: {report}");
            assert_eq!(ends.len(), traps.len(), "{seed}: {report}");
        }
    }
    assert!(games_with_traps > 20);
}

#[test]
fn guided_play_finds_what_a_fingerprint_hides_and_withdraws_the_claim() {
    let explorer = |is_a_panic: bool| {
        let explorer = rooms(4, move |room, (cursor, lamp): &mut (u8, bool), key| {
            *cursor = if room == InHall && key == 2 { *cursor + 1 } else { *cursor }.min(3);
            let is_hit = room == InHall && *cursor == 3 && key == 3;
            assert!(!(is_hit && is_a_panic));
            *lamp |= is_hit;
            doors(key)
        });
        explorer.fingerprint(|_, (_, lamp)| *lamp)
    };
    assert_eq!(found(&explorer(true).run()), [(Panic, vec![0, 2, 2, 2, 3])]);
    for report in [explorer(true).run(), explorer(false).run()] {
        assert!(!report.is_exhaustive() && !report.is_clean());
        assert_mentions(&report, &["the fingerprint leaves out something"]);
    }
}

#[test]
fn an_input_that_leads_two_ways_from_one_situation_withdraws_the_claim() {
    let explorer = rooms(3, |_, presses: &mut u8, key| {
        *presses = presses.saturating_add(u8::from(key == 2));
        if *presses >= 5 { Stay } else { doors(key) }
    });
    let report = explorer.fingerprint(|_, _| ()).budget(20_000).run();
    assert!(!report.is_exhaustive());
    assert_mentions(&report, &["the fingerprint leaves out something"]);
}

#[test]
fn a_trap_that_a_fingerprint_hides_is_found() {
    let explorer = rooms(3, |room, ropes_lost: &mut u8, key| {
        *ropes_lost = ropes_lost.saturating_add(u8::from(room == InField && key == 2));
        if room == InCellar && *ropes_lost >= 3 { Stay } else { doors(key) }
    });
    let report = explorer.home(InField).fingerprint(|_, _| ()).budget(60_000).run();
    assert_eq!(
        (found(&report), report.is_exhaustive()),
        (vec![(Trap, vec![2, 2, 2, 0, 0])], false)
    );
}

#[test]
fn a_proved_trap_says_so() {
    let explorer =
        rooms(2, |room, (): &mut (), key| if room == InCellar { Stay } else { doors(key) });
    let report = explorer.home(InField).fingerprint(|_, ()| ()).run();
    assert_eq!(found(&report), [(Trap, vec![0, 0])]);
    assert_mentions(
        &report,
        &["`Cellar` is a trap: there is no way home to `Field`", "note: proved"],
    );
}

#[test]
fn values_with_one_hash_are_still_told_apart() {
    #[derive(PartialEq, Eq)]
    struct Colliding(u8);

    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }

    let explorer = rooms(1, |_, count: &mut u8, _| {
        *count = (*count + 1) % 20;
        Stay
    });
    let report = explorer.fingerprint(|_, count| Colliding(*count)).run();
    assert_mentions(&report, &["exhaustive with 20 situations"]);
}

#[test]
fn an_endless_counter_is_no_trap_and_hides_no_edge() {
    // The hall is a cutscene, longer than a breadth-first search can see to its end.
    let explorer = rooms(3, |room, (clock, frames): &mut (u64, u32), key| {
        *clock += 1 + u64::from(key);
        *frames = if room == InHall { *frames + 1 } else { 0 };
        match room {
            InHall if *frames < 300 => Stay,
            _ => doors(key),
        }
    });
    let explorer = explorer.home(InField).fingerprint(|_, both| *both).budget(200_000);
    for report in [explorer.run(), explorer.snapshots().run()] {
        report.assert_clean();
        assert!(!report.is_exhaustive());
    }
}

#[test]
fn a_trap_with_an_endless_counter_is_found_but_not_proved() {
    let explorer = rooms(2, |room, clock: &mut u64, key| {
        *clock += 1;
        if room == InCellar { Stay } else { doors(key) }
    });
    let report = explorer.home(InField).fingerprint(|_, clock| *clock).budget(50_000).run();
    assert_eq!(found(&report), [(Trap, vec![0, 0])]);
    assert_mentions(&report, &["`Cellar` looks like a trap", "grows without end"]);
}

#[test]
fn what_lies_too_deep_for_breadth_first_is_still_found_and_proved() {
    // The field has more situations than the budget, and its door opens after 40 presses of key 2.
    let explorer = rooms(4, |room, (history, presses): &mut (u64, u32), key| match room {
        InField if key == 0 && *presses >= 40 => {
            (*history, *presses) = (0, 0);
            In
        }
        InField => {
            *history = history.wrapping_mul(5).wrapping_add(u64::from(key) + 1);
            *presses += u32::from(key == 2);
            assert!(*presses < 60);
            Stay
        }
        _ => Stay,
    });
    let report = explorer.home(InField).fingerprint(|_, both| *both).budget(400_000).run();
    assert_eq!(
        found(&report),
        [(Panic, vec![2; 60]), (Trap, [vec![2; 40], vec![0]].concat())],
        "{report}"
    );
    assert_mentions(&report, &["note: proved", "not exhaustive"]);
}

#[test]
fn a_fingerprint_that_leaves_out_a_timer_gives_a_warning_and_no_trap() {
    let explorer = rooms(2, |room, frames: &mut u32, key| {
        *frames = if room == InCellar { *frames + 1 } else { 0 };
        if (1..250).contains(frames) { Stay } else { doors(key) }
    });
    let report = explorer.home(InField).fingerprint(|_, _| ()).budget(20_000).run();
    assert_eq!(found(&report), []);
    assert!(!report.is_exhaustive());
    assert_mentions(&report, &["the fingerprint leaves out something"]);
}

#[test]
fn a_search_with_no_room_for_snapshots_replays_and_is_still_exhaustive() {
    let explorer =
        || rooms(3, |_, (): &mut (), key| doors(key)).fingerprint(|_, ()| ()).snapshots();
    // Three keys in each of three rooms, which are none, one and two keys away.
    assert!(explorer().budget(16).run().is_exhaustive());
    assert!(!explorer().snapshot_memory(0).budget(16).run().is_exhaustive());
    assert!(explorer().snapshot_memory(0).budget(28).run().is_exhaustive());
}
