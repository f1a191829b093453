//! What the explorer presses, and what it reports, in small apps with one fault each.

use bevy::prelude::*;
use bevy::ui::InteractionDisabled;
use bevy::ui_widgets::{Activate, Button, ButtonPlugin};
use bevy_state_stack::explorer::{PlayerInput, explore_app};
use bevy_state_stack::prelude::*;
use state_stack_test::Report;

#[state_machine(driven)]
enum Screen {
    #[state(initial, push(Shop))]
    Field,
    Shop,
}

fn space(keys: Res<ButtonInput<KeyCode>>) -> bool {
    keys.just_pressed(KeyCode::Space)
}

fn button(label: &str, screen: ScreenId) -> impl Bundle + use<> {
    (
        Button,
        ScopedTo(screen),
        WhileHidden(Visibility::Hidden),
        Node::default(),
        children![Text::new(label)],
    )
}

fn menus(app: &mut App) {
    app.add_plugins(StateStackPlugin::new(Field));
    app.add_systems(OnStackEnter(ScreenId::Field), |mut commands: Commands| {
        let open = |_: On<Activate>, mut field: Stacked<Field>| {
            assert_eq!(field.stack().depth(), 1, "a hidden button was clicked");
            field.next(Next::push(Shop));
        };
        commands.spawn(button("Shop", ScreenId::Field)).observe(open);
        let never = |_: On<Activate>| -> () { panic!("a disabled button was clicked") };
        commands.spawn((button("Cheat", ScreenId::Field), InteractionDisabled)).observe(never);
    });
    app.add_systems(OnStackEnter(ScreenId::Shop), |mut commands: Commands| {
        let back = |_: On<Activate>, mut commands: Commands| _ = commands.back_stack::<Screen>();
        commands.spawn(button("Back", ScreenId::Shop)).observe(back);
    });
}

fn explore(more: fn(&mut App)) -> Report<ScreenId, PlayerInput> {
    let build = |app: &mut App| _ = app.add_plugins((menus, more));
    explore_app::<Screen>(build, [KeyCode::Space]).home(ScreenId::Field).budget(600).run()
}

#[test]
fn only_buttons_that_show_are_clicked_with_or_without_their_plugin() {
    explore(|_| {}).assert_clean();
    explore(|app| _ = app.add_plugins(ButtonPlugin)).assert_clean();
}

#[test]
fn errors_are_findings_of_their_own_though_the_app_only_logs_them() {
    #[derive(Resource)]
    struct NeverInserted;

    fn touch_despawned(mut commands: Commands) {
        let entity = commands.spawn_empty().id();
        commands.entity(entity).despawn();
        commands.entity(entity).insert(Name::new("late"));
    }

    let report = explore(|app| {
        let bugs = (
            touch_despawned.run_if(on_top(ScreenId::Field)),
            (|_: Res<NeverInserted>| {}).run_if(on_top(ScreenId::Shop)),
        );
        app.set_error_handler(bevy::ecs::error::ignore).add_systems(Update, bugs.run_if(space));
    });
    let routes = Vec::from_iter(report.findings().iter().map(|it| it.inputs().len()));
    assert_eq!(routes, [1, 2], "{report}");
    assert!(report.to_string().contains("[0: Back]"), "{report}");
}

#[test]
fn a_dropped_request_is_a_finding() {
    let report = explore(|app| {
        let close = |mut shop: Top<Shop>| shop.next(Next::pop());
        let quit = |mut shop: Top<Shop>| shop.next(Next::quit());
        app.add_systems(Update, (close, quit).chain().run_if(space));
    });
    assert!(report.to_string().contains("the `quit` that `Shop` asked for"), "{report}");
}

#[test]
fn an_app_that_exits_is_played_no_further() {
    let report = explore(|app| {
        let exit = |mut exits: MessageWriter<AppExit>, mut has_exited: Local<bool>| {
            assert!(!std::mem::replace(&mut *has_exited, true));
            exits.write(AppExit::Success);
        };
        app.add_systems(Update, exit.run_if(space));
    });
    report.assert_clean();
}
