//! The documented rules, on a `Vec` of names and serial numbers. It knows nothing of hooks.

use std::collections::VecDeque;

use state_stack::Status;
use state_stack::TransitionKind::{self as Kind, Interrupt, Push, Replace, Reset};

pub type Name = &'static str;
pub type Entry = (Name, u32);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Stay,
    /// A transition of this kind to one state, or along a path.
    Go(Kind, &'static [Name]),
    /// From `Editor`, into `Folder`.
    ReplaceInto,
    Pop,
    /// To a question, an odd number is a yes.
    PopWith(u8),
    Back,
    PopToHome,
    PopToHomeWith,
    Uncover,
    Quit,
    QuitWith,
    Fail,
    Panic,
}

pub const INTERRUPTS: [Name; 5] = ["Search", "Conflict", "Alert", "Help", "Feedback"];
const RETURNING: [Name; 8] =
    ["Ask", "Conflict", "Discard", "Unsent", "Quiz", "Story", "Aside", "Riddle"];
pub const SCRIPTS: [Name; 3] = ["Story", "Aside", "Intro"];
/// To the model a call is a push whose receiver goes on with the next order.
pub const CALLED: [Name; 4] = ["Quiz", "Story", "Aside", "Riddle"];

pub const EDGES: &[(Name, Order)] = &[
    ("Folder", Order::Go(Push, &["Intro"])),
    ("Folder", Order::Go(Push, &["Quiz"])),
    ("Folder", Order::Go(Push, &["Story"])),
    ("Editor", Order::Go(Push, &["Quiz"])),
    ("Editor", Order::Go(Push, &["Story"])),
    ("Feedback", Order::Go(Push, &["Quiz"])),
    ("Feedback", Order::Go(Push, &["Story"])),
    ("Quiz", Order::Go(Replace, &["Quiz"])),
    ("Quiz", Order::Go(Replace, &["Story"])),
    ("Quiz", Order::Go(Push, &["Alert"])),
    ("Story", Order::Go(Push, &["Riddle"])),
    ("Story", Order::Go(Push, &["Aside"])),
    ("Story", Order::Go(Replace, &["Quiz"])),
    ("Story", Order::Go(Reset, &["Home", "Folder"])),
    ("Aside", Order::Go(Push, &["Riddle"])),
    ("Intro", Order::Go(Push, &["Quiz"])),
    ("Intro", Order::Go(Replace, &["Folder"])),
    ("Login", Order::Go(Replace, &["Home"])),
    ("Login", Order::Go(Replace, &["Home", "Folder"])),
    ("Home", Order::Go(Push, &["Folder"])),
    ("Home", Order::Go(Push, &["Folder", "Folder", "Ask"])),
    ("Home", Order::Go(Push, &["Tabs"])),
    ("Home", Order::Go(Reset, &["Login"])),
    ("Folder", Order::Go(Push, &["Folder"])),
    ("Folder", Order::Go(Push, &["Ask"])),
    ("Folder", Order::Go(Push, &["Alert"])),
    ("Folder", Order::Go(Replace, &["Editor"])),
    ("Folder", Order::Go(Replace, &["Folder"])),
    ("Editor", Order::Go(Push, &["Folder"])),
    ("Editor", Order::Go(Push, &["Discard"])),
    ("Editor", Order::Go(Replace, &["Folder"])),
    ("Editor", Order::Go(Replace, &["Folder", "Folder"])),
    ("Editor", Order::ReplaceInto),
    ("Discard", Order::Go(Push, &["Peek"])),
    ("Tabs", Order::Go(Push, &["Folder"])),
    ("Search", Order::Go(Push, &["Folder"])),
    ("Help", Order::Go(Reset, &["Home"])),
    ("Help", Order::Go(Reset, &["Home", "Folder"])),
    ("Feedback", Order::Go(Push, &["Unsent"])),
];

const QUESTIONS_FROM: u32 = 1_000_000;

/// Three guarded states in four object, each with a question whose serial tells whose it is.
pub fn question_of(serial: u32) -> Option<u32> {
    (serial / 10 % 4 > 0).then_some(QUESTIONS_FROM + serial)
}

pub fn asker_of(question: u32) -> Option<u32> {
    question.checked_sub(QUESTIONS_FROM)
}

/// At any other order a script pops.
pub fn is_for_a_script(name: Name, order: Order) -> bool {
    EDGES.contains(&(name, order)) || matches!(order, Order::Quit | Order::Fail | Order::Panic)
}

