use state_stack::{Next, state_machine};

struct Game { herbs: u32 }

#[state_machine(context = Game)]
enum Screen {
    #[state(initial, push(Confirm))]
    Bag,
    #[state(returns = bool)]
    Confirm,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn key(&mut self, game: &mut Game, key: char) -> Next<Self>;
}

impl Scene for Bag {
    fn key(&mut self, _: &mut Game, key: char) -> Next<Self> {
        if key == 'd' { Next::push(Confirm) } else { Next::stay() }
    }
}

impl Scene for Confirm {
    fn key(&mut self, _: &mut Game, key: char) -> Next<Self> {
        Next::pop_with(key == 'y')
    }
}

// The dialog knows nothing about herbs. Its answer goes to whoever asked.
impl ScreenOnReturn<Confirm> for Bag {
    fn on_return(&mut self, game: &mut Game, yes: bool) -> Next<Self> {
        if yes { game.herbs -= 1 }
        Next::stay()
    }
}

fn main() {
    let mut game = Game { herbs: 3 };
    let mut stack = ScreenStack::new(&mut game, Bag);
    stack.key(&mut game, 'd');
    stack.key(&mut game, 'y');
    assert_eq!(game.herbs, 2);
}
