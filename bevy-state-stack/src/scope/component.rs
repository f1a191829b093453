//! The component that scopes an entity.

use std::marker::PhantomData;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::template::{FromTemplate, Template, TemplateContext};
use bevy_ecs::world::DeferredWorld;

use crate::machine::StackId;
use crate::scope::waiting;

/// Despawns this entity, with its children, when the state exits. It survives a pause.
///
/// It belongs to the highest such state when it is inserted, so with two of one state on the stack,
/// each has its own entities. In the schedule of a hook that is on the stack whose hook it is, and
/// elsewhere on the app's. For the stack of an entity, use [`StateMut::scope`](crate::StateMut::scope).
///
/// If the state is not on the stack but can come next, the entity waits for it, and counts as hidden
/// meanwhile. Otherwise it is despawned. Remove the component to keep an entity.
///
/// ```
#[doc = example_app!()]
/// fn spawn_player(mut commands: Commands) {
///     commands.spawn((Name::new("player"), ScopedTo(ScreenId::Play)));
/// }
///
/// app.add_systems(OnStackEnter(ScreenId::Play), spawn_player);
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable, on_insert = tell::<Id, true>, on_discard = tell::<Id, false>)]
#[require(ScopeOwner<Id>)]
#[cfg_attr(
    feature = "bevy_reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, type_path = false, Clone, Debug, PartialEq, Component)
)]
pub struct ScopedTo<Id: StackId>(pub Id);

/// Which state [`ScopedTo`] means. A clone or a save of the entity takes this along.
#[derive(Component, Clone)]
#[cfg_attr(
    feature = "bevy_reflect",
    derive(bevy_reflect::Reflect),
    reflect(type_path = false, Component)
)]
pub struct ScopeOwner<Id: StackId> {
    /// `None` for the current stack, and once joined, for the app's.
    #[entities]
    pub(crate) stack: Option<Entity>,
    /// How many states of the same kind are below it. `None` for the highest.
    pub(crate) twins_below: Option<u32>,
    #[cfg_attr(feature = "bevy_reflect", reflect(ignore, clone))]
    id: PhantomData<fn() -> Id>,
}

impl<Id: StackId> Default for ScopeOwner<Id> {
    fn default() -> Self {
        Self { stack: None, twins_below: None, id: PhantomData }
    }
}

pub(crate) fn scoped_to<Id: StackId>(stack: Entity, id: Id) -> impl Bundle {
    (ScopeOwner::<Id> { stack: Some(stack), ..ScopeOwner::default() }, ScopedTo(id))
}

fn tell<Id: StackId, const IS_INSERTED: bool>(mut world: DeferredWorld, context: HookContext) {
    if IS_INSERTED {
        waiting::join_or_wait::<Id>(&mut world, context.entity);
    } else {
        waiting::leave::<Id>(&mut world, context.entity);
    }
}

/// What `bsn!` makes of `ScopedTo::<ScreenId>(ScreenId::Play)`, since an id has no default.
pub struct ScopedToTemplate<Id>(pub Option<Id>);

impl<Id> Default for ScopedToTemplate<Id> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Id: StackId> FromTemplate for ScopedTo<Id> {
    type Template = ScopedToTemplate<Id>;
}

impl<Id: StackId> Template for ScopedToTemplate<Id> {
    type Output = ScopedTo<Id>;

    fn build_template(&self, _: &mut TemplateContext) -> Result<ScopedTo<Id>> {
        Ok(ScopedTo(self.0.ok_or("`ScopedTo` in a scene needs the id of a state")?))
    }

    fn clone_template(&self) -> Self {
        Self(self.0)
    }
}
