//! An `on_return` that awaits, and a context that leaves a type open.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use state_stack::{Nested, Next, Progress, Status, Stepper, Transition, state_machine};

trait Disk: Send + Sync {
    fn save(&mut self, text: &str) -> impl Future<Output = Result<(), u8>> + Send;
}

/// Never finishes a text that ends in dots, and has no room for an empty one.
impl Disk for Vec<String> {
    async fn save(&mut self, text: &str) -> Result<(), u8> {
        if text.ends_with("..") {
            std::future::pending::<()>().await;
        }
        self.push(text.to_owned());
        if text.is_empty() { Err(28) } else { Ok(()) }
    }
}

struct App<D> {
    disk: D,
    entered: u8,
}

#[state_machine(async, context = App<impl Disk>, error = u8, observe = observe)]
enum Screen {
    #[state(initial, push(Ask))]
    Editor(&'static str),
    #[state(returns = bool, cancel = false)]
    Ask,
}

fn observe(_: &mut App<impl Disk>, _: Transition<ScreenId>) {}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    async fn key(&mut self, app: &mut App<impl Disk>) -> Result<Next<Self>, u8>;

    #[transition(bubble)]
    async fn close<D: Disk>(&mut self, _: &mut App<D>) -> Result<Option<Next<Self>>, u8> {
        Ok(Some(Next::back()))
    }

    #[enter]
    fn enter(&mut self, app: &mut App<impl Disk>) {
        app.entered += 1;
    }
}

impl Scene for Editor {
    async fn key(&mut self, _: &mut App<impl Disk>) -> Result<Next<Self>, u8> {
        Ok(Next::push(Ask))
    }
}

impl Scene for Ask {
    async fn key(&mut self, _: &mut App<impl Disk>) -> Result<Next<Self>, u8> {
        Ok(Next::pop_with(true))
    }
}

impl ScreenOnReturn<Ask> for Editor {
    async fn on_return(&mut self, app: &mut App<impl Disk>, yes: bool) -> Result<Next<Self>, u8> {
        if !yes {
            return Ok(Next::stay());
        }
        app.disk.save(self.0).await?;
        Ok(Next::quit())
    }
}

/// Polls once, and takes only a future that could move to another thread.
fn poll<T>(future: impl Future<Output = T> + Send) -> Poll<T> {
    pin!(future).poll(&mut Context::from_waker(Waker::noop()))
}

fn asking(text: &'static str) -> (ScreenStack, App<Vec<String>>) {
    let mut app = App { disk: Vec::new(), entered: 0 };
    let mut stack = ScreenStack::new(&mut app, Editor(text));
    assert_eq!((poll(stack.key(&mut app)), app.entered), (Ok(Status::Changed).into(), 2));
    (stack, app)
}

#[test]
fn yes_awaits_the_save_and_goes_on_in_the_same_call() {
    let (mut stack, mut app) = asking("Dear");
    assert_eq!(poll(async { stack.key(&mut app).await }), Ok(Status::Finished).into());
    assert_eq!(app.disk, ["Dear"]);

    let (mut stack, mut app) = asking("Dear");
    assert_eq!(poll(stack.close(&mut app)), Ok(Some(Status::Changed)).into());
    assert_eq!((stack.depth(), app.disk.len()), (1, 0));
}

#[test]
fn a_save_that_fails_or_is_dropped_leaves_the_editor_open() {
    for (text, outcome) in [("", Poll::Ready(Err(28))), ("Dear..", Poll::Pending)] {
        let (mut stack, mut app) = asking(text);
        assert_eq!(
            poll(stack.try_drive_async(&mut app, |_: &mut Ask, _| Ok(Next::pop_with(true)))),
            outcome
        );
        assert_eq!(stack.to_string(), "Editor");
    }
}

#[test]
fn a_stepper_awaits_too() {
    let (stack, mut app) = asking("Dear");
    let mut stepper = Stepper::new(stack);
    stepper.queue(1, Next::<Ask>::pop_with(true)).unwrap();
    let mut steps = Vec::new();
    while let Poll::Ready(Ok(Some(progress))) = poll(stepper.advance_async(&mut app)) {
        steps.push(progress);
    }
    assert!(steps.contains(&Progress::Answered(ScreenId::Editor)) && stepper.is_finished());
}

