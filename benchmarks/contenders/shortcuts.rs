//! A path three states long, and then a result that goes straight back down.

use crate::{Checksum, Entry, Outcome, measure};

trait Shortcuts {
    fn start(sum: &mut Checksum) -> Self;

    /// Returns whether a state is left.
    fn one_frame(&mut self, sum: &mut Checksum, input: u32) -> bool;
}

#[inline(never)]
fn play<S: Shortcuts>(rounds: usize) -> Outcome {
    let mut sum = Checksum::default();
    let stack = S::start(&mut sum);
    measure(rounds, size_of::<S>(), (stack, sum), |stack, sum| {
        let inputs = std::hint::black_box(&[3, 5, 7, 11][..]);
        inputs.iter().for_each(|input| assert!(stack.one_frame(sum, *input)));
        inputs.len()
    })
}

pub const ENTRIES: &[Entry] =
    &[("state-stack", play::<with_state_stack::PageStack>), ("inline", play::<by_hand::Stack>)];

mod with_state_stack {
    use state_stack::{FromAbove, Next, state_machine};

    use super::*;

    #[state_machine(context = Checksum)]
    #[allow(dead_code)]
    pub enum Page {
        #[state(initial, push(Folder > Letter > Reply), receives = u32)]
        Inbox,
        #[state(push(Letter))]
        Folder(u32),
        #[state(push(Reply))]
        Letter(u32),
        #[state(pop_to(Inbox))]
        Reply(u32),
    }

    #[state_machine(Page)]
    trait Scene {
        #[transition]
        fn press(&mut self, _: &mut Checksum, _input: u32) -> Next<Self> {
            Next::stay()
        }
    }

    impl Scene for Folder {}
    impl Scene for Letter {}

    impl Scene for Inbox {
        fn press(&mut self, _: &mut Checksum, input: u32) -> Next<Self> {
            Next::push_path((Folder(input), Letter(input), Reply(input)))
        }
    }

    impl Scene for Reply {
        fn press(&mut self, _: &mut Checksum, input: u32) -> Next<Self> {
            Next::pop_to_with::<Inbox>(self.0 ^ input)
        }
    }

    impl PageOnReturn<FromAbove<Self>> for Inbox {
        fn on_return(&mut self, sum: &mut Checksum, value: u32) -> Next<Self> {
            sum.mix(value);
            Next::stay()
        }
    }

    impl Shortcuts for PageStack {
        fn start(sum: &mut Checksum) -> Self {
            Self::new(sum, Inbox)
        }

        #[inline(never)]
        fn one_frame(&mut self, sum: &mut Checksum, input: u32) -> bool {
            self.press(sum, input).is_running()
        }
    }
}

mod by_hand {
    use super::*;
    use crate::storage::{Array, Storage};

    #[derive(Clone, Copy)]
    #[allow(dead_code)]
    enum Page {
        Inbox,
        Folder(u32),
        Letter(u32),
        Reply(u32),
    }

    pub struct Stack(Array<Page, 4>);

    impl Shortcuts for Stack {
        fn start(_: &mut Checksum) -> Self {
            Self(Array::with(Page::Inbox))
        }

        #[inline(never)]
        fn one_frame(&mut self, sum: &mut Checksum, input: u32) -> bool {
            match self.0.top().copied() {
                None => return false,
                Some(Page::Inbox) => {
                    self.0.push(Page::Folder(input));
                    self.0.push(Page::Letter(input));
                    self.0.push(Page::Reply(input));
                }
                Some(Page::Reply(value)) => {
                    while !matches!(self.0.top(), Some(Page::Inbox)) {
                        self.0.pop();
                    }
                    sum.mix(value ^ input);
                }
                Some(Page::Folder(_) | Page::Letter(_)) => {}
            }
            true
        }
    }
}
