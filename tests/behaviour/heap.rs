//! Recursive pushes.

use state_stack::{Next, Status, state_machine};

const DEPTH: u64 = 1_000_000;

#[state_machine(heap, context = u64)]
#[derive(Clone, PartialEq)]
enum Sum {
    #[state(initial, push(Term))]
    Root,
    #[state(push(Term), returns = u64, pop_to(Root))]
    Term(Box<u64>),
}

#[state_machine(Sum)]
trait Add {
    #[transition]
    fn step(&mut self, total: &mut u64) -> Next<Self>;

    #[transition]
    fn abandon(&mut self, _: &mut u64) -> Next<Self> {
        Next::stay()
    }
}

impl Add for Root {
    fn step(&mut self, _: &mut u64) -> Next<Self> {
        Next::push(Term(Box::new(1)))
    }
}

impl Add for Term {
    fn step(&mut self, _: &mut u64) -> Next<Self> {
        if *self.0 < DEPTH {
            Next::push(Term(Box::new(*self.0 + 1)))
        } else {
            Next::pop_with(DEPTH)
        }
    }

    fn abandon(&mut self, _: &mut u64) -> Next<Self> {
        Next::pop_to::<Root>()
    }
}

impl SumOnReturn<Term> for Term {
    fn on_return(&mut self, _: &mut u64, above: u64) -> Next<Self> {
        Next::pop_with(above + *self.0)
    }
}

impl SumOnReturn<Term> for Root {
    fn on_return(&mut self, total: &mut u64, sum: u64) -> Next<Self> {
        *total = sum;
        Next::stay()
    }
}

/// On so small a thread, any recursion over the states would overflow.
#[test]
fn a_million_states_push_load_unwind_and_drop_without_recursion() {
    let test = || {
        let mut total = 0;
        let mut stack = SumStack::new(&mut total, Root);
        for _ in 0..DEPTH {
            stack.step(&mut total);
        }
        assert_eq!((SumStack::MAX_DEPTH, stack.depth()), (None, 1_000_001));

        let mut loaded = SumStack::from_states(stack.iter().cloned()).unwrap();
        assert!(loaded == stack.clone());
        loaded.abandon(&mut total);
        assert_eq!((loaded.depth(), total), (1, 0));

        assert_eq!(stack.step(&mut total), Status::Changed);
        assert_eq!((stack.depth(), total), (1, DEPTH * (DEPTH + 1) / 2));
    };
    std::thread::Builder::new().stack_size(128 * 1024).spawn(test).unwrap().join().unwrap();
}
