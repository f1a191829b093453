//! How the two components that hold states are copied, saved and loaded.

use std::fmt;
use std::marker::PhantomData;
use std::panic::Location;

use bevy_ecs::prelude::*;
use bevy_reflect::serde::{
    DeserializeWithRegistry, SerializeWithRegistry, TypedReflectDeserializer,
    TypedReflectSerializer,
};
use bevy_reflect::{FromReflect, Reflectable, TypeRegistry};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserializer, Serialize, Serializer};
use state_stack::__host::{KeepsFor, edit_states};
use state_stack::{Stack, from_states};

use crate::component::StateStack;
use crate::held::Held;
use crate::machine::StackMachine;
use crate::reflect::entities::{Mapper, map_entities};
use crate::start::{Start, StartStack};

/// A machine whose enum derives `Clone` and `Reflect`, as do the variables that its calls keep.
pub trait ReflectedMachine:
    StackMachine<Stack: Clone> + Reflectable + FromReflect + Clone + for<'a> KeepsFor<Mapper<'a>>
{
}

impl<M> ReflectedMachine for M where
    M: StackMachine<Stack: Clone>
        + Reflectable
        + FromReflect
        + Clone
        + for<'a> KeepsFor<Mapper<'a>>
{
}

fn map_stack<M: ReflectedMachine>(stack: &mut Stack<M>, mapper: &mut dyn EntityMapper) {
    edit_states(stack, |state| map_entities(state, mapper));
    M::visit_kept_in(stack, &mut Mapper(mapper));
}

pub(super) trait HoldsStates<M: ReflectedMachine>: Component + Sized {
    fn holding(stack: M::Stack) -> Self;
    fn duplicate(&self) -> Self;
    fn states(&self) -> impl Iterator<Item = &M>;
    fn map(&mut self, mapper: &mut dyn EntityMapper);
    /// Of the two, a scene holds the one that has the states.
    fn is_saved(&self) -> bool;
}

impl<M: ReflectedMachine> HoldsStates<M> for StateStack<M> {
    fn holding(stack: M::Stack) -> Self {
        Self { stack: Held::AtRest(stack), has_started: true }
    }

    fn duplicate(&self) -> Self {
        Self { has_started: self.has_started, ..Self::holding(M::Stack::clone(self)) }
    }

    fn states(&self) -> impl Iterator<Item = &M> {
        Stack::iter(self)
    }

    fn map(&mut self, mapper: &mut dyn EntityMapper) {
        if let Held::AtRest(stack) = &mut self.stack {
            map_stack::<M>(stack, mapper);
        }
    }

    fn is_saved(&self) -> bool {
        self.has_started
    }
}

impl<M: ReflectedMachine> HoldsStates<M> for StartStack<M> {
    fn holding(stack: M::Stack) -> Self {
        Self { start: Some(Start::Stack(stack)), caller: Location::caller() }
    }

    fn duplicate(&self) -> Self {
        let start = self.start.as_ref().map(|start| match start {
            Start::Initial(state) => Start::Initial(state.clone()),
            Start::Stack(stack) => Start::Stack(stack.clone()),
        });
        Self { start, caller: self.caller }
    }

    fn states(&self) -> impl Iterator<Item = &M> {
        let (initial, stack) = match &self.start {
            Some(Start::Initial(state)) => (Some(state), None),
            Some(Start::Stack(stack)) => (None, Some(stack)),
            None => (None, None),
        };
        initial.into_iter().chain(stack.into_iter().flat_map(|stack| stack.iter()))
    }

    fn map(&mut self, mapper: &mut dyn EntityMapper) {
        match &mut self.start {
            Some(Start::Initial(state)) => map_entities(state, mapper),
            Some(Start::Stack(stack)) => map_stack::<M>(stack, mapper),
            None => {}
        }
    }

    fn is_saved(&self) -> bool {
        self.start.is_some()
    }
}

/// It is saved as the stack inside it.
impl<M: StackMachine<Stack: Serialize>> Serialize for StateStack<M> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        M::Stack::serialize(self, to)
    }
}

impl<M: ReflectedMachine> SerializeWithRegistry for StateStack<M> {
    fn serialize<S: Serializer>(&self, to: S, registry: &TypeRegistry) -> Result<S::Ok, S::Error> {
        // This leaves out any question that a guard has open.
        let states = Vec::from_iter(std::mem::take::<Stack<M>>(&mut M::Stack::clone(self)));
        to.collect_seq(states.iter().map(|state| TypedReflectSerializer::new(state, registry)))
    }
}

macro_rules! checked_against_the_graph {
    ($($component:ident)*) => {$(
        impl<'de, M: ReflectedMachine> DeserializeWithRegistry<'de> for $component<M> {
            fn deserialize<D: Deserializer<'de>>(from: D, registry: &TypeRegistry) -> Result<Self, D::Error> {
                let states = from.deserialize_seq(States::<M>(registry, PhantomData))?;
                from_states(states).map(Self::holding).map_err(D::Error::custom)
            }
        }
    )*};
}

checked_against_the_graph!(StateStack StartStack);

struct States<'a, M>(&'a TypeRegistry, PhantomData<M>);

impl<'de, M: ReflectedMachine> Visitor<'de> for States<'_, M> {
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
