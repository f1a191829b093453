//! Each way that a writer edits a script: an old save goes on from the same call, or is refused.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use state_stack::{Next, state_machine};

/// One version of a game.
macro_rules! game {
    ($version:ident: $(returns $result:ty,)? |$log:ident| $body:block) => {
        #[allow(dead_code, unused_variables, unused_mut, unused_parens, clippy::all)]
        mod $version {
            use super::*;

            #[state_machine(driven, context = Vec<String>)]
            #[derive(Debug, Serialize, Deserialize)]
            pub enum Screen {
                #[state(initial, push(Talk))]
                Road,
                #[state(script, call(Say, Ask))]
                Talk,
                Say(String),
                #[state(returns = ($($result)?))]
                Ask(String),
            }

            #[state_machine(Screen)]
            impl Talk {
                fn run(&mut self, $log: &mut Vec<String>) -> Next<Self> $body
            }

            impl Game for ScreenStack {
                fn start() -> Self {
                    let mut stack = Self::new(&mut Vec::new(), Road);
                    stack.drive(&mut Vec::new(), |_: &mut Road, _| Next::push(Talk));
                    stack
                }

                fn answer(&mut self, log: &mut Vec<String>) -> bool {
                    log.extend(self.get::<Say>().map(|it| it.0.clone()));
                    self.drive(log, |_: &mut Say, _| Next::pop()).or_else(|| self.drive(log, |_: &mut Ask, _| Next::pop_with(Default::default()))).is_some()
                }

                fn salvage<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    state_stack::salvage::deserialize(from)
                }
            }
        }
    };
}

trait Game: Serialize + DeserializeOwned + ToString {
    fn start() -> Self;
    fn answer(&mut self, log: &mut Vec<String>) -> bool;
    fn salvage<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error>;
}

#[derive(Deserialize)]
#[serde(transparent, bound = "G: Game")]
struct Salvaged<G>(#[serde(deserialize_with = "G::salvage")] G);

/// What a save loads as in JSON, RON, postcard and bincode. The gold after it must be unharmed.
fn reloaded<New: DeserializeOwned>(old: &impl Serialize) -> [Option<New>; 4] {
    let save = (old, 500_u32);
    let loaded: [Option<(New, u32)>; 4] = [
        serde_json::from_str(&serde_json::to_string(&save).unwrap()).ok(),
        ron::from_str(&ron::to_string(&save).unwrap()).ok(),
        postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()).ok(),
        bincode::deserialize(&bincode::serialize(&save).unwrap()).ok(),
    ];
    loaded.map(|it| it.inspect(|it| assert_eq!(it.1, 500)).map(|it| it.0))
}

/// Saves at the second call, and checks what the new version then says, or that it refuses the save.
fn check<Old: Game, New: Game>(expected: Option<&str>) {
    let mut old = Old::start();
    old.answer(&mut Vec::new());
    for new in reloaded::<New>(&old) {
        let said = new.map(|mut new| {
            let mut log = Vec::new();
            while new.answer(&mut log) {}
            log.join(" ")
        });
        assert_eq!(said.as_deref(), expected);
    }
    let left = if expected.is_some() { old.to_string() } else { "Road".to_owned() };
    assert_eq!(reloaded::<Salvaged<New>>(&old).map(|it| it.unwrap().0.to_string()), [&*left; 4]);
}

macro_rules! edits {
    ($($name:ident: $(returns $old_result:ty => $new_result:ty,)? |$log:ident| $old:block => $new:block => $expected:expr;)*) => {$(
        mod $name {
            use super::*;

            game!(old: $(returns $old_result,)? |$log| $old);
            game!(new: $(returns $new_result,)? |$log| $new);

            #[test]
            fn goes_on_or_is_refused() {
                check::<old::ScreenStack, new::ScreenStack>($expected);
            }
        }
    )*};
}

