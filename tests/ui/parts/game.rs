// The rest of a correct program. Each case includes it, to show that no error spreads to it.

use state_stack::*;

struct Game;

impl Scene for Town {
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::push(Shop)
    }
}

impl Scene for Shop {
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::push(Confirm)
    }
}

impl Scene for Confirm {
    fn update(&mut self, _: &mut Game) -> Next<Self> {
        Next::pop_with(true)
    }
}

impl ScreenOnReturn<Confirm> for Shop {
    fn on_return(&mut self, _: &mut Game, yes: bool) -> Next<Self> {
        if yes { Next::pop() } else { Next::stay() }
    }
}

fn main() {
    let mut stack = ScreenStack::new(&mut Game, Town);
    for depth in [2, 3, 1] {
        assert!(stack.update(&mut Game).is_running());
        assert_eq!(stack.depth(), depth);
    }
}
