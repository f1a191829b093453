//! The save, which is written after every key.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::Story;
use crate::game::Game;
use crate::screens::{ScreenStack, Walk};

const SALVAGED: &str = "The story has changed since you saved, so the talk that you were in is \
                        closed. You keep all that you had.";

#[derive(Serialize, Deserialize)]
struct Saved<Screens> {
    screens: Screens,
    game: Game,
}

#[derive(Deserialize)]
struct Salvaged(#[serde(with = "state_stack::salvage")] ScreenStack);

pub struct SaveFile {
    path: PathBuf,
    /// Keeps a second game from writing over this one's progress.
    _lock: File,
}

impl SaveFile {
    pub fn open(path: &Path) -> io::Result<Self> {
        let lock = File::create(path.with_added_extension("lock"))?;
        lock.try_lock().map_err(|_| io::Error::other("another game is using it"))?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    /// With no file it is a new story. A damaged one is an error, so nothing writes over it.
    pub fn load(&self) -> io::Result<Story> {
        let json = match fs::read_to_string(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Story::default()),
            json => json?,
        };
        let json = json.trim_start_matches('\u{feff}');
        let is_whole = serde_json::from_str::<Saved<ScreenStack>>(json).is_ok();
        let Saved { screens: Salvaged(mut screens), mut game } = serde_json::from_str(json)?;
        if screens.is_finished() {
            screens.reset(&mut game, Walk);
        }
        Ok(Story { screens, game, notice: (!is_whole).then_some(SALVAGED) })
    }

    pub fn save(&self, story: &Story) -> io::Result<()> {
        let saved = Saved { screens: &story.screens, game: story.game.clone() };
        let new = self.path.with_added_extension("new");
        let mut file = File::create(&new)?;
        file.write_all(&serde_json::to_vec_pretty(&saved)?)?;
        file.sync_data()?;
        fs::rename(new, &self.path)
    }
}
