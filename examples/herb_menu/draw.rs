//! Drawing is a second trait on the same machine, so the states need not know about ratatui.

use std::fmt::Debug;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Offset, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Clear, Paragraph};
use state_stack::{Layer, state_machine};

use crate::confirm::Confirm;
use crate::game::{Category, Game, MAP};
use crate::input::Cursor;
use crate::screens::{Action, Field, Items, List, Screen, ScreenStack, Verb};

const HELP: &str = " arrows move | Enter select | Esc back | s save | l load | q quit";

#[state_machine(Screen)]
trait Draw {
    /// Called bottom first, so each popup lands on top of its parent.
    #[visible]
    fn draw(&self, game: &Game, frame: &mut Frame<'_>, area: Rect, #[layer] layer: Layer);
}

pub fn everything(frame: &mut Frame<'_>, stack: &ScreenStack, game: &Game) {
    use Constraint::{Fill, Length};
    let [main, message, help] =
        Layout::vertical([Fill(1), Length(1), Length(1)]).areas(frame.area());
    let [scene, side] = Layout::horizontal([Fill(1), Length(13)]).areas(main);

    stack.draw(game, frame, scene);

    let names: Text<'_> = stack.iter().rev().map(Screen::name).collect();
    frame.render_widget(Paragraph::new(names).block(Block::bordered().title(" Stack ")), side);
    frame.render_widget(Paragraph::new(format!(" {}", game.message)), message);
    frame.render_widget(Paragraph::new(HELP).dim(), help);
}

impl Draw for Field {
    fn draw(&self, game: &Game, frame: &mut Frame<'_>, area: Rect, _: Layer) {
        let tile = |position, tile: char| match tile {
            _ if position == game.hero => "@".yellow().bold(),
            '~' => "~".blue(),
            '^' => "^".green(),
            _ => Span::from(tile.to_string()).dim(),
        };
        let rows = MAP.iter().enumerate().map(|(y, row)| {
            row.chars().enumerate().map(|(x, it)| tile((x, y), it)).collect::<Line<'_>>()
        });
        let border = Block::bordered().title(format!(" Field | health {} ", game.health));
        frame.render_widget(Paragraph::new(rows.collect::<Text<'_>>()).block(border), area);
    }
}

impl Draw for Items {
    fn draw(&self, _: &Game, frame: &mut Frame<'_>, area: Rect, layer: Layer) {
        popup(frame, area, layer, "Items", &names(&Category::ALL), self.cursor);
    }
}

impl Draw for List {
    fn draw(&self, game: &Game, frame: &mut Frame<'_>, area: Rect, layer: Layer) {
        let (title, items) = (format!("{:?}", self.category), game.items(self.category));
        let rows = if items.is_empty() { vec!["(none)".to_owned()] } else { names(&items) };
        popup(frame, area, layer, &title, &rows, self.cursor);
    }
}

impl Draw for Action {
    fn draw(&self, _: &Game, frame: &mut Frame<'_>, area: Rect, layer: Layer) {
        popup(frame, area, layer, &format!("{:?}", self.item), &names(&Verb::ALL), self.cursor);
    }
}

impl Draw for Confirm {
    fn draw(&self, _: &Game, frame: &mut Frame<'_>, area: Rect, layer: Layer) {
        let rows = Self::ANSWERS.map(|yes| if yes { "Yes" } else { "No" }.to_owned());
        popup(frame, area, layer, &self.question, &rows, self.cursor);
    }
}

fn names(values: &[impl Debug]) -> Vec<String> {
    values.iter().map(|value| format!("{value:?}")).collect()
}

/// A menu, moved down and right for each state below it, and cut to fit `area`.
fn popup(
    frame: &mut Frame<'_>,
    area: Rect,
    layer: Layer,
    title: &str,
    rows: &[String],
    at: Cursor,
) {
    let (width, height) = (title.len().max(9) as u16, rows.len() as u16);
    let level = layer.index() as i32;
    let area = Rect { width: width.saturating_add(4), height: height + 2, ..area }
        .offset(Offset { x: 11 * level - 8, y: level })
        .intersection(area);
    if area.is_empty() {
        return;
    }
    let lines = rows.iter().enumerate().map(|(index, row)| {
        if index == at.0 { format!("> {row}").bold() } else { format!("  {row}").into() }
    });
    let style = if layer.is_top() { Style::new().yellow() } else { Style::new().dim() };
    let border = Block::bordered().title(format!(" {title} ")).border_style(style);
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(lines.collect::<Text<'_>>()).block(border), area);
}
