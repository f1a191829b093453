//! A game that does not do the same twice gets a warning, and keeps its findings.

use std::cell::Cell;
use std::rc::Rc;

use state_stack_test::FindingKind::{Invariant, Panic};

use crate::assert_mentions;
use crate::rooms::*;

#[test]
fn a_game_that_reads_a_clock() {
    for has_fingerprint in [false, true] {
        let clock = Cell::new(0_u32);
        let mut explorer = rooms(4, |room, (): &mut (), key| {
            assert!(key != 3 || room != InField, "the plain bug");
            clock.set(clock.get() + 1);
            if clock.get() % 7 < 3 { Stay } else { doors(key) }
        });
        if has_fingerprint {
            explorer = explorer.fingerprint(|_, ()| ());
        }
        let report = explorer.home(InField).run();
        assert_eq!((found(&report), report.is_exhaustive()), (vec![(Panic, vec![3])], false));
        assert_mentions(
            &report,
            &["not deterministic", "first: ", "then: ", "clocks, statics, files and hash order"],
        );
        assert_eq!(report.to_string().matches("not deterministic").count(), 1);
    }
}

#[test]
fn a_fault_that_does_not_come_again_is_still_a_finding() {
    let clock = Cell::new(0);
    let explorer = rooms(3, |_, (): &mut (), key| {
        assert!(clock.replace(clock.get() + 1) != 5, "only once");
        doors(key)
    });
    let report = explorer.invariant("not at noon", |_, ()| clock.get() != 500).run();
    assert_eq!(
        report.findings().iter().map(|it| it.kind()).collect::<Vec<_>>(),
        [Panic, Invariant]
    );
    assert_mentions(&report, &["not deterministic", "only once", "did not happen again"]);
}

#[test]
fn a_start_that_differs_each_time() {
    let starts = Cell::new(0);
    let start = || {
        let mut stack = ScreenStack::new(Field);
        (0..starts.replace(starts.get() + 1) % 3).for_each(|_| _ = stack.make(In));
        (stack, ())
    };
    let explorer =
        state_stack_test::Explorer::new(start, 0..3, |stack, (), key| _ = stack.make(doors(*key)));
    let report = explorer.home(InField).progress(|stack, ()| stack.depth()).budget(20_000).run();
    assert_eq!((found(&report), report.is_clean()), (vec![], false));
    assert_mentions(&report, &["not deterministic"]);
}

#[test]
fn a_snapshot_that_shares_its_state() {
    let explorer = rooms(2, |_, count: &mut Rc<Cell<u8>>, _| {
        count.set((count.get() + 1) % 3);
        Stay
    });
    let report = explorer.fingerprint(|_, count| count.get()).snapshots().run();
    assert_mentions(&report, &["must not share an `Rc`"]);
}
