//! Finds each `Entity` in a reflected value.

use bevy_ecs::prelude::*;
use bevy_reflect::{PartialReflect, ReflectMut};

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
