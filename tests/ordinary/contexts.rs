//! A method may spell the context without the lifetimes that the enum has to write.

use std::pin::Pin;
use std::task::{Context, Waker};

use state_stack::{Below, Next, state_machine};

struct Frame<'a, 'b>(&'a mut Vec<&'b str>);

#[test]
fn an_alias_can_hide_lifetimes() {
    type Cx<'a, 'b> = Frame<'a, 'b>;

    #[state_machine(context = Frame<'_, '_>)]
    enum Screen {
        #[state(initial, push(Menu))]
        Title,
        Menu,
    }

    #[state_machine(Screen)]
    trait Scene {
        #[transition]
        async fn go(&mut self, _: &mut Cx<'_, '_>) -> Next<Self> {
            Next::quit()
        }

        #[enter]
        fn enter(&mut self, cx: &mut Cx, #[below] below: Below<'_, Self>) {
            cx.0.push(["first", "second"][below.iter().count()]);
        }

        #[pause]
        fn pause(&mut self, state: &mut Cx) {
            state.0.push("pause");
        }
    }

    impl Scene for Title {
        async fn go(&mut self, _: &mut Cx<'_, '_>) -> Next<Self> {
            Next::push(Menu)
        }
    }
    impl Scene for Menu {}

    let mut log = Vec::new();
    let mut call: Pin<Box<dyn Future<Output = _> + Send>> = Box::pin(async {
        ScreenStack::new(&mut Frame(&mut log), Title).go(&mut Frame(&mut log)).await
    });
    assert!(call.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready());
    drop(call);
    assert_eq!(log, ["first", "pause", "second"]);
}

#[test]
fn a_lifetime_can_hide_inside_another_type() {
    #[state_machine(context = Option<Frame<'_, '_>>)]
    enum Screen {
        #[state(initial)]
        Title,
    }

    #[state_machine(Screen)]
    trait Scene {
        #[transition]
        fn go(&mut self, _: &mut Option<Frame>) -> Next<Self> {
            Next::quit()
        }

        #[exit]
        fn exit(&mut self, cx: &mut Option<Frame>) {
            cx.take().unwrap().0.push("exit");
        }
    }

    impl Scene for Title {}
    let mut log = Vec::new();
    ScreenStack::new(&mut None, Title).go(&mut Some(Frame(&mut log)));
    assert_eq!(log, ["exit"]);
}
