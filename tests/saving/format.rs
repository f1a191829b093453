//! The stored format is permanent, so the golden files are never rewritten.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::machine::{Screen, ScreenId, ScreenStack, deepest_stack, states};

const JSON: &str = include_str!("golden/stack.json");
const RON: &str = include_str!("golden/stack.ron");
/// Version 1, version 2 with no names of fields, and version 2. In JSON and RON all are the same.
pub const POSTCARD: [&[u8]; 3] = [
    include_bytes!("golden/stack.postcard"),
    include_bytes!("golden/stack.v2.postcard"),
    include_bytes!("golden/stack.v2.fields.postcard"),
];
const BINCODE: [&[u8]; 3] = [
    include_bytes!("golden/stack.bincode"),
    include_bytes!("golden/stack.v2.bincode"),
    include_bytes!("golden/stack.v2.fields.bincode"),
];

#[test]
fn saving_writes_the_golden_files() {
    assert_eq!(serde_json::to_string(&deepest_stack()).unwrap(), JSON.trim_end());
    assert_eq!(ron::to_string(&deepest_stack()).unwrap(), RON.trim_end());
    assert_eq!(postcard::to_allocvec(&deepest_stack()).unwrap(), POSTCARD[2]);
    assert_eq!(bincode::serialize(&deepest_stack()).unwrap(), BINCODE[2]);
}

#[test]
fn the_golden_files_load() {
    assert_eq!(serde_json::from_str::<ScreenStack>(JSON).unwrap(), deepest_stack());
    assert_eq!(ron::from_str::<ScreenStack>(RON).unwrap(), deepest_stack());
    for version in 0..3 {
        assert_eq!(
            postcard::from_bytes::<ScreenStack>(POSTCARD[version]).unwrap(),
            deepest_stack()
        );
        assert_eq!(bincode::deserialize::<ScreenStack>(BINCODE[version]).unwrap(), deepest_stack());
    }
}

#[test]
fn the_enum_by_itself_is_still_stored_by_its_index() {
    assert_eq!(postcard::to_allocvec(&Vec::from_iter(deepest_stack())).unwrap(), POSTCARD[0]);
}

#[test]
fn a_dialog_saved_open_answers_the_state_that_asked_and_nothing_is_entered() {
    let (mut stack, mut log): (ScreenStack, _) = (serde_json::from_str(JSON).unwrap(), Vec::new());
    stack.yes(&mut log);
    stack.yes(&mut log);
    assert_eq!(log, ["slot 4 hears true"]);
}

#[test]
fn an_alias_keeps_a_renamed_state_loading() {
    let old = JSON.replace("Confirm", "YesNo");
    assert_eq!(serde_json::from_str::<ScreenStack>(&old).unwrap(), deepest_stack());
    assert_eq!(serde_json::from_str::<ScreenId>(r#""YesNo""#).unwrap(), ScreenId::Confirm);
}

#[test]
fn a_finished_stack_is_the_empty_sequence() {
    let stack: ScreenStack = serde_json::from_str("[]").unwrap();
    assert!(stack.is_finished());
    assert_eq!(serde_json::to_string(&stack).unwrap(), "[]");
}

/// The rule of the graph in `machine.rs`, written out.
fn is_reachable(stack: &[Screen]) -> bool {
    let initials: String = stack.iter().map(|state| &state.name()[..3]).collect();
    let without_pause = initials.strip_suffix("Pau").filter(|rest| !rest.is_empty());
    let legal = ["", "Tit", "Fie", "FieBat", "FieBag", "FieBatBag", "FieBagCon", "FieBatBagCon"];
    legal.contains(&without_pause.unwrap_or(&initials))
}

proptest! {
    #![proptest_config(Config {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn every_format_loads_exactly_the_reachable_stacks(
        saved in prop_oneof![
            proptest::sample::subsequence(states().to_vec(), 0..=6),
            proptest::collection::vec(proptest::sample::select(states().to_vec()), 0..8),
        ]
    ) {
        let loaded: [Option<ScreenStack>; 3] = [
            serde_json::from_str(&serde_json::to_string(&saved).unwrap()).ok(),
            ron::from_str(&ron::to_string(&saved).unwrap()).ok(),
            postcard::from_bytes(&postcard::to_allocvec(&saved).unwrap()).ok(),
        ];
        for stack in loaded {
            let states = stack.map(|stack| stack.iter().cloned().collect::<Vec<_>>());
            prop_assert_eq!(states.as_ref(), is_reachable(&saved).then_some(&saved));
        }
    }
}
