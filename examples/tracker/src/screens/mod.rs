//! The screens, and every way from one to another.

mod browsing;
mod dialogs;
mod writing;

use std::path::PathBuf;

use picker::Picker;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use serde::{Deserialize, Serialize};
use state_stack::{Below, Nested, Next, State, state_machine};

use crate::Desk;
use crate::cursor::Cursor;
use crate::data::{Data, Draft, IssueId};
use crate::form::{Field, Form, Part};
use crate::tabs::Tab;
use crate::wizard::Wizard;

#[state_machine(context = Desk)]
#[derive(Debug, Serialize, Deserialize)]
pub enum Screen {
    /// A link that nothing above could follow arrives here.
    #[state(initial, push(Project, Project > Issue, NewProject, GoTo), receives = IssueId)]
    #[derive(Default)]
    Projects { cursor: Cursor },

    /// A link arrives here first, so that one into this project leaves the tabs as they are.
    #[state(push(Issue, NewIssue, GoTo), receives = IssueId, pop_to(Projects), within(Projects))]
    Project {
        name: String,
        #[serde(with = "crate::tabs::saved")]
        tabs: Nested<Tab, 3>,
    },

    #[state(push(Edit, Attach, GoTo), pop_to(Project), within(Project))]
    Issue { id: IssueId, scroll: Cursor },

    /// Edits a copy. `base` is what the form held at first.
    #[state(guard(Discard), push(GoTo), pop_to(Project))]
    Edit { id: IssueId, base: Draft, form: Form, focus: Part },

    #[state(returns = Option<IssueId>, guard(Discard), push(GoTo), pop_to(Project), within(Project))]
    NewIssue { form: Form, steps: Nested<Wizard> },

    #[state(overlay, returns = Option<PathBuf>)]
    Attach { picker: Nested<Picker> },

    #[state(overlay, returns = Option<String>, cancel = None)]
    NewProject { name: Field },

    #[state(overlay, returns = Option<IssueId>, cancel = None)]
    GoTo { number: Field },

    /// A guard's question, which no save holds.
    #[state(overlay, returns = bool, cancel = false)]
    #[serde(skip)]
    Discard,

    #[state(overlay, interrupt, transient)]
    Help,
}

#[state_machine(Screen)]
pub trait Scene: State<Screen> {
    #[transition]
    fn key(
        &mut self,
        desk: &mut Desk,
        key: KeyEvent,
        #[below] below: Below<'_, Self>,
    ) -> Next<Self>;

    #[transition]
    fn back(&mut self, _: &mut Desk) -> Next<Self> {
        Next::back()
    }

    /// The data was changed elsewhere. The highest screen that this concerns takes the call.
    #[transition(bubble, past_interrupts)]
    fn reloaded(
        &mut self,
        _: &mut Desk,
        _old: &Data,
        #[below] _: Below<'_, Self>,
    ) -> Option<Next<Self>> {
        None
    }

    #[enter]
    fn entered(&mut self, _: &mut Desk, #[below] _: Below<'_, Self>) {}
}

pub(crate) fn is_ctrl(key: KeyEvent, letter: char) -> bool {
    key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char(letter)
}

/// The stack that a link to this issue stands for.
pub(crate) fn link(data: &Data, id: IssueId) -> Option<ScreenStack> {
    let project = Project::named(&data.project_of(id)?.name);
    let states = [Projects::default().into(), project.into(), Issue::numbered(id).into()];
    Some(ScreenStack::from_states(states).expect("`Projects` declares this path"))
}

/// Whether an open screen can stand for the one in a link. `navigate` has compared the variants.
pub(crate) fn same_page(old: &Screen, new: &Screen) -> bool {
    match (old, new) {
        (Screen::Project(old), Screen::Project(new)) => old.name == new.name,
        (Screen::Issue(old), Screen::Issue(new)) => old.id == new.id,
        _ => true,
    }
}