fn limit(name: Name) -> usize {
    match name {
        "Folder" => 3,
        "Editor" | "Alert" => 2,
        "Search" | "Conflict" | "Feedback" => 1,
        _ => usize::MAX,
    }
}

#[derive(Debug, PartialEq)]
pub enum Stop {
    Failed,
    Panicked,
}

#[derive(Default)]
pub struct Move {
    pub kept: Vec<Entry>,
    pub entering: Vec<Entry>,
    /// The state that made it, unless interrupts leave too.
    pub past_interrupts: Option<Entry>,
    pub unasked: Vec<Entry>,
    /// What was on the stack when a guard first objected.
    pub earlier: Option<Vec<Entry>>,
    pub receiver: Option<Entry>,
    pub has_output: bool,
    pub is_pop_to: bool,
}

#[derive(Default)]
pub struct Model {
    pub has_guards: bool,
    pub stack: Vec<Entry>,
    pub orders: VecDeque<(Order, u32)>,
    pub parked: Option<Move>,
    pub has_output: bool,
}

impl Model {
    pub fn question(&self) -> Option<usize> {
        self.stack.iter().position(|(_, serial)| asker_of(*serial).is_some())
    }

    fn starts_a_run(&self, index: usize) -> bool {
        index > 0 && (INTERRUPTS.contains(&self.stack[index].0) || self.question() == Some(index))
    }

    /// The state at `start`, and those above it up to the next interrupt or question.
    fn run_from(&self, start: usize) -> &[Entry] {
        let end = (start + 1..self.stack.len()).find(|&at| self.starts_a_run(at));
        &self.stack[start..end.unwrap_or(self.stack.len())]
    }

    fn without_the_question(&self) -> Vec<Entry> {
        let question = self.question().map_or(&[][..], |at| self.run_from(at));
        self.stack.iter().copied().filter(|it| !question.contains(it)).collect()
    }

    /// Takes off the scripts that wait for nothing, but for those beneath a question.
    pub fn settle(&mut self) {
        for index in (self.question().unwrap_or(0)..self.stack.len()).rev() {
            let waits = self.stack.get(index + 1).is_some_and(|above| CALLED.contains(&above.0));
            if SCRIPTS.contains(&self.stack[index].0) && !waits {
                self.stack.remove(index);
            }
        }
    }

    pub fn as_saved(&self) -> Vec<Entry> {
        let mut saved = Self { stack: self.without_the_question(), ..Self::default() };
        saved.settle();
        saved.stack
    }

    fn floating(&self, it: &Move) -> Vec<Entry> {
        let Some(actor) = it.past_interrupts.filter(|_| it.kept.len() + it.entering.len() > 0)
        else {
            return Vec::new();
        };
        let keeps_home = it.kept.iter().any(|(name, _)| *name == "Home");
        let starts = (0..self.stack.len()).filter(|&at| self.starts_a_run(at));
        let runs = starts.map(|at| self.run_from(at)).filter(|run| match run[0].0 {
            _ if run.contains(&actor) || it.kept.contains(&run[0]) => false,
            "Search" | "Conflict" => keeps_home,
            name => name == "Alert" || name == "Feedback",
        });
        runs.flatten().copied().collect()
    }

    fn status(&self) -> Status {
        if self.stack.is_empty() { Status::Finished } else { Status::Changed }
    }

    pub fn apply(&mut self, mut it: Move) -> Result<Status, Stop> {
        let floating = self.floating(&it);
        let after = [&it.kept[..], &it.entering, &floating].concat();
        if after
            .iter()
            .any(|(name, _)| after.iter().filter(|it| it.0 == *name).count() > limit(name))
        {
            return Ok(Status::Refused);
        }
        let objects = |state: &&Entry| {
            let is_guarded = self.has_guards && matches!(state.0, "Editor" | "Feedback");
            is_guarded
                && question_of(state.1).is_some()
                && !after.contains(state)
                && !it.unasked.contains(state)
        };
        let objecting: Vec<Entry> = self.stack.iter().filter(objects).copied().collect();
        let is_new = |state: &&Entry| it.earlier.as_ref().is_some_and(|all| !all.contains(state));
        if let Some(&guard) = objecting.iter().find(is_new).or(objecting.last()) {
            if let Some(open) = self.question() {
                let question = self.run_from(open).to_vec();
                let rests_on_it = it.kept.last().is_some_and(|top| question.contains(top))
                    && (it.is_pop_to
                        || it.past_interrupts.is_none_or(|actor| question.contains(&actor)));
                if self.stack[..open].contains(&objecting[0]) || rests_on_it {
                    return Ok(Status::Refused);
                }
                self.stack.retain(|state| !question.contains(state));
                it.kept.retain(|state| !question.contains(state));
            }
            it.unasked.push(guard);
            it.earlier.get_or_insert_with(|| self.stack.clone());
            let question = if guard.0 == "Editor" { "Discard" } else { "Unsent" };
            self.stack.push((question, question_of(guard.1).unwrap()));
            self.parked = Some(it);
            return Ok(Status::Changed);
        }
        (self.stack, self.has_output) = (after, it.has_output);
        self.parked = self.parked.take().filter(|_| self.question().is_some());
        match it.receiver.or(it.entering.last().copied().filter(|it| SCRIPTS.contains(&it.0))) {
            Some(receiver) => self
                .obey(receiver)
                .map(|it| if it == Status::Unchanged { Status::Changed } else { it }),
            None => Ok(self.status()),
        }
    }

