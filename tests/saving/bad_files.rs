//! A bad file gets an error at its first bad state.

use std::io::Read;

use serde::{Deserialize, Serialize};
use state_stack::state_machine;

use crate::format::POSTCARD;
use crate::machine::{ScreenStack, deepest_stack};

fn error(json: &str) -> String {
    serde_json::from_str::<ScreenStack>(json).unwrap_err().to_string()
}

#[test]
fn each_kind_of_mistake_is_named() {
    let cases = [
        (r#"[{"Bag":[1,2]}]"#, "`Bag` at position 0 cannot be at the bottom"),
        (r#"["Title",{"Confirm":""}]"#, "`Confirm` at position 1 cannot be directly above `Title`"),
        (r#"["Title","Pause","Pause"]"#, "`Pause` at position 2 cannot interrupt `Pause`"),
        (r#"["Shop"]"#, "unknown variant `Shop`"),
        (r#"{"Title":null}"#, "expected a sequence of `Screen` states"),
    ];
    for (json, expected) in cases {
        assert!(error(json).contains(expected), "{}", error(json));
    }
}

#[test]
fn every_truncation_is_an_error() {
    let json = serde_json::to_vec(&deepest_stack()).unwrap();
    for length in 0..json.len() {
        assert!(serde_json::from_slice::<ScreenStack>(&json[..length]).is_err());
    }
    for length in 0..POSTCARD[2].len() {
        assert!(postcard::from_bytes::<ScreenStack>(&POSTCARD[2][..length]).is_err());
    }
}

#[test]
fn reading_stops_at_the_first_bad_state() {
    let start = br#"["Title","Title","#;
    let mut rest = std::io::repeat(b' ').take(1 << 20);
    let file = start.chain(&b"0"[..]).chain(&mut rest);
    let error = serde_json::from_reader::<_, ScreenStack>(file).unwrap_err();
    assert!(error.to_string().contains("position 1"));
    assert_eq!(rest.limit(), 1 << 20);
}

#[state_machine(heap)]
#[derive(Serialize, Deserialize)]
enum Browser {
    #[state(initial, push(Folder))]
    Folder,
}

#[test]
fn a_length_prefix_reserves_nothing() {
    // A million states are promised, and there are bytes enough; the second is unknown.
    let mut file = postcard::to_allocvec(&vec![0_u8; 1_000_000]).unwrap();
    file[4] = 9;
    let counted = allocation_counter::measure(|| {
        assert!(postcard::from_bytes::<BrowserStack>(&file).is_err());
    });
    assert!(counted.bytes_total < 100, "{counted:?}");
}

#[test]
fn a_long_stack_loads_in_linear_memory() {
    let file = postcard::to_allocvec(&vec![0_u8; 100_000]).unwrap();
    let counted = allocation_counter::measure(|| {
        assert_eq!(postcard::from_bytes::<BrowserStack>(&file).unwrap().depth(), 100_000);
    });
    assert!(counted.bytes_total < 400_000, "{counted:?}");
}

#[test]
fn inline_stacks_save_and_load_with_no_allocation() {
    let mut buffer = [0; 16];
    let counted = allocation_counter::measure(|| {
        let stack: ScreenStack = postcard::from_bytes(&[2, 0, 5]).unwrap();
        let saved = postcard::to_slice(&stack, &mut buffer).unwrap();
        assert!(postcard::from_bytes::<ScreenStack>(saved).unwrap() == stack);
    });
    assert_eq!(counted.count_total, 0);
}
