//! States that only run.

use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use state_stack::{Next, Progress, Status, Stepper, state_machine};

mod starting {
    use super::*;

    #[state_machine(context = Vec<&'static str>, error = u8)]
    enum Screen {
        #[state(initial, script, call(Check, Say), replace(Title))]
        Boot { is_new: bool },
        #[state(script, returns = bool)]
        Check(bool),
        #[state(overlay)]
        Say,
        #[state(push(Broken))]
        Title,
        #[state(script, call(Say))]
        Broken,
    }

    #[state_machine(Screen)]
    trait Scene {
        #[transition]
        fn go(&mut self, _: &mut Vec<&'static str>) -> Result<Next<Self>, u8> {
            Ok(Next::back())
        }

        #[transition(bubble)]
        fn cry(&mut self, log: &mut Vec<&'static str>) -> Result<Option<Next<Self>>, u8> {
            log.push(self.title());
            Ok(None)
        }

        #[visible]
        fn draw(&self, out: &mut Vec<&'static str>) -> std::fmt::Result {
            out.push(self.title());
            Ok(())
        }

        fn title(&self) -> &'static str;

        fn fetch(&self) -> impl Future<Output = u8> {
            async { 1 }
        }
    }

    impl Scene for Say {
        fn title(&self) -> &'static str {
            "say"
        }
    }

    impl Scene for Title {
        fn go(&mut self, _: &mut Vec<&'static str>) -> Result<Next<Self>, u8> {
            Ok(Next::push(Broken))
        }

        fn title(&self) -> &'static str {
            "title"
        }
    }

    #[state_machine(Screen)]
    impl Boot {
        fn run(&mut self, log: &mut Vec<&'static str>) -> Next<Self> {
            if call!(Check(self.is_new)) {
                call!(Say);
            }
            log.push("booted");
            Next::replace(Title)
        }
    }

    #[state_machine(Screen)]
    impl Check {
        fn run(&mut self, _: &mut Vec<&'static str>) -> Next<Self> {
            Next::pop_with(self.0)
        }
    }

    #[state_machine(Screen)]
    impl Broken {
        fn run(&mut self, _: &mut Vec<&'static str>) -> Next<Self> {
            call!(Say);
            lingering()
        }
    }

    fn lingering() -> Next<Broken> {
        Next::stay()
    }

    #[test]
    fn an_initial_script_runs_in_new_and_in_reset() {
        let log = &mut Vec::new();
        let mut stack = ScreenStack::new(log, Boot { is_new: false });
        assert_eq!((&*stack.to_string(), &**log), ("Title", &["booted"][..]));
        stack.reset(log, Boot { is_new: true });
        assert_eq!(stack.to_string(), "Boot > Say");
        assert_eq!((stack.go(log), &*stack.to_string()), (Ok(Status::Changed), "Title"));
    }

    #[test]
    fn methods_pass_over_a_script() {
        let (log, out) = (&mut Vec::new(), &mut Vec::new());
        let mut stack = ScreenStack::from_states([Title.into()]).unwrap();
        stack.go(log).unwrap();
        assert_eq!((stack.draw(out), stack.cry(log)), (Ok(()), Ok(None)));
        assert_eq!((&**out, &**log), (&["title", "say"][..], &["say", "title"][..]));
        assert!(stack.iter().map(Screen::title).eq([Some("title"), None, Some("say")]));
        assert_eq!((stack.title(), poll(pin!(stack.fetch()))), (Some("say"), Poll::Ready(Some(1))));
    }

    #[test]
    fn a_script_that_would_stay_panics_with_its_name_and_leaves() {
        let log = &mut Vec::new();
        let mut stack = ScreenStack::from_states([Title.into()]).unwrap();
        stack.go(log).unwrap();
        let panic = catch_unwind(AssertUnwindSafe(|| stack.go(log))).unwrap_err();
        assert!(
            panic
                .downcast_ref::<String>()
                .unwrap()
                .starts_with("the script `Broken` ended with `Next::stay`")
        );
        assert_eq!(stack.to_string(), "Title");
    }

    #[test]
    fn a_stepper_runs_a_script_in_a_step_of_its_own() {
        let log = &mut Vec::new();
        let mut stepper = Stepper::new(ScreenStack::from_states([Title.into()]).unwrap());
        stepper.queue(0, Next::<Title>::push(Broken)).unwrap();
        let steps: Vec<_> = std::iter::from_fn(|| stepper.advance(log).unwrap()).collect();
        assert_eq!(
            (steps[3], &*stepper.to_string()),
            (Progress::Answered(ScreenId::Broken), "Title > Broken > Say")
        );
        assert!(stepper.queue(1, Next::<Broken>::pop()).is_err());
    }
}

