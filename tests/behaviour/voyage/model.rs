//! The documented rules, on a `Vec` of ids.

use std::collections::VecDeque;

use state_stack::TransitionKind::{self as Kind, Interrupt, Push, Replace, Reset};

use super::machine::Order;
use super::machine::ScreenId::{self, Ask, File, Folder, Help, Home, Login, Search};

pub const ALL: [ScreenId; 7] = [Login, Home, Folder, File, Ask, Search, Help];

pub const EDGES: [(ScreenId, Order); 16] = [
    (Login, Order::Go(Replace, &[Home])),
    (Login, Order::Go(Replace, &[Home, Folder])),
    (Home, Order::Go(Push, &[Folder])),
    (Home, Order::Go(Push, &[Folder, Folder, Ask])),
    (Home, Order::Go(Reset, &[Login])),
    (Folder, Order::Go(Push, &[Folder])),
    (Folder, Order::Go(Push, &[Ask])),
    (Folder, Order::Go(Replace, &[File])),
    (Folder, Order::Go(Replace, &[Folder])),
    (Folder, Order::ReplaceInto),
    (File, Order::Go(Push, &[Folder])),
    (File, Order::Go(Replace, &[Folder])),
    (File, Order::Go(Replace, &[Folder, Folder])),
    (Search, Order::Go(Push, &[Folder])),
    (Help, Order::Go(Reset, &[Home])),
    (Help, Order::Go(Reset, &[Home, Folder])),
];

#[derive(Debug, PartialEq)]
pub enum Stop {
    Failed,
    Panicked,
}

#[derive(Default)]
pub struct Model {
    pub stack: Vec<ScreenId>,
    pub orders: VecDeque<Order>,
    pub log: Vec<String>,
    /// The stack as it was when each line was logged.
    pub stacks: Vec<Vec<ScreenId>>,
    pub output: Option<u8>,
    by_host: bool,
}

impl Model {
    pub fn new(stack: &[ScreenId], orders: &[Order]) -> Self {
        Self { stack: stack.to_vec(), orders: orders.iter().copied().collect(), ..Self::default() }
    }

    fn write(&mut self, line: String) {
        self.log.push(line);
        self.stacks.push(self.stack.clone());
    }

    fn hook(&mut self, hook: &str) {
        if let Some((top, below)) = self.stack.split_last() {
            self.write(format!("{hook} {top} at {}", below.len()));
        }
    }

    fn report(&mut self, from: Option<ScreenId>, kind: Kind, kept: usize) {
        let from = from.map(|from| format!("{from} ")).unwrap_or_default();
        let to = self.stack.last().map(|to| format!(" {to}")).unwrap_or_default();
        let (depth, host) = (self.stack.len(), self.by_host);
        self.write(format!("{from}-{kind}->{to}, kept {kept} of {depth}, host {host}"));
    }

    fn exit_down_to(&mut self, depth: usize, kind: Kind) {
        while self.stack.len() > depth {
            self.hook("exit");
            let state = self.stack.pop().unwrap();
            self.write(format!("retire {state} for {kind}"));
        }
    }

    fn leave(&mut self, from: Option<ScreenId>, kind: Kind, depth: usize) {
        self.exit_down_to(depth, kind);
        self.hook("resume");
        self.report(from, kind, depth);
    }

    fn enter(&mut self, from: Option<ScreenId>, kind: Kind, state: ScreenId) {
        self.stack.push(state);
        self.hook("enter");
        self.report(from, kind, self.stack.len() - 1);
    }

    fn has_room(&self, depth: usize, states: &[ScreenId]) -> bool {
        let count = |id| self.stack[..depth].iter().chain(states).filter(|it| **it == id).count();
        count(Folder) <= 3 && count(File) <= 1
    }

    fn go(&mut self, from: Option<ScreenId>, kind: Kind, depth: usize, states: &[ScreenId]) {
        let is_refused = kind == Interrupt
            && (depth == 0
                || self.stack.contains(&states[0])
                || (states[0] == Search && !self.stack.contains(&Home)));
        if is_refused || !self.has_room(depth, states) {
            return;
        }
        if depth == self.stack.len() {
            self.hook("pause");
        }
        self.exit_down_to(depth, kind);
        self.enter(from, kind, states[0]);
        for pair in states.windows(2) {
            self.hook("pause");
            self.enter(Some(pair[0]), if kind == Kind::Navigate { kind } else { Push }, pair[1]);
        }
    }

    /// The state at `index` takes the next order.
    pub fn obey(&mut self, index: usize) -> Result<(), Stop> {
        let (state, depth) = (self.stack[index], self.stack.len());
        let (from, sees_home) = (Some(state), matches!(state, Folder | Ask | Search));
        let order = match self.orders.pop_front().unwrap_or(Order::Stay) {
            Order::Back if state == Ask => Order::PopWith(0),
            Order::Back if index > 0 => Order::Pop,
            order => order,
        };
        match order {
            Order::Fail => return Err(Stop::Failed),
            Order::Panic => return Err(Stop::Panicked),
            Order::Go(Interrupt, states) => self.go(from, Interrupt, depth, states),
            Order::Go(kind, states) if EDGES.contains(&(state, order)) => {
                let kept = [(Push, index + 1), (Replace, index), (Reset, 0)];
                self.go(from, kind, kept.iter().find(|it| it.0 == kind).unwrap().1, states);
            }
            Order::ReplaceInto if state == Folder && self.has_room(index, &[File]) => {
                self.exit_down_to(index + 1, Replace);
                self.hook("exit");
                self.stack.pop();
                self.enter(from, Replace, File);
            }
            Order::Pop if state != Ask => self.leave(from, Kind::Pop, index),
            Order::PopWith(value) if state == Ask => {
                self.leave(from, Kind::PopWith, index);
                self.hook(&format!("{value} to"));
                return self.obey(index - 1);
            }
            Order::PopToHome if sees_home => self.leave(from, Kind::PopTo, 1),
            Order::PopToHomeWith(value) if sees_home => {
                self.leave(from, Kind::PopTo, 1);
                self.hook(&format!("{value} to"));
                return self.obey(0);
            }
            Order::Uncover if index + 1 < depth => self.leave(from, Kind::Uncover, index + 1),
            Order::Quit => self.leave(from, Kind::Quit, 0),
            Order::QuitWith(output) => {
                self.leave(from, Kind::Quit, 0);
                self.output = Some(output);
            }
            _ => {}
        }
        Ok(())
    }

    /// The host keeps `depth` states, and enters `states`.
    pub fn host(&mut self, kind: Kind, depth: usize, states: &[ScreenId]) {
        self.by_host = true;
        let from = self.stack.last().copied();
        if !states.is_empty() {
            self.go(from, kind, depth, states);
        } else if depth < self.stack.len() {
            self.leave(from, kind, depth);
        }
    }
}
