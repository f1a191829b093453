// Fix: take the type that `returns` names.

use state_stack::*;

#[state_machine]
pub enum Screen {
    #[state(initial, push(Bet))]
    Table,
    #[state(returns = Option<u32>)]
    Bet,
}

impl ScreenOnReturn<Bet> for Table {
    fn on_return(&mut self, _chips: u32) -> Next<Self> {
        Next::stay()
    }
}

fn main() {}
