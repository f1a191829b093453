use state_stack::*;

#[state_machine(context = Vec<&'a str>)]
enum Screen {
    #[state(initial)]
    Town,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn update(&mut self, _: &mut Vec<&str>) -> Next<Self> {
        Next::stay()
    }
}

impl Scene for Town {}

fn main() {
    let log = &mut vec!["start"];
    ScreenStack::new(log, Town).update(log);
}