fn poll<T>(future: std::pin::Pin<&mut impl Future<Output = T>>) -> Poll<T> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}

mod awaiting {
    use super::*;

    #[derive(Default)]
    struct App {
        /// What the disk says. With `None` it is still busy.
        disk: Option<Result<u8, u8>>,
        log: Vec<String>,
    }

    #[state_machine(async, context = App, error = u8)]
    enum Screen {
        #[state(initial, script, replace(Editor))]
        Boot,
        #[state(call(Saving))]
        Editor,
        #[state(script, returns = u8, call(Sure))]
        Saving,
        Sure,
    }

    #[state_machine(Screen)]
    trait Scene {
        #[transition]
        async fn go(&mut self, app: &mut App) -> Result<Next<Self>, u32>;

        #[resume]
        fn resume(&mut self, app: &mut App) {
            app.log.push("resume".into());
        }
    }

    #[state_machine(Screen)]
    impl Boot {
        fn run(&mut self, _: &mut App) -> Next<Self> {
            Next::replace(Editor)
        }
    }

    #[state_machine(Screen)]
    impl Scene for Editor {
        async fn go(&mut self, app: &mut App) -> Result<Next<Self>, u32> {
            let bytes = call!(Saving);
            app.log.push(async { format!("saved {bytes}") }.await);
            Ok(Next::stay())
        }
    }

    #[state_machine(Screen)]
    impl Saving {
        async fn run(&mut self, app: &mut App) -> Result<Next<Self>, u8> {
            call!(Sure);
            Ok(Next::pop_with(poll_fn(|_| app.disk.map_or(Poll::Pending, Poll::Ready)).await?))
        }
    }

    impl Scene for Sure {
        async fn go(&mut self, _: &mut App) -> Result<Next<Self>, u32> {
            Ok(Next::pop())
        }
    }

    #[test]
    fn a_script_that_fails_or_is_cancelled_leaves_with_no_result() {
        fn sendable<F: Send>(future: F) -> F {
            future
        }

        for (disk, outcome, log) in [
            (Some(Ok(9)), Poll::Ready(Ok(Status::Changed)), &["resume", "saved 9"][..]),
            (Some(Err(28)), Poll::Ready(Err(28)), &["resume"]),
            (None, Poll::Pending, &["resume"]),
        ] {
            let app = &mut App { disk, ..App::default() };
            let mut stack = ScreenStack::new(app, Boot);
            assert!(poll(pin!(stack.go(app))).is_ready());
            assert_eq!(poll(pin!(sendable(stack.go(app)))), outcome);
            assert_eq!((&*stack.to_string(), app.log == log), ("Editor", true));
        }
    }
}

mod recursing {
    use super::*;

    #[state_machine(heap, driven, output = u64)]
    enum Sum {
        #[state(initial, script, call(UpTo))]
        Start(u64),
        #[state(script, returns = u64, call(UpTo))]
        UpTo(u64),
    }

    #[state_machine(Sum)]
    impl Start {
        fn run(&mut self) -> Next<Self> {
            Next::quit_with(call!(UpTo(self.0)))
        }
    }

    #[state_machine(Sum)]
    impl UpTo {
        fn run(&mut self) -> Next<Self> {
            let own: u64 = self.0;
            let rest: u64 = if own == 0 { 0 } else { call!(Self(own - 1)) };
            Next::pop_with(own + rest)
        }
    }

    #[test]
    fn scripts_recurse_on_the_heap_and_not_on_the_call_stack() {
        assert_eq!(SumStack::new(Start(100_000)).take_output(), Some(5_000_050_000));
    }
}

#[test]
#[should_panic = "no price yet"]
#[allow(unused, clippy::diverging_sub_expression)]
fn a_script_that_is_half_written_compiles() {
    #[state_stack::state_machine(driven)]
    enum Draft {
        #[state(initial, script, call(Line))]
        Sketch,
        Line(u8),
    }

    #[state_stack::state_machine(Draft)]
    impl Sketch {
        fn run(&mut self) -> Next<Self> {
            let price: u8 = panic!("no price yet");
            let tip: u8 = if price > 1 {
                call!(Line(price));
                Default::default()
            } else {
                0
            };
            call!(Line(tip));
            Next::pop()
        }
    }

    DraftStack::new(Sketch);
}