    pub fn interrupt(&mut self, state: Entry) -> Status {
        let count = |name| self.stack.iter().filter(|it| it.0 == name).count();
        let lacks_home = matches!(state.0, "Search" | "Conflict") && count("Home") == 0;
        if self.stack.is_empty()
            || lacks_home
            || count(state.0) >= if state.0 == "Alert" { 2 } else { 1 }
        {
            return Status::Refused;
        }
        self.stack.push(state);
        Status::Changed
    }

    /// This state takes the next order.
    pub fn obey(&mut self, actor: Entry) -> Result<Status, Stop> {
        let (name, index) = (actor.0, self.stack.iter().position(|it| *it == actor).unwrap());
        let (order, serial) = self.orders.pop_front().unwrap_or((Order::Stay, 0));
        let (returns, sees_home) =
            (RETURNING.contains(&name), matches!(name, "Folder" | "Ask" | "Search" | "Discard"));
        let order = match order {
            _ if SCRIPTS.contains(&name) && !is_for_a_script(name, order) => {
                if returns {
                    Order::PopWith(0)
                } else {
                    Order::Pop
                }
            }
            Order::Back if name == "Conflict" => return Ok(Status::Refused),
            Order::Back if returns => Order::PopWith(u8::from(name == "Unsent")),
            Order::Back if index > 0 => Order::Pop,
            order => order,
        };
        let keeping = |count: usize| Move {
            kept: self.stack[..count].to_vec(),
            past_interrupts: Some(actor),
            ..Move::default()
        };
        let it = match order {
            Order::Fail => return Err(Stop::Failed),
            Order::Panic => return Err(Stop::Panicked),
            Order::Go(Interrupt, names) => return Ok(self.interrupt((names[0], serial))),
            Order::Go(kind, names) if EDGES.contains(&(name, order)) => {
                let kept = [(Push, index + 1), (Replace, index), (Reset, 0)];
                let entering = names.iter().copied().zip(serial..).collect();
                Move { entering, ..keeping(kept.iter().find(|it| it.0 == kind).unwrap().1) }
            }
            Order::ReplaceInto if name == "Editor" => {
                Move { entering: vec![("Folder", actor.1)], unasked: vec![actor], ..keeping(index) }
            }
            Order::Pop if !returns => keeping(index),
            Order::PopWith(answer) if self.question() == Some(index) => {
                self.stack = self.without_the_question();
                return self
                    .parked
                    .take()
                    .filter(|_| answer % 2 == 1)
                    .map_or(Ok(Status::Changed), |it| self.apply(it));
            }
            Order::PopWith(_) if returns => {
                let receiver = self.stack[if name == "Conflict" { 0 } else { index - 1 }];
                Move { receiver: Some(receiver), ..keeping(index) }
            }
            Order::PopToHome if sees_home => Move { is_pop_to: true, ..keeping(1) },
            Order::PopToHomeWith if sees_home => {
                Move { is_pop_to: true, receiver: Some(self.stack[0]), ..keeping(1) }
            }
            Order::Uncover if index + 1 < self.stack.len() => {
                Move { past_interrupts: None, ..keeping(index + 1) }
            }
            Order::Quit | Order::QuitWith => {
                Move { has_output: order == Order::QuitWith, ..keeping(0) }
            }
            _ => return Ok(Status::Unchanged),
        };
        self.apply(it)
    }
}
