//! The states, and what each does with a button. Nothing here knows about the display.

use state_stack::{Next, state_machine};

use crate::settings::Settings;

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

    #[state(push(Slider, Confirm))]
    Menu { row: Row },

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
            Button::Select => Next::push(Menu { row: Row::Brightness }),
            _ => Next::stay(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Row {
    Brightness,
    Warmth,
    Reset,
}

impl Row {
    pub const ALL: [Self; 3] = [Self::Brightness, Self::Warmth, Self::Reset];

    pub fn label(self) -> &'static str {
        match self {
            Self::Brightness => "Brightness",
            Self::Warmth => "Warmth",
            Self::Reset => "Factory reset",
        }
    }

    pub fn level(self, settings: &Settings) -> Option<u8> {
        match self {
            Self::Brightness => Some(settings.brightness),
            Self::Warmth => Some(settings.warmth),
            Self::Reset => None,
        }
    }
}

impl Input for Menu {
    fn press(&mut self, settings: &mut Settings, button: Button) -> Next<Self> {
        let (index, rows) = (self.row as usize, Row::ALL.len());
        match (button, self.row.level(settings)) {
            (Button::Up, _) => self.row = Row::ALL[(index + rows - 1) % rows],
            (Button::Down, _) => self.row = Row::ALL[(index + 1) % rows],
            (Button::Select, Some(level)) => {
                return Next::push(Slider { label: self.row.label(), level });
            }
            (Button::Select, None) => return Next::push(Confirm { question: "Reset all?" }),
            (Button::Back, _) => return Next::back(),
        }
        Next::stay()
    }
}

/// The slider knows only a number. The menu knows which setting it was opened for.
impl ScreenOnReturn<Slider> for Menu {
    fn on_return(&mut self, settings: &mut Settings, level: Option<u8>) -> Next<Self> {
        match (self.row, level) {
            (Row::Brightness, Some(level)) => settings.brightness = level,
            (Row::Warmth, Some(level)) => settings.warmth = level,
            (Row::Reset, _) | (_, None) => {}
        }
        Next::stay()
    }
}

impl ScreenOnReturn<Confirm> for Menu {
    fn on_return(&mut self, settings: &mut Settings, reset: bool) -> Next<Self> {
        if !reset {
            return Next::stay();
        }
        *settings = Settings::FACTORY;
        Next::pop()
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
