//! Finds each `Entity` in a reflected value.

use bevy_ecs::prelude::*;
use bevy_reflect::{PartialReflect, ReflectMut};
use state_stack::__host::Visits;

/// Maps the entities in each variable that a call keeps.
pub struct Mapper<'a>(pub(super) &'a mut dyn EntityMapper);

#[diagnostic::do_not_recommend]
impl<T: PartialReflect> Visits<T> for Mapper<'_> {
    fn visit(&mut self, variable: &mut T) {
        map_entities(variable, self.0);
    }
}

pub(super) fn map_entities(value: &mut dyn PartialReflect, mapper: &mut dyn EntityMapper) {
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
