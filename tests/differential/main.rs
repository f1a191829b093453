//! Each generated body runs twice: with `call!`, saved and loaded at every call, and as an `async fn`.
//! Both must do the same things in the same order.

#![allow(unused, clippy::all, reason = "the bodies are random")]

use std::cell::RefCell;
use std::fmt::{Debug, Display};
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use serde::{Deserialize, Serialize};
use state_stack::{Next, state_machine};

type Outcome<T> = Result<T, u32>;

/// A future holds its world, so whoever answers it needs another handle.
#[derive(Clone)]
struct World(Rc<RefCell<Happenings>>);

#[derive(Debug, PartialEq)]
struct Happenings {
    dice: u64,
    fuel: u32,
    log: Vec<String>,
}

impl World {
    fn new(seed: u64) -> Self {
        Self(Rc::new(RefCell::new(Happenings { dice: seed, fuel: 12, log: Vec::new() })))
    }

    fn roll(&self) -> u32 {
        let dice = &mut self.0.borrow_mut().dice;
        *dice = dice.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (*dice >> 54) as u32
    }

    fn flip(&self) -> bool {
        self.roll() % 2 == 0
    }

    fn has_fuel(&self) -> bool {
        let fuel = &mut self.0.borrow_mut().fuel;
        *fuel = fuel.saturating_sub(1);
        *fuel > 0
    }

    fn note(&self, text: impl Display) {
        self.0.borrow_mut().log.push(text.to_string());
    }
}

fn mix(first: u32, second: u32) -> u32 {
    (first * 3 + second) % 1024
}

/// One that the transform knows nothing of.
macro_rules! note {
    ($cx:ident, $($text:tt)*) => { $cx.note(format!($($text)*)) };
}

trait Question: Debug {
    type Answer;

    fn choose(&self, cx: &World) -> Self::Answer;

    fn answer(&self, cx: &World) -> Self::Answer {
        cx.note(format!("{self:?}"));
        self.choose(cx)
    }
}

thread_local!(static TWINS_WORLD: RefCell<Option<World>> = RefCell::default());

async fn ask<Q: Question>(question: Q) -> Q::Answer {
    let mut has_waited = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
    TWINS_WORLD.with_borrow(|cx| question.answer(cx.as_ref().unwrap()))
}

/// What the twins get. The marked impls never expand it.
macro_rules! call {
    ($question:expr) => {
        ask($question).await
    };
}

macro_rules! questions {
    ($($name:ident -> $answer:ty: |$this:pat_param, $cx:pat_param| $choice:expr;)*) => {$(
        impl Question for $name {
            type Answer = $answer;

            fn choose(&self, $cx: &World) -> $answer {
                let $this = self;
                $choice
            }
        }

        impl Play for $name {
            fn play(&mut self, cx: &mut World, _: u32, _: String) -> Outcome<Next<Self>> {
                Ok(Next::pop_with(self.answer(cx)))
            }
        }
    )*};
}

questions! {
    Number -> u32: |_, cx| cx.roll();
    Flag -> bool: |_, cx| cx.flip();
    Maybe -> Option<u32>: |_, cx| (cx.roll() % 4 > 0).then(|| cx.roll());
    Risk -> Outcome<u32>: |_, cx| if cx.roll() % 8 > 0 { Ok(cx.roll()) } else { Err(cx.roll()) };
    Pair -> (u32, String): |this, cx| (cx.roll(), this.0.to_string());
    Echo -> String: |this, _| format!("{:.6}!", this.0);
}

impl Question for Say {
    type Answer = ();

    fn choose(&self, _: &World) {}
}

impl Play for Say {
    fn play(&mut self, cx: &mut World, _: u32, _: String) -> Outcome<Next<Self>> {
        self.answer(cx);
        Ok(Next::pop())
    }
}

macro_rules! machine {
    ($($body:ident)*) => {
        #[state_machine(context = World, error = u32)]
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        enum Screen {
            $(
                #[state(initial, call(Number, Flag, Maybe, Risk, Pair, Echo, Say))]
                $body { count: u32 },
            )*
            #[state(returns = u32)]
            Number(u32),
            #[state(returns = bool)]
            Flag(u32),
            #[state(returns = Option<u32>)]
            Maybe(u32),
            #[state(returns = Outcome<u32>)]
            Risk(u32),
            #[state(returns = (u32, String))]
            Pair(u32),
            #[state(returns = String)]
            Echo(String),
            Say(u32),
        }

        #[test]
        fn a_method_that_calls_does_what_an_async_fn_would() {
            let mut calls = 0;
            for seed in 0..12 {
                $(
                    let (mut state, mut cx) = ($body { count: 1 }, World::new(seed));
                    let (outcome, waits) = finish(cx.clone(), state.twin(&mut cx, 5, "s".into()));
                    let expected = (outcome.map(drop), waits, Screen::from(state), cx);
                    calls += compare(seed, $body { count: 1 }.into(), expected);
                )*
            }
            assert!(calls > 1000, "the bodies made only {calls} calls");
        }
    };
}

#[state_machine(Screen)]
trait Play {
    #[transition]
    fn play(&mut self, cx: &mut World, a: u32, s: String) -> Outcome<Next<Self>>;
}

include!(concat!(env!("OUT_DIR"), "/bodies.rs"));

/// The future's output, and how often it waited.
fn finish<T>(cx: World, future: impl Future<Output = T>) -> (T, usize) {
    TWINS_WORLD.set(Some(cx));
    let mut future = pin!(future);
    let polls =
        std::iter::repeat_with(|| future.as_mut().poll(&mut Context::from_waker(Waker::noop())));
    let ready = polls.enumerate().find_map(|(waits, poll)| {
        if let Poll::Ready(it) = poll { Some((it, waits)) } else { None }
    });
    ready.unwrap()
}

/// Returns the number of calls.
fn compare(
    seed: u64,
    state: Screen,
    (outcome, waits, last, twins): (Outcome<()>, usize, Screen, World),
) -> usize {
    let (name, cx) = (state.name(), &mut World::new(seed));
    let mut stack = ScreenStack::from_states([state]).unwrap();
    let (mut status, mut calls) = (stack.play(cx, 5, "s".into()), 0);
    while stack.depth() > 1 && calls <= waits {
        let loaded: ScreenStack = match calls % 2 {
            0 => serde_json::from_str(&serde_json::to_string(&stack).unwrap()).unwrap(),
            _ => postcard::from_bytes(&postcard::to_allocvec(&stack).unwrap()).unwrap(),
        };
        assert_eq!(loaded, stack);
        stack = loaded;
        (status, calls) = (stack.play(cx, 0, String::new()), calls + 1);
    }
    let place = format!("{name} in {}/bodies.rs, with the dice at {seed}", env!("OUT_DIR"));
    assert_eq!(cx.0, twins.0, "{place}");
    assert_eq!((status.map(drop), calls, stack.top()), (outcome, waits, Some(&last)), "{place}");
    calls
}
