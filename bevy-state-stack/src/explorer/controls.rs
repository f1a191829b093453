//! Sends the app what a keyboard and a mouse would.

use std::time::Duration;

use bevy_app::App;
use bevy_camera::NormalizedRenderTarget;
use bevy_ecs::prelude::*;
use bevy_input::ButtonState;
use bevy_input::keyboard::{Key, KeyCode, KeyboardInput, NativeKey};
use bevy_math::Vec2;
use bevy_picking::backend::HitData;
use bevy_picking::events::{Pointer, PointerClick, PointerPress, PointerRelease};
use bevy_picking::pointer::{Location, PointerButton, PointerId};
use bevy_ui_widgets::{Activate, Button, ButtonPlugin};

pub(super) fn move_key(app: &mut App, key_code: KeyCode, is_down: bool) {
    let logical_key = logical_key(key_code);
    let text = match &logical_key {
        Key::Character(text) => Some(text.clone()),
        Key::Space => Some(" ".into()),
        _ => None,
    };
    app.world_mut().write_message(KeyboardInput {
        key_code,
        logical_key,
        state: if is_down { ButtonState::Pressed } else { ButtonState::Released },
        text: text.filter(|_| is_down),
        repeat: false,
        window: Entity::PLACEHOLDER,
    });
}

/// As on an English keyboard.
fn logical_key(code: KeyCode) -> Key {
    macro_rules! by_name {
        ($($key:ident)*) => {
            match code {
                $(KeyCode::$key => Some(Key::$key),)*
                _ => None,
            }
        };
    }
    let named = by_name!(
        Enter Escape Space Tab Backspace Delete Home End PageUp PageDown
        ArrowUp ArrowDown ArrowLeft ArrowRight
    );
    let name = format!("{code:?}");
    let character = name.strip_prefix("Key").or(name.strip_prefix("Digit"));
    named
        .or(character.map(|it| Key::Character(it.to_lowercase().as_str().into())))
        .unwrap_or(Key::Unidentified(NativeKey::Unidentified))
}

pub(super) fn click(app: &mut App, entity: Entity, is_down: bool) {
    let has_widgets = app.is_plugin_added::<ButtonPlugin>();
    let world = app.world_mut();
    #[expect(deprecated, reason = "many games still read it")]
    if let Some(mut interaction) = world.get_mut::<bevy_ui::Interaction>(entity) {
        *interaction =
            if is_down { bevy_ui::Interaction::Pressed } else { bevy_ui::Interaction::None };
    }
    if world.get_entity(entity).is_err() {
        return;
    }
    let target = NormalizedRenderTarget::None { width: 0, height: 0 };
    let pointer = Pointer::new(PointerId::Mouse, Location { target, position: Vec2::ZERO });
    let (button, hit) =
        (PointerButton::Primary, HitData::new(Entity::PLACEHOLDER, 0.0, None, None));
    if is_down {
        world.trigger(PointerPress { entity, pointer, button, hit, count: 1 });
    } else {
        let duration = Duration::ZERO;
        let release = PointerRelease { entity, pointer: pointer.clone(), button, hit: hit.clone() };
        world.trigger(PointerClick { entity, pointer, button, hit, duration, count: 1 });
        world.trigger(release);
        // A test's app seldom has the plugin that makes this of a click.
        if !has_widgets && world.get::<Button>(entity).is_some() {
            world.trigger(Activate { entity });
        }
    }
    world.flush();
}
