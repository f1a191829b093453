//! Drawing is a second trait on the same machine, which keeps macroquad out of `screens.rs`.

use macroquad::prelude::*;
use state_stack::{Layer, state_machine};

use crate::fade::Fade;
use crate::game::{Cursor, Game, Settings};
use crate::level::{Cell, Level};
use crate::screens::{
    Confirm, GameOver, LoadFailed, Loading, Options, OptionsRow, Pause, Play, Screen, ScreenStack,
    Title,
};

pub const WIDTH: f32 = 800.0;
pub const HEIGHT: f32 = 480.0;
const TILE: f32 = 40.0;
const ROCK: Color = Color::from_hex(0x14121c);
const FLOOR: Color = Color::from_hex(0x3d3852);
const LAVA: Color = Color::from_hex(0xd9481c);

#[state_machine(Screen)]
trait Draw {
    /// Called bottom first, so an overlay lands on top of the level. Only menus are popped, so
    /// only they heed `opacity`.
    #[visible]
    fn draw(&self, settings: &Settings, opacity: f32, #[layer] layer: Layer);
}

pub fn everything(stack: &ScreenStack, game: &Game) {
    clear_background(ROCK);
    stack.draw(&game.settings, 1.0);
    if let Some(Fade { screen, opacity }) = &game.fade {
        screen.draw(&game.settings, *opacity, Layer::new(stack.depth(), true));
    }
    draw_text(stack.to_string(), 16.0, HEIGHT - 14.0, 16.0, LIGHTGRAY);
    draw_text("arrows move | Enter select | Esc pause, back", 476.0, HEIGHT - 14.0, 16.0, GRAY);
}

impl Draw for Title {
    fn draw(&self, _: &Settings, opacity: f32, layer: Layer) {
        centered("COIN CAVE", 100.0, 80, GOLD);
        menu(
            layer,
            opacity,
            "Take every coin",
            &Self::ROWS.map(|row| format!("{row:?}")),
            self.cursor,
        );
    }
}

impl Draw for Loading {
    fn draw(&self, _: &Settings, _: f32, _: Layer) {
        centered("Loading...", HEIGHT / 2.0, 32, WHITE);
    }
}

impl Draw for LoadFailed {
    fn draw(&self, _: &Settings, _: f32, _: Layer) {
        centered(&self.reason, HEIGHT / 2.0, 32, LAVA);
        centered("Press Esc", HEIGHT / 2.0 + 48.0, 32, LIGHTGRAY);
    }
}

impl Draw for Play {
    fn draw(&self, settings: &Settings, _: f32, layer: Layer) {
        cave(&self.level, settings, !layer.is_top());
    }
}

impl Draw for Pause {
    fn draw(&self, _: &Settings, opacity: f32, layer: Layer) {
        menu(layer, opacity, "Paused", &Self::ROWS.map(|row| format!("{row:?}")), self.cursor);
    }
}

impl Draw for Options {
    fn draw(&self, settings: &Settings, opacity: f32, layer: Layer) {
        let switch = |name, on| format!("{name}: {}", if on { "on" } else { "off" });
        let rows = Self::ROWS.map(|row| match row {
            OptionsRow::FastClock => switch("Fast clock", settings.fast_clock),
            OptionsRow::Grid => switch("Grid", settings.grid),
            OptionsRow::Back => "Back".to_owned(),
        });
        menu(layer, opacity, "Options", &rows, self.cursor);
    }
}

impl Draw for Confirm {
    fn draw(&self, _: &Settings, opacity: f32, layer: Layer) {
        let rows = Self::ROWS.map(|yes| if yes { "Yes" } else { "No" }.to_owned());
        menu(layer, opacity, self.question, &rows, self.cursor);
    }
}

impl Draw for GameOver {
    fn draw(&self, settings: &Settings, opacity: f32, layer: Layer) {
        cave(&self.level, settings, true);
        menu(
            layer,
            opacity,
            self.heading(),
            &Self::ROWS.map(|row| format!("{row:?}")),
            self.cursor,
        );
    }
}

fn cave(level: &Level, settings: &Settings, dimmed: bool) {
    // The first row of the window is for the score.
    let corner = |&(x, y): &Cell| vec2(x as f32, y as f32 + 1.0) * TILE;
    let side = if settings.grid { TILE - 2.0 } else { TILE };
    for (cells, color) in [(&level.floor, FLOOR), (&level.lava, LAVA)] {
        cells.iter().map(corner).for_each(|at| draw_rectangle(at.x, at.y, side, side, color));
    }
    let disc = |cell, radius, color| {
        let at = corner(cell) + side / 2.0;
        draw_circle(at.x, at.y, radius, color);
    };
    level.coins.iter().for_each(|coin| disc(coin, 8.0, GOLD));
    disc(&level.hero, 14.0, SKYBLUE);
    if dimmed {
        draw_rectangle(0.0, 0.0, WIDTH, HEIGHT, ROCK.with_alpha(0.6));
    }
    let seconds = level.seconds_left.ceil() as u32;
    centered(&format!("{}    Time: {seconds}", level.score()), 50.0, 32, WHITE);
}

/// Only the top menu is drawn, so that a short one never has a taller one sticking out behind it.
fn menu(layer: Layer, opacity: f32, heading: &str, rows: &[String], cursor: Cursor) {
    if !layer.is_top() {
        return;
    }
    let (width, height) = (340.0, 76.0 + 40.0 * rows.len() as f32);
    let (left, top) = ((WIDTH - width) / 2.0, 140.0);
    draw_rectangle(left, top, width, height, ROCK.with_alpha(opacity));
    draw_rectangle_lines(left, top, width, height, 4.0, GOLD.with_alpha(opacity));
    centered(heading, top + 40.0, 32, GOLD.with_alpha(opacity));
    for (index, row) in rows.iter().enumerate() {
        let y = top + 88.0 + 40.0 * index as f32;
        if index == cursor.0 {
            draw_rectangle(left + 16.0, y - 25.0, width - 32.0, 36.0, FLOOR.with_alpha(opacity));
        }
        centered(row, y, 32, WHITE.with_alpha(opacity));
    }
}

fn centered(text: &str, y: f32, size: u16, color: Color) {
    let x = (WIDTH - measure_text(text, None, size, 1.0).width) / 2.0;
    draw_text(text, x.round(), y, size.into(), color);
}
