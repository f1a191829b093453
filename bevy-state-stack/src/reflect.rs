//! Reflection, so that a scene or any other reflected save holds the stacks.

use std::fmt;
use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use bevy_ecs::reflect::{ReflectComponentFns, from_reflect_with_fallback};
use bevy_reflect::serde::{
    DeserializeWithRegistry, ReflectDeserializeWithRegistry, ReflectSerializeWithRegistry,
    SerializeWithRegistry, TypedReflectDeserializer, TypedReflectSerializer,
};
use bevy_reflect::{FromReflect, PartialReflect, ReflectMut, Reflectable, TypeRegistry};
use log::warn;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserializer, Serializer};
use state_stack::{IntoIter, Stack, from_states};

use crate::component::StateStack;
use crate::held::Held;
use crate::machine::StackMachine;
use crate::plugin::StateStackPlugin;

impl<M> StateStackPlugin<M>
where
    M: StackMachine<Stack: Clone> + Reflectable + FromReflect + Clone,
{
    /// Registers [`StateStack<M>`] for reflection, so that scenes hold it. Needs the feature `bevy_reflect`.
    ///
    /// It is saved as the list of its states, and checked against the graph when it is read. A
    /// loaded stack enters its states, and an `Entity` in them is mapped like any other.
    #[must_use]
    pub fn with_reflection(mut self) -> Self {
        const {
            assert!(!M::HAS_CALLS, "reflection cannot save a waiting `call!`: save with serde");
        }
        self.register_types = |app| {
            app.register_type::<M>().register_type::<StateStack<M>>();
            app.register_type_data::<StateStack<M>, ReflectSerializeWithRegistry>();
            app.register_type_data::<StateStack<M>, ReflectDeserializeWithRegistry>();
            let mut registry = app.world().resource::<AppTypeRegistry>().write();
            if let Some(registration) = registry.get_mut(std::any::TypeId::of::<StateStack<M>>()) {
                registration.insert(ReflectComponent::new(component_fns::<M>()));
            }
        };
        self
    }
}

/// Bevy's own would overwrite a stack in place, with no exits and no enters.
fn component_fns<M>() -> ReflectComponentFns
where
    M: StackMachine<Stack: Clone> + Reflectable + FromReflect + Clone,
{
    ReflectComponentFns {
        apply: |entity, _| {
            let (id, name) = (entity.id(), M::GRAPH.name());
            warn!("the `{name}` stack of {id} cannot be changed in place: insert one instead");
        },
        reflect_mut: |_| None,
        apply_or_insert_mapped: |entity, value, registry, mapper, _| {
            let mut stack = entity
                .world_scope(|it| from_reflect_with_fallback::<StateStack<M>>(value, it, registry));
            map_stack(&mut stack, mapper);
            entity.insert(stack);
        },
        map_entities: |value, mapper| {
            if let Some(stack) = value.downcast_mut::<StateStack<M>>() {
                map_stack(stack, mapper);
            }
        },
        ..ReflectComponentFns::new::<StateStack<M>>()
    }
}

fn map_stack<M: StackMachine<Stack: Clone> + PartialReflect + Clone>(
    stack: &mut StateStack<M>,
    mapper: &mut dyn EntityMapper,
) {
    let states = saved_states(stack).map(|mut state| {
        map_entities(&mut state, mapper);
        state
    });
    let mapped = from_states(states).expect("the variants are those of a valid stack");
    stack.stack = Held::AtRest(mapped);
}

fn map_entities(value: &mut dyn PartialReflect, mapper: &mut dyn EntityMapper) {
    if let Some(entity) = value.try_downcast_mut::<Entity>() {
        *entity = mapper.get_mapped(*entity);
        return;
    }
    macro_rules! each {
        ($parts:ident, $len:ident, $get:ident) => {
            for index in 0..$parts.$len() {
                $parts.$get(index).into_iter().for_each(|part| map_entities(part, mapper));
            }
        };
    }
    match value.reflect_mut() {
        ReflectMut::Struct(parts) => each!(parts, field_len, field_at_mut),
        ReflectMut::Enum(parts) => each!(parts, field_len, field_at_mut),
        ReflectMut::TupleStruct(parts) => each!(parts, field_len, field_mut),
        ReflectMut::Tuple(parts) => each!(parts, field_len, field_mut),
        ReflectMut::List(parts) => each!(parts, len, get_mut),
        ReflectMut::Array(parts) => each!(parts, len, get_mut),
        ReflectMut::Map(map) => {
            for (mut key, mut value) in map.drain() {
                map_entities(&mut *key, mapper);
                map_entities(&mut *value, mapper);
                map.insert_boxed(key, value);
            }
        }
        ReflectMut::Set(set) => {
            for mut value in set.drain() {
                map_entities(&mut *value, mapper);
                set.insert_boxed(value);
            }
        }
        _ => {}
    }
}

/// Without any question that a guard has open.
fn saved_states<M: StackMachine<Stack: Clone>>(stack: &StateStack<M>) -> IntoIter<M> {
    std::mem::take::<Stack<M>>(&mut M::Stack::clone(stack)).into_iter()
}

impl<M: StackMachine<Stack: Clone> + PartialReflect> SerializeWithRegistry for StateStack<M> {
    fn serialize<S: Serializer>(&self, to: S, registry: &TypeRegistry) -> Result<S::Ok, S::Error> {
        let states = Vec::from_iter(saved_states(self));
        to.collect_seq(states.iter().map(|state| TypedReflectSerializer::new(state, registry)))
    }
}

impl<'de, M: StackMachine + Reflectable + FromReflect> DeserializeWithRegistry<'de>
    for StateStack<M>
{
    fn deserialize<D: Deserializer<'de>>(
        from: D,
        registry: &TypeRegistry,
    ) -> Result<Self, D::Error> {
        let states = from.deserialize_seq(States::<M>(registry, PhantomData))?;
        let stack = Held::AtRest(from_states(states).map_err(D::Error::custom)?);
        Ok(Self { stack, has_started: true })
    }
}

struct States<'a, M>(&'a TypeRegistry, PhantomData<M>);

impl<'de, M: StackMachine + Reflectable + FromReflect> Visitor<'de> for States<'_, M> {
    type Value = Vec<M>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a sequence of `{}` states", M::GRAPH.name())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut saved: A) -> Result<Vec<M>, A::Error> {
        let mut states = Vec::new();
        while let Some(state) =
            saved.next_element_seed(TypedReflectDeserializer::of::<M>(self.0))?
        {
            let incomplete = || format!("state {} of the stack lacks a field", states.len());
            states.push(M::from_reflect(&*state).ok_or_else(|| A::Error::custom(incomplete()))?);
        }
        Ok(states)
    }
}
