//! The menus are data, so one state shows them all.

use crate::settings::Setting;

/// The display has room for three rows.
#[derive(Debug, PartialEq)]
pub struct Page {
    pub title: &'static str,
    pub rows: &'static [Row],
}

#[derive(Debug, PartialEq)]
pub enum Row {
    Page(Page),
    Level(&'static str, Setting),
    Reset,
}

pub static ROOT: Page = Page {
    title: "Settings",
    rows: &[
        Row::Level("Brightness", Setting::Brightness),
        Row::Level("Warmth", Setting::Warmth),
        Row::Page(Page { title: "More", rows: &[Row::Page(NIGHT_LIGHT), Row::Reset] }),
    ],
};

const NIGHT_LIGHT: Page = Page {
    title: "Night light",
    rows: &[Row::Level("Glow", Setting::Glow), Row::Level("Hours", Setting::Hours)],
};

impl Row {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Page(page) => page.title,
            Self::Level(label, _) => label,
            Self::Reset => "Factory reset",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::screens::{Screen, ScreenId};

    fn depth(page: &Page) -> usize {
        let below = |row: &Row| if let Row::Page(page) = row { depth(page) } else { 0 };
        1 + page.rows.iter().map(below).max().unwrap_or(0)
    }

    /// A page past the bound would not crash the lamp, but it would never open.
    #[test]
    fn at_most_is_the_depth_of_the_tree() {
        let menu = Screen::GRAPH.state(ScreenId::Menu).unwrap();
        assert_eq!(menu.at_most(), Some(depth(&ROOT)));
    }
}
