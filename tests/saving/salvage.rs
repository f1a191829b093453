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

mod with_fields {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Serialize};
    use state_stack::{Nested, state_machine};

    #[state_machine(inner, driven)]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Page {
        #[state(initial)]
        Feed,
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Item {
        Herb,
        Key { door: u8 },
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Loose {
        Item(Item),
        Number(u8),
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Flat {
        #[serde(flatten)]
        counts: BTreeMap<String, u8>,
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Name(String);

    #[state_machine(driven)]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    enum Screen {
        #[state(initial, push(Bag, Map, Tabs, Odd))]
        Road,
        Bag {
            items: Vec<Option<Item>>,
            cursor: u8,
        },
        Map(u8, u8),
        Tabs(Nested<Page, 2>),
        Odd(Vec<Loose>, Flat, BTreeMap<u8, Option<Name>>, [Item; 2], ()),
    }

    #[derive(Serialize, Deserialize)]
    struct Save(#[serde(with = "state_stack::salvage")] ScreenStack, u32);

    #[test]
    fn json_stops_at_a_state_that_no_longer_fits() {
        let stale = [
            r#"{"Bag":{"items":[]}}"#,
            r#"{"Bag":{"items":[],"page":{"a":[1]},"cursor":1}}"#,
            r#"{"Bag":{"cursor":300,"items":["Herb"]}}"#,
            r#"{"Bag":{"items":["Herb",{"Sword":[1]},null],"cursor":1}}"#,
            r#"{"Bag":{"items":[{"Key":{}},"Herb"],"cursor":1}}"#,
            r#"{"Map":[1]}"#,
            r#"{"Map":[1,2,[3]]}"#,
            r#"{"Tabs":[0,["Feed","Gone"],["Feed"]]}"#,
            r#"{"Tabs":[0,["Feed","Feed"],["Feed"]]}"#,
            r#"{"Tabs":[0,["Feed"]]}"#,
            r#"{"Tabs":[0,["Feed"],["Feed"],["Feed"]]}"#,
        ];
        for state in stale {
            let file = format!(r#"[["Road",{state},"Above"],500]"#);
            let saves: [Save; 2] = [
                serde_json::from_str(&file).expect(state),
                serde_json::from_value(serde_json::from_str(&file).unwrap()).expect(state),
            ];
            assert_eq!(saves.map(|it| format!("{} {}", it.0, it.1)), ["Road 500"; 2], "{state}");
        }
    }

    #[test]
    fn ron_stops_at_a_state_that_has_gained_a_field() {
        let Save(screens, gold) = ron::from_str("([Road,Bag(items:[Some(Herb)])],500)").unwrap();
        assert_eq!((screens.to_string(), gold), ("Road".to_owned(), 500));
    }

    #[test]
    fn what_cannot_be_skipped_is_an_error_that_names_the_cause() {
        let file = r#"[["Road",{"Bag":{"cursor":[1],"items":[]}}],500]"#;
        let error = serde_json::from_str::<Save>(file).err().unwrap().to_string();
        assert!(error.starts_with("invalid type: sequence, expected u8"), "{error}");
    }

    #[test]
    fn a_state_that_fits_is_kept_whatever_it_holds() {
        let odd = Odd(
            vec![Loose::Item(Item::Herb), Loose::Item(Item::Key { door: 1 }), Loose::Number(2)],
            Flat { counts: [("a".to_owned(), 1)].into() },
            [(1, None), (2, Some(Name("b".into())))].into(),
            [Item::Key { door: 3 }, Item::Herb],
            (),
        );
        let save = Save(ScreenStack::from_states([Road.into(), odd.into()]).unwrap(), 500);
        let loaded: [Save; 3] = [
            serde_json::from_str(&serde_json::to_string(&save).unwrap()).unwrap(),
            serde_json::from_value(serde_json::to_value(&save).unwrap()).unwrap(),
            ron::from_str(&ron::to_string(&save).unwrap()).unwrap(),
        ];
        for it in loaded {
            assert_eq!(it.0, save.0);
        }
    }
}
