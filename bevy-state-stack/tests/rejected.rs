//! Each program in `rejected/` gets one message. trybuild would build Bevy a second time for this.

use std::process::Command;

const ERRORS: [(&str, &str); 9] = [
    ("another_context", "the plugin cannot supply a context of the type `Game`"),
    ("forgotten_context", "`on_return` has 3 parameters"),
    ("leftover_in_state", "write `on_top` for `in_state`"),
    ("not_an_interrupt", "Paused` is not an interrupt"),
    ("not_driven", "Screen` cannot be driven"),
    ("system_for_another_result", "expected `u8`, found `bool`"),
    ("top_of_any_state", "`S` does not belong to exactly one machine"),
    ("undeclared_edge", "Play` may not push `"),
    ("unhandled_result", "Paused` does not handle the result of `"),
];

/// rustc and Bevy add an error at each generic function that the value passes through.
const REPEATED: [(&str, &str); 3] = [
    ("state_for_an_id", "is not the id of a state"),
    ("top_of_a_machine", "Screen` does not belong to exactly one machine"),
    ("variant_for_an_id", "is not the id of a state"),
];

#[test]
fn mistakes_are_compile_errors() {
    let output = Command::new(env!("CARGO"))
        .args(["rustc", "--test=rejected_programs", "--message-format=short", "--color=never"])
        .arg("--profile=check")
        .args(["--", "--cfg=rejected", "--allow=warnings"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stderr);
    let errors_of = |program: &str| {
        let file = format!("{program}.rs:");
        Vec::from_iter(report.lines().filter(|line| line.contains(&file)))
    };

    for (program, message) in ERRORS {
        let errors = errors_of(program);
        assert!(matches!(errors[..], [error] if error.contains(message)), "{program}:\n{report}");
    }
    for (program, message) in REPEATED {
        let errors = errors_of(program);
        assert!(errors.first().is_some_and(|it| it.contains(message)), "{program}:\n{report}");
    }
}
