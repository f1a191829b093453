use bevy_state_stack::prelude::*;

#[state_machine(driven)]
enum Screen {
    #[state(initial, push(Play))]
    Title,
    Play,
}

fn play(mut play: Top<Play>) {
    play.next(Next::push(Title));
}
