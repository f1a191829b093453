//! Run conditions.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::current::{CurrentIds, Exposure, Ids, StackKind};
use crate::gates::InHookOf;
use crate::machine::StackId;
use crate::mistakes::mistake;

/// A run condition: this state is on top of the app's stack.
///
/// ```
#[doc = example_app!()]
/// # fn move_player() {}
/// app.add_systems(Update, move_player.run_if(on_top(ScreenId::Play)));
/// ```
pub fn on_top<Id: StackId>(id: Id) -> impl FnMut(ConditionParams<Id>) -> bool + Clone {
    condition(id, true, Ids::is_on_top)
}

/// A run condition: this state is somewhere on the app's stack, covered or not.
///
/// ```
#[doc = example_app!()]
/// # fn play_music() {}
/// app.add_systems(Update, play_music.run_if(on_stack(ScreenId::Play)));
/// ```
pub fn on_stack<Id: StackId>(id: Id) -> impl FnMut(ConditionParams<Id>) -> bool + Clone {
    condition(id, false, |ids, id| ids.exposure_of(id).is_some())
}

/// A run condition: this state is on the app's stack, with nothing but overlays above it.
///
/// ```
#[doc = example_app!()]
/// # fn animate_water() {}
/// app.add_systems(Update, animate_water.run_if(is_visible(ScreenId::Play)));
/// ```
pub fn is_visible<Id: StackId>(id: Id) -> impl FnMut(ConditionParams<Id>) -> bool + Clone {
    condition(id, false, |ids, id| ids.exposure_of(id).is_some_and(|it| it < Exposure::Hidden))
}

/// What a run condition reads.
#[derive(SystemParam)]
pub struct ConditionParams<'w, 's, Id: StackId> {
    current: Option<Res<'w, CurrentIds<Id>>>,
    setting: Local<'s, Setting<Id>>,
}

pub struct Setting<Id: StackId> {
    hook: Option<InHookOf<Id>>,
    is_checked: bool,
}

impl<Id: StackId> FromWorld for Setting<Id> {
    fn from_world(world: &mut World) -> Self {
        Self { hook: world.get_resource().copied(), is_checked: false }
    }
}

fn condition<Id: StackId>(
    id: Id,
    wants_the_top: bool,
    holds: fn(&Ids<Id>, Id) -> bool,
) -> impl FnMut(ConditionParams<Id>) -> bool + Clone {
    move |ConditionParams { current, mut setting }| {
        if !std::mem::replace(&mut setting.is_checked, true) {
            let cause = match (current.as_deref(), setting.hook) {
                (None, _) => Some("add the `StateStackPlugin` of its machine".to_owned()),
                (Some(it), _) if it.kind == StackKind::Entities && it.entity().is_none() => {
                    Some("the app has no stack of its machine, so take a `TopQuery`".to_owned())
                }
                (_, Some(InHookOf(top, hook))) if wants_the_top && top != id => {
                    Some(format!("`{top}` is on top in `{hook:?}`, so use `on_stack`"))
                }
                (Some(it), None)
                    if wants_the_top && it.graph.state(id).is_some_and(|it| it.is_script()) =>
                {
                    Some("a script is never on top, so use `on_stack`".to_owned())
                }
                _ => None,
            };
            cause
                .into_iter()
                .for_each(|cause| mistake!("a run condition on `{id}` is always false: {cause}"));
        }
        current.is_some_and(|current| holds(&current.ids, id))
    }
}
