//! The text of a report, and its pictures.

use state_stack_test::Explorer;

use crate::rooms::*;
use crate::{assert_mentions, panic_message};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Key {
    Enter,
    Escape,
    Dig(u8),
}

const KEYS: [Key; 3] = [Key::Enter, Key::Escape, Key::Dig(1)];

/// With its bugs, digging deep in the hall panics, and a hall with a hole in it cannot be left.
fn digging(has_bugs: bool) -> Explorer<'static, Screen, u8, Key> {
    let play = move |stack: &mut ScreenStack, depth: &mut u8, key: &Key| {
        match (stack.depth(), *key) {
            (1, Key::Enter) => _ = stack.make(In),
            (1, Key::Dig(more)) if has_bugs => *depth = depth.saturating_add(more).min(5),
            (2, Key::Enter) if *depth == 5 => panic!("struck water\nat depth {depth}"),
            (2, Key::Escape) if *depth != 1 => _ = stack.make(Out),
            _ => {}
        };
    };
    Explorer::new(|| (ScreenStack::new(Field), 0), KEYS, play)
        .home(InField)
        .invariant("the hole is shallow", |_, depth| *depth < 2)
        .fingerprint(|_, depth| *depth)
        .budget(10_000)
}

#[test]
fn a_report_reads_like_a_compilers_errors() {
    let report = digging(true).run();
    let text = report.to_string();
    let place = text.lines().nth(1).unwrap();
    assert_mentions(place, &[" --> ", "reporting.rs:23:"]);
    let expected = format!(
        "\
error[1]: the game panicked in `Hall`
{place}
  | struck water
  | at depth 5
  |
  | (start)           Field
  | Dig(1) (5 times)  Field
  | Enter             Field > Hall
  | Enter             (panic)
  |
  = to test it: explorer.replay_positions([2, 2, 2, 2, 2, 0, 0]);

error[2]: the invariant \"the hole is shallow\" does not hold
  |
  | (start)  Field
  | Dig(1)   Field
  | Dig(1)   Field
  |
  = to test it: explorer.replay_positions([2, 2]);

error[3]: `Hall` is a trap: there is no way home to `Field`
  |
  | (start)  Field
  | Dig(1)   Field
  | Enter    Field > Hall
  |
  = note: proved: every input was tried in every situation that can follow
  = to test it: explorer.replay_positions([2, 0]);

error: 1 edge was never taken
  |
  | Hall -push-> Cellar
  |
  = help: add the input that takes it, remove the edge, or `excuse_edge` it

error: 1 state was never reached
  |
  | Cellar
  |
  = help: add the input that leads there, or `excuse` it

note: a trap assumes that the game reads no clock
  = help: if time lets the player out, make it an input, such as a tick

explored `Screen`: 3 findings, 1 of 2 edges taken, {} inputs played, seed 0, exhaustive with 12 situations",
        report.played()
    );
    assert_eq!(text, expected);
    assert_mentions(&text, &[&report.findings()[2].to_string()]);
    assert!(panic_message(|| report.assert_clean()).starts_with(&text));
}

#[test]
fn a_missed_edge_alone_is_not_clean() {
    let report = digging(false).run();
    assert_eq!((report.findings().len(), report.route_to(InCellar)), (0, None));
    assert_mentions(&panic_message(|| report.assert_clean()), &["Hall -push-> Cellar"]);
}

#[test]
fn the_pasted_line_fails_until_the_bug_is_mended() {
    let explorer = digging(true).budget(10_000);
    let message = panic_message(|| explorer.replay([Key::Dig(1), Key::Dig(1)]));
    assert_mentions(&message, &["\"the hole is shallow\" does not hold"]);
    let message = panic_message(|| explorer.replay_positions([2, 0]));
    assert_mentions(&message, &["`Hall` is a trap"]);
    // An input need not be among those that the explorer chooses from.
    let message = panic_message(|| explorer.replay([Key::Dig(5), Key::Enter, Key::Enter]));
    assert_mentions(&message, &["struck water", "Dig(5)"]);

    let explorer = digging(false);
    explorer.replay([Key::Dig(1), Key::Enter]);
    explorer.replay([Key::Dig(5), Key::Enter, Key::Enter]);
    explorer.replay([]);
    assert_mentions(&panic_message(|| explorer.replay_positions([3])), &["no input at position 3"]);
}

