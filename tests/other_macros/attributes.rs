//! Attribute macros that rewrite fields, above and below ours.

use serde::{Deserialize, Serialize};
use serde_json::{from_str, to_string};
use serde_with::{DisplayFromStr, serde_as, skip_serializing_none};
use state_stack::state_machine;

macro_rules! in_either_order {
    ($($test:ident: $(#[$attribute:meta])*;)*) => {$(
        #[test]
        fn $test() {
            $(#[$attribute])*
            #[derive(Debug, Serialize, Deserialize)]
            enum Screen {
                #[state(initial)]
                Vault {
                    #[serde_as(as = "DisplayFromStr")]
                    gold: u32,
                    note: Option<char>,
                    #[cfg(test)]
                    code: Vec<u8>,
                },
            }

            let vault = || Vault { gold: 5, note: None, code: vec![1, 2] };
            let saved = to_string(&Screen::from(vault())).unwrap();
            assert_eq!(saved, r#"{"Vault":{"gold":"5"}}"#);
            let Screen::Vault(loaded) = from_str(&saved).unwrap();
            assert_eq!((loaded.gold, loaded.code), (5, vec![]));
        }
    )*};
}

in_either_order! {
    serde_with_above:
    #[serde_as] #[skip_serializing_none] #[serde_with::apply(Vec => #[serde(skip)])] #[state_machine];
    serde_with_below:
    #[state_machine] #[serde_as] #[skip_serializing_none] #[serde_with::apply(Vec => #[serde(skip)])];
    serde_with_on_both_sides:
    #[serde_as] #[state_machine] #[derive(Clone)] #[skip_serializing_none] #[serde_with::apply(Vec => #[serde(skip)])];
}

#[test]
fn a_macro_of_any_name_reaches_the_fields() {
    use serde_with::apply as on_each;

    #[state_machine]
    #[on_each(char => #[serde(skip)])]
    #[derive(Serialize)]
    enum Screen {
        #[state(initial)]
        Lock { tries: u8, key: char },
    }

    let lock = Lock { tries: 2, key: 'k' };
    assert_eq!(lock.key, 'k');
    assert_eq!(to_string(&Screen::from(lock)).unwrap(), r#"{"Lock":{"tries":2}}"#);
}

#[test]
fn it_reaches_a_type_of_your_own_too() {
    use serde_with::apply as on_each;

    #[derive(Serialize)]
    struct Lock(char);

    #[state_machine]
    #[on_each(Lock => #[serde(skip)])]
    #[derive(Serialize)]
    enum Screen {
        #[state(initial)]
        Lock(Lock),
    }

    assert_eq!(to_string(&Screen::from(Lock('k'))).unwrap(), r#""Lock""#);
}

#[test]
fn a_helper_before_its_derive_is_not_taken_for_a_macro() {
    #[state_machine]
    #[strum(serialize_all = "snake_case")]
    #[derive(strum::AsRefStr)]
    enum Screen {
        #[state(initial)]
        MainMenu { _cursor: u8 },
    }

    assert_eq!(Screen::from(MainMenu { _cursor: 0 }).as_ref(), "main_menu");
}

#[test]
fn apply_under_another_name_is_no_helper_of_a_derive() {
    use serde_with::apply as each;

    #[state_machine]
    #[each(String => #[serde(skip)])]
    #[derive(serde::Serialize, strum::IntoStaticStr)]
    enum Door {
        #[state(initial)]
        Keypad { tries: u8, typed: String },
    }

    let keypad = Keypad { tries: 1, typed: "abc".into() };
    assert_eq!(keypad.typed, "abc");
    assert_eq!(serde_json::to_string(&Door::from(keypad)).unwrap(), r#"{"Keypad":{"tries":1}}"#);
}
