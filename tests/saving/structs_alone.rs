//! With `states(derive(..))`, a state's struct is stored by itself as a plain struct would be.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::plain_twins::{Encodings, encodings};

fn seven() -> u8 {
    7
}

/// The struct `$name`, plain and as the third state of a machine with these attributes.
macro_rules! twins {
    (
        $test:ident: $(#[$on_enum:meta])* enum { $(#[$on_first:meta])* }
        $(#[$on_both:meta])* $name:ident $fields:tt
        loads $($good:literal)* refuses $($bad:literal)*
    ) => {
        mod $test {
            #[allow(unused_imports)]
            use super::{Deserialize, Serialize, seven};

            #[derive(Serialize, Deserialize)]
            $(#[$on_both])*
            struct $name $fields

            mod annotated {
                #[allow(unused_imports)]
                use super::{Deserialize, Serialize, seven};

                #[state_stack::state_machine(states(derive(Serialize, Deserialize)))]
                #[derive(Serialize, Deserialize)]
                $(#[$on_enum])*
                pub enum Screen {
                    #[state(initial)] $(#[$on_first])* First,
                    #[state(initial)] Second { other: char },
                    #[state(initial)] $(#[$on_both])* $name $fields,
                }
            }

            #[test]
            fn same_format() {
                $(super::load_alike::<$name, annotated::$name>($good);)*
                $(super::refuse_alike::<$name, annotated::$name>($bad);)*
            }
        }
    };
}

fn load_alike<Plain, State>(json: &str)
where
    Plain: Serialize + DeserializeOwned,
    State: Serialize + DeserializeOwned,
{
    fn reloaded<T: Serialize + DeserializeOwned>(json: &str) -> [Option<Encodings>; 3] {
        let saved = encodings(&serde_json::from_str::<T>(json).unwrap());
        let from_ron: T = ron::from_str(saved.1.as_ref().unwrap()).unwrap();
        let from_bytes = saved.2.as_ref().and_then(|it| postcard::from_bytes::<T>(it).ok());
        [Some(saved), Some(encodings(&from_ron)), from_bytes.as_ref().map(encodings)]
    }
    assert_eq!(reloaded::<State>(json), reloaded::<Plain>(json));
}

fn refuse_alike<Plain: DeserializeOwned, State: DeserializeOwned>(json: &str) {
    let plain = serde_json::from_str::<Plain>(json).err().unwrap().to_string();
    let state = serde_json::from_str::<State>(json).err().unwrap().to_string();
    assert_eq!(state, plain);
}

twins! {
    plain: enum {} Bag { cursor: u8, r#type: String }
    loads r#"{"cursor":1,"type":"a"}"# r#"{"type":"a","new":[],"cursor":1}"# r#"[1,"a"]"#
    refuses r#"{"cursor":1}"# r#"{"cursor":1,"cursor":1}"# "[1]" "3" r#"{"Bag":{"cursor":1,"type":"a"}}"#
}

twins! { no_fields: enum {} Bag {} loads "{}" "[]" refuses "null" }

twins! {
    renamed: #[serde(rename = "Screen", rename_all = "snake_case")] enum { #[serde(alias = "Bag")] }
    #[serde(rename_all = "camelCase")]
    Bag { first_row: u8, #[serde(rename = "n", alias = "count")] serializer: u8 }
    loads r#"{"firstRow":1,"n":2}"# r#"{"firstRow":1,"count":2}"#
    refuses r#"{"first_row":1,"n":2}"#
}

twins! {
    field_attributes: enum {}
    Bag {
        #[serde(default = "seven")] age: u8,
        #[serde(skip)] _cache: Vec<u8>,
        #[serde(default, skip_serializing_if = "Option::is_none")] note: Option<std::net::Ipv4Addr>,
    }
    loads "{}" r#"{"age":1,"note":"1.2.3.4"}"#
    refuses r#"{"note":1}"#
}

twins! { after_a_skipped_state: enum { #[serde(skip)] } Bag { cursor: u8 } loads r#"{"cursor":1}"# refuses "{}" }
twins! { tagged_inside: #[serde(tag = "is")] enum {} Bag { cursor: u8 } loads r#"{"cursor":1}"# refuses "{}" }
twins! { untagged: #[serde(untagged)] enum {} Bag { cursor: u8 } loads r#"{"cursor":1}"# refuses "{}" }

twins! {
    strict_enum: #[serde(deny_unknown_fields)] enum {} Bag { cursor: u8 }
    loads r#"{"cursor":1,"new":2}"# refuses "{}"
}

twins! {
    flattened: enum {} Bag { #[serde(flatten)] rest: std::collections::BTreeMap<String, u8> }
    loads r#"{"a":1}"# refuses "3"
}

#[test]
fn the_struct_has_its_own_name_and_attributes() {
    #[state_stack::state_machine(states(derive(Serialize, Deserialize)))]
    #[derive(Serialize, Deserialize)]
    enum Screen {
        #[state(initial, type = Backpack)]
        #[serde(rename = "bag")]
        Bag { cursor: u8 },
    }

    #[state_stack::state_machine(states(derive(Deserialize), serde(deny_unknown_fields)))]
    #[derive(Deserialize)]
    enum Strict {
        #[state(initial)]
        Shop { cursor: u8 },
    }

    let backpack: Backpack = ron::from_str("Backpack(cursor: 2)").unwrap();
    assert_eq!(encodings(&backpack).1.unwrap(), "Backpack(\n    cursor: 2,\n)");
    assert_eq!(serde_json::from_str::<Shop>(r#"{"cursor":2}"#).unwrap().cursor, 2);
    assert!(serde_json::from_str::<Shop>(r#"{"cursor":2,"new":1}"#).is_err());
}

#[test]
fn one_state_may_hold_another() {
    #[state_stack::state_machine(states(derive(Serialize, Deserialize)))]
    #[derive(Serialize, Deserialize)]
    enum Screen {
        #[state(initial)]
        Bag { cursor: u8 },
        #[state(initial)]
        Shop { from: Bag, inside: Option<Box<Shop>> },
    }

    let json = r#"{"Shop":{"from":{"cursor":1},"inside":{"from":{"cursor":2},"inside":null}}}"#;
    let screen: Screen = serde_json::from_str(json).unwrap();
    let (_, ron, bytes) = encodings(&screen);
    let reloaded: [Screen; 2] =
        [ron::from_str(&ron.unwrap()).unwrap(), postcard::from_bytes(&bytes.unwrap()).unwrap()];
    assert_eq!(reloaded.map(|it| serde_json::to_string(&it).unwrap()), [json; 2]);
}
