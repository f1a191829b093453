//! The machine that the files in `golden/` were saved from.

use serde::{Deserialize, Serialize};
use state_stack::{Next, state_machine};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    pub turn: u8,
}

#[state_machine(context = Vec<String>)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Screen {
    #[state(initial, replace(Field))]
    Title,
    #[state(push(Battle, Bag))]
    Field { map: String, steps: u32 },
    #[state(push(Bag))]
    Battle(Box<Battle>),
    #[state(push(Confirm))]
    Bag(u8, Option<i16>),
    #[serde(alias = "YesNo")]
    #[state(returns = bool)]
    Confirm(String),
    #[state(interrupt)]
    Pause,
}

#[state_machine(Screen)]
pub trait Scene {
    #[transition]
    fn yes(&mut self, _: &mut Vec<String>) -> Next<Self> {
        Next::back()
    }

    #[enter]
    fn enter(&mut self, log: &mut Vec<String>) {
        log.push("enter".to_owned());
    }
}

impl Scene for Title {}
impl Scene for Field {}
impl Scene for Battle {}
impl Scene for Bag {}
impl Scene for Pause {}

impl Scene for Confirm {
    fn yes(&mut self, _: &mut Vec<String>) -> Next<Self> {
        Next::pop_with(true)
    }
}

impl ScreenOnReturn<Confirm> for Bag {
    fn on_return(&mut self, log: &mut Vec<String>, yes: bool) -> Next<Self> {
        log.push(format!("slot {} hears {yes}", self.0));
        Next::stay()
    }
}

/// One of each state, in the order of the variants.
pub fn states() -> [Screen; 6] {
    [
        Title.into(),
        Field { map: "森".to_owned(), steps: 300 }.into(),
        Battle { turn: 2 }.into(),
        Bag(4, Some(-1)).into(),
        Confirm("Really discard?".to_owned()).into(),
        Pause.into(),
    ]
}

pub fn deepest_stack() -> ScreenStack {
    ScreenStack::from_states(states().into_iter().skip(1)).unwrap()
}