edits! {
    lines_are_added_before_and_after: |log|
        { call!(Say("a".into())); call!(Say("b".into())); Next::pop() }
        => { call!(Say("x".into())); call!(Say("a".into())); call!(Say("y".into())); call!(Say("b".into())); call!(Say("z".into())); Next::pop() }
        => Some("b z");
    lines_change_places: |log|
        { call!(Say("a".into())); call!(Say("b".into())); call!(Say("c".into())); Next::pop() }
        => { call!(Say("b".into())); call!(Say("a".into())); Next::pop() }
        => Some("b a");
    the_line_is_removed: |log|
        { call!(Say("a".into())); call!(Say("b".into())); call!(Say("c".into())); Next::pop() }
        => { call!(Say("a".into())); call!(Say("c".into())); Next::pop() }
        => None;
    the_line_is_reworded: |log|
        { call!(Say("a".into())); call!(Say("b".into())); Next::pop() }
        => { call!(Say("a".into())); call!(Say("B".into())); Next::pop() }
        => None;
    a_labelled_line_is_reworded: |log|
        { call!(Say("a".into())); call!('b: Say("b".into())); Next::pop() }
        => { call!('b: Say("B".into())); log.push("end".into()); Next::pop() }
        => Some("b end");
    a_label_moves_to_another_kind_of_state: |log|
        { call!(Say("a".into())); call!('b: Say("b".into())); Next::pop() }
        => { call!('b: Ask("b".into())); Next::pop() }
        => None;
    the_line_moves_into_a_branch: |log|
        { call!(Say("a".into())); call!(Say("b".into())); Next::pop() }
        => { if log.is_empty() { call!(Say("b".into())); log.push("then".into()); } Next::pop() }
        => Some("b then");
    the_line_is_reformatted: |log|
        { call!(Say("a".into())); call!(Say(["b"].map(|it| it).concat())); Next::pop() }
        => { call!(Say(["b",].map(|it| { it }).concat(),),); Next::pop() }
        => Some("b");
    variables_change_places: |log|
        { let x: u8 = 1; let y: u8 = 2; call!(Say("a".into())); call!(Say("b".into())); log.push((x * 10 + y).to_string()); Next::pop() }
        => { let y: u8 = 0; let unkept = 5; let x: u8 = unkept; call!(Say("b".into())); log.push((x * 10 + y).to_string()); Next::pop() }
        => Some("b 12");
    a_variable_is_added: |log|
        { call!(Say("a".into())); call!(Say("b".into())); Next::pop() }
        => { let x: u8 = 1; call!(Say("b".into())); log.push(x.to_string()); Next::pop() }
        => None;
    a_variable_is_renamed: |log|
        { let x: String = "1".into(); call!(Say("a".into())); call!(Say("b".into())); log.push(x); Next::pop() }
        => { let y: String = "1".into(); call!(Say("b".into())); log.push(y); Next::pop() }
        => None;
    a_variable_gets_another_type: |log|
        { let x: u8 = 1; call!(Say("a".into())); call!(Say("b".into())); log.push(x.to_string()); Next::pop() }
        => { let x: i8 = 1; call!(Say("b".into())); log.push(x.to_string()); Next::pop() }
        => None;
    a_kept_result_gets_another_type: returns u8 => i8, |log|
        { let x = call!(Ask("a".into())); call!(Say("b".into())); log.push(x.to_string()); Next::pop() }
        => { let x = call!(Ask("a".into())); call!(Say("b".into())); log.push(x.to_string()); Next::pop() }
        => None;
    a_loop_is_at_the_end_of_its_range: |log|
        { for round in 254_u8..=255 { call!(Say(round.to_string())); } Next::pop() }
        => { for round in 0_u8..=9 { call!(Say(round.to_string())); } log.push("end".into()); Next::pop() }
        => Some("255 end");
    a_list_of_lines_grows: |log|
        { const LINES: &[&str] = &["a", "b", "c"]; for at in 0..LINES.len() { call!(Say(LINES[at].into())); } Next::pop() }
        => { const LINES: &[&str] = &["a", "b", "c", "d"]; for at in 0..LINES.len() { call!(Say(LINES[at].into())); } Next::pop() }
        => Some("b c d");
    a_list_of_lines_shrinks: |log|
        { const LINES: &[&str] = &["a", "b", "c"]; for at in 0..=LINES.len() - 1 { call!(Say(LINES[at].into())); } Next::pop() }
        => { const LINES: &[&str] = &["a", "b"]; for at in 0..=LINES.len() - 1 { call!(Say(LINES[at].into())); } Next::pop() }
        => Some("b");
    a_loop_keeps_an_end_that_is_no_constant: |log|
        { for at in 0..log.len() + 3 { call!(Say(at.to_string())); } Next::pop() }
        => { for at in 0..log.len() + 3 { call!(Say(at.to_string())); } Next::pop() }
        => Some("1 2");
    twins_are_left_alone: |log|
        { call!(Say("a".into())); call!(Say("a".into())); log.push("end".into()); Next::pop() }
        => { call!(Say("a".into())); call!(Say("a".into(),)); log.push("end".into()); Next::pop() }
        => Some("a end");
    the_method_of_twins_is_edited: |log|
        { call!(Say("a".into())); call!(Say("a".into())); Next::pop() }
        => { call!(Say("a".into())); call!(Say("a".into())); call!(Say("a".into())); Next::pop() }
        => None;
    the_line_gets_a_twin: |log|
        { call!(Say("a".into())); call!(Say("b".into())); Next::pop() }
        => { call!(Say("b".into())); call!(Say("a".into())); call!(Say("b".into())); Next::pop() }
        => None;
    a_call_with_all_kinds_of_data_is_removed: |log|
        { let all: Everything = everything(); call!(Say("a".into())); call!(Say("b".into())); drop(all); Next::pop() }
        => { call!(Say("a".into())); Next::pop() }
        => None;
    a_call_with_all_kinds_of_data_stays: |log|
        { let all: Everything = everything(); call!(Say("a".into())); call!(Say("b".into())); drop(all); Next::pop() }
        => { let all: Everything = Default::default(); call!(Say("b".into())); assert_eq!(all, everything()); Next::pop() }
        => Some("b");
}

/// The call stays as it is, but the type that it keeps is defined anew.
macro_rules! redefined {
    ($($name:ident: $old:ty = $value:expr => $new:ty, $formats:expr;)*) => {$(
        mod $name {
            use super::*;

            macro_rules! version {
                ($version:ident, $kept:ty, $start:expr) => {
                    pub mod $version {
                        use super::*;

                        type Kept = $kept;
                        game!(game: |log| {
                            let kept: (u8, Kept, u8) = (1, $start, 2);
                            call!(Say("a".into()));
                            log.push(kept.0.to_string());
                            Next::pop()
                        });
                        pub type Saved = game::ScreenStack;
                    }
                };
            }

            version!(old, $old, $value);
            version!(new, $new, None.unwrap());

            #[test]
            fn is_refused_or_salvaged() {
                let old = old::Saved::start();
                assert!(reloaded::<new::Saved>(&old).iter().all(Option::is_none));
                let salvaged = reloaded::<Salvaged<new::Saved>>(&old);
                assert_eq!(
                    salvaged.map(|stack| stack.map(|it| it.0.to_string())),
                    $formats.map(|is_salvaged: bool| is_salvaged.then(|| "Road".to_owned()))
                );
            }
        }
    )*};
}

#[derive(Serialize, Deserialize)]
struct Purse {
    gold: u8,
}

#[derive(Serialize, Deserialize)]
struct Wallet {
    gold: u8,
    gems: u8,
}

// A text format stops at a value of another kind than it expects. RON checks a number's size too.
const ALL: [bool; 4] = [true; 4];
const ALL_BUT_RON: [bool; 4] = [true, false, true, true];
const BINARY: [bool; 4] = [false, false, true, true];

redefined! {
    a_kept_struct_gains_a_field: Purse = Purse { gold: 1 } => Wallet, ALL;
    a_kept_tuple_is_too_long: (u8, u8, Vec<u8>) = (1, 2, vec![3]) => (u8, u8), ALL;
    a_kept_number_is_too_large: Vec<u16> = vec![1, 300, 2] => Vec<u8>, ALL_BUT_RON;
    a_kept_variant_is_gone: Item = Item::Pair(1, 'a') => Result<u8, u8>, ALL_BUT_RON;
    a_kept_list_becomes_a_number: Everything = everything() => u8, BINARY;
    a_kept_option_becomes_a_number: Option<String> = Some("a".into()) => u8, BINARY;
    a_kept_option_becomes_a_map: Option<Vec<u8>> = Some(vec![1]) => BTreeMap<u8, u8>, BINARY;
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Item {
    Nothing,
    Coin(u8),
    Pair(i16, char),
    Chest { inside: Vec<Item>, weight: f32 },
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Name(String);

type Everything = (
    Vec<Item>,
    BTreeMap<String, Option<Option<bool>>>,
    Name,
    [f64; 2],
    (),
    Option<std::net::Ipv4Addr>,
);

fn everything() -> Everything {
    let chest = Item::Chest { inside: vec![Item::Coin(200), Item::Nothing], weight: 0.1 };
    let map = [("a".to_owned(), None), ("b".to_owned(), Some(Some(true)))].into();
    (
        vec![Item::Pair(-300, 'é'), chest],
        map,
        Name("troll".into()),
        [0.5, -1e300],
        (),
        Some([1, 2, 3, 4].into()),
    )
}

game!(golden: |log| {
    let name: String = "troll".into();
    for round in 1..=2 {
        call!(Say(format!("{name} {round}")));
    }
    Next::pop()
});

/// The format is permanent, so these are never rewritten.
#[test]
fn a_waiting_call_is_stored_after_the_state_that_it_called() {
    let (json, bytes) =
        (include_str!("golden/call.json").trim_end(), include_bytes!("golden/call.postcard"));
    let stack = golden::ScreenStack::start();
    assert_eq!(
        (&*serde_json::to_string(&stack).unwrap(), &*postcard::to_allocvec(&stack).unwrap()),
        (json, &bytes[..])
    );
}

#[test]
fn a_damaged_call_is_refused() {
    let error =
        |json: &str| serde_json::from_str::<golden::ScreenStack>(json).unwrap_err().to_string();
    assert!(error(r#"["Road","Talk"]"#).starts_with(
        "invalid stack: `Talk` at position 1 is a script, and waits for no state above it"
    ));
    assert!(error(r#"["Road","Talk",{"Say":""}]"#).starts_with(
        "invalid stack: `Say` at position 2 comes only by a call, and `Talk` does not wait"
    ));
    let json = include_str!("golden/call.json");
    assert!(error(&json.replace("]}]", ",1]}]")).starts_with("a call has a variable too many"));

    let bytes = include_bytes!("golden/call.postcard");
    assert!(
        (0..bytes.len())
            .all(|end| postcard::from_bytes::<golden::ScreenStack>(&bytes[..end]).is_err())
    );
    let start = bytes.windows(4).position(|it| it == b"run ").unwrap();
    let endless = [&bytes[..start], &[b'?'; 20], &[2, b'l'].repeat(1_000_000)].concat();
    assert!(postcard::from_bytes::<Salvaged<golden::ScreenStack>>(&endless).is_err());
}

/// The same states, with one kind of edge or the other.
macro_rules! with_an_edge {
    ($name:ident: $edge:ident, $open:expr $(, #[$mark:meta])?) => {
        mod $name {
            use super::*;

            #[state_machine(driven)]
            #[derive(Serialize, Deserialize)]
            pub enum Screen {
                #[state(initial, $edge(Menu))]
                Road,
                #[state(push(Page))]
                Menu,
                Page(u8),
            }

            $(#[$mark])?
            impl Road {
                fn open(&mut self) -> Next<Self> {
                    $open
                }
            }

            #[derive(Serialize, Deserialize)]
            #[serde(transparent)]
            pub struct Save(#[serde(with = "state_stack::salvage")] pub ScreenStack);

            pub fn deepest() -> ScreenStack {
                let mut stack = ScreenStack::new(Road);
                stack.drive(Road::open);
                stack.drive(|_: &mut Menu| Next::push(Page(7)));
                stack
            }
        }
    };
}

with_an_edge!(pushing: push, Next::push(Menu));
with_an_edge!(calling: call, { call!(Menu); Next::stay() }, #[state_machine(Screen)]);

#[test]
fn a_push_becomes_a_call_and_a_call_a_push() {
    assert!(reloaded::<calling::ScreenStack>(&pushing::deepest()).iter().all(Option::is_none));
    assert!(reloaded::<pushing::ScreenStack>(&calling::deepest()).iter().all(Option::is_none));
    assert_eq!(
        reloaded::<calling::Save>(&pushing::deepest()).map(|it| it.unwrap().0.to_string()),
        ["Road"; 4]
    );
    assert_eq!(
        reloaded::<pushing::Save>(&calling::deepest()).map(|it| it.unwrap().0.to_string()),
        ["Road > Menu"; 4]
    );
}
