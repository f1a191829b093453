//! Scopes and starts that are saved and loaded by reflection, and what an inspector sees.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::relationship::RelationshipHookMode;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_reflect::{GetPath, Reflect};
use serde::de::DeserializeSeed;

use crate::fixture::*;

#[state_machine(driven, states(derive(Reflect)))]
#[derive(Clone, Reflect)]
enum Bat {
    #[state(initial, push(Dive))]
    Hang {
        hours: u32,
    },
    Dive,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
enum Look {
    Shown,
    Hidden,
}

fn bat_app(states: impl IntoIterator<Item = Screen>) -> App {
    let mut app = app_at(states);
    let bats = StateStackPlugin::<Bat>::for_entities().with_reflection();
    app.add_plugins(bats.with_reflected_stand_in::<Look>()).register_type::<Look>();
    app
}

/// Each reflected component as text, as a scene does it.
fn save(app: &App, entity: Entity) -> Vec<String> {
    let registry = app.world().resource::<AppTypeRegistry>().read();
    let values = registry
        .iter_with_data::<ReflectComponent>()
        .filter_map(|(_, component)| component.reflect(app.world().entity(entity)));
    let text = |it: &dyn Reflect| ron::to_string(&ReflectSerializer::new(it, &registry)).unwrap();
    let mut saved = Vec::from_iter(values.map(text));
    saved.sort();
    saved
}

fn load<'a>(app: &mut App, saved: impl Iterator<Item = &'a String>) -> Entity {
    load_mapped(app, saved, EntityHashMap::new())
}

fn load_mapped<'a>(
    app: &mut App,
    saved: impl Iterator<Item = &'a String>,
    mut map: EntityHashMap<Entity>,
) -> Entity {
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let (registry, mut entity) = (registry.read(), app.world_mut().spawn_empty());
    for text in saved {
        let mut text = ron::Deserializer::from_str(text).unwrap();
        let value = ReflectDeserializer::new(&registry).deserialize(&mut text).unwrap();
        let type_id = value.get_represented_type_info().unwrap().type_id();
        registry.get_type_data::<ReflectComponent>(type_id).unwrap().apply_or_insert_mapped(
            &mut entity,
            &*value,
            &registry,
            &mut map,
            RelationshipHookMode::Run,
        );
    }
    entity.id()
}

#[test]
fn an_entity_that_was_saved_while_hidden_keeps_its_scope_and_its_look() {
    let mut app = bat_app([play(), bag(1)]);
    let parts = (Look::Shown, ScopedTo(ScreenId::Play), WhileHidden(Look::Hidden));
    let bat = app.world_mut().spawn((parts, StartStack::new(Hang { hours: 3 }))).id();
    app.frame();
    let saved = save(&app, bat);
    assert!(saved.iter().any(|it| it.ends_with(r#"ScreenId>":"Play"}"#)), "{saved:#?}");

    for is_reversed in [false, true] {
        let mut app = bat_app([play()]);
        let bat = match is_reversed {
            true => load(&mut app, saved.iter().rev()),
            false => load(&mut app, saved.iter()),
        };
        app.frame();
        assert_eq!(app.world().get(bat), Some(&Look::Shown));
        assert_eq!(stack_of::<Bat>(&mut app), "Hang");
        app.once(|mut play: Top<Play>| play.next(Next::replace(Title))).frame();
        assert!(app.world().get_entity(bat).is_err());
        assert_warned(&[]);
    }
}

#[test]
fn a_scene_that_was_written_by_hand_starts_a_stack() {
    let mut app = bat_app([play()]);
    let start = r#"{"bevy_state_stack::StartStack<plugin::scenes::Bat>":[Hang((hours:5))]}"#;
    load(&mut app, [start.to_owned()].iter());
    app.frame();
    app.once(|bats: TopQuery<Hang>| assert_eq!(bats.iter().next().unwrap().0.hours, 5));
}

#[test]
fn an_inspector_reads_the_fields_of_each_state() {
    let mut app = bat_app([play()]);
    let bat = app.world_mut().spawn(StartStack::new(Hang { hours: 3 })).id();
    app.frame();
    let stack: &dyn Reflect = app.world().get::<StateStack<Bat>>(bat).unwrap();
    assert_eq!(stack.path::<u32>("[0].0.hours"), Ok(&3));
}

#[test]
fn a_scene_holds_a_script_that_waits_with_its_variables() {
    #[state_machine(driven, states(derive(Reflect)))]
    #[derive(Clone, Reflect, serde::Serialize, serde::Deserialize)]
    enum Owl {
        #[state(initial, script, call(Hoot))]
        Song {
            first: u8,
            mouse: Entity,
        },
        Hoot(u8, Vec<Entity>),
    }

    #[state_machine(Owl)]
    impl Song {
        fn run(&mut self) -> Next<Self> {
            let second: u8 = self.first + 1;
            let prey: Vec<Entity> = vec![self.mouse];
            for _ in 0..1 {
                call!(Hoot(self.first, Vec::new()));
            }
            call!(Hoot(second, prey));
            Next::pop()
        }
    }

    let owl_app = || {
        let mut app = bare_app();
        app.add_plugins(StateStackPlugin::<Owl>::for_entities().with_reflection_and_serde());
        app
    };
    let mut app = owl_app();
    let [mouse, new_mouse] = [(); 2].map(|()| app.world_mut().spawn_empty().id());
    let owl = app.world_mut().spawn(StartStack::new(Song { first: 4, mouse })).id();
    app.frame();
    let saved = save(&app, owl);

    let mut app = owl_app();
    let owl = load_mapped(&mut app, saved.iter(), [(mouse, new_mouse)].into());
    app.frame();
    app.once(move |mut owls: TopQuery<Hoot>| owls.get_mut(owl).unwrap().0.next(Next::pop()));
    app.frame();
    let Hoot(note, prey) = app.world().get::<StateStack<Owl>>(owl).unwrap().get().unwrap();
    assert_eq!((*note, &prey[..]), (5, &[new_mouse][..]));
    assert_warned(&[]);
}
