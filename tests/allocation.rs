//! A machine without `heap` never allocates.

use std::fmt::Write;

use state_stack::{FromAbove, Layer, Next, state_machine};

#[state_machine(context = u32)]
#[derive(Clone)]
#[allow(clippy::large_enum_variant)]
enum Screen {
    #[state(initial, push(Items))]
    Field,
    #[state(overlay, replace(Tools))]
    Items,
    #[state(overlay, push(Confirm))]
    Tools([u8; 1024]),
    #[state(overlay, returns = bool)]
    Confirm,
    #[state(interrupt, reset(Field))]
    Pause,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn select(&mut self, herbs: &mut u32) -> Next<Self>;

    #[visible]
    fn draw(&self, drawn: &mut usize, #[layer] layer: Layer) {
        *drawn += layer.index();
    }
}

macro_rules! select {
    ($($state:ty => $next:expr,)*) => {$(
        impl Scene for $state {
            fn select(&mut self, _: &mut u32) -> Next<Self> {
                $next
            }
        }
    )*};
}

select! {
    Field => Next::push(Items),
    Items => Next::replace(Tools([1; 1024])),
    Tools => Next::push(Confirm),
    Confirm => Next::pop_with(true),
    Pause => Next::reset(Field),
}

impl ScreenOnReturn<Confirm> for Tools {
    fn on_return(&mut self, herbs: &mut u32, yes: bool) -> Next<Self> {
        *herbs -= u32::from(yes) * u32::from(self.0[0]);
        Next::pop()
    }
}

#[test]
fn a_whole_walk_allocates_nothing() {
    let (mut herbs, mut drawn, mut breadcrumb) = (3, 0, String::with_capacity(64));
    let counted = allocation_counter::measure(|| {
        let mut stack = ScreenStack::new(&mut herbs, Field);
        for _ in 0..3 {
            stack.select(&mut herbs);
        }
        stack.draw(&mut drawn);
        write!(breadcrumb, "{stack}").unwrap();

        let mut stack = ScreenStack::from_states(stack.clone().iter().cloned()).unwrap();
        stack.select(&mut herbs);
        assert!(stack.interrupt(&mut herbs, Pause).is_ok());
        stack.select(&mut herbs);
        stack.quit(&mut herbs);
    });
    assert_eq!((herbs, drawn, breadcrumb.as_str()), (2, 3, "Field > Tools > Confirm"));
    assert_eq!(counted.count_total, 0);
}

#[test]
fn paths_far_results_links_and_outputs_allocate_nothing() {
    #[state_machine(driven, output = u8)]
    enum Tree {
        #[state(initial, push(Node > Node), receives = u8)]
        Root,
        #[state(push(Node), pop_to(Root), at_most = 3)]
        Node,
    }

    impl TreeOnReturn<FromAbove<Self>> for Root {
        fn on_return(&mut self, value: u8) -> Next<Self> {
            Next::quit_with(value)
        }
    }

    let mut output = None;
    let counted = allocation_counter::measure(|| {
        let (mut link, mut stack) = (TreeStack::new(Root), TreeStack::new(Root));
        link.drive(|_: &mut Root| Next::push_path((Node, Node)));
        stack.navigate(link, |_, _| true);
        stack.drive(|_: &mut Node| Next::pop_to_with::<Root>(7));
        output = stack.take_output();
    });
    assert_eq!((output, counted.count_total), (Some(7), 0));
}

#[test]
fn the_counter_sees_an_allocation() {
    let counted = allocation_counter::measure(|| drop(std::hint::black_box(Box::new(1))));
    assert_eq!(counted.count_total, 1);
}

#[test]
fn a_stack_is_its_slots_and_one_byte() {
    assert_eq!(ScreenStack::MAX_DEPTH, Some(4));
    assert_eq!(size_of::<ScreenStack>(), 4 * size_of::<Screen>() + 1);
}
