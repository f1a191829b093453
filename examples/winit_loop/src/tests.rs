use winit::keyboard::NamedKey::{Enter, Escape};

use crate::screens::{Game, ScreenStack, Title};

/// The lines of the `ApplicationHandler` impl in `text`, without its closing brace.
fn handler(text: &str) -> Vec<&str> {
    text.lines()
        .skip_while(|line| !line.starts_with("impl ApplicationHandler"))
        .take_while(|line| *line != "}")
        .collect()
}

#[test]
fn the_recipe_quotes_the_handler_verbatim() {
    let source = handler(include_str!("main.rs"));
    assert!(!source.is_empty(), "`main.rs` has no `impl ApplicationHandler`");
    let quote = handler(include_str!("../../../docs/recipes.md"));
    assert_eq!(quote, source, "copy the impl from `main.rs` into `docs/recipes.md`");
}

#[test]
fn the_dialog_stops_the_clock_and_can_finish_the_stack() {
    let game = &mut Game::default();
    let mut stack = ScreenStack::new(game, Title);
    stack.key(game, Enter);
    stack.tick(game);
    stack.key(game, Escape);
    stack.tick(game);

    let mut out = stack.to_string();
    stack.draw(game, &mut out);
    assert_eq!(out, "Level > ConfirmQuit | 1 s | Enter quits, Esc goes back");
    assert!(stack.key(game, Enter).is_finished());
}
