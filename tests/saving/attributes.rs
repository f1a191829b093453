//! serde's attributes that reach beyond the bytes of the enum.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{from_str, to_string};
use state_stack::state_machine;

#[test]
fn errors_name_the_enum_even_where_it_holds_itself() {
    #[state_machine]
    #[derive(Debug, Serialize, Deserialize)]
    enum Screen {
        #[state(initial, push(Secret))]
        Fade {
            #[serde(default = "Screen::nothing", skip_serializing_if = "Self::is_nothing")]
            then: Option<Box<Screen>>,
        },
        #[serde(skip)]
        Secret,
    }

    impl Screen {
        fn nothing() -> Option<Box<Self>> {
            None
        }

        fn is_nothing(then: &Option<Box<Self>>) -> bool {
            then.is_none()
        }
    }

    let nested = r#"{"Fade":{"then":{"Fade":{}}}}"#;
    assert_eq!(to_string(&from_str::<Screen>(nested).unwrap()).unwrap(), nested);
    let loading = from_str::<Screen>(r#"{"Fade":1}"#).unwrap_err().to_string();
    assert!(loading.contains("expected struct variant Screen::Fade "), "{loading}");
    let saving = to_string(&Screen::from(Secret)).unwrap_err().to_string();
    assert_eq!(saving, "the enum variant Screen::Secret cannot be serialized");
}

#[test]
fn a_name_that_looks_like_a_path_is_only_a_name() {
    #[state_machine]
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "Screen")]
    enum Screen {
        #[state(initial)]
        #[serde(rename = "Self::Home", alias = "Screen::Home")]
        Home {
            #[serde(rename(serialize = "Self::x"))]
            x: u8,
        },
    }

    let home: Screen = from_str(r#"{"Screen":"Screen::Home","x":1}"#).unwrap();
    assert_eq!(to_string(&home).unwrap(), r#"{"Screen":"Self::Home","Self::x":1}"#);
}

#[test]
fn rename_all_fields_reaches_the_structs() {
    #[state_machine(states(derive(Serialize, Deserialize)))]
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all_fields = "camelCase")]
    enum Screen {
        #[state(initial, push(Shop))]
        Bag { first_row: u8 },
        #[serde(rename_all(serialize = "UPPERCASE"))]
        Shop { first_row: u8 },
    }

    assert_eq!(to_string(&Bag { first_row: 1 }).unwrap(), r#"{"firstRow":1}"#);
    let shop: Shop = from_str(r#"{"firstRow":2}"#).unwrap();
    assert_eq!(to_string(&shop).unwrap(), r#"{"FIRST_ROW":2}"#);
    assert_eq!(from_str::<Bag>(r#"{"first_row":3}"#).unwrap().first_row, 3, "a released save");
}

#[test]
fn remote_self_leaves_the_impls_to_the_user() {
    #[state_machine]
    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Self")]
    enum Screen<T> {
        #[state(initial)]
        Bag { held: T },
    }

    impl<T: Serialize> Serialize for Screen<T> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Self::serialize(self, serializer)
        }
    }

    impl<'de> Deserialize<'de> for Screen<u8> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Self::Bag(bag) = Self::deserialize(deserializer)?;
            Ok(Bag { held: bag.held.min(9) }.into())
        }
    }

    let stack: ScreenStack<u8> = from_str(r#"[{"Bag":{"held":200}}]"#).unwrap();
    assert_eq!(to_string(&stack).unwrap(), r#"[{"Bag":{"held":9}}]"#);
}

#[test]
fn without_leaves_one_direction_of_the_stack_to_the_user() {
    #[state_machine(without(Serialize))]
    #[derive(Serialize, Deserialize)]
    enum Screen {
        #[state(initial, push(Bag))]
        Field,
        Bag,
    }

    impl Serialize for ScreenStack {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_str(self)
        }
    }

    let stack: ScreenStack = from_str(r#"["Field","Bag"]"#).unwrap();
    assert_eq!(to_string(&stack).unwrap(), r#""Field > Bag""#);
}

#[test]
fn or_the_other() {
    #[state_machine(without(Deserialize))]
    #[derive(Serialize, Deserialize)]
    enum Screen {
        #[state(initial)]
        Field,
    }

    impl<'de> Deserialize<'de> for ScreenStack {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Self::from_states([Screen::deserialize(deserializer)?])
                .map_err(serde::de::Error::custom)
        }
    }

    assert_eq!(to_string(&from_str::<ScreenStack>(r#""Field""#).unwrap()).unwrap(), r#"["Field"]"#);
}
