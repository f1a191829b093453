//! The three steps of a new issue. Their owner keeps the answers, so Back loses none of them.

use ratatui::crossterm::event::{KeyCode, KeyEvent};
use serde::{Deserialize, Serialize};
use state_stack::{Next, state_machine};

use crate::data::Draft;
use crate::form::{Form, Part};

#[state_machine(inner, output = Draft)]
#[derive(Debug, Serialize, Deserialize)]
pub enum Wizard {
    #[state(initial, push(Description))]
    Title,
    #[state(push(Labels))]
    Description,
    Labels,
}

#[state_machine(Wizard)]
pub trait Step {
    #[transition]
    fn key(&mut self, form: &mut Form, key: KeyEvent) -> Next<Self>;

    #[transition]
    fn back(&mut self) -> Next<Self> {
        Next::back()
    }

    fn part(&self) -> Part;
}

impl Step for Title {
    fn key(&mut self, form: &mut Form, key: KeyEvent) -> Next<Self> {
        match key.code {
            KeyCode::Enter | KeyCode::Tab if form.draft().title.is_empty() => {}
            KeyCode::Enter | KeyCode::Tab => return Next::push(Description),
            _ => form.key(self.part(), key),
        }
        Next::stay()
    }

    fn part(&self) -> Part {
        Part::Title
    }
}

impl Step for Description {
    fn key(&mut self, form: &mut Form, key: KeyEvent) -> Next<Self> {
        if key.code == KeyCode::Tab {
            return Next::push(Labels);
        }
        form.key(self.part(), key);
        Next::stay()
    }

    fn part(&self) -> Part {
        Part::Description
    }
}

impl Step for Labels {
    fn key(&mut self, form: &mut Form, key: KeyEvent) -> Next<Self> {
        match key.code {
            KeyCode::Enter => return Next::quit_with(form.draft()),
            KeyCode::Tab => {}
            _ => form.key(self.part(), key),
        }
        Next::stay()
    }

    fn part(&self) -> Part {
        Part::Labels
    }
}
