//! More formats. Those that are not serde's must write the bytes of the plain enum.

use state_stack::state_machine;

#[test]
fn borsh() {
    use borsh::{BorshDeserialize, BorshSerialize};

    #[derive(BorshSerialize)]
    #[borsh(use_discriminant = true)]
    #[repr(u8)]
    enum Plain {
        Bag { herbs: u16 } = 7,
    }

    #[state_machine(states(derive(BorshSerialize, BorshDeserialize)))]
    #[derive(Debug, PartialEq, BorshSerialize, BorshDeserialize)]
    #[borsh(use_discriminant = true)]
    #[repr(u8)]
    enum Screen {
        #[state(initial, push(Bag))]
        Field,
        Bag {
            herbs: u16,
            #[borsh(skip)]
            cursor: u8,
        } = 7,
    }

    let bytes = borsh::to_vec(&Screen::from(Bag { herbs: 3, cursor: 1 })).unwrap();
    assert_eq!(bytes, borsh::to_vec(&Plain::Bag { herbs: 3 }).unwrap());
    assert_eq!(borsh::from_slice::<Screen>(&bytes).unwrap(), Bag { herbs: 3, cursor: 0 }.into());
}

#[test]
fn bincode() {
    use bincode::config::standard;
    use bincode::{Decode, Encode, decode_from_slice, encode_to_vec};

    #[derive(Encode)]
    enum Plain {
        Field,
        Bag { herbs: u16 },
    }

    #[state_machine(states(derive(Encode, Decode)))]
    #[derive(Encode, Decode)]
    enum Screen {
        #[state(initial, push(Bag))]
        Field,
        Bag {
            herbs: u16,
        },
    }

    let bytes = encode_to_vec(vec![Plain::Field, Plain::Bag { herbs: 300 }], standard()).unwrap();
    let (states, _): (Vec<Screen>, _) = decode_from_slice(&bytes, standard()).unwrap();
    let stack = ScreenStack::from_states(states).unwrap();
    assert_eq!(encode_to_vec(stack.iter().collect::<Vec<_>>(), standard()).unwrap(), bytes);
}

#[test]
fn rkyv_under_the_names_of_serde() {
    use rkyv::rancor::Failure;
    use rkyv::{Archive, Deserialize, Serialize};

    #[state_machine(states(derive(Archive, Serialize, Deserialize)))]
    #[derive(Debug, PartialEq, Archive, Serialize, Deserialize)]
    enum Screen {
        #[state(initial, push(Bag))]
        Field,
        Bag {
            herbs: u8,
        },
    }

    assert_eq!(rkyv::to_bytes::<Failure>(&Screen::from(Bag { herbs: 4 })).unwrap()[..], [1, 4]);
    let archived = ArchivedScreen::Bag(ArchivedBag { herbs: 4 });
    assert_eq!(rkyv::deserialize::<Screen, Failure>(&archived).unwrap(), Bag { herbs: 4 }.into());
}

#[test]
fn rkyv_beside_serde_with_either_name_imported() {
    macro_rules! both {
        ($import:path, $other:path; $($on_states:tt)*) => {{
            use $import;

            #[state_machine(states(derive(rkyv::Archive, $($on_states)*)))]
            #[derive(rkyv::Archive, Serialize, $other)]
            enum Screen {
                #[state(initial)]
                Field,
            }

            let bytes = rkyv::to_bytes::<rkyv::rancor::Failure>(&Screen::from(Field)).unwrap();
            (bytes.to_vec(), serde_json::to_string(&Screen::from(Field)).unwrap())
        }};
    }

    let expected = (vec![0], r#""Field""#.to_owned());
    assert_eq!(both!(rkyv::Serialize, serde::Serialize; Serialize), expected);
    assert_eq!(both!(serde::Serialize, rkyv::Serialize; rkyv::Serialize), expected);
}

#[test]
fn miniserde() {
    #[state_machine(states(derive(miniserde::Serialize)), id(derive(miniserde::Serialize)))]
    #[derive(serde::Serialize)]
    enum Screen {
        #[state(initial)]
        Bag { herbs: u8 },
    }

    let saved = miniserde::json::to_string(&(ScreenId::Bag, Bag { herbs: 1 }));
    assert_eq!(saved, r#"["Bag",{"herbs":1}]"#);
}

#[test]
fn defmt() {
    #[state_machine(states(derive(defmt::Format)), id(derive(defmt::Format)))]
    #[derive(defmt::Format)]
    enum Screen {
        #[state(initial, push(Volume))]
        Home,
        Volume {
            level: u8,
        },
    }

    let volume = Screen::from(Volume { level: 200 });
    defmt::println!("{}", volume);
    assert_eq!(defmt::export::fetch_bytes().last(), Some(&200));
    defmt::println!("{}", volume.id());
    assert_eq!(defmt::export::fetch_bytes().last(), Some(&1));
}

/// YAML's reader panics if it is asked to go on from the middle of a list.
#[test]
fn yaml_is_salvaged_or_refused() {
    #[state_machine(driven)]
    #[derive(serde::Serialize, serde::Deserialize)]
    enum Screen {
        #[state(initial, push(Bag))]
        Field,
        Bag {
            cursor: u8,
            name: String,
        },
    }

    #[derive(serde::Deserialize)]
    struct Save {
        #[serde(with = "state_stack::salvage")]
        screens: ScreenStack,
        gold: u32,
    }

    let load = |state: &str| {
        let save = serde_norway::from_str(&format!("screens: [Field, {state}]\ngold: 500"));
        save.map(|Save { screens, gold }| format!("{screens} {gold}")).ok()
    };
    assert_eq!(load("!Bag { cursor: 1, name: 12 }").unwrap(), "Field > Bag 500");
    for stale in ["!Bag { name: a }", "!Bag { cursor: 300, name: a }", "!Shop { a: [1] }", "Shop"] {
        assert_eq!(load(stale).unwrap(), "Field 500");
    }
    for unreadable in ["!Bag { cursor: [1, 2], name: a }", "!Bag [1, 2]"] {
        assert_eq!(load(unreadable), None);
    }
}
