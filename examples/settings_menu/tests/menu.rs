use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};
use settings_menu::Button::{self, Back, Down, Select, Up};
use settings_menu::{Home, LowBattery, ScreenId, ScreenStack, Settings};
use state_stack_test::Explorer;

/// A display that panics at a pixel outside it, and fails every write if it is unplugged.
struct Oled {
    pixels: [[bool; 128]; 64],
    unplugged: bool,
    writes: u32,
}

impl OriginDimensions for Oled {
    fn size(&self) -> Size {
        Size::new(128, 64)
    }
}

impl DrawTarget for Oled {
    type Color = BinaryColor;
    type Error = &'static str;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Self::Error> {
        self.writes += 1;
        if self.unplugged {
            return Err("no answer");
        }
        for Pixel(at, color) in pixels {
            self.pixels[at.y as usize][at.x as usize] = color.is_on();
        }
        Ok(())
    }
}

impl Oled {
    fn new() -> Self {
        Self { pixels: [[false; 128]; 64], unplugged: false, writes: 0 }
    }

    /// The top left corner of `text`, if the display shows it.
    fn find(&self, text: &str) -> Option<(usize, usize)> {
        let (mut sample, style) = (Self::new(), MonoTextStyle::new(&FONT_6X10, BinaryColor::On));
        Text::with_baseline(text, Point::zero(), style, Baseline::Top).draw(&mut sample).unwrap();
        let width = 6 * text.len();
        (0..=54).flat_map(|y| (0..=128 - width).map(move |x| (x, y))).find(|&(x, y)| {
            (0..10).all(|row| self.pixels[y + row][x..x + width] == sample.pixels[row][..width])
        })
    }
}

struct Lamp {
    stack: ScreenStack,
    settings: Settings,
    display: Oled,
}

impl Lamp {
    fn after(buttons: &[Button]) -> Self {
        let mut settings = Settings::FACTORY;
        let stack = ScreenStack::new(&mut settings, Home);
        let mut lamp = Self { stack, settings, display: Oled::new() };
        lamp.press(buttons);
        lamp
    }

    fn press(&mut self, buttons: &[Button]) -> String {
        for button in buttons {
            self.stack.press(&mut self.settings, *button);
            self.draw().unwrap();
        }
        self.stack.to_string()
    }

    fn draw(&mut self) -> Result<(), &'static str> {
        self.stack.draw(&self.settings, &mut self.display)
    }
}

#[test]
fn select_keeps_a_level_and_back_drops_it() {
    let mut lamp = Lamp::after(&[Select, Down, Select, Up, Up]);
    assert_eq!(lamp.settings, Settings::FACTORY);
    assert_eq!(lamp.press(&[Select]), "Home > Menu");
    assert_eq!(lamp.press(&[Up, Select, Down, Back]), "Home > Menu");
    assert_eq!(lamp.settings, Settings { warmth: 6, ..Settings::FACTORY });
}

#[test]
fn the_slider_stops_at_both_ends() {
    let mut lamp = Lamp::after(&[Select]);
    for (button, level) in [(Up, 10), (Down, 0)] {
        lamp.press(&[Select]);
        lamp.press(&[button; 12]);
        let bar = lamp.display.pixels[46][13..115].iter().filter(|lit| **lit).count();
        lamp.press(&[Select]);
        assert_eq!((lamp.settings.brightness, bar), (level, 10 * usize::from(level)));
    }
}

#[test]
fn a_factory_reset_needs_a_yes() {
    let mut lamp = Lamp::after(&[Select, Select, Down, Select, Up, Select, Down]);
    assert_eq!(lamp.press(&[Select, Select, Back]), "Home > Menu > Menu");
    assert_eq!(lamp.settings.brightness, 6);
    assert_eq!(lamp.press(&[Select, Up]), "Home");
    assert_eq!(lamp.settings, Settings::FACTORY);
}

