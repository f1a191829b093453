//! The events of the feature `tracing`.

use std::fmt::Debug;
use std::sync::mpsc::{Sender, channel};

use state_stack::{Next, state_machine};
use tracing::field::Field;
use tracing::{Event, Metadata, Subscriber, span};

#[state_machine]
enum Screen {
    #[state(initial, push(Menu))]
    Map,
    Menu,
}

#[state_machine(Screen)]
trait Scene {
    #[transition]
    fn open(&mut self) -> Next<Self> {
        Next::stay()
    }
}

impl Scene for Map {
    fn open(&mut self) -> Next<Self> {
        Next::push(Menu)
    }
}

impl Scene for Menu {}

struct Lines(Sender<String>);

impl Subscriber for Lines {
    fn event(&self, event: &Event<'_>) {
        let mut line = format!("{} {}", event.metadata().level(), event.metadata().target());
        event.record(&mut |name: &Field, value: &dyn Debug| line += &format!(" {name}={value:?}"));
        self.0.send(line).unwrap();
    }

    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

#[test]
fn each_transition_is_one_structured_event() {
    let (sender, lines) = channel();
    tracing::subscriber::with_default(Lines(sender), || {
        let mut stack = ScreenStack::new(Map);
        stack.open();
        stack.open();
        stack.quit();
    });
    let start = r#"DEBUG state_stack message=transition machine="Screen""#;
    let expected = [
        format!(r#"{start} kind="start" to=Map depth=1 by_host=true"#),
        format!(r#"{start} kind="push" from=Map to=Menu depth=2 by_host=false"#),
        format!(r#"{start} kind="quit" from=Menu depth=0 by_host=true"#),
    ];
    assert_eq!(lines.try_iter().collect::<Vec<_>>(), expected);
}

#[test]
fn a_refusal_by_at_most_is_a_warning() {
    #[state_machine(driven)]
    enum Tree {
        #[state(initial, push(Node), at_most = 1)]
        Node,
    }

    let (sender, lines) = channel();
    let mut stack = TreeStack::from_states([Node.into()]).unwrap();
    tracing::subscriber::with_default(Lines(sender), || {
        stack.drive(|_: &mut Node| Next::push(Node))
    });
    let expected = r#"WARN state_stack message=transition refused machine="Tree" kind="push" state=Node at_most=1"#;
    assert_eq!(lines.try_iter().collect::<Vec<_>>(), [expected]);
}
