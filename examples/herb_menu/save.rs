//! The stack is saved beside the game, so a dialog that was open is open again after loading.

use std::error::Error;
use std::fs;
use std::path::Path;

use crate::game::Game;
use crate::screens::ScreenStack;

pub fn save(file: &Path, stack: &ScreenStack, game: &Game) -> Result<(), Box<dyn Error>> {
    Ok(fs::write(file, serde_json::to_string_pretty(&(stack, game))?)?)
}

/// Fails for a stack that the graph does not allow.
pub fn load(file: &Path) -> Result<(ScreenStack, Game), Box<dyn Error>> {
    Ok(serde_json::from_str(&fs::read_to_string(file)?)?)
}
