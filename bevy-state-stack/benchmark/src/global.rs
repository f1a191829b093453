//! Two screens that replace each other. Each has a system, and one more on enter and on exit.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::{Contender, Hooked};

#[derive(Resource, Default)]
struct Frames(u64);

fn app() -> App {
    let mut app = App::new();
    app.init_resource::<Hooked>().init_resource::<Frames>();
    app
}

fn hook(mut hooked: ResMut<Hooked>) {
    hooked.0 += 1;
}

fn frames(world: &mut World) -> u64 {
    world.resource::<Frames>().0
}

pub fn ours(switches: bool) -> Contender {
    use bevy_state_stack::prelude::*;

    #[state_machine(driven)]
    enum Screen {
        #[state(initial, replace(Play))]
        Title,
        #[state(replace(Title))]
        Play,
    }

    let title = move |mut title: Top<Title>, mut frames: ResMut<Frames>| {
        frames.0 += 1;
        if switches {
            title.next(Next::replace(Play));
        }
    };
    let play = |mut play: Top<Play>, mut frames: ResMut<Frames>| {
        frames.0 += 1000;
        play.next(Next::replace(Title));
    };
    let mut app = app();
    app.add_plugins(StateStackPlugin::new(Title)).add_systems(Update, (title, play));
    for id in [ScreenId::Title, ScreenId::Play] {
        app.add_systems(OnStackEnter(id), hook).add_systems(OnStackExit(id), hook);
    }
    Contender { app, digest: frames }
}

pub fn bevy_state(switches: bool) -> Contender {
    use bevy_state::app::StatesPlugin;
    use bevy_state::prelude::*;

    #[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    enum Screen {
        Title,
        Play,
    }

    let title = move |mut next: ResMut<NextState<Screen>>, mut frames: ResMut<Frames>| {
        frames.0 += 1;
        if switches {
            next.set(Screen::Play);
        }
    };
    let play = |mut next: ResMut<NextState<Screen>>, mut frames: ResMut<Frames>| {
        frames.0 += 1000;
        next.set(Screen::Title);
    };
    let mut app = app();
    app.add_plugins(StatesPlugin).insert_state(Screen::Title);
    app.add_systems(
        Update,
        (title.run_if(in_state(Screen::Title)), play.run_if(in_state(Screen::Play))),
    );
    for screen in [Screen::Title, Screen::Play] {
        app.add_systems(OnEnter(screen), hook).add_systems(OnExit(screen), hook);
    }
    let digest = |world: &mut World| {
        // It applies the last frame's request at the start of the next.
        world.run_schedule(StateTransition);
        frames(world)
    };
    Contender { app, digest }
}
