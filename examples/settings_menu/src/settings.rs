//! The context: what the firmware applies to the lamp and keeps in flash.

/// Each is a level from 0 to [`Settings::MAX`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Settings {
    pub brightness: u8,
    pub warmth: u8,
    pub glow: u8,
    pub hours: u8,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Setting {
    Brightness,
    Warmth,
    Glow,
    Hours,
}

impl Settings {
    pub const MAX: u8 = 10;
    pub const FACTORY: Self = Self { brightness: 7, warmth: 4, glow: 1, hours: 8 };

    pub(crate) fn get(mut self, setting: Setting) -> u8 {
        *self.get_mut(setting)
    }

    pub(crate) fn get_mut(&mut self, setting: Setting) -> &mut u8 {
        match setting {
            Setting::Brightness => &mut self.brightness,
            Setting::Warmth => &mut self.warmth,
            Setting::Glow => &mut self.glow,
            Setting::Hours => &mut self.hours,
        }
    }
}
