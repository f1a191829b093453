//! A call takes call stack for the state that it runs, however many others there are.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use state_stack::{Next, Status, state_machine};

macro_rules! machine {
    ($($state:ident)*) => {
        #[state_machine]
        #[allow(clippy::large_enum_variant, dead_code)]
        enum Screen {
            #[state(initial, push(Map, Ask, $($state),*))]
            Home,
            Map([u8; 32 * 1024]),
            #[state(returns = (), cancel = ())]
            Ask,
            $(#[state(push(Ask))] $state,)*
        }

        impl Scene for Home {}
        impl Scene for Map {}
        impl Scene for Ask {}
        impl ScreenOnReturn<Ask> for Home {}
        $(impl Scene for $state {} impl ScreenOnReturn<Ask> for $state {})*
    };
}

machine! {
    A0 A1 A2 A3 A4 A5 A6 A7 A8 A9 B0 B1 B2 B3 B4 B5 B6 B7 B8 B9 C0 C1 C2 C3 C4 C5 C6 C7 C8 C9
    D0 D1 D2 D3 D4 D5 D6 D7 D8 D9 E0 E1 E2 E3 E4 E5 E6 E7 E8 E9 F0 F1 F2 F3 F4 F5 F6 F7 F8 F9
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn plain(&mut self) -> Next<Self> {
        Next::back()
    }

    #[transition]
    fn fallible(&mut self) -> Result<Next<Self>, u8> {
        Ok(Next::back())
    }

    #[transition]
    fn generic(&mut self, _: impl Sized) -> Next<Self> {
        Next::back()
    }

    #[transition(bubble)]
    fn bubbling(&mut self) -> Result<Option<Next<Self>>, u8> {
        Ok(Some(Next::back()))
    }

    #[transition]
    async fn awaiting(&mut self) -> Result<Next<Self>, u8> {
        Ok(Next::back())
    }

    #[transition(bubble)]
    async fn both(&mut self) -> Option<Next<Self>> {
        Some(Next::back())
    }
}

fn ready<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => panic!("nothing here waits"),
    }
}

/// One copy of the largest state for each arm would not fit this thread's stack.
#[test]
fn every_kind_of_transition_method_fits_a_small_thread() {
    let calls: [fn(&mut ScreenStack) -> Status; 6] = [
        |stack| stack.plain(),
        |stack| stack.generic(0),
        |stack| stack.fallible().unwrap(),
        |stack| stack.bubbling().unwrap().unwrap(),
        |stack| ready(stack.awaiting()).unwrap(),
        |stack| ready(stack.both()).unwrap(),
    ];
    for call in calls {
        let load = || ScreenStack::from_states([Home.into(), F9.into(), Ask.into()]).map(Box::new);
        let roomy = std::thread::Builder::new().stack_size(8 << 20);
        let mut stack = roomy.spawn(load).unwrap().join().unwrap().unwrap();
        let small = std::thread::Builder::new().stack_size(1536 << 10);
        let statuses =
            small.spawn(move || [(); 3].map(|()| call(&mut stack))).unwrap().join().unwrap();
        assert_eq!(statuses, [Status::Changed, Status::Changed, Status::Unchanged]);
    }
}
