//! Each enum here exists twice, plain and annotated, and both must read and write the same bytes.

use serde::{Deserialize, Serialize};

macro_rules! twins {
    (
        $test:ident: $(#[$meta:meta])* enum $name:ident $([$($params:tt)*] = [$($arguments:tt)*])? {
            $($(#[$variant_meta:meta])* $variant:ident $({ $($named:tt)* })? $(( $($unnamed:tt)* ))?,)*
        }
        $($json:literal)*
    ) => {
        mod $test {
            use super::*;

            #[derive(Serialize, Deserialize)]
            $(#[$meta])*
            enum $name $(<$($params)*>)? {
                $($(#[$variant_meta])* $variant $({ $($named)* })? $(( $($unnamed)* ))?,)*
            }

            mod annotated {
                use super::super::*;

                #[state_stack::state_machine]
                #[derive(Serialize, Deserialize)]
                $(#[$meta])*
                pub enum $name $(<$($params)*>)? {
                    $(#[state(initial)] $(#[$variant_meta])* $variant $({ $($named)* })? $(( $($unnamed)* ))?,)*
                }
            }

            #[test]
            fn same_format() {
                for json in [$($json),*] {
                    let plain: $name $(<$($arguments)*>)? = serde_json::from_str(json).unwrap();
                    let annotated: annotated::$name $(<$($arguments)*>)? = serde_json::from_str(json).unwrap();
                    assert_eq!(encodings(&annotated), encodings(&plain));
                }
            }
        }
    };
}

/// JSON, RON with names, and postcard.
pub type Encodings = (Option<String>, Option<String>, Option<Vec<u8>>);

pub fn encodings(value: &impl Serialize) -> Encodings {
    let with_names = ron::ser::PrettyConfig::new().struct_names(true);
    (
        serde_json::to_string(value).ok(),
        ron::ser::to_string_pretty(value, with_names).ok(),
        postcard::to_allocvec(value).ok(),
    )
}

#[derive(Serialize, Deserialize)]
pub struct Own {
    inner: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Boxed {
    inner: u8,
}

#[derive(Default)]
pub struct Texture;

fn seven() -> u8 {
    7
}

mod doubled {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(value: &u8, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(value * 2)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
        u8::deserialize(deserializer).map(|value| value / 2)
    }
}

fn summed<S: serde::Serializer>(a: &u8, b: &u8, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u8(a + b)
}

twins! {
    shapes: enum Screen { Unit, NoNames {}, NoFields(), One(u8), Two(u8, char), Named { a: u8 }, Own(Own), }
    r#""Unit""# r#"{"NoNames":{}}"# r#"{"NoFields":[]}"# r#"{"One":1}"# r#"{"Two":[1,"x"]}"#
    r#"{"Named":{"a":1}}"# r#"{"Own":{"inner":1}}"#
}

twins! {
    only_units: #[serde(rename = "Mode", rename_all = "kebab-case")]
    enum Screen { MainMenu, #[serde(rename = "end", alias = "over")] GameOver, }
    r#""main-menu""# r#""end""# r#""over""#
}

twins! {
    internally_tagged: #[serde(tag = "type", rename_all_fields = "camelCase", deny_unknown_fields)]
    enum Screen { Title, Field { step_count: u8 }, Boxed(Box<Boxed>), #[serde(other)] Unknown, }
    r#"{"type":"Title"}"# r#"{"type":"Field","stepCount":1}"# r#"{"type":"Boxed","inner":1}"# r#"{"type":"New"}"#
}

twins! {
    adjacently_tagged: #[serde(tag = "t", content = "c")]
    enum Screen { Title, Two(u8, u8), #[serde(untagged)] Text(String), }
    r#"{"t":"Title"}"# r#"{"t":"Two","c":[1,2]}"# r#""loose""#
}

twins! {
    untagged: #[serde(untagged)] enum Screen { Nothing, Number(u8), Point { x: u8 }, }
    "null" "3" r#"{"x":1}"#
}

twins! {
    field_attributes: enum Screen {
        #[serde(rename_all = "UPPERCASE")]
        Form {
            #[serde(default = "seven")] age: u8,
            #[serde(skip)] _texture: Texture,
            #[serde(default, skip_serializing_if = "Vec::is_empty")] tags: Vec<u8>,
            #[serde(with = "doubled", rename = "x2")] half: u8,
        },
        Skipped(#[serde(skip)] Texture),
        Flat { #[serde(flatten)] own: Own, extra: u8 },
        Pair(#[serde(skip)] u8, #[serde(serialize_with = "doubled::serialize")] u8),
    }
    r#"{"Form":{"x2":8}}"# r#"{"Form":{"AGE":1,"TAGS":[1],"x2":8}}"# r#"{"Flat":{"inner":1,"extra":2}}"# r#"{"Pair":[3]}"#
    r#""Skipped""#
}

twins! {
    variant_attributes: enum Screen {
        #[serde(skip)] #[allow(dead_code)] Loading(Texture),
        #[serde(with = "doubled")] Half(u8),
        #[serde(serialize_with = "summed")] Sum(u8, u8),
        #[serde(skip_serializing)] Legacy,
    }
    r#"{"Half":8}"# r#"{"Sum":[1,2]}"# r#""Legacy""#
}

twins! {
    generic_and_borrowing: enum Screen['a, T, const N: usize] = ['_, u8, 2] {
        Text(&'a str),
        Cow { #[serde(borrow)] text: std::borrow::Cow<'a, str> },
        Items { #[serde(skip_serializing_if = "Option::is_none")] first: Option<T> },
    }
    r#"{"Text":"a"}"# r#"{"Cow":{"text":"a"}}"# r#"{"Items":{"first":1}}"# r#"{"Items":{}}"#
}

#[test]
fn a_vec_of_the_plain_enum_loads_as_a_stack() {
    #[derive(Serialize)]
    enum Old {
        Field,
        Menu { cursor: u8 },
    }

    #[state_stack::state_machine]
    #[derive(Deserialize)]
    enum New {
        #[state(initial, push(Menu))]
        Field,
        Menu {
            cursor: u8,
        },
    }

    let old = vec![Old::Field, Old::Menu { cursor: 3 }];
    let loaded: [NewStack; 3] = [
        serde_json::from_str(&serde_json::to_string(&old).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(&old).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&old).unwrap()).unwrap(),
    ];
    assert_eq!(loaded.map(|stack| stack.get::<Menu>().unwrap().cursor), [3; 3]);
}

#[test]
fn into_and_from_are_left_to_serde() {
    #[state_stack::state_machine]
    #[derive(Clone, Serialize, Deserialize)]
    #[serde(into = "u8", from = "u8")]
    enum Level {
        #[state(initial)]
        Numbered(u8),
    }

    impl From<u8> for Level {
        fn from(number: u8) -> Self {
            Numbered(number).into()
        }
    }

    impl From<Level> for u8 {
        fn from(Level::Numbered(level): Level) -> Self {
            level.0
        }
    }

    let stack: LevelStack = serde_json::from_str("[4]").unwrap();
    assert_eq!(serde_json::to_string(&stack).unwrap(), "[4]");
}

#[test]
fn self_in_a_serde_attribute_still_means_the_enum() {
    #[state_stack::state_machine]
    #[derive(Serialize, Deserialize)]
    enum Screen {
        #[state(initial)]
        Form {
            #[serde(default = "Self::usual", skip_serializing_if = "Self::is_usual")]
            age: u8,
        },
    }

    impl Screen {
        fn usual() -> u8 {
            30
        }

        fn is_usual(age: &u8) -> bool {
            *age == 30
        }
    }

    let stack: ScreenStack = serde_json::from_str(r#"[{"Form":{}}]"#).unwrap();
    assert_eq!(stack.get::<Form>().unwrap().age, 30);
    assert_eq!(serde_json::to_string(&stack).unwrap(), r#"[{"Form":{}}]"#);
}
