//! Saves a scope as the name of its state, so that an id needs no derive.

use std::any::{TypeId, type_name};

use bevy_reflect::serde::{DeserializeWithRegistry, SerializeWithRegistry};
use bevy_reflect::utility::GenericTypePathCell;
use bevy_reflect::{TypePath, TypeRegistry};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};
use state_stack::Graph;

use crate::machine::StackId;
use crate::scope::component::{ScopeOwner, ScopedTo};

macro_rules! type_paths {
    ($($component:ident)*) => {$(
        impl<Id: StackId> TypePath for $component<Id> {
            fn type_path() -> &'static str {
                static CELL: GenericTypePathCell = GenericTypePathCell::new();
                CELL.get_or_insert::<Self, _>(|| format!("bevy_state_stack::{}<{}>", stringify!($component), type_name::<Id>()))
            }

            fn type_ident() -> Option<&'static str> {
                Some(stringify!($component))
            }

            fn short_type_path() -> &'static str {
                static CELL: GenericTypePathCell = GenericTypePathCell::new();
                let id = type_name::<Id>().rsplit("::").next().unwrap_or_default();
                CELL.get_or_insert::<Self, _>(|| format!("{}<{id}>", stringify!($component)))
            }
        }
    )*};
}

type_paths!(ScopedTo ScopeOwner);

/// In the registration of [`ScopedTo`], to find an id by its name.
#[derive(Clone)]
pub(super) struct StateNames<Id: StackId>(pub Graph<Id>);

impl<Id: StackId> SerializeWithRegistry for ScopedTo<Id> {
    fn serialize<S: Serializer>(&self, to: S, _: &TypeRegistry) -> Result<S::Ok, S::Error> {
        to.collect_str(&self.0)
    }
}

impl<'de, Id: StackId> DeserializeWithRegistry<'de> for ScopedTo<Id> {
    fn deserialize<D: Deserializer<'de>>(
        from: D,
        registry: &TypeRegistry,
    ) -> Result<Self, D::Error> {
        let name = String::deserialize(from)?;
        let names = registry.get_type_data::<StateNames<Id>>(TypeId::of::<Self>());
        let state = names.and_then(|names| names.0.states().find(|state| state.name() == name));
        state
            .map(|state| Self(state.id()))
            .ok_or_else(|| D::Error::custom(format!("there is no state {name:?} to be scoped to")))
    }
}
