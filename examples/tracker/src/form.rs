//! Text that is being typed.

use ratatui::crossterm::event::KeyEvent;
use ratatui::style::Style;
use ratatui_textarea::{CursorMove, TextArea, WrapMode};
use serde::{Deserialize, Serialize};

use crate::data::{self, Draft};

/// Boxed, because every slot of a stack is as large as the largest state.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Field(pub Box<TextArea<'static>>);

impl Field {
    pub fn text(&self) -> String {
        self.0.lines().join("\n")
    }

    pub fn key(&mut self, key: KeyEvent) {
        self.0.input(key);
    }
}

impl Default for Field {
    fn default() -> Self {
        String::new().into()
    }
}

impl From<String> for Field {
    fn from(text: String) -> Self {
        let mut area = TextArea::from(text.split('\n').map(|line| line.trim_end_matches('\r')));
        area.set_cursor_line_style(Style::new());
        area.set_wrap_mode(WrapMode::WordOrGlyph);
        area.move_cursor(CursorMove::Bottom);
        area.move_cursor(CursorMove::End);
        Self(Box::new(area))
    }
}

impl From<Field> for String {
    fn from(field: Field) -> Self {
        field.text()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Title,
    Description,
    Labels,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Title, Self::Description, Self::Labels];

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Form([Field; 3]);

impl Form {
    pub fn of(issue: &data::Issue) -> Self {
        let texts = [issue.title.clone(), issue.description.clone(), issue.labels.join(", ")];
        Self(texts.map(Field::from))
    }

    pub fn field(&self, part: Part) -> &Field {
        &self.0[part as usize]
    }

    pub fn key(&mut self, part: Part, key: KeyEvent) {
        self.0[part as usize].key(key);
    }

    pub fn draft(&self) -> Draft {
        let [title, description, labels] = self.0.each_ref().map(Field::text);
        let labels = labels.split(',').map(str::trim).filter(|label| !label.is_empty());
        Draft {
            title: title.trim().to_owned(),
            description: description.trim_end().to_owned(),
            labels: labels.map(str::to_owned).collect(),
        }
    }
}
