//! Shows a component to reflection as a list of states that cannot be edited.
//!
//! The derive has no such kind, and its opaque one asks for `Clone`.

use std::any::Any;

use bevy_reflect::list::{List, ListInfo, ListIter};
use bevy_reflect::utility::GenericTypeInfoCell;
use bevy_reflect::{
    ApplyError, FromReflect, GetTypeRegistration, PartialReflect, Reflect, ReflectCloneError,
    ReflectFromPtr, ReflectFromReflect, ReflectMut, ReflectOwned, ReflectRef, TypeInfo,
    TypeRegistration, TypeRegistry, Typed,
};
use state_stack::from_states;

use crate::component::StateStack;
use crate::reflect::stacks::{HoldsStates, ReflectedMachine};
use crate::start::StartStack;

macro_rules! conversions {
    ($($name:ident($($receiver:tt)*) -> $output:ty { $body:expr })*) => {$(
        fn $name($($receiver)*) -> $output {
            $body
        }
    )*};
}

macro_rules! as_a_list {
    ($($component:ident)*) => {$(
        impl<M: ReflectedMachine> PartialReflect for $component<M> {
            conversions! {
                get_represented_type_info(&self) -> Option<&'static TypeInfo> { Some(Self::type_info()) }
                into_partial_reflect(self: Box<Self>) -> Box<dyn PartialReflect> { self }
                as_partial_reflect(&self) -> &dyn PartialReflect { self }
                as_partial_reflect_mut(&mut self) -> &mut dyn PartialReflect { self }
                try_into_reflect(self: Box<Self>) -> Result<Box<dyn Reflect>, Box<dyn PartialReflect>> { Ok(self) }
                try_as_reflect(&self) -> Option<&dyn Reflect> { Some(self) }
                try_as_reflect_mut(&mut self) -> Option<&mut dyn Reflect> { Some(self) }
                reflect_ref(&self) -> ReflectRef<'_> { ReflectRef::List(self) }
                reflect_mut(&mut self) -> ReflectMut<'_> { ReflectMut::Opaque(self) }
                reflect_owned(self: Box<Self>) -> ReflectOwned { ReflectOwned::Opaque(self) }
                reflect_clone(&self) -> Result<Box<dyn Reflect>, ReflectCloneError> { Ok(Box::new(self.duplicate())) }
                // A dynamic list would lose the calls that wait.
                to_dynamic(&self) -> Result<Box<dyn PartialReflect>, ReflectCloneError> { Ok(Box::new(self.duplicate())) }
            }

            fn try_apply(&mut self, value: &dyn PartialReflect) -> Result<(), ApplyError> {
                let mismatch = || ApplyError::MismatchedTypes {
                    from_type: value.reflect_type_path().into(),
                    to_type: <Self as bevy_reflect::TypePath>::type_path().into(),
                };
                Self::from_reflect(value).map(|new| *self = new).ok_or_else(mismatch)
            }
        }

        impl<M: ReflectedMachine> Reflect for $component<M> {
            conversions! {
                into_any(self: Box<Self>) -> Box<dyn Any> { self }
                as_any(&self) -> &dyn Any { self }
                as_any_mut(&mut self) -> &mut dyn Any { self }
                into_reflect(self: Box<Self>) -> Box<dyn Reflect> { self }
                as_reflect(&self) -> &dyn Reflect { self }
                as_reflect_mut(&mut self) -> &mut dyn Reflect { self }
            }

            fn set(&mut self, value: Box<dyn Reflect>) -> Result<(), Box<dyn Reflect>> {
                value.take().map(|new| *self = new)
            }
        }

        impl<M: ReflectedMachine> List for $component<M> {
            conversions! {
                get(&self, index: usize) -> Option<&dyn PartialReflect> { self.states().nth(index).map(M::as_partial_reflect) }
                len(&self) -> usize { self.states().count() }
                iter(&self) -> ListIter<'_> { ListIter::new(self) }
                get_mut(&mut self, _: usize) -> Option<&mut dyn PartialReflect> { None }
                insert(&mut self, _: usize, _: Box<dyn PartialReflect>) -> () { unreachable!("{READ_ONLY}") }
                remove(&mut self, _: usize) -> Box<dyn PartialReflect> { unreachable!("{READ_ONLY}") }
                drain(&mut self) -> Vec<Box<dyn PartialReflect>> { unreachable!("{READ_ONLY}") }
            }
        }

        impl<M: ReflectedMachine> Typed for $component<M> {
            fn type_info() -> &'static TypeInfo {
                static CELL: GenericTypeInfoCell = GenericTypeInfoCell::new();
                CELL.get_or_insert::<Self, _>(|| TypeInfo::List(ListInfo::new::<Self, M>()))
            }
        }

        impl<M: ReflectedMachine> GetTypeRegistration for $component<M> {
            fn get_type_registration() -> TypeRegistration {
                let mut registration = TypeRegistration::of::<Self>();
                registration.register_type_data::<ReflectFromPtr, Self>();
                registration.register_type_data::<ReflectFromReflect, Self>();
                registration
            }

            fn register_type_dependencies(registry: &mut TypeRegistry) {
                registry.register::<M>();
            }
        }

        impl<M: ReflectedMachine> FromReflect for $component<M> {
            fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
                value.try_downcast_ref().map(Self::duplicate).or_else(|| {
                    let states: Option<Vec<M>> = value.reflect_ref().as_list().ok()?.iter().map(M::from_reflect).collect();
                    from_states(states?).ok().map(Self::holding)
                })
            }
        }
    )*};
}

const READ_ONLY: &str = "reflection hands out this list only to be read";

as_a_list!(StateStack StartStack);