#[test]
fn a_battery_warning_loses_no_edit() {
    let mut lamp = Lamp::after(&[Select, Select, Up]);
    assert_eq!(lamp.stack.interrupt(&mut lamp.settings, LowBattery), Ok(()));
    assert_eq!(lamp.stack.interrupt(&mut lamp.settings, LowBattery), Err(LowBattery));
    lamp.draw().unwrap();
    assert_eq!(lamp.display.find("Battery low"), Some((12, 26)));
    assert_eq!(lamp.press(&[Down, Select]), "Home > Menu");
    assert_eq!(lamp.settings.brightness, 8);
}

#[test]
fn each_menu_of_the_tree_keeps_its_cursor() {
    let mut lamp = Lamp::after(&[Select, Up, Select, Select]);
    assert_eq!(lamp.display.find("Night light"), Some((2, 2)));
    assert_eq!(lamp.press(&[Down, Select, Down, Select]), "Home > Menu > Menu > Menu");
    assert_eq!(lamp.settings, Settings { hours: 7, ..Settings::FACTORY });
    assert_eq!(lamp.press(&[Back, Back]), "Home > Menu");
    assert_eq!(lamp.display.find(">"), Some((2, 48)));
}

#[test]
fn the_deepest_page_has_room_for_a_slider_and_a_warning() {
    let mut lamp = Lamp::after(&[Select, Up, Select, Select, Select]);
    assert_eq!(lamp.stack.interrupt(&mut lamp.settings, LowBattery), Ok(()));
    assert_eq!((lamp.stack.depth(), ScreenStack::MAX_DEPTH), (6, Some(6)));
}

#[test]
fn the_cursor_wraps() {
    assert_eq!(Lamp::after(&[Select, Up]).display.find(">"), Some((2, 48)));
    assert_eq!(Lamp::after(&[Select, Up, Down]).display.find(">"), Some((2, 20)));
}

#[test]
fn a_popup_leaves_the_title_of_the_menu_in_view() {
    let display = Lamp::after(&[Select, Up, Select, Down, Select]).display;
    let found = ["Settings", "More", "Factory reset", "Reset all?"].map(|it| display.find(it));
    assert_eq!(found, [None, Some((2, 2)), None, Some((12, 26))]);
}

#[test]
fn drawing_stops_at_the_first_error() {
    let mut lamp = Lamp::after(&[Select, Select]);
    lamp.display = Oled { unplugged: true, ..Oled::new() };
    assert_eq!((lamp.draw(), lamp.display.writes), (Err("no answer"), 1));
}

/// `None` is the battery running low.
fn explorer<'a>(
    mut after_each: impl FnMut(&ScreenStack, &Settings) + 'a,
) -> Explorer<'a, settings_menu::Screen, Settings, Option<Button>> {
    let start = || {
        let mut settings = Settings::FACTORY;
        (ScreenStack::new(&mut settings, Home), settings)
    };
    let inputs = [Some(Up), Some(Down), Some(Select), Some(Back), None];
    Explorer::new(start, inputs, move |stack, settings, input| {
        let depth = stack.depth();
        match input {
            Some(button) => _ = stack.press(settings, *button),
            None => _ = stack.interrupt(settings, LowBattery),
        }
        // Another way out would keep a screen from being a trap.
        assert!(
            !matches!(input, Some(Back)) || stack.depth() == 1.max(depth - 1),
            "Back does not go back"
        );
        after_each(stack, settings);
    })
}

#[test]
fn no_buttons_panic_or_leave_the_user_stuck() {
    explorer(|_, _| {})
        .home(ScreenId::Home)
        .invariant("every level is in range", |_, it| {
            [it.brightness, it.warmth, it.glow, it.hours].iter().all(|it| *it <= Settings::MAX)
        })
        .invariant("the menu never closes for good", |stack, _| !stack.is_finished())
        .run()
        .assert_clean();
}

#[test]
fn no_buttons_draw_outside_the_display() {
    let mut oled = Oled::new();
    let explorer = explorer(|stack, settings| stack.draw(settings, &mut oled).unwrap());
    // Drawing is slow, and this budget is too small to take every edge.
    let report = explorer.budget(1_000).run();
    assert!(report.findings().is_empty(), "{report}");
}
