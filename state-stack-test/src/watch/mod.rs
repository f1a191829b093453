//! What looks on from outside the game: the listener, the panic hook, the watchdog and the status line.

pub mod caller;
pub mod hook;
pub mod last_words;
pub mod listen;
pub mod panic;
pub mod status_line;
pub mod trail;
