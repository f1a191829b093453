//! Puts a machine's components into the app's type registry.

use std::any::TypeId;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::reflect::{ReflectComponentFns, from_reflect_with_fallback};
use bevy_reflect::serde::{ReflectDeserializeWithRegistry, ReflectSerializeWithRegistry};
use bevy_reflect::{
    FromReflect, Reflect, ReflectDeserialize, ReflectSerialize, Reflectable, TypeData,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::component::StateStack;
use crate::machine::{StackId, StackMachine};
use crate::mistakes::mistake;
use crate::plugin::StateStackPlugin;
use crate::reflect::scopes::StateNames;
use crate::reflect::stacks::{HoldsStates, ReflectedMachine};
use crate::scope::component::{ScopeOwner, ScopedTo};
use crate::scope::hiding::{Displaced, WhileCovered, WhileHidden, begin_loading};
use crate::scope::scopes::Scopes;
use crate::start::StartStack;

/// These need the feature `bevy_reflect`, with which every machine's [`ScopedTo`] is registered.
impl<M: StackMachine> StateStackPlugin<M> {
    /// Registers [`StateStack<M>`] and [`StartStack<M>`], so that scenes hold them and an inspector
    /// can read each state.
    ///
    /// Both are saved as the list of their states, and checked against the graph when they are read.
    /// A loaded stack enters its states, and an `Entity` in them is mapped like any other.
    #[must_use]
    pub fn with_reflection(mut self) -> Self
    where
        M: ReflectedMachine,
    {
        const {
            assert!(
                !M::HAS_CALLS,
                "a list of states cannot hold a waiting `call!`: use `with_reflection_and_serde`"
            )
        };
        self.register_types.push(register_stacks::<M>);
        self
    }

    /// The same for a machine with calls. A scene then holds the stack as serde saves it.
    #[must_use]
    pub fn with_reflection_and_serde(mut self) -> Self
    where
        M: ReflectedMachine<Stack: Serialize + DeserializeOwned>,
    {
        self.register_types.push(|app| {
            register_stacks::<M>(app);
            app.register_type_data::<StateStack<M>, ReflectSerialize>();
            let load = ReflectDeserialize {
                func: |from| {
                    Ok(Box::new(StateStack::<M>::holding(Deserialize::deserialize(from)?)))
                },
            };
            add_data::<StateStack<M>>(app, load);
        });
        self
    }

    /// Registers [`WhileHidden<C>`] and [`WhileCovered<C>`], and what they have displaced, so that an
    /// entity which is saved while it is hidden shows again.
    #[must_use]
    pub fn with_reflected_stand_in<C: Component + Clone + Reflectable + FromReflect>(
        mut self,
    ) -> Self {
        self.register_types.push(|app| {
            app.register_type::<WhileHidden<C>>().register_type::<WhileCovered<C>>();
            app.register_type::<Displaced<C>>();
            add_data::<Displaced<C>>(app, displaced_functions::<C>());
        });
        self
    }

    pub(crate) fn register_scopes(app: &mut App) {
        app.register_type::<ScopeOwner<M::Id>>().register_type::<ScopedTo<M::Id>>();
        app.register_type_data::<ScopedTo<M::Id>, ReflectSerializeWithRegistry>();
        app.register_type_data::<ScopedTo<M::Id>, ReflectDeserializeWithRegistry>();
        add_data::<ScopedTo<M::Id>>(app, StateNames(M::GRAPH));
        add_data::<ScopedTo<M::Id>>(app, scope_functions::<M::Id>());
    }
}

fn add_data<T: 'static>(app: &App, data: impl TypeData) {
    let mut registry = app.world().resource::<AppTypeRegistry>().write();
    registry.get_mut(TypeId::of::<T>()).expect("the type has just been registered").insert(data);
}

fn register_stacks<M: ReflectedMachine>(app: &mut App) {
    app.register_type::<StateStack<M>>().register_type::<StartStack<M>>();
    app.register_type_data::<StateStack<M>, ReflectSerializeWithRegistry>();
    app.register_type_data::<StateStack<M>, ReflectDeserializeWithRegistry>();
    app.register_type_data::<StartStack<M>, ReflectDeserializeWithRegistry>();
    add_data::<StateStack<M>>(app, stack_functions::<M, StateStack<M>>());
    add_data::<StartStack<M>>(app, stack_functions::<M, StartStack<M>>());
}

/// Bevy's own would overwrite a stack in place, with no exits and no enters.
fn stack_functions<M: ReflectedMachine, C: HoldsStates<M> + Reflectable + FromReflect>()
-> ReflectComponent {
    ReflectComponent::new(ReflectComponentFns {
        reflect: |entity| entity.get::<C>().filter(|it| it.is_saved()).map(|it| it as &dyn Reflect),
        apply: |entity, _| {
            let (id, name) = (entity.id(), M::GRAPH.name());
            mistake!("the `{name}` stack of {id} cannot be changed in place: insert one instead");
        },
        reflect_mut: |_| None,
        apply_or_insert_mapped: |entity, value, registry, mapper, _| {
            let mut component =
                entity.world_scope(|it| from_reflect_with_fallback::<C>(value, it, registry));
            component.map(mapper);
            // A scene that is a world of its own hands over the empty one of the two as well.
            if component.is_saved() {
                entity.insert(component);
            }
        },
        map_entities: |value, mapper| {
            value.downcast_mut::<C>().into_iter().for_each(|it| it.map(mapper))
        },
        ..ReflectComponentFns::new::<C>()
    })
}

/// The scene may hold a stack too, so its entities wait for the frame's transitions before they join a state.
fn scope_functions<Id: StackId>() -> ReflectComponent {
    ReflectComponent::new(ReflectComponentFns {
        apply_or_insert_mapped: |entity, value, registry, _, _| {
            let scope = entity
                .world_scope(|it| from_reflect_with_fallback::<ScopedTo<Id>>(value, it, registry));
            let set_loading = |entity: &mut EntityWorldMut, is_loading| {
                entity
                    .get_resource_mut::<Scopes<Id>>()
                    .into_iter()
                    .for_each(|mut it| it.is_loading = is_loading);
            };
            set_loading(entity, true);
            entity.insert(scope);
            set_loading(entity, false);
        },
        ..ReflectComponentFns::new::<ScopedTo<Id>>()
    })
}

fn displaced_functions<C: Component + Clone + Reflectable + FromReflect>() -> ReflectComponent {
    ReflectComponent::new(ReflectComponentFns {
        apply_or_insert_mapped: |entity, value, registry, mapper, mode| {
            let id = entity.id();
            entity.world_scope(|world| begin_loading::<C>(world, id));
            let insert = ReflectComponentFns::new::<Displaced<C>>().apply_or_insert_mapped;
            insert(entity, value, registry, mapper, mode);
        },
        ..ReflectComponentFns::new::<Displaced<C>>()
    })
}