#[test]
fn a_replayed_trap_fails_without_a_fingerprint_and_on_any_budget() {
    let explorer = rooms(2, |_, (): &mut (), _| In).home(InField).budget(1);
    assert_mentions(&panic_message(|| explorer.replay([0])), &["`Cellar` looks like a trap"]);
}

/// The line for a game that panics at the last of `inputs`.
fn pasted<I: Clone + PartialEq + std::fmt::Debug>(inputs: &[I]) -> String {
    let play = |_: &mut ScreenStack, (): &mut (), input: &I| assert!(Some(input) != inputs.last());
    let explorer = Explorer::new(|| (ScreenStack::new(Field), ()), inputs.to_vec(), play);
    let text = explorer.budget(100).run().findings()[0].to_string();
    text.split_once("explorer.").unwrap().1.to_owned()
}

#[test]
fn the_pasted_line_names_an_input_by_position_unless_its_spelling_is_sure() {
    #[derive(Clone, PartialEq)]
    struct Wrapped(Key);

    impl std::fmt::Debug for Wrapped {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            self.0.fmt(f)
        }
    }

    assert_eq!(pasted(&['\n']), r"replay(['\n']);");
    assert_eq!(pasted(&["go"]), r#"replay(["go"]);"#);
    assert_eq!(pasted(&[-1_i8]), "replay([-1]);");
    assert_eq!(pasted(&KEYS[..2]), "replay([Key::Escape]);");
    let by_position = [
        pasted(&KEYS[1..]),
        pasted(&["a", "b"].map(String::from)),
        pasted(&[1, 16].map(std::time::Duration::from_millis)),
        pasted(&[0.0, f32::INFINITY]),
        pasted(&[Some(Key::Enter), None]),
        pasted(&[(1, Key::Enter), (2, Key::Enter)]),
        pasted(&[&KEYS[0], &KEYS[1]]),
        pasted(&[Key::Enter, Key::Escape].map(Wrapped)),
    ];
    assert_eq!(by_position, ["replay_positions([1]);"; 8]);
}

#[test]
fn the_users_text_cannot_steer_the_terminal() {
    #[derive(Clone)]
    struct Noisy;

    impl std::fmt::Debug for Noisy {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a\x1b[2J\nerror")
        }
    }

    let play = |_: &mut ScreenStack, (): &mut (), _: &Noisy| panic!("b\x07\r\u{202e}");
    let explorer = Explorer::new(|| (ScreenStack::new(Field), ()), [Noisy], play);
    let text = explorer
        .invariant("c\x1b\n", |_, ()| false)
        .picture(|_, ()| "\x1b[31md\x1b]0;title\x07\u{202e}\x1b[0m")
        .budget(100)
        .run()
        .to_string();
    assert!(text.chars().all(|c| c == '\n' || (c.is_ascii() && !c.is_control())), "{text}");
    assert_mentions(
        &text,
        &[r"a\u{1b}[2J\nerror", r"b\u{7}\r\u{202e}", r"c\u{1b}\n", r"| d\u{202e}"],
    );
}

#[test]
fn a_panic_with_no_text_and_no_place_is_reported() {
    let explorer = rooms(1, |_, (): &mut (), _| std::panic::resume_unwind(Box::new(7)));
    assert_mentions(
        &explorer.budget(100).run(),
        &["panicked in `Field`\n  | (a value that is not"],
    );
}

#[test]
fn the_pictures_mark_missed_edges_and_findings() {
    let report = digging(true).run();
    let mermaid = [
        "s0 -->|push| s1\n",
        "s1 -->|push: never taken| s2\n",
        "linkStyle 2 stroke:#d97706",
        "f1[\"1: panic\"]\n    s1 --- f1\n",
        "f2[\"2: invariant\"]\n    s0 --- f2\n",
        "linkStyle 5 stroke:#dc2626",
        "style s2 fill:none",
    ];
    assert_mentions(&report.mermaid(), &mermaid);
    let dot = [
        "s0 -> s1 [label=\"push\"];",
        "s1 -> s2 [color=\"#d97706\", fontcolor=\"#d97706\", label=\"push: never taken\"];",
        "f3 [label=\"3: trap\"",
        "s1 -> f3 ",
    ];
    assert_mentions(&report.dot(), &dot);
}

#[test]
fn the_pictures_of_a_clean_report_are_the_graphs_own() {
    let report = rooms(2, |_, (): &mut (), key| doors(key)).budget(500).run();
    assert_eq!(report.mermaid().to_string(), Screen::GRAPH.mermaid().to_string());
    assert_eq!(report.dot().to_string(), Screen::GRAPH.dot().to_string());
}
