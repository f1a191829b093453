//! The context, which checks each hook as it runs, and the inner machine.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use state_stack::{Next, state_machine};

use super::model::Order;

#[derive(Debug, PartialEq)]
pub struct Failed;

/// Every state has a serial number, by which it is known here.
#[derive(Default, Clone)]
pub struct World {
    /// One for each transition method or `on_return`, with the serial of the first state that it makes.
    pub orders: VecDeque<(Order, u32)>,
    pub log: Vec<String>,
    /// How many more lines are logged before the code that logs one panics.
    pub lines_until_panic: Option<usize>,
    /// The states that have entered and not exited, and whether each is running.
    pub running: BTreeMap<u32, bool>,
    /// What an observer that keeps data for each state has made of the stack.
    pub mirror: Vec<&'static str>,
    /// The guarded states that may leave.
    pub released: BTreeSet<u32>,
}

impl World {
    pub fn write(&mut self, line: String) {
        self.log.push(line);
        if self.lines_until_panic.is_some_and(|lines| lines < self.log.len()) {
            quiet_panic();
        }
    }

    pub fn next_order(&mut self) -> (Order, u32) {
        self.orders.pop_front().unwrap_or((Order::Stay, 0))
    }

    pub fn hook(&mut self, hook: &str, serial: u32) {
        let was = match hook {
            "exit" => self.running.remove(&serial),
            _ => self.running.insert(serial, hook != "pause"),
        };
        let is_in_order = match hook {
            "enter" => was.is_none(),
            "exit" => was.is_some(),
            _ => was == Some(hook == "pause"),
        };
        assert!(is_in_order, "{hook} {serial} after {:?}", self.log);
        self.write(format!("{hook} {serial}"));
    }
}

pub fn quiet_panic() -> ! {
    std::panic::resume_unwind(Box::new("as ordered"))
}

#[state_machine(inner, context = World)]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Page {
    #[state(initial, push(Video))]
    Feed(u32),
    #[state(replace(Video))]
    Video(u32),
    #[state(interrupt)]
    Toast(u32),
}

#[state_machine(Page)]
pub trait Pane {
    fn serial(&self) -> u32;

    #[transition]
    fn back(&mut self, _: &mut World) -> Next<Self> {
        Next::back()
    }

    #[enter]
    fn enter(&mut self, world: &mut World) {
        world.hook("enter", self.serial());
    }

    #[exit]
    fn exit(&mut self, world: &mut World) {
        world.hook("exit", self.serial());
    }

    #[pause]
    fn pause(&mut self, world: &mut World) {
        world.hook("pause", self.serial());
    }

    #[resume]
    fn resume(&mut self, world: &mut World) {
        world.hook("resume", self.serial());
    }
}

macro_rules! panes {
    ($($state:ident)*) => {$(
        impl Pane for $state {
            fn serial(&self) -> u32 {
                self.0
            }
        }
    )*};
}

panes!(Feed Video Toast);
