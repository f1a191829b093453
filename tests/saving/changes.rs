//! Each change that the manual lists, in each format: an old save loads as it was, or is refused.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// What the save becomes in JSON, RON, postcard and bincode. The gold after it must be unharmed.
fn reloaded<New: DeserializeOwned + std::fmt::Debug>(old: impl Serialize) -> [Option<String>; 4] {
    let save = (old, 500_u32);
    let loaded: [Option<(New, u32)>; 4] = [
        serde_json::from_str(&serde_json::to_string(&save).unwrap()).ok(),
        ron::from_str(&ron::to_string(&save).unwrap()).ok(),
        postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()).ok(),
        bincode::deserialize(&bincode::serialize(&save).unwrap()).ok(),
    ];
    loaded.map(|it| it.map(|(stack, gold)| format!("{stack:?} {gold}")))
}

/// The save holds one of each state of `old`, which all push the next.
macro_rules! changes {
    ($($test:ident: $old:tt [$($saved:expr),*] => $(#[$attribute:meta])* $new:tt $(with $items:tt)? => $text:expr, $binary:expr;)*) => {$(
        #[test]
        #[allow(dead_code)]
        fn $test() {
            let old = {
                #[derive(Debug, Serialize, Deserialize)]
                struct Own;
                #[state_stack::state_machine(driven, heap)]
                #[derive(Serialize)]
                enum Screen $old
                ScreenStack::from_states([$($saved.into()),*]).unwrap()
            };
            $(items! $items)?
            #[state_stack::state_machine(driven, heap)]
            #[derive(Debug, Deserialize)]
            $(#[$attribute])*
            enum Screen $new

            let [text, binary]: [Option<&str>; 2] = [$text, $binary];
            let expected = [text, text, binary, binary].map(|it| it.map(|stack| format!("{stack} 500")));
            assert_eq!(reloaded::<ScreenStack>(old), expected);
        }
    )*};
}

macro_rules! items {
    ($($item:item)*) => { $($item)* };
}

const BAG: Option<&str> = Some("[Bag(Bag { cursor: 7 })]");

changes! {
    states_are_added_and_reordered:
        { #[state(initial)] Bag { cursor: u8 }, #[state(initial)] Cheats { cursor: u8 } } [Bag { cursor: 7 }]
        => { #[state(initial)] Map, #[state(initial)] Cheats { cursor: u8 }, #[state(initial, overlay, push(Map))] Bag { cursor: u8 } }
        => BAG, BAG;
    another_state_is_put_behind_cfg:
        { #[state(initial)] Debugger, #[state(initial)] Bag { cursor: u8 } } [Bag { cursor: 7 }]
        => { #[cfg(any())] #[state(initial)] Debugger, #[state(initial)] Bag { cursor: u8 }, #[state(initial)] Cheats { cursor: u8 } }
        => BAG, BAG;
    the_state_is_removed:
        { #[state(initial)] Bag { cursor: u8 } } [Bag { cursor: 7 }] => { #[state(initial)] Cheats { cursor: u8 } }
        => None, None;
    the_state_is_renamed_with_an_alias:
        { #[state(initial)] Items { cursor: u8 } } [Items { cursor: 7 }]
        => { #[state(initial)] #[serde(alias = "Items")] Bag { cursor: u8 } }
        => BAG, BAG;
    a_field_is_renamed_with_an_alias:
        { #[state(initial)] Bag { row: u8 } } [Bag { row: 7 }]
        => { #[state(initial)] Bag { #[serde(alias = "row", alias = "line")] cursor: u8 } }
        => BAG, BAG;
    fields_change_places:
        { #[state(initial)] Bag { cursor: u8, page: u8 } } [Bag { cursor: 7, page: 1 }]
        => { #[state(initial)] Bag { page: u8, cursor: u8 } }
        => Some("[Bag(Bag { page: 1, cursor: 7 })]"), None;
    fields_with_aliases_change_places:
        { #[state(initial)] Bag { row: u8, tab: u8 } } [Bag { row: 7, tab: 1 }]
        => { #[state(initial)] Bag { #[serde(alias = "tab")] page: u8, #[serde(alias = "row")] cursor: u8 } }
        => Some("[Bag(Bag { page: 1, cursor: 7 })]"), None;
    two_fields_are_renamed_with_aliases:
        { #[state(initial)] Bag { tab: u8, cursor: u8, a: u8 } } [Bag { tab: 1, cursor: 7, a: 2 }]
        => { #[state(initial)] Bag { #[serde(alias = "tab")] page: u8, cursor: u8, #[serde(alias = "a")] b: u8 } }
        => Some("[Bag(Bag { page: 1, cursor: 7, b: 2 })]"), Some("[Bag(Bag { page: 1, cursor: 7, b: 2 })]");
    a_field_is_swapped_for_another:
        { #[state(initial)] Bag { gold: u8 } } [Bag { gold: 7 }] => { #[state(initial)] Bag { gems: u8 } }
        => None, None;
    a_field_is_added:
        { #[state(initial)] Bag { cursor: u8 } } [Bag { cursor: 7 }]
        => { #[state(initial)] Bag { #[serde(default)] page: u8, cursor: u8 } }
        => Some("[Bag(Bag { page: 0, cursor: 7 })]"), None;
    a_field_that_is_not_saved_is_added:
        { #[state(initial)] Bag { cursor: u8 } } [Bag { cursor: 7 }]
        => { #[state(initial)] Bag { #[serde(skip)] page: u8, cursor: u8 } }
        => Some("[Bag(Bag { page: 0, cursor: 7 })]"), Some("[Bag(Bag { page: 0, cursor: 7 })]");
    a_field_is_removed:
        { #[state(initial)] Bag { page: u8, cursor: u8 } } [Bag { page: 1, cursor: 7 }]
        => { #[state(initial)] Bag { cursor: u8 } }
        => BAG, None;
    a_unit_state_gains_a_field:
        { #[state(initial)] Bag } [Bag] => { #[state(initial)] Bag { cursor: u8 } }
        => None, None;
    a_state_loses_its_last_field:
        { #[state(initial)] Bag(u8) } [Bag(7)] => { #[state(initial)] Bag }
        => None, None;
    a_tuple_gains_a_field:
        { #[state(initial)] Bag((u8, u8)) } [Bag((1, 7))] => { #[state(initial)] Bag((u8, u8), u8) }
        => None, None;
    a_type_of_ones_own_gains_a_field:
        { #[state(initial)] Own(Own) } [Own]
        => { #[state(initial)] Own(Box<Own>) } with { #[derive(Debug, Deserialize)] struct Own { cursor: u8 } }
        => None, None;
    a_type_of_ones_own_is_boxed:
        { #[state(initial)] Own(Own) } [Own]
        => { #[state(initial)] Own(Box<Own>) } with { #[derive(Debug, Deserialize)] struct Own; }
        => Some("[Own(Own)]"), Some("[Own(Own)]");
    a_limit_is_lowered:
        { #[state(initial, push(Dir))] Dir } [Dir, Dir] => { #[state(initial, push(Dir), at_most = 1)] Dir }
        => None, None;
    an_edge_is_removed:
        { #[state(initial, push(Dir))] Dir } [Dir, Dir] => { #[state(initial)] Dir }
        => None, None;
}

#[test]
fn the_migration_in_the_manual_loads_both_shapes() {
    #[derive(Deserialize)]
    enum Saved {
        Bag,
        Bag2 { cursor: u8 },
    }

    #[state_stack::state_machine(driven)]
    #[derive(Debug, Serialize, Deserialize)]
    #[serde(from = "Saved")]
    enum Screen {
        #[state(initial)]
        #[serde(rename = "Bag2")]
        Bag { cursor: u8 },
    }

    impl From<Saved> for Screen {
        fn from(saved: Saved) -> Self {
            Bag { cursor: if let Saved::Bag2 { cursor } = saved { cursor } else { 7 } }.into()
        }
    }

    let old = {
        #[state_stack::state_machine(driven)]
        #[derive(Serialize)]
        enum Old {
            #[state(initial)]
            Bag,
        }
        OldStack::new(Bag)
    };
    let expected = [(); 4].map(|()| BAG.map(|stack| format!("{stack} 500")));
    assert_eq!(reloaded::<ScreenStack>(old), expected);
    assert_eq!(reloaded::<ScreenStack>(ScreenStack::new(Bag { cursor: 7 })), expected);
}

#[test]
fn a_text_that_lives_as_long_as_the_program_can_be_loaded_from_one() {
    #[state_stack::state_machine(driven)]
    #[derive(Serialize, Deserialize)]
    enum Screen {
        #[state(initial)]
        Notice { text: &'static str },
    }

    let stack: ScreenStack = serde_json::from_str(r#"[{"Notice":{"text":"Saved."}}]"#).unwrap();
    assert_eq!(stack.get::<Notice>().unwrap().text, "Saved.");
}

/// serde reads such an enum only from formats that store names, so no index can be misread.
#[test]
fn a_state_with_its_tag_beside_it_never_loads_as_another() {
    macro_rules! machine {
        ($($name:ident),*) => {
            #[state_stack::state_machine(driven)]
            #[derive(Debug, Serialize, Deserialize)]
            #[serde(tag = "kind", content = "data")]
            enum Screen { $(#[state(initial)] $name(u8)),* }
        };
    }

    let old = {
        machine!(Bag, Map);
        ScreenStack::new(Bag(7))
    };
    machine!(Map, Bag);
    let same = Some("[Bag(Bag(7))] 500".to_owned());
    assert_eq!(reloaded::<ScreenStack>(old), [same.clone(), same, None, None]);
}

#[test]
fn the_fields_of_a_type_of_ones_own_change_places() {
    macro_rules! machine {
        ($($field:ident),*) => {
            #[derive(Debug, Serialize, Deserialize)]
            struct Fight { $($field: u8),* }

            #[state_stack::state_machine(driven)]
            #[derive(Debug, Serialize, Deserialize)]
            enum Screen { #[state(initial)] Fight(Box<Fight>) }
        };
    }

    let old = {
        machine!(ours, theirs);
        ScreenStack::new(Fight { ours: 9, theirs: 1 })
    };
    machine!(theirs, ours);
    let same = Some("[Fight(Fight { theirs: 1, ours: 9 })] 500".to_owned());
    assert_eq!(reloaded::<ScreenStack>(&old), [same.clone(), same.clone(), None, None]);
    assert_eq!(reloaded::<ScreenStack>(ScreenStack::new(Fight { ours: 9, theirs: 1 }))[2], same);

    let error =
        bincode::deserialize::<ScreenStack>(&bincode::serialize(&old).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "the fields of `Fight` have changed since it was saved");
}

#[test]
fn a_state_that_is_loaded_under_other_names_loads_its_own_save() {
    #[derive(Debug, Serialize, Deserialize)]
    #[serde(from = "(u8, u8)")]
    struct Map {
        x: u8,
        y: u8,
    }

    impl From<(u8, u8)> for Map {
        fn from((x, y): (u8, u8)) -> Self {
            Self { x, y }
        }
    }

    #[state_stack::state_machine(driven)]
    #[derive(Debug, Serialize, Deserialize)]
    enum Screen {
        #[state(initial, push(Map))]
        Bag {
            #[serde(rename(serialize = "a", deserialize = "b"))]
            cursor: u8,
        },
        Map(Map),
    }

    let stack =
        ScreenStack::from_states([Bag { cursor: 7 }.into(), Map { x: 1, y: 2 }.into()]).unwrap();
    assert_eq!(
        reloaded::<ScreenStack>(&stack)[2..],
        [(); 2].map(|()| Some(format!("{stack:?} 500")))
    );
}

#[test]
fn many_aliases_neither_refuse_a_save_nor_hide_a_change() {
    macro_rules! saved {
        ($($field:ident)*) => {{
            #[state_stack::state_machine(driven)]
            #[derive(Serialize)]
            enum Old { #[state(initial)] Bag { $($field: u8),* } }
            reloaded::<ScreenStack>(OldStack::new(Bag { $($field: 7),* }))[2].is_some()
        }};
    }
    macro_rules! machine {
        ($($field:ident $($alias:literal)*)*) => {
            #[state_stack::state_machine(driven)]
            #[derive(Debug, Deserialize)]
            #[allow(dead_code)]
            enum Screen { #[state(initial)] Bag { $($(#[serde(alias = $alias)])* $field: u8),* } }
        };
    }

    {
        machine!(a "a1" "a2" b "b1" "b2" c "c1" "c2" d "d1" "d2" e "e1" "e2" f "f1" "f2" g "g1" "g2" h "h1" "h2");
        assert!(saved!(a b c d e f g h) && saved!(a1 b c2 d e1 f g h2));
    }
    machine!(a "a1" b "b1" c "c1" d "d1" e "e1" f "f1" g "g1" h "h1");
    assert!(saved!(a1 b c1 d e f g h));
    assert!(!saved!(b a c d e f g h) && !saved!(a b c d e f h g) && !saved!(a a1 c d e f g h));
}

#[test]
fn a_generic_state_that_is_loaded_under_another_name_needs_an_alias() {
    macro_rules! loads {
        ($($alias:literal)?) => {{
            #[state_stack::state_machine(driven)]
            #[derive(Debug, Serialize, Deserialize)]
            enum Screen<T> {
                #[state(initial)]
                Bag { #[serde(rename(serialize = "a", deserialize = "b") $(, alias = $alias)?)] item: T },
            }
            reloaded::<ScreenStack<u8>>(ScreenStack::new(Bag { item: 7_u8 })).map(|it| it.is_some())
        }};
    }

    assert_eq!((loads!(), loads!("a")), ([false; 4], [true; 4]));
}
