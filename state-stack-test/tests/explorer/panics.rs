//! One bug is one finding, which names the state whose code ran.

use std::hint::black_box;
use std::{panic, thread};

use state_stack::{Next, state_machine};
use state_stack_test::Explorer;
use state_stack_test::FindingKind::Panic;

use crate::rooms::*;
use crate::{assert_mentions, panic_message};

/// The findings of a game in which each key runs `code` on the field.
fn findings(keys: u8, code: impl Fn(u8)) -> Vec<String> {
    let explorer = rooms(keys, |_, (): &mut (), key| {
        code(key);
        Stay
    });
    explorer.budget(400).run().findings().iter().map(ToString::to_string).collect()
}

#[test]
fn values_in_a_message_make_no_new_finding() {
    let names = ["Herb", "Iron Sword", "Key"];
    let bugs: [&dyn Fn(usize); 7] = [
        &|key| _ = names[key + 3],
        &|key| panic!("no item {:?} at {:?}", names[key], (key, -1.5)),
        &|key| panic!("there is no {} in the bag", names[key]),
        &|key| panic!("unknown key: {:?}", [InField, InHall, InCellar][key]),
        &|key| assert_eq!(names[key], ""),
        &|key| black_box(Err(format!("slot {key} is empty"))).unwrap(),
        &|key| black_box(Err(Some(names[key]))).unwrap(),
    ];
    assert_eq!(bugs.map(|bug| findings(3, |key| bug(key.into())).len()), [1; 7]);
}

#[test]
fn other_messages_from_one_line_are_other_findings() {
    #[derive(Debug, Clone, Copy)]
    enum Error {
        NoPrice,
        NoTile,
    }

    let texts = ["no such price", "no such tile"];
    let bugs: [&dyn Fn(usize); 4] = [
        &|key| black_box(Err(texts[key])).unwrap(),
        &|key| black_box(Err([Error::NoPrice, Error::NoTile][key])).unwrap(),
        &|key| panic::panic_any(texts[key]),
        &|key| panic!("{}", ["the bag is empty", "cannot divide by zero"][key]),
    ];
    assert_eq!(bugs.map(|bug| findings(2, |key| bug(key.into())).len()), [2; 4]);
}

#[test]
fn a_message_with_no_end_of_forms_is_a_few_findings() {
    assert_eq!(findings(26, |key| panic!("{}", char::from(b'a' + key))).len(), 8);
}

#[test]
fn panics_inside_the_standard_library_differ_by_their_callers() {
    #[inline(never)]
    fn age(years: [u8; 2]) -> u8 {
        years.iter().sum()
    }

    #[inline(never)]
    fn weight(kilos: [u8; 2]) -> u8 {
        black_box(kilos).iter().sum()
    }

    let found = findings(4, |key| _ = [age, weight][usize::from(key % 2)]([200, 100 + key]));
    assert_eq!(found.len(), 2, "{found:#?}");
    found.iter().for_each(|it| assert_mentions(it, &["library/core", "called from", "panics"]));
}

#[test]
fn panics_on_worker_threads_differ_by_what_the_worker_did() {
    let work = |key| {
        assert!(key != 0, "no disk");
        assert!(key != 1, "no network");
    };
    let hosts: [&dyn Fn(u8); 3] = [
        &|key| thread::spawn(move || work(key)).join().unwrap(),
        &|key| thread::scope(|scope| _ = scope.spawn(|| work(key))),
        &|key| {
            thread::spawn(move || work(key)).join().unwrap_or_else(|it| panic::resume_unwind(it))
        },
    ];
    for host in hosts {
        let found = findings(2, host);
        assert_eq!(found.len(), 2, "{found:#?}");
        assert_mentions(&found.concat(), &["on a worker thread", "no disk", "no network"]);
    }
}

#[state_machine(context = u8)]
enum Inventory {
    #[state(initial, call(Confirm))]
    Bag,
    #[state(returns = bool)]
    Confirm,
}

#[state_machine(Inventory)]
trait Keys {
    #[transition]
    fn key(&mut self, herbs: &mut u8, key: u8) -> Next<Self>;
}

#[state_machine(Inventory)]
impl Keys for Bag {
    fn key(&mut self, herbs: &mut u8, _: u8) -> Next<Self> {
        if call!(Confirm) {
            *herbs = herbs.checked_sub(1).unwrap();
        }
        Next::stay()
    }
}

impl Keys for Confirm {
    fn key(&mut self, _: &mut u8, key: u8) -> Next<Self> {
        Next::pop_with(key == 1)
    }
}

#[test]
fn a_finding_names_the_state_whose_code_ran_and_not_the_one_on_top() {
    let start = || (InventoryStack::new(&mut 0, Bag), 0);
    let report = Explorer::new(start, 0..2, |stack, herbs, key| _ = stack.key(herbs, *key))
        .budget(500)
        .run();
    assert_mentions(&report, &["error[1]: the game panicked in `Bag`", "1 finding"]);
}

#[test]
fn a_picture_that_panics_is_a_finding_that_replays() {
    let explorer = rooms(2, |_, (): &mut (), key| doors(key))
        .picture(|stack, ()| ["", "field", "hall"][stack.depth()]);
    let report = explorer.run();
    assert_eq!(found(&report), [(Panic, vec![0, 0])]);
    assert_mentions(&report, &["the picture of `Cellar` panicked", "| hall"]);
    assert_mentions(&panic_message(|| explorer.replay([0, 0, 1])), &["the picture of `Cellar`"]);
}
