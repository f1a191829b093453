//! Adds to notes, on tokio and ratatui. The recipe is in `docs/recipes/host.md`.

#![forbid(unsafe_code)]

pub mod screens;

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;

use ratatui::Frame;
use ratatui::layout::Constraint;
use ratatui::widgets::{Block, Clear, List, ListState, Paragraph, Wrap};
use tokio::sync::mpsc::UnboundedSender;

use crate::screens::{Desk, Error, Event, Files, Loading, Screen, ScreenStack};

pub struct App {
    pub stack: ScreenStack,
    pub desk: Desk,
}

impl App {
    pub fn new(files: Vec<PathBuf>, events: UnboundedSender<Event>) -> Self {
        let mut desk = Desk { files, events, errors: VecDeque::new() };
        Self { stack: ScreenStack::new(&mut desk, Files { cursor: 0 }), desk }
    }

    pub async fn handle(&mut self, event: Event) -> io::Result<()> {
        let Self { stack, desk } = self;
        let outcome = match event {
            Event::Key(key) => stack.key(desk, key).await.map(drop),
            Event::Loaded(task, text) => {
                let finish = |it: &mut Loading, desk: &mut Desk| Ok(it.finish(desk, task, text));
                stack.try_drive_async(desk, finish).await.map(drop)
            }
            Event::Redraw => Ok(()),
            Event::TerminalFailed(error) => return Err(error),
        };
        desk.errors.extend(outcome.err());
        // The stack holds one `Error` at a time, and hands back a second.
        if let Some(next) = desk.errors.pop_front()
            && let Err(Error(refused)) = stack.interrupt(desk, Error(next))
        {
            desk.errors.push_front(refused);
        }
        Ok(())
    }

    pub fn draw(&self, frame: &mut Frame) {
        self.stack.visible().for_each(|screen| draw(frame, screen, &self.desk));
    }
}

fn draw(frame: &mut Frame, screen: &Screen, desk: &Desk) {
    let (area, panel) = (frame.area(), |title| Block::bordered().title(title));
    let (title, text) = match screen {
        Screen::Files(files) => {
            let list = List::new(desk.files.iter().map(|it| it.display().to_string()));
            let list = list.highlight_symbol("> ").block(panel("Enter opens, Esc quits"));
            let mut cursor = ListState::default().with_selected(Some(files.cursor));
            return frame.render_stateful_widget(list, area, &mut cursor);
        }
        Screen::Editor(editor) => {
            let text = Paragraph::new(format!("{}_", editor.text)).wrap(Wrap { trim: false });
            let text = text.block(panel("Type to add, Esc closes"));
            let hidden =
                text.line_count(area.width.saturating_sub(2)).saturating_sub(area.height.into());
            return frame
                .render_widget(text.scroll((hidden.try_into().unwrap_or(u16::MAX / 2), 0)), area);
        }
        Screen::Loading(_) => ("Loading", "Esc cancels"),
        Screen::AskToSave(_) => ("Save?", "y or n; Esc goes back"),
        Screen::Error(error) => ("Enter closes", error.0.as_str()),
    };
    let area = area.centered(Constraint::Length(50), Constraint::Length(6));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }).block(panel(title)), area);
}
