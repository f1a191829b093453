//! Input that arrives through `macro_rules!`, and loose syntax.

use state_stack::{Next, state_machine};

macro_rules! machine {
    (
        $(#[$meta:meta])* $vis:vis $name:ident in $context:ty, seen by $observer:path;
        $first:ident pushes $target:ty;
        $dialog:ident($own:ty) #[$options:meta] gives $result:ty = $cancel:expr;
    ) => {
        #[state_machine(context = $context, observe = $observer)]
        $(#[$meta])*
        $vis enum $name {
            #[state(initial, push($target))]
            $first,
            #[$options]
            #[state(returns = $result, cancel = $cancel * 3)]
            $dialog($own),
        }
    };
}

macro_rules! methods {
    ($vis:vis $machine:ty: #[$mark:meta] $name:ident($receiver:ident, $cx:pat => $context:ty) -> $output:ty $body:block $($item:item)*) => {
        #[state_machine($machine)]
        $vis trait Scene {
            #[$mark]
            fn $name(&mut $receiver, $cx: $context) -> $output $body
            $($item)*
        }
    };
}

#[derive(Debug)]
pub(crate) struct Dialog;

fn note(seen: &mut Vec<i8>, _: state_stack::Transition<ScreenId>) {
    seen.push(0);
}

machine! {
    /// Docs arrive as a fragment too.
    #[derive(Debug)]
    pub(crate) Screen in Vec<i8>, seen by note;
    Home pushes Dialog;
    Dialog(Box<Dialog>) #[state(overlay)] gives i8 = 1 - 2;
}

methods! {
    pub(crate) Screen: #[transition] go(self, _ => &mut Vec<i8>) -> Next<Self> { Next::back() }

    #[visible]
    fn draw(&self, count: &mut u8) {
        *count += 1;
    }

    #[transition]
    fn leave(&mut self, _: &mut Vec<i8>) -> Next<Self> {
        Next::quit()
    }
}

impl Scene for Home {}
impl Scene for Dialog {}

impl ScreenOnReturn<Dialog> for Home {
    fn on_return(&mut self, seen: &mut Vec<i8>, value: i8) -> Next<Self> {
        seen.push(value);
        Next::stay()
    }
}

#[test]
fn every_kind_of_fragment_is_seen_through() {
    let (mut seen, mut drawn) = (Vec::new(), 0);
    let mut stack = ScreenStack::from_states([Home.into(), Dialog.into()]).unwrap();
    stack.draw(&mut drawn);
    stack.go(&mut seen);
    assert!(stack.leave(&mut seen).is_finished());
    assert_eq!((seen, drawn), (vec![0, -3, 0], 2));
}

#[test]
fn a_whole_item_can_be_a_fragment_and_the_crate_a_reexport() {
    mod engine {
        pub(super) use state_stack as runtime;
    }

    macro_rules! annotate {
        ($($item:item [$($option:tt)*])*) => {$(
            #[engine::runtime::state_machine($($option)* crate = engine::runtime)]
            $item
        )*};
    }

    annotate! {
        enum Door { #[state(initial)] Shut } []
        trait Knock { #[transition] fn knock(&mut self) -> Next<Self> { Next::quit() } } [Door,]
    }

    impl Knock for Shut {}
    assert!(DoorStack::new(Shut).knock().is_finished());
}

#[test]
#[rustfmt::skip]
fn trailing_commas_empty_lists_and_two_machines_in_one_scope() {
    #[state_machine(context = u8, heap,)]
    enum Menu {
        #[state(initial,)]
        #[state(push(Page,),)]
        #[state(push(Index))]
        #[state()]
        Cover,
        #[state(returns = u8,)]
        Page(u8,),
        Index {},
    }

    #[state_machine()]
    enum Music { #[state(initial, push(Jingle))] Calm(), #[state(returns = u8)] Jingle }

    #[state_machine(Menu,)]
    trait Read { #[transition()] fn go(&mut self, _: &mut u8,) -> Next<Self,> { Next::quit() } }

    #[state_machine(Music)]
    trait Play { #[transition(bubble,)] fn go(&mut self,) -> Option<Next<Self>,> { None } }

    impl Read for Cover { fn go(&mut self, _: &mut u8) -> Next<Self> { Next::push(Page(2)) } }
    impl Read for Page {}
    impl Read for Index {}
    impl Play for Calm {}
    impl Play for Jingle {}
    impl MenuOnReturn<Page> for Cover {}
    impl MusicOnReturn<Jingle> for Calm {}

    let mut menu = MenuStack::new(&mut 0, Cover);
    menu.go(&mut 0);
    assert_eq!((menu.get::<Page>().unwrap().0, Menu::GRAPH.edges().count()), (2, 2));
    assert_eq!(MusicStack::new(Calm()).go(), None);
}

pub(crate) use state_stack as reexported;

#[test]
fn a_macro_can_name_the_runtime_through_its_own_crate() {
    macro_rules! machine {
        ($name:ident $state:ident) => {
            #[state_machine(crate = $crate::macros::reexported)]
            enum $name {
                #[state(initial)]
                $state,
            }

            #[state_machine($name, crate = $crate::macros::reexported)]
            trait Knock {
                #[transition]
                fn knock(&mut self) -> $crate::macros::reexported::Next<Self> {
                    Next::quit()
                }
            }
        };
    }

    machine!(Gate Barred);
    impl Knock for Barred {}
    assert!(GateStack::new(Barred).knock().is_finished());
}

#[test]
fn a_type_from_a_fragment_keeps_its_grouping() {
    macro_rules! machine {
        ($shown:ty) => {
            #[state_stack::state_machine(context = &'static $shown)]
            enum Sign<'a> {
                #[state(initial)]
                Label(&'a $shown),
            }

            #[state_stack::state_machine(Sign<'a>)]
            trait Scene<'a> {
                fn show(&self, before: &$shown) -> String;
            }

            impl<'a> Scene<'a> for Label<'a> {
                fn show(&self, before: &$shown) -> String {
                    format!("{before}{}", self.0)
                }
            }
        };
    }
    machine!(dyn std::fmt::Display + Sync);

    let stack = SignStack::from_states([Label(&7).into()]).unwrap();
    assert_eq!(stack.show(&'#').unwrap(), "#7");
}
