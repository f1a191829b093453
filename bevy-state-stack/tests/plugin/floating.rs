//! States that move beneath an interrupt.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_state_stack::prelude::*;

#[state_machine(driven)]
enum Screen {
    #[state(initial, replace(Page > Page))]
    Loading,
    #[state(push(Page), at_most = 3)]
    Page(u8),
    #[state(interrupt, overlay, push(Page))]
    Alert,
}

#[derive(Component)]
struct Widget(u8);

fn widgets(app: &mut App) -> Vec<u8> {
    let world = app.world_mut();
    let mut all: Vec<_> = world.query::<&Widget>().iter(world).map(|it| it.0).collect();
    all.sort_unstable();
    all
}

fn stack(app: &mut App) -> String {
    let world = app.world_mut();
    world.query::<&StateStack<Screen>>().single(world).unwrap().to_string()
}

#[test]
fn schedules_scopes_and_requests_follow_their_own_states() {
    let mut app = App::new();
    let spawn = |number, id| {
        move |mut commands: Commands| _ = commands.spawn((Widget(number), ScopedTo(id)))
    };
    app.add_plugins(StateStackPlugin::new(Loading))
        .add_systems(OnStackEnter(ScreenId::Loading), spawn(10, ScreenId::Loading))
        .add_systems(OnStackEnter(ScreenId::Alert), spawn(20, ScreenId::Alert))
        .add_systems(OnStackEnter(ScreenId::Page), |page: Top<Page>, mut commands: Commands| {
            commands.spawn((Widget(page.0), ScopedTo(ScreenId::Page)));
        });
    app.update();
    app.world_mut().commands().interrupt_stack(Alert);
    app.update();
    app.world_mut()
        .run_system_cached(|mut alert: Top<Alert>| alert.next(Next::push(Page(3))))
        .unwrap();
    app.update();

    let load = |mut loading: Stacked<Loading>| loading.next(Next::replace_path((Page(1), Page(2))));
    app.world_mut().run_system_cached(load).unwrap();
    app.world_mut().run_system_cached(|mut page: Top<Page>| page.next(Next::pop())).unwrap();
    app.update();
    assert_eq!(
        (stack(&mut app), widgets(&mut app)),
        ("Page > Page > Alert".into(), vec![1, 2, 20])
    );

    app.world_mut().run_system_cached(|mut alert: Top<Alert>| alert.next(Next::pop())).unwrap();
    app.update();
    assert_eq!((stack(&mut app), widgets(&mut app)), ("Page > Page".into(), vec![1, 2]));
}
