//! A host that moves stacks, also without knowing their machine.

use std::collections::HashSet;

use state_stack::{
    CanPush, Coverage, Drive, Initial, Machine, Next, Stack, State, Status, TransitionKind,
    state_machine,
};

#[state_machine(context = [u8], driven)]
enum Sliced {
    #[state(initial, push(Inner))]
    Outer,
    Inner,
}

#[state_machine(
    driven,
    states(derive(Default)),
    id(derive(Default)),
    stack(derive(Default, Hash, Eq))
)]
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default)]
enum Bare {
    #[default]
    #[state(initial, push(Leaf))]
    Root {
        visits: u8,
    },
    Leaf(u8),
}

#[state_machine(driven, error = String)]
enum Fallible {
    #[state(initial, push(Question))]
    Form,
    #[state(returns = u8)]
    Question,
}

impl FallibleOnReturn<Question> for Form {
    fn on_return(&mut self, answer: u8) -> Result<Next<Self>, String> {
        Err(format!("not {answer}"))
    }
}

/// Uses every kind of member, with nothing but public bounds.
fn tour<M: Drive<C, E>, C: ?Sized, E, A, B>(cx: &mut C, first: A, second: B) -> Result<String, E>
where
    A: Initial<M> + CanPush<B, M>,
{
    let mut stack = M::empty_stack();
    assert!(stack.is_finished());
    stack.reset(cx, first);
    assert_eq!(stack.try_drive(cx, |_: &mut A, _| Ok(Next::push(second)))?, Some(Status::Changed));
    assert_eq!(stack.top().map(M::id_of), Some(M::id_for::<B>()));
    assert!(stack.get_mut::<A>().is_some() && stack.visible().len() == 1);

    let mut other = M::empty_stack();
    assert_eq!(other.navigate(cx, stack, |_, _| true), Status::Changed);
    let breadcrumb = format!("{}: {other}", M::GRAPH.name());
    other.quit(cx);
    assert_eq!(other.depth(), 0);
    Ok(breadcrumb)
}

fn pop_top<M: Drive, S: state_stack::CanPop<M>>(stack: &mut Stack<M>) -> Option<Status> {
    stack.drive(&mut (), |_: &mut S, ()| Next::pop())
}

#[test]
fn generic_code_starts_and_drives_machines_with_and_without_a_context() {
    let sliced = tour::<Sliced, [u8], (), _, _>(&mut [], Outer, Inner);
    assert_eq!(sliced.unwrap(), "Sliced: Outer > Inner");
    let bare = tour::<Bare, _, (), _, _>(&mut (), Root::default(), Leaf(1));
    assert_eq!(bare.unwrap(), "Bare: Root > Leaf");
    assert_eq!(
        tour::<Fallible, _, _, _, _>(&mut (), Form, Question).unwrap(),
        "Fallible: Form > Question"
    );
    assert_eq!(pop_top::<_, Root>(&mut BareStack::new(Root::default())), Some(Status::Finished));
}

#[test]
fn try_drive_returns_the_error_of_on_return() {
    let mut stack = FallibleStack::from_states([Form.into(), Question.into()]).unwrap();
    let outcome = stack.try_drive(|_: &mut Question| Ok(Next::pop_with(7)));
    assert_eq!((outcome, stack.depth()), (Err("not 7".to_owned()), 1));
}

#[test]
fn the_generated_types_take_attributes() {
    assert_eq!((Leaf::default(), BareId::default()), (Leaf(0), BareId::Root));
    let stack = |visits| BareStack::new(Root { visits });
    let stacks = HashSet::from([BareStack::default(), stack(1), stack(2), stack(1)]);
    assert_eq!(stacks.len(), 3);
    assert!(stacks.contains(&Bare::empty_stack()));
}

#[test]
fn a_driven_transition_is_the_states_own() {
    #[state_machine(context = Coverage<TreeId>, driven, observe = Coverage::record)]
    enum Tree {
        #[state(initial, push(Branch > Twig))]
        Trunk,
        #[state(push(Twig))]
        Branch,
        Twig,
    }

    let coverage = &mut Coverage::new(Tree::GRAPH);
    let mut stack = TreeStack::new(coverage, Trunk);
    stack.navigate(
        coverage,
        TreeStack::from_states([Trunk.into(), Branch.into()]).unwrap(),
        |_, _| true,
    );
    assert_eq!(coverage.missed().len(), 2);
    stack.drive(coverage, |_: &mut Trunk, _| Next::push_path((Branch, Twig)));
    coverage.assert_complete();
}

#[test]
fn dropping_a_stack_retires_nothing() {
    #[state_machine(context = Vec<Lone>, driven, retire = keep)]
    enum Lone {
        #[state(initial, replace(Only))]
        Only(u8),
    }

    fn keep(kept: &mut Vec<Lone>, state: Lone, _: TransitionKind) {
        kept.push(state);
    }

    fn again<S: State<Lone> + state_stack::CanReplace<Only, Lone>>(
        _: &mut S,
        _: &mut Vec<Lone>,
    ) -> Next<S, Lone> {
        Next::replace(Only(2))
    }

    let mut kept = Vec::new();
    LoneStack::new(&mut kept, Only(1)).drive(&mut kept, again::<Only>);
    assert!(matches!(kept[..], [Lone::Only(Only(1))]));
}
