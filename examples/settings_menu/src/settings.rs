//! The context: what the firmware applies to the lamp and keeps in flash.

/// Each is a level from 0 to [`Settings::MAX`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Settings {
    pub brightness: u8,
    pub warmth: u8,
}

impl Settings {
    pub const MAX: u8 = 10;
    pub const FACTORY: Self = Self { brightness: 7, warmth: 4 };
}
