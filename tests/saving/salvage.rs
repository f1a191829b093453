//! A stale stack does not cost the rest of a save.

use serde::{Deserialize, Serialize};

use crate::machine::{ScreenStack, states};

#[derive(Serialize, Deserialize)]
struct Save {
    #[serde(with = "state_stack::salvage")]
    screens: ScreenStack,
    gold: u32,
}

fn seen(save: Save) -> String {
    format!("[{}] {}", save.screens, save.gold)
}

#[test]
fn every_format_keeps_the_bottom_that_the_graph_accepts() {
    #[derive(Serialize)]
    #[serde(rename = "Save")]
    struct Stale<T> {
        screens: T,
        gold: u32,
    }

    let [_, field, battle, bag, confirm, _] = states();
    let cases = [
        (vec![field.clone(), battle, confirm.clone(), bag], "[Field > Battle] 500"),
        (vec![confirm, field], "[] 500"),
    ];
    for (screens, expected) in cases {
        let stale = Stale { screens, gold: 500 };
        let saves = [
            serde_json::from_str(&serde_json::to_string(&stale).unwrap()).unwrap(),
            ron::from_str(&ron::to_string(&stale).unwrap()).unwrap(),
            postcard::from_bytes(&postcard::to_allocvec(&stale).unwrap()).unwrap(),
            bincode::deserialize(&bincode::serialize(&stale).unwrap()).unwrap(),
        ];
        assert_eq!(saves.map(seen), [expected; 4]);
    }
}

#[test]
fn json_stops_at_a_state_of_any_shape_that_no_longer_exists() {
    for gone in [r#""Shop""#, r#"{"Shop":{"gold":[1]}}"#, r#"{"Shop":[1,2]}"#, r#"{"Shop":null}"#] {
        let file =
            format!(r#"{{"screens":["Title",{gone},{{"Bag":"unreadable"}},"Pause"],"gold":500}}"#);
        assert_eq!(seen(serde_json::from_str(&file).unwrap()), "[Title] 500");
        assert_eq!(
            seen(serde_json::from_value(serde_json::from_str(&file).unwrap()).unwrap()),
            "[Title] 500"
        );
    }
}

#[test]
fn a_damaged_file_is_still_an_error() {
    for screens in [r#"["Title",{"Shop":{"gold":}}]"#, r#"["Title","#, "7"] {
        assert!(
            serde_json::from_str::<Save>(&format!(r#"{{"screens":{screens},"gold":500}}"#))
                .is_err()
        );
    }
}

#[test]
fn a_good_stack_comes_back_whole() {
    let save = Save { screens: crate::machine::deepest_stack(), gold: 1 };
    let loaded: Save = postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()).unwrap();
    assert_eq!(loaded.screens, save.screens);
}
