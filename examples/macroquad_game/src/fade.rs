//! A popped screen fades out. It has left the stack, so no key and no update can reach it.

use state_stack::TransitionKind;

use crate::game::Game;
use crate::screens::Screen;

const SECONDS: f32 = 0.5;

pub struct Fade {
    pub screen: Screen,
    pub opacity: f32,
}

/// The machine's `retire` function, which is handed every state that leaves.
pub fn start(game: &mut Game, screen: Screen, kind: TransitionKind) {
    if matches!(kind, TransitionKind::Pop | TransitionKind::PopWith) {
        game.fade = Some(Fade { screen, opacity: 1.0 });
    }
}

pub fn advance(game: &mut Game, dt: f32) {
    game.fade.take_if(|fade| {
        fade.opacity -= dt / SECONDS;
        fade.opacity <= 0.0
    });
}