#[test]
fn the_whole_context_may_be_open_also_with_guards_and_inner_stacks() {
    use std::fmt::Write;

    #[state_machine(inner, context = impl Write + Send)]
    enum Page {
        #[state(initial)]
        Feed,
    }

    #[state_machine(Page)]
    trait Pane {
        #[enter]
        fn enter<W: Write + Send>(&mut self, out: &mut W) {
            out.write_str("feed").unwrap();
        }
    }

    impl Pane for Feed {}

    #[state_machine(async, driven, context = impl Write + Send)]
    enum Frame {
        #[state(initial, guard(Sure))]
        Tabs(Nested<Page>),
        #[state(returns = bool)]
        Sure,
    }

    impl FrameGuard<Sure> for Tabs {
        fn before_leaving(&self, _: &(impl Write + Send)) -> Option<Sure> {
            Some(Sure)
        }
    }

    let mut out = String::new();
    let mut stack = FrameStack::new(&mut out, Tabs(Nested::new(Feed)));
    stack.quit(&mut out);
    let status = poll(stack.drive_async(&mut out, |_: &mut Sure, _| Next::pop_with(true)));
    assert_eq!((status, out.as_str()), (Some(Status::Finished).into(), "feed"));
}

/// To prove a future `Send`, rustc forgets that the lifetimes in these types are `'static`.
macro_rules! with_lifetimes {
    ($($name:ident: $vis:vis enum, $context:ty, $start:expr;)*) => {$(
        mod $name {
            use state_stack::{DriveAsync, Next, Stack, State, Status, Stepper, state_machine};

            use super::poll;

            type Failure = Box<dyn std::error::Error + Send + Sync>;

            #[state_machine(async, context = $context, error = Failure)]
            $vis enum Screen {
                #[state(initial, push(Talk))]
                Road,
                #[state(script, call(Say))]
                Talk,
                Say,
            }

            #[state_machine(Screen)]
            $vis trait Scene {
                #[transition]
                #[allow(async_fn_in_trait)]
                async fn key(&mut self, _: &mut $context) -> Result<Next<Self>, Failure>;
            }

            impl Scene for Road {
                async fn key(&mut self, _: &mut $context) -> Result<Next<Self>, Failure> {
                    Ok(Next::push(Talk))
                }
            }

            impl Scene for Say {
                async fn key(&mut self, _: &mut $context) -> Result<Next<Self>, Failure> {
                    Ok(Next::pop())
                }
            }

            #[state_machine(Screen)]
            impl Talk {
                async fn run(&mut self, _: &mut $context) -> Result<Next<Self>, Failure> {
                    call!(Say);
                    Err(std::future::ready("late".into()).await)
                }
            }

            async fn take<S: State<M>, M: DriveAsync<C, E>, C: ?Sized, E>(
                stack: &mut Stack<M>,
                cx: &mut C,
                next: Next<S, M>,
            ) -> Result<Option<Status>, E> {
                stack.try_drive_async(cx, |_, _| Ok(next)).await
            }

            #[test]
            fn each_way_to_run_can_move_to_another_thread() {
                let session = async {
                    let cx: &mut $context = &mut $start;
                    let mut stack = ScreenStack::new(cx, Road);
                    stack.key(cx).await.unwrap();
                    let first = stack.key(cx).await.unwrap_err();
                    take(&mut stack, cx, Next::<Road>::push(Talk)).await.unwrap();
                    let mut stepper = Stepper::new(stack);
                    stepper.queue(2, Next::<Say>::pop()).unwrap();
                    loop {
                        if let Err(second) = stepper.advance_async(cx).await {
                            return format!("{first}, {second}");
                        }
                    }
                };
                assert_eq!(poll(session), "late, late".to_owned().into());
            }
        }
    )*};
}

with_lifetimes! {
    in_the_error: enum, u8, 0;
    in_the_context: enum, Vec<&'static str>, Vec::new();
    in_a_public_machine: pub enum, Vec<Box<dyn Fn(&u8, std::fmt::Arguments<'_>) + Send>>, Vec::new();
    in_a_trait_object: enum, (dyn std::fmt::Write + Send), String::new();
    in_a_borrow: pub enum, (fn(&u8), &mut u8), (|_| {}, &mut 0);
    in_a_slice: pub enum, [&'static str], [""];
}

#[test]
fn a_public_machine_may_have_one_type_as_its_context_and_its_error() {
    #[state_machine(async, driven, context = String, error = String)]
    pub enum Shell {
        #[state(initial)]
        Prompt,
    }

    let cx = &mut "late".to_owned();
    let mut stack = ShellStack::new(cx, Prompt);
    let outcome = poll(stack.try_drive_async(cx, |_: &mut Prompt, cx| Err(cx.clone())));
    assert_eq!(outcome, Err("late".to_owned()).into());
}
