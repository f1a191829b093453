//! The states, and what each does with a button. Nothing here knows about the display.

use state_stack::{Next, state_machine};

use crate::settings::{Setting, Settings};
use crate::tree::{Page, ROOT, Row};

#[derive(Debug, Clone, Copy)]
pub enum Button {
    Up,
    Down,
    Select,
    Back,
}

/// The graph fixes the greatest depth, so the stack is an array that cannot overflow.
#[state_machine(context = Settings)]
#[derive(Debug, PartialEq)]
pub enum Screen {
    #[state(initial, push(Menu))]
    Home,

    /// It opens itself for each page of the tree. `at_most` bounds that, so it needs no heap.
    #[state(push(Menu), call(Slider, Confirm), at_most = 3, pop_to(Home))]
    Menu { page: &'static Page, cursor: usize },

    /// Edits a copy, so backing out has nothing to undo.
    #[state(overlay, returns = Option<u8>, cancel = None)]
    Slider { label: &'static str, level: u8 },

    #[state(overlay, returns = bool, cancel = false)]
    Confirm { question: &'static str },

    /// The firmware may raise this over any screen.
    #[state(overlay, interrupt)]
    LowBattery,
}

#[state_machine(Screen)]
pub trait Input {
    #[transition]
    fn press(&mut self, settings: &mut Settings, button: Button) -> Next<Self>;
}

impl Input for Home {
    fn press(&mut self, _: &mut Settings, button: Button) -> Next<Self> {
        match button {
            Button::Select => Next::push(Menu { page: &ROOT, cursor: 0 }),
            _ => Next::stay(),
        }
    }
}

#[state_machine(Screen)]
impl Input for Menu {
    fn press(&mut self, settings: &mut Settings, button: Button) -> Next<Self> {
        let rows = self.page.rows;
        match (button, &rows[self.cursor]) {
            (Button::Up, _) => self.cursor = (self.cursor + rows.len() - 1) % rows.len(),
            (Button::Down, _) => self.cursor = (self.cursor + 1) % rows.len(),
            (Button::Select, Row::Page(page)) => return Next::push(Menu { page, cursor: 0 }),
            // The slider knows only a number. The menu remembers which setting that is for.
            (Button::Select, Row::Level(label, setting)) => {
                let setting: Setting = *setting;
                if let Some(level) = call!(Slider { label, level: settings.get(setting) }) {
                    *settings.get_mut(setting) = level;
                }
            }
            (Button::Select, Row::Reset) => {
                if call!(Confirm { question: "Reset all?" }) {
                    *settings = Settings::FACTORY;
                    return Next::pop_to::<Home>();
                }
            }
            (Button::Back, _) => return Next::back(),
        }
        Next::stay()
    }
}

impl Input for Slider {
    fn press(&mut self, _: &mut Settings, button: Button) -> Next<Self> {
        match button {
            Button::Up => self.level = self.level.saturating_add(1).min(Settings::MAX),
            Button::Down => self.level = self.level.saturating_sub(1),
            Button::Select => return Next::pop_with(Some(self.level)),
            Button::Back => return Next::back(),
        }
        Next::stay()
    }
}

impl Input for Confirm {
    /// "Yes" is not on the button that opened the dialog, so a double press does no harm.
    fn press(&mut self, _: &mut Settings, button: Button) -> Next<Self> {
        match button {
            Button::Up => Next::pop_with(true),
            Button::Back => Next::back(),
            Button::Down | Button::Select => Next::stay(),
        }
    }
}

impl Input for LowBattery {
    fn press(&mut self, _: &mut Settings, _: Button) -> Next<Self> {
        Next::pop()
    }
}
