use state_stack::*;

#[state_machine(context = Vec<T>)]
enum Screen<T: Default> {
    #[state(initial)]
    Town,
}

#[state_machine(Screen<T>)]
trait Scene<T: Default> {
    #[transition]
    fn update(&mut self, log: &mut Vec<T>) -> Next<Self> {
        log.push(T::default());
        Next::stay()
    }
}

impl<T: Default> Scene<T> for Town {}

fn main() {
    let log = &mut vec![0_u8];
    ScreenStack::new(log, Town).update(log);
}
