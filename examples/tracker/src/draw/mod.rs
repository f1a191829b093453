//! Drawing is a second trait on each machine, so the screens' rules name no widget.
//!
//! All text goes through ratatui's `Span`, which drops control characters. So nothing from the
//! data file or from a file's name can reach the terminal as an escape.

mod overlays;
mod pages;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, List, ListState, Padding, Paragraph, Wrap};
use state_stack::state_machine;

use crate::Desk;
use crate::desk::Toast;
use crate::form::Field;
use crate::screens::{Screen, ScreenStack};

const ACCENT: Color = Color::Cyan;

#[state_machine(Screen)]
trait Draw {
    /// Called bottom first, so an overlay lands on its page.
    #[visible]
    fn draw(&mut self, desk: &Desk, frame: &mut Frame, area: &Rect);

    #[all]
    fn breadcrumb(&self, _trail: &mut Vec<String>) {}

    fn hints(&self) -> &'static str;
}

pub fn everything(frame: &mut Frame, stack: &mut ScreenStack, desk: &Desk) {
    let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
    let [header, body, footer] = Layout::vertical(rows).areas(frame.area());

    let mut trail = Vec::new();
    stack.breadcrumb(&mut trail);
    let trail = Line::from(format!(" {}", trail.join(" > ")));
    frame.render_widget(trail.black().bg(ACCENT), header);
    stack.draw(desk, frame, &body);
    let hints = stack.hints().unwrap_or_default();
    frame.render_widget(Line::from(format!(" {hints}")).dim(), footer);
    if let Some(it) = &desk.toast {
        toast(frame, body, it);
    }
}

fn toast(frame: &mut Frame, body: Rect, toast: &Toast) {
    let color = if toast.is_warning { Color::Yellow } else { Color::Green };
    let text = Paragraph::new(toast.text.as_str()).wrap(Wrap { trim: true });
    let fit = |wanted: usize, room: u16| u16::try_from(wanted).unwrap_or(room).min(room);
    let width = fit(text.line_width() + 4, body.width);
    let height = fit(text.line_count(width.saturating_sub(4)) + 2, body.height);
    let area = Rect::new(body.right() - width, body.bottom() - height, width, height);
    frame.render_widget(Clear, area);
    frame.render_widget(text.block(boxed("").border_style(color)), area);
}

fn boxed(title: &str) -> Block<'static> {
    let block = Block::bordered().padding(Padding::horizontal(1));
    if title.is_empty() { block } else { block.title(format!(" {title} ")) }
}

fn list(frame: &mut Frame, area: Rect, rows: Vec<Line>, cursor: usize, if_empty: &str) {
    if rows.is_empty() {
        return frame.render_widget(Line::from(if_empty).dim(), area);
    }
    let list = List::new(rows).highlight_symbol("> ").highlight_style(Style::new().bold());
    frame.render_stateful_widget(list, area, &mut ListState::default().with_selected(Some(cursor)));
}

/// Draws a box, and returns the area inside it.
fn frame_in(frame: &mut Frame, area: Rect, block: Block) -> Rect {
    let inner = block.inner(area);
    frame.render_widget(block, area);
    inner
}

fn input(frame: &mut Frame, area: Rect, field: &Field) {
    if !area.is_empty() {
        frame.render_widget(&*field.0, area);
    }
}
