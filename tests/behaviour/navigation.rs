//! Paths, far results, bounds and outputs, together with the other options.

use std::cell::Cell;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use serde::{Deserialize, Serialize};
use state_stack::{Below, FromAbove, Next, Returns, Status, TransitionKind, state_machine};

#[derive(Debug, Clone, PartialEq)]
pub struct Big([u8; 4096]);

#[state_machine(driven, output = &'t T)]
#[derive(Debug, Clone, PartialEq)]
enum Page<'t, T> {
    #[state(initial, push(Note > Big > Note, Off, Note > Off), receives = &'t T)]
    Book(&'t T),
    #[state(push(Big, Off), pop_to(Book), at_most = 2)]
    Note(u8),
    #[state(push(Note))]
    Big(Box<Big>),
    #[cfg(not(test))]
    Off,
    #[state(interrupt(over = Off))]
    Never,
}

impl<'t, T> PageOnReturn<'t, T, FromAbove<Self>> for Book<'t, T> {
    fn on_return(&mut self, value: &'t T) -> Next<Self, Page<'t, T>> {
        Next::quit_with(value)
    }
}

type Text<'t> = Page<'t, String>;

fn path<'t>() -> Next<Book<'t, String>, Text<'t>> {
    Next::push_path((Note(1), Big([7; 4096]), Note(2)))
}

