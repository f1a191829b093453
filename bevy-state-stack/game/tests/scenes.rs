//! The plugin's components in `bsn!`.

use bevy::prelude::*;
use bevy::scene::ScenePlugin;
use bevy_state_stack::prelude::*;

#[state_machine(driven)]
enum Screen {
    #[state(initial, push(Map))]
    Play,
    Map,
}

#[state_machine(driven, states(derive(Clone)))]
enum Ai {
    #[state(initial)]
    Patrol,
}

fn guard() -> impl Scene {
    bsn! {
        ScopedTo::<ScreenId>(ScreenId::Play)
        WhileHidden::<Visibility>(Visibility::Hidden)
        StartStack::<Ai>::new(Patrol)
    }
}

#[test]
fn a_scene_has_a_stack_and_hides_and_goes_with_its_state() {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), ScenePlugin));
    app.add_plugins((StateStackPlugin::new(Play), StateStackPlugin::<Ai>::for_entities())).update();
    let guard = app.world_mut().spawn_scene(guard()).unwrap().id();
    app.add_systems(Update, |mut play: Top<Play>| play.next(Next::push(Map))).update();
    assert_eq!(app.world().get::<StateStack<Ai>>(guard).unwrap().to_string(), "Patrol");
    assert_eq!(app.world().get(guard), Some(&Visibility::Hidden));

    app.world_mut().commands().quit_stack::<Screen>();
    app.world_mut().flush();
    app.update();
    assert!(app.world().get_entity(guard).is_err());
}
