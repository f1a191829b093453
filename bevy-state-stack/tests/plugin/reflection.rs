//! Stacks saved and loaded as a scene does it.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::relationship::RelationshipHookMode;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_reflect::{PartialReflect, Reflect};
use serde::de::DeserializeSeed;

use crate::fixture::*;

#[state_machine(driven, states(derive(Reflect)))]
#[derive(Clone, Debug, PartialEq, Reflect)]
enum Wolf {
    #[state(initial, push(Hunt))]
    Roam,
    Hunt {
        prey: Entity,
        pack: Vec<Option<Entity>>,
    },
}

#[derive(Component)]
#[require(StartStack<Wolf> = StartStack::new(Roam))]
struct Wild;

fn wolf_app() -> App {
    let mut app = bare_app();
    app.add_plugins(StateStackPlugin::<Wolf>::for_entities().with_reflection());
    for id in [WolfId::Roam, WolfId::Hunt] {
        let log = |hook| move |mut log: ResMut<Log>| log.0.push(format!("{hook} {id}"));
        app.add_systems(OnStackEnter(id), log("enter")).add_systems(OnStackExit(id), log("exit"));
    }
    app
}

fn component(app: &App) -> ReflectComponent {
    let registry = app.world().resource::<AppTypeRegistry>().read();
    registry
        .get_type_data::<ReflectComponent>(std::any::TypeId::of::<StateStack<Wolf>>())
        .unwrap()
        .clone()
}

fn save_a_hunt(prey: Entity) -> String {
    let mut app = wolf_app();
    let hunt = Hunt { prey, pack: vec![None, Some(prey)] };
    let stack = WolfStack::from_states([Roam.into(), hunt.into()]).unwrap();
    let wolf = app.world_mut().spawn(StartStack::<Wolf>::from_stack(stack)).id();
    app.frame();
    let stack = component(&app).reflect(app.world().entity(wolf)).unwrap().to_dynamic().unwrap();
    let registry = app.world().resource::<AppTypeRegistry>().read();
    ron::to_string(&ReflectSerializer::new(&*stack, &registry)).unwrap()
}

fn parse(app: &App, text: &str) -> Result<Box<dyn PartialReflect>, ron::Error> {
    let registry = app.world().resource::<AppTypeRegistry>().read();
    ReflectDeserializer::new(&registry).deserialize(&mut ron::Deserializer::from_str(text).unwrap())
}

fn load(app: &mut App, wolf: Entity, text: &str, mut map: EntityHashMap<Entity>) {
    let (saved, registry) =
        (parse(app, text).unwrap(), app.world().resource::<AppTypeRegistry>().clone());
    component(app).apply_or_insert_mapped(
        &mut app.world_mut().entity_mut(wolf),
        &*saved,
        &registry.read(),
        &mut map,
        RelationshipHookMode::Run,
    );
}

const PREY: Entity = Entity::from_raw_u32(700).unwrap();

#[test]
fn the_saved_form_is_the_list_of_states() {
    let prey = PREY.to_bits();
    assert_eq!(
        save_a_hunt(PREY),
        format!(
            r#"{{"bevy_state_stack::StateStack<plugin::reflection::Wolf>":[Roam(()),Hunt((prey:{prey},pack:[None,Some({prey})]))]}}"#
        )
    );
}

#[test]
fn a_loaded_stack_enters_its_states_with_its_entities_mapped() {
    let mut app = wolf_app();
    let [wolf, prey] = [(); 2].map(|()| app.world_mut().spawn_empty().id());
    load(&mut app, wolf, &save_a_hunt(PREY), EntityHashMap::from([(PREY, prey)]));
    assert_eq!(app.frame(), "enter Roam, enter Hunt");
    let stack = app.world().get::<StateStack<Wolf>>(wolf).unwrap();
    assert_eq!(stack.get(), Some(&Hunt { prey, pack: vec![None, Some(prey)] }));
    assert_warned(&[]);
}

#[test]
fn loading_over_a_stack_exits_it_first() {
    let mut app = wolf_app();
    let wolf = app.world_mut().spawn(Wild).id();
    app.frame();
    load(&mut app, wolf, &save_a_hunt(PREY), EntityHashMap::new());
    assert_eq!(app.frame(), "exit Roam, enter Roam, enter Hunt");
}

#[test]
fn a_save_wins_over_a_required_start_in_either_order() {
    let mut app = wolf_app();
    let (before, after) = (app.world_mut().spawn(Wild).id(), app.world_mut().spawn_empty().id());
    for wolf in [before, after] {
        load(&mut app, wolf, &save_a_hunt(PREY), EntityHashMap::new());
    }
    app.world_mut().entity_mut(after).insert(Wild);
    assert_eq!(app.frame(), "enter Roam, enter Hunt, enter Roam, enter Hunt");
}

#[test]
fn a_stack_that_the_graph_forbids_does_not_load() {
    let text = save_a_hunt(PREY).replace("Roam(()),", "");
    let error = parse(&wolf_app(), &text).unwrap_err().to_string();
    assert!(error.contains("`Hunt`"), "{error}");
}

#[test]
fn reflection_cannot_swap_a_stack_in_place() {
    let mut app = wolf_app();
    let wolf = app.world_mut().spawn(Wild).id();
    app.frame();
    let saved = parse(&app, &save_a_hunt(PREY)).unwrap();
    component(&app).apply(app.world_mut().entity_mut(wolf), &*saved);
    assert!(component(&app).reflect_mut(app.world_mut().entity_mut(wolf)).is_none());
    assert_eq!(app.world().get::<StateStack<Wolf>>(wolf).unwrap().to_string(), "Roam");
    assert_warned(&["the `Wolf` stack of * cannot be changed in place"]);
}

#[test]
fn cloning_an_entity_clones_its_stack() {
    let mut app = wolf_app();
    let wolf = app.world_mut().spawn_empty().id();
    load(&mut app, wolf, &save_a_hunt(PREY), EntityHashMap::new());
    app.frame();
    let twin = app.world_mut().entity_mut(wolf).clone_and_spawn();
    assert_eq!(app.frame(), "enter Roam, enter Hunt");
    assert_eq!(app.world().get::<StateStack<Wolf>>(twin).unwrap().to_string(), "Roam > Hunt");
}
