//! The boxes that open over a page.

use picker::{Entry, Folder};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::Clear;

use super::pages::summary;
use super::{ACCENT, Draw, boxed, frame_in, input, list};
use crate::Desk;
use crate::screens::{Attach, Discard, GoTo, Help, NewProject};

const KEYS: [(&str, &str); 12] = [
    ("Up, Down, k, j", "move, or scroll"),
    ("Enter", "open"),
    ("Esc", "back"),
    ("Tab, Left, Right", "another tab"),
    ("n", "new project, or new issue"),
    ("e", "edit the issue"),
    ("Ctrl-S", "save the edit"),
    ("a, d", "attach a file, detach the last"),
    ("x", "close or reopen the issue"),
    ("g, Ctrl-G", "go to an issue by its number"),
    ("?, F1", "this help"),
    ("q, Ctrl-C", "quit, keeping screens and text"),
];

/// Returns the area inside the box, which has room for `rows`.
fn popup(frame: &mut Frame, over: &Rect, title: &str, rows: usize) -> Rect {
    let height = u16::try_from(rows + 2).unwrap_or(u16::MAX);
    let area = over.centered(Constraint::Length(54), Constraint::Length(height));
    frame.buffer_mut().set_style(*over, Style::new().dim());
    frame.render_widget(Clear, area);
    frame_in(frame, area, boxed(title).border_style(ACCENT))
}

/// The first row, and the rest.
fn split(area: Rect) -> [Rect; 2] {
    Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area)
}

impl Draw for Attach {
    fn draw(&mut self, _: &Desk, frame: &mut Frame, area: &Rect) {
        let [path, area] = split(popup(frame, area, "Attach a file", 11));
        let Some(folder) = self.picker.get::<Folder>() else { return };
        // Aligned right, so that a long path loses its start.
        let name = Line::from(folder.path().display().to_string()).dim();
        let fits = name.width() <= path.width.into();
        frame.render_widget(if fits { name } else { name.right_aligned() }, path);

        let row = |Entry { is_file, name }: &Entry| match is_file {
            true => Line::from(name.display().to_string()),
            false => Line::from(format!("{}/", name.display())).fg(ACCENT),
        };
        let rows = folder.entries().unwrap_or_default().iter().map(row).collect();
        list(frame, area, rows, folder.cursor(), folder.entries().err().unwrap_or("No files."));
    }

    fn hints(&self) -> &'static str {
        "Enter open or attach  Left parent folder  Esc back"
    }
}

impl Draw for NewProject {
    fn draw(&mut self, _: &Desk, frame: &mut Frame, area: &Rect) {
        let area = popup(frame, area, "Name of the new project", 1);
        input(frame, area, &self.name);
    }

    fn hints(&self) -> &'static str {
        "Enter create  Esc cancel"
    }
}

impl Draw for GoTo {
    fn draw(&mut self, desk: &Desk, frame: &mut Frame, area: &Rect) {
        let issues = desk.recent.iter().filter_map(|id| desk.data().issue(*id));
        let mut recent: Vec<_> = issues.map(summary).collect();
        if !recent.is_empty() {
            recent.insert(0, Line::from("Recent").dim());
        }
        let [number, rest] = split(popup(frame, area, "Go to issue number", recent.len() + 1));
        input(frame, number, &self.number);
        frame.render_widget(Text::from(recent), rest);
    }

    fn hints(&self) -> &'static str {
        "Enter go  Esc cancel"
    }
}

impl Draw for Discard {
    fn draw(&mut self, _: &Desk, frame: &mut Frame, area: &Rect) {
        let area = popup(frame, area, "Unsaved text", 1);
        frame.render_widget(Line::from("Discard what you typed? (y/n)"), area);
    }

    fn hints(&self) -> &'static str {
        "y discard  n keep editing"
    }
}

impl Draw for Help {
    fn draw(&mut self, _: &Desk, frame: &mut Frame, area: &Rect) {
        let row = |(keys, job): (&str, &'static str)| {
            Line::from(vec![format!("{keys:<18}").fg(ACCENT), job.into()])
        };
        let area = popup(frame, area, "Help", KEYS.len());
        frame.render_widget(Text::from_iter(KEYS.map(row)), area);
    }

    fn hints(&self) -> &'static str {
        "Any key closes the help."
    }
}
