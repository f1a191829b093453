use state_stack::{Next, state_machine};

struct Game { herbs: u32 }

#[state_machine(context = Game)]
enum Screen {
    #[state(initial, call(Confirm))]
    Bag,
    #[state(returns = bool)]
    Confirm,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn key(&mut self, game: &mut Game, key: char) -> Next<Self>;
}

#[state_machine(Screen)]
impl Scene for Bag {
    fn key(&mut self, game: &mut Game, key: char) -> Next<Self> {
        if key == 'd' && call!(Confirm) {
            game.herbs -= 1; // runs once the dialog has said yes
        }
        Next::stay()
    }
}

impl Scene for Confirm {
    fn key(&mut self, _: &mut Game, key: char) -> Next<Self> {
        Next::pop_with(key == 'y')
    }
}

fn main() {
    let mut game = Game { herbs: 3 };
    let mut stack = ScreenStack::new(&mut game, Bag);
    stack.key(&mut game, 'd');
    assert_eq!(stack.to_string(), "Bag > Confirm");
    stack.key(&mut game, 'y');
    assert_eq!(game.herbs, 2);
}
