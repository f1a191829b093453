//! Run conditions.

use bevy_ecs::prelude::*;
use log::warn;

use crate::current::Outline;
use crate::machine::StackId;

/// A run condition: this state is on top of the app's stack.
///
/// ```
#[doc = example_app!()]
/// # fn move_player() {}
/// app.add_systems(Update, move_player.run_if(on_top(ScreenId::Play)));
/// ```
pub fn on_top<Id: StackId>(id: Id) -> impl SystemCondition<()> {
    condition(id, |outline, id| outline.is_on_top(id))
}

/// A run condition: this state is somewhere on the app's stack, covered or not.
///
/// ```
#[doc = example_app!()]
/// # fn play_music() {}
/// app.add_systems(Update, play_music.run_if(on_stack(ScreenId::Play)));
/// ```
pub fn on_stack<Id: StackId>(id: Id) -> impl SystemCondition<()> {
    condition(id, |outline, id| outline.ids.contains(&id))
}

/// A run condition: this state is on the app's stack, with nothing but overlays above it.
///
/// ```
#[doc = example_app!()]
/// # fn animate_water() {}
/// app.add_systems(Update, animate_water.run_if(is_visible(ScreenId::Play)));
/// ```
pub fn is_visible<Id: StackId>(id: Id) -> impl SystemCondition<()> {
    condition(id, |outline, id| outline.ids[outline.first_visible..].contains(&id))
}

fn condition<Id: StackId>(id: Id, holds: fn(&Outline<Id>, Id) -> bool) -> impl SystemCondition<()> {
    let mut warned = false;
    IntoSystem::into_system(move |outline: Option<Res<Outline<Id>>>| {
        if outline.is_none() && !std::mem::replace(&mut warned, true) {
            warn!(
                "a run condition on `{id}` is always false: add the `StateStackPlugin` of its machine"
            );
        }
        outline.is_some_and(|outline| holds(&outline, id))
    })
}
