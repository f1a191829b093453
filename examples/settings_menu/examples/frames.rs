//! Presses a few buttons on the host, and prints the display after each.
//!
//! `cargo run --manifest-path examples/settings_menu/Cargo.toml --example frames`

use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
use embedded_graphics::image::GetPixel;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::pixelcolor::raw::{BigEndian, RawU1};
use embedded_graphics::prelude::*;
use settings_menu::Button::{Back, Select, Up};
use settings_menu::{Home, LowBattery, ScreenStack, Settings};

type Oled =
    Framebuffer<BinaryColor, RawU1, BigEndian, 128, 64, { buffer_size::<BinaryColor>(128, 64) }>;

fn main() {
    let mut settings = Settings::FACTORY;
    let mut stack = ScreenStack::new(&mut settings, Home);
    show("Power on", &stack, &settings);

    for button in [Select, Select, Up, Select, Up, Select, Select] {
        stack.press(&mut settings, button);
        show(&format!("{button:?}"), &stack, &settings);
    }
    if stack.interrupt(&mut settings, LowBattery).is_ok() {
        show("The battery runs down", &stack, &settings);
    }
    stack.press(&mut settings, Back);
    show("Back", &stack, &settings);
}

/// A character stands for two pixels, one above the other, which keeps them about square.
fn show(event: &str, stack: &ScreenStack, settings: &Settings) {
    let mut display = Oled::new();
    let Ok(()) = stack.draw(settings, &mut display);

    println!("{event}: {stack}");
    let lit = |x, y| usize::from(display.pixel(Point::new(x, y)) == Some(BinaryColor::On));
    for y in (0..64).step_by(2) {
        let cell = |x| [' ', '▀', '▄', '█'][lit(x, y) + 2 * lit(x, y + 1)];
        println!("|{}|", (0..128).map(cell).collect::<String>());
    }
    println!();
}
