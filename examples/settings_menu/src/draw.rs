//! Drawing is a second trait on the same machine. Its method is generic over the display, which
//! a stack of `dyn` states would not allow.

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::pixelcolor::BinaryColor::{self, Off, On};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Baseline, Text};
use state_stack::state_machine;

use crate::screens::{Confirm, Home, LowBattery, Menu, Screen, ScreenStack, Slider};
use crate::settings::Settings;
use crate::tree::Row;

/// Any display with one bit for each pixel.
pub trait Panel: DrawTarget<Color = BinaryColor> {}

impl<D: DrawTarget<Color = BinaryColor>> Panel for D {}

#[state_machine(Screen)]
pub trait Draw {
    /// Called bottom first. The stack stops at the display's first error and returns it.
    #[visible]
    fn draw<D: Panel>(&self, settings: &Settings, display: &mut D) -> Result<(), D::Error>;
}

impl Draw for Home {
    fn draw<D: Panel>(&self, settings: &Settings, display: &mut D) -> Result<(), D::Error> {
        page(display, "Desk lamp")?;
        bar(display, Point::new(12, 26), 10, settings.brightness)?;
        text(display, Point::new(16, 48), "Select: settings")
    }
}

impl Draw for Menu {
    fn draw<D: Panel>(&self, settings: &Settings, display: &mut D) -> Result<(), D::Error> {
        page(display, self.page.title)?;
        for (y, (index, row)) in (20..).step_by(14).zip(self.page.rows.iter().enumerate()) {
            if index == self.cursor {
                text(display, Point::new(2, y), ">")?;
            }
            text(display, Point::new(12, y), row.label())?;
            match row {
                Row::Page(_) => text(display, Point::new(108, y), "...")?,
                Row::Level(_, it) => bar(display, Point::new(82, y), 4, settings.get(*it))?,
                Row::Reset => {}
            }
        }
        Ok(())
    }
}

impl Draw for Slider {
    fn draw<D: Panel>(&self, _: &Settings, display: &mut D) -> Result<(), D::Error> {
        popup(display, self.label)?;
        bar(display, Point::new(12, 42), 10, self.level)
    }
}

impl Draw for Confirm {
    fn draw<D: Panel>(&self, _: &Settings, display: &mut D) -> Result<(), D::Error> {
        popup(display, self.question)?;
        text(display, Point::new(12, 42), "Up: yes  Back: no")
    }
}

impl Draw for LowBattery {
    fn draw<D: Panel>(&self, _: &Settings, display: &mut D) -> Result<(), D::Error> {
        popup(display, "Battery low")?;
        text(display, Point::new(12, 42), "Press any button")
    }
}

fn page<D: Panel>(display: &mut D, title: &str) -> Result<(), D::Error> {
    display.clear(Off)?;
    text(display, Point::new(2, 2), title)?;
    display.fill_solid(&Rectangle::new(Point::new(0, 14), Size::new(128, 1)), On)
}

/// Covers all of a page but its title.
fn popup<D: Panel>(display: &mut D, title: &str) -> Result<(), D::Error> {
    let area = Rectangle::new(Point::new(0, 16), Size::new(128, 48));
    display.fill_solid(&area, Off)?;
    outline(display, area.offset(-2))?;
    text(display, Point::new(12, 26), title)
}

/// A gauge that grows by `step` pixels for each level.
fn bar<D: Panel>(display: &mut D, at: Point, step: u32, level: u8) -> Result<(), D::Error> {
    let width = |level: u8| step * u32::from(level.min(Settings::MAX));
    outline(display, Rectangle::new(at, Size::new(width(Settings::MAX) + 4, 10)))?;
    display.fill_solid(&Rectangle::new(at + Point::new(2, 2), Size::new(width(level), 6)), On)
}

fn outline<D: Panel>(display: &mut D, area: Rectangle) -> Result<(), D::Error> {
    area.into_styled(PrimitiveStyle::with_stroke(On, 1)).draw(display)
}

fn text<D: Panel>(display: &mut D, at: Point, text: &str) -> Result<(), D::Error> {
    Text::with_baseline(text, at, MonoTextStyle::new(&FONT_6X10, On), Baseline::Top)
        .draw(display)?;
    Ok(())
}
