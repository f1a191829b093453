//! A project's tabs. Each is a stack of its own, so it keeps its place while another is shown.

use std::collections::BTreeSet;

use ratatui::crossterm::event::{KeyCode, KeyEvent};
use serde::{Deserialize, Serialize};
use state_stack::{Next, state_machine};

use crate::cursor::Cursor;
use crate::data::{Issue, IssueId};

#[state_machine]
#[derive(Debug, Serialize, Deserialize)]
pub enum Tab {
    #[state(initial, push(List))]
    Labels { cursor: Cursor },

    #[state(initial)]
    List { filter: Filter, cursor: Cursor },
}

#[state_machine(Tab)]
pub trait Pane {
    #[transition]
    fn key(&mut self, issues: &[Issue], key: KeyEvent) -> Next<Self>;

    /// At the tab's root this stays, and the owner sees that in the `Status`.
    #[transition]
    fn back(&mut self) -> Next<Self> {
        Next::back()
    }

    /// An issue opens on the outer stack, so the owner asks for it.
    fn selected(&self, _issues: &[Issue]) -> Option<IssueId> {
        None
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Filter {
    Open,
    Closed,
    Label(String),
}

impl Filter {
    pub fn apply<'a>(&self, issues: &'a [Issue]) -> Vec<&'a Issue> {
        let passes = |issue: &&Issue| match self {
            Self::Open => !issue.closed,
            Self::Closed => issue.closed,
            Self::Label(label) => issue.labels.contains(label),
        };
        issues.iter().filter(passes).collect()
    }
}

pub fn labels(issues: &[Issue]) -> Vec<&String> {
    Vec::from_iter(issues.iter().flat_map(|issue| &issue.labels).collect::<BTreeSet<_>>())
}

impl Pane for Labels {
    fn key(&mut self, issues: &[Issue], key: KeyEvent) -> Next<Self> {
        let labels = labels(issues);
        self.cursor.key(key, labels.len());
        match (key.code, self.cursor.pick(&labels)) {
            (KeyCode::Enter, Some(label)) => Next::push(List::of(Filter::Label(label.to_string()))),
            _ => Next::stay(),
        }
    }
}

impl List {
    fn of(filter: Filter) -> Self {
        Self { filter, cursor: Cursor::default() }
    }
}

impl Pane for List {
    fn key(&mut self, issues: &[Issue], key: KeyEvent) -> Next<Self> {
        self.cursor.key(key, self.filter.apply(issues).len());
        Next::stay()
    }

    fn selected(&self, issues: &[Issue]) -> Option<IssueId> {
        self.cursor.pick(&self.filter.apply(issues)).map(|issue| issue.id)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Tabs {
    stacks: [TabStack; 3],
    shown: Cursor,
}

impl Tabs {
    pub const NAMES: [&str; 3] = ["Open", "Labels", "Closed"];

    pub fn index(&self) -> usize {
        self.shown.row(self.stacks.len())
    }

    pub fn shown(&mut self) -> &mut TabStack {
        &mut self.stacks[self.index()]
    }

    pub fn turn(&mut self, by: isize) {
        let count = self.stacks.len();
        self.shown = Cursor((self.index() + count).wrapping_add_signed(by) % count);
    }
}

impl Default for Tabs {
    fn default() -> Self {
        let stacks = [
            TabStack::new(List::of(Filter::Open)),
            TabStack::new(Labels { cursor: Cursor::default() }),
            TabStack::new(List::of(Filter::Closed)),
        ];
        Self { stacks, shown: Cursor::default() }
    }
}
