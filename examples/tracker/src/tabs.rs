//! A project's tabs. Each is a stack of its own, so it keeps its place while another is shown.

use std::collections::BTreeSet;

use ratatui::crossterm::event::{KeyCode, KeyEvent};
use serde::{Deserialize, Serialize};
use state_stack::{Nested, Next, state_machine};

use crate::cursor::Cursor;
use crate::data::{Issue, IssueId};

#[state_machine(inner)]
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

    #[transition]
    fn back(&mut self) -> Next<Self> {
        Next::back()
    }

    /// An issue opens on the outer stack, so the owner asks for it.
    fn chosen(&self, _issues: &[Issue]) -> Option<IssueId> {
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

    fn chosen(&self, issues: &[Issue]) -> Option<IssueId> {
        self.cursor.pick(&self.filter.apply(issues)).map(|issue| issue.id)
    }
}

pub const NAMES: [&str; 3] = ["Open", "Labels", "Closed"];

pub fn fresh() -> Nested<Tab, 3> {
    Nested::tabs([
        Nested::new(List::of(Filter::Open)),
        Nested::new(Labels { cursor: Cursor::default() }),
        Nested::new(List::of(Filter::Closed)),
    ])
}

/// The tabs as a `.screens` file holds them.
pub mod saved {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use state_stack::Nested;

    use super::{Cursor, NAMES, Tab, TabStack};

    #[derive(Serialize, Deserialize)]
    struct Tabs<Stack> {
        stacks: [Stack; 3],
        shown: Cursor,
    }

    pub fn serialize<S: Serializer>(tabs: &Nested<Tab, 3>, to: S) -> Result<S::Ok, S::Error> {
        let stacks = [0, 1, 2].map(|index| tabs.tab(index));
        Tabs { stacks, shown: Cursor(tabs.selected()) }.serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Nested<Tab, 3>, D::Error> {
        let Tabs::<TabStack> { stacks, shown } = Tabs::deserialize(from)?;
        let mut tabs = Nested::tabs(stacks.map(Nested::<Tab>::from_stack));
        tabs.select(shown.row(NAMES.len()));
        Ok(tabs)
    }
}
