//! The stack is saved beside the game, so a dialog that was open is open again after loading.

use std::error::Error;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::game::Game;
use crate::screens::ScreenStack;

/// Screens that have changed since the save are closed, so that they do not cost the whole game.
#[derive(Deserialize)]
struct Saved(#[serde(with = "state_stack::salvage")] ScreenStack, Game);

pub fn save(file: &Path, stack: &ScreenStack, game: &Game) -> Result<(), Box<dyn Error>> {
    // A write that fails halfway must not cost the last save.
    let new = file.with_extension("new");
    fs::write(&new, serde_json::to_string_pretty(&(stack, game))?)?;
    Ok(fs::rename(new, file)?)
}

pub fn load(file: &Path) -> Result<(ScreenStack, Game), Box<dyn Error>> {
    let json = fs::read_to_string(file)?;
    let Saved(stack, game) = serde_json::from_str(json.trim_start_matches('\u{feff}'))?;
    if stack.is_finished() { Err("it holds no screen".into()) } else { Ok((stack, game)) }
}
