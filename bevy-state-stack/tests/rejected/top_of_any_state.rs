use bevy_state_stack::prelude::*;

fn back<S>(mut top: Top<S>) {
    top.next(Next::back());
}