#[test]
fn a_path_can_be_inspected_and_keeps_its_boxes() {
    let next = path();
    assert_eq!((next.kind(), next.target()), (TransitionKind::Push, Some(PageId::Note)));
    assert_eq!((next.state::<Note>(), next.state::<Big>().unwrap().0[0]), (Some(&Note(2)), 7));
    assert!(next.state::<Never>().is_none() && size_of_val(&next) <= 32);

    let text = String::new();
    let far: Next<Note, Text<'_>> = Next::pop_to_with::<Book<'_, _>>(&text);
    assert_eq!((far.kind(), far.target()), (TransitionKind::PopTo, Some(PageId::Book)));
    assert_eq!(Next::<Note, Text<'_>>::quit_with(&text).kind(), TransitionKind::Quit);
}

#[test]
fn a_generic_machine_sends_a_borrow_far_and_out() {
    let (title, word) = ("title".to_owned(), "word".to_owned());
    let mut stack = PageStack::new(Book(&title));
    stack.drive(|_: &mut Book<'_, _>| path());
    assert_eq!(stack.to_string(), "Book > Note > Big > Note");
    let status = stack.drive(|_: &mut Note| Next::pop_to_with::<Book<'_, _>>(&word));
    assert_eq!(status, Some(Status::Finished));

    assert_eq!((stack.clone().take_output(), stack == stack.clone()), (Some(&word), true));
    assert_eq!((stack.take_output(), stack.take_output()), (Some(&word), None));
}

#[test]
fn a_stack_with_an_output_is_covariant() {
    fn shorten<'a>(stack: PageStack<'static, u8>) -> PageStack<'a, u8> {
        stack
    }
    assert_eq!(shorten(PageStack::new(Book(&1))).depth(), 1);
}

#[test]
fn starting_again_clears_the_output() {
    let mut stack = PageStack::new(Book(&1));
    stack.drive(|book: &mut Book<'_, u8>| Next::quit_with(book.0));
    stack.reset(Book(&2));
    stack.quit();
    assert_eq!(stack.take_output(), None);
}

#[test]
fn what_cfg_removes_takes_its_paths_and_interrupts_with_it() {
    let mut stack = PageStack::new(Book(&1));
    assert_eq!(stack.interrupt(Never), Err(Never));
    assert!(PageStack::from_states([Book(&1).into(), Never.into()]).is_err());
    assert_eq!(stack.drive(|_: &mut Book<'_, u8>| Next::push(Note(0))), Some(Status::Changed));

    let paths: Vec<_> = Text::GRAPH.state(PageId::Book).unwrap().paths().collect();
    assert_eq!(paths, [(TransitionKind::Push, &[PageId::Note, PageId::Big, PageId::Note][..])]);
}

#[state_machine(heap, output = u8)]
#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Files {
    #[state(initial, push(Dir > Shared), receives = u8)]
    Drive(u8),
    #[state(push(Dir, Shared), at_most = 100_000)]
    Dir,
    #[state(shared, type = Cell, pop_to(Drive))]
    Shared(Cell<u8>),
    #[state(interrupt(over = Dir), within(Dir))]
    Find,
}

#[state_machine(Files)]
trait Browse {
    #[transition(bubble, past_interrupts)]
    async fn go(&mut self, #[below] _: Below<'_, Self>) -> Option<Next<Self>> {
        None
    }
}

impl Browse for Dir {}
impl Browse for Find {}

impl Browse for Drive {
    async fn go(&mut self, _: Below<'_, Self>) -> Option<Next<Self>> {
        Some(Next::push_path((Dir, Cell::new(5))))
    }
}

impl Browse for Cell<u8> {
    async fn go(&mut self, below: Below<'_, Self, Files>) -> Option<Next<Self, Files>> {
        Some(Next::pop_to_with::<Drive>(self.get() + u8::try_from(below.count::<Dir>()).unwrap()))
    }
}

impl FilesOnReturn<FromAbove<Self>> for Drive {
    fn on_return(&mut self, value: u8) -> Next<Self> {
        Next::quit_with(self.0 + value)
    }
}

/// A `Cell` is not `Sync`, so this also checks that the future holds no shared borrow.
fn ready<T>(future: impl Future<Output = T> + Send) -> Poll<T> {
    pin!(future).poll(&mut Context::from_waker(Waker::noop()))
}

#[test]
fn an_async_call_passes_an_interrupt_to_a_shared_state_of_a_saved_stack_on_the_heap() {
    let mut stack = FilesStack::new(Drive(10));
    assert_eq!(ready(stack.go()), Poll::Ready(Some(Status::Changed)));
    stack.interrupt(Find).unwrap();
    let saved = serde_json::to_string(&stack).unwrap();
    assert_eq!(saved, r#"[{"Drive":10},"Dir",{"Shared":5},"Find"]"#);

    let mut stack: FilesStack = serde_json::from_str(&saved).unwrap();
    assert_eq!(ready(stack.go()), Poll::Ready(Some(Status::Finished)));
    let error = serde_json::to_string(&stack).unwrap_err().to_string();
    assert!(error.ends_with("call `take_output` first"), "{error}");
    assert_eq!(stack.take_output(), Some(16));
    assert_eq!(serde_json::to_string(&stack).unwrap(), "[]");
}

#[test]
fn a_deep_stack_loads_up_to_its_limit() {
    let load = |dirs| {
        let dirs = std::iter::repeat_with(|| Dir.into()).take(dirs);
        FilesStack::from_states(std::iter::once(Drive(0).into()).chain(dirs)).map(|it| it.depth())
    };
    assert_eq!((load(100_000), FilesStack::MAX_DEPTH), (Ok(100_001), Some(100_003)));
    assert_eq!(load(usize::MAX).unwrap_err().position(), 100_001);
}

#[test]
fn the_pictures_show_paths_bounds_and_far_results() {
    let (mermaid, dot) = (Files::GRAPH.mermaid().to_string(), Files::GRAPH.dot().to_string());
    for text in
        ["receives u8", "at most 100000", "interrupt over Dir", "or on to Shared", "output u8"]
    {
        assert!(mermaid.contains(text) && dot.contains(text), "{text}:\n{mermaid}\n{dot}");
    }
}

#[test]
fn a_state_at_its_limit_is_no_way_to_another() {
    #[state_machine(driven)]
    enum Loop {
        #[state(initial, push(Gate), replace(Yard), at_most = 1)]
        Gate,
        Yard,
    }

    let mut stack = LoopStack::new(Gate);
    assert_eq!(stack.drive(|_: &mut Gate| Next::push(Gate)), Some(Status::Refused));
    assert_eq!(
        LoopStack::from_states([Gate.into(), Yard.into()]).err().map(|it| it.position()),
        Some(1)
    );
}

#[test]
fn one_impl_handles_every_child_of_a_type_beside_others() {
    #[state_machine(driven)]
    enum Shop {
        #[state(initial, push(Buy, Sell, Name), receives = bool)]
        Counter(Vec<String>),
        #[state(returns = bool)]
        Buy,
        #[state(returns = bool)]
        Sell,
        #[state(returns = char)]
        Name,
    }

    impl<C: Returns<bool, Shop>> ShopOnReturn<C> for Counter {
        fn on_return(&mut self, yes: bool) -> Next<Self> {
            self.0.push(yes.to_string());
            if yes { Next::push(Sell) } else { Next::push(Name) }
        }
    }

    impl ShopOnReturn<Name> for Counter {
        fn on_return(&mut self, letter: char) -> Next<Self> {
            self.0.push(letter.to_string());
            Next::stay()
        }
    }

    impl ShopOnReturn<FromAbove<Self>> for Counter {}

    let mut stack = ShopStack::from_states([Counter(vec![]).into(), Buy.into()]).unwrap();
    stack.drive(|_: &mut Buy| Next::pop_with(true));
    stack.drive(|_: &mut Sell| Next::pop_with(false));
    stack.drive(|_: &mut Name| Next::pop_with('x'));
    assert_eq!(stack.get::<Counter>().unwrap().0, ["true", "false", "x"]);
}

#[test]
fn only_the_declared_paths_take_room_in_a_next() {
    macro_rules! size_of_next {
        ($($edges:tt)*) => {{
            #[state_machine]
            #[allow(clippy::large_enum_variant, dead_code)]
            enum Sized {
                #[state(initial, push(Large, $($edges)*))]
                Root,
                Large([u64; 128]),
                #[state(push(Tip))]
                Small(u8),
                Tip,
            }
            size_of::<Next<Root>>()
        }};
    }
    assert_eq!(size_of_next!(Small > Tip), size_of_next!(Small));
}

pub mod private_types {
    #![deny(private_interfaces, private_bounds)]

    use state_stack::{FromAbove, Next, state_machine};

    #[derive(Debug, PartialEq)]
    struct Secret;

    #[state_machine(driven, output = Secret)]
    pub enum Open {
        #[state(initial, push(Above), receives = Secret)]
        Base,
        #[state(pop_to(Base))]
        Above,
    }

    #[allow(private_interfaces)]
    impl OpenOnReturn<FromAbove<Self>> for Base {
        fn on_return(&mut self, secret: Secret) -> Next<Self> {
            Next::quit_with(secret)
        }
    }

    #[test]
    fn a_public_machine_has_a_private_output_and_far_result() {
        let mut stack = OpenStack::from_states([Base.into(), Above.into()]).unwrap();
        stack.drive(|_: &mut Above| Next::pop_to_with::<Base>(Secret));
        assert_eq!(stack.take_output(), Some(Secret));
    }
}
