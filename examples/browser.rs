//! A file picker with one state for each open folder. A folder pushes a folder, so the depth has
//! no bound and the stack lives on the `heap`.
//!
//! `cargo run --example browser [folder]`

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use state_stack::{Next, state_machine};

#[state_machine(heap)]
enum Screen {
    /// The bottom state cannot return anything, so this is where a picked path ends up.
    #[state(initial, push(Folder))]
    Letter { home: PathBuf, attached: Vec<PathBuf> },

    /// Returns the picked file's path from this folder down, or `None` if the user went back.
    #[state(push(Folder), returns = Option<PathBuf>, cancel = None)]
    Folder { parent: PathBuf, name: PathBuf, entries: io::Result<Vec<Entry>> },
}

/// Ordered so that folders come first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Entry {
    Folder(PathBuf),
    File(PathBuf),
}

#[state_machine(Screen)]
trait Prompt {
    #[transition]
    fn answer(&mut self, line: &str) -> Next<Self>;

    #[visible]
    fn show(&self, out: &mut dyn Write) -> io::Result<()>;
}

impl Prompt for Letter {
    fn answer(&mut self, line: &str) -> Next<Self> {
        match line {
            "a" => Next::push(Folder::open(Path::new(""), &self.home)),
            "q" => Next::quit(),
            _ => Next::stay(),
        }
    }

    fn show(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Your letter")?;
        for file in &self.attached {
            writeln!(out, "  + {}", file.display())?;
        }
        write!(out, "a to attach a file, q to quit: ")
    }
}

impl ScreenOnReturn<Folder> for Letter {
    fn on_return(&mut self, picked: Option<PathBuf>) -> Next<Self> {
        self.attached.extend(picked);
        Next::stay()
    }
}

impl Folder {
    fn open(parent: &Path, name: &Path) -> Self {
        Self { parent: parent.to_owned(), name: name.to_owned(), entries: list(&parent.join(name)) }
    }

    fn path(&self) -> PathBuf {
        self.parent.join(&self.name)
    }

    fn entry(&self, number: &str) -> Option<&Entry> {
        self.entries.as_ref().ok()?.get(number.parse::<usize>().ok()?.checked_sub(1)?)
    }
}

impl Prompt for Folder {
    fn answer(&mut self, line: &str) -> Next<Self> {
        match self.entry(line) {
            Some(Entry::Folder(name)) => Next::push(Folder::open(&self.path(), name)),
            Some(Entry::File(name)) => Next::pop_with(Some(self.name.join(name))),
            None if line == "b" => Next::back(),
            None => Next::stay(),
        }
    }

    fn show(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.path().display())?;
        match &self.entries {
            Ok(entries) => {
                for (number, entry) in (1..).zip(entries) {
                    match entry {
                        Entry::Folder(name) => writeln!(out, "{number:>3} {}/", name.display())?,
                        Entry::File(name) => writeln!(out, "{number:>3} {}", name.display())?,
                    }
                }
            }
            Err(error) => writeln!(out, "  Could not read this folder: {error}")?,
        }
        write!(out, "a number to pick, b to go back: ")
    }
}

/// Each folder puts its own name in front and passes the path on, so one line closes them all.
impl ScreenOnReturn<Folder> for Folder {
    fn on_return(&mut self, picked: Option<PathBuf>) -> Next<Self> {
        match picked {
            Some(path) => Next::pop_with(Some(self.name.join(path))),
            None => Next::stay(),
        }
    }
}

fn list(folder: &Path) -> io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().into();
        entries.push(if entry.path().is_dir() { Entry::Folder(name) } else { Entry::File(name) });
    }
    entries.sort();
    Ok(entries)
}

fn run(stack: &mut ScreenStack, input: impl BufRead, out: &mut dyn Write) -> io::Result<()> {
    let mut lines = input.lines();
    while !stack.is_finished() {
        stack.show(out)?;
        out.flush()?;
        let line = lines.next().transpose()?;
        writeln!(out)?;
        let Some(line) = line else { break };
        stack.answer(line.trim());
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let home = env::args_os().nth(1).unwrap_or_else(|| ".".into()).into();
    let mut stack = ScreenStack::new(Letter { home, attached: Vec::new() });
    run(&mut stack, io::stdin().lock(), &mut io::stdout())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A letter whose home is a temporary folder with a few files in it.
    struct Desk {
        home: PathBuf,
        stack: ScreenStack,
    }

    impl Desk {
        fn new(test: &str) -> Self {
            let home = env::temp_dir().join(format!("browser-{}-{test}", std::process::id()));
            fs::create_dir_all(home.join("maps/caves")).unwrap();
            for file in ["diary.txt", "maps/coast.map", "maps/caves/ice.map"] {
                fs::write(home.join(file), "").unwrap();
            }
            let stack = ScreenStack::new(Letter { home: home.clone(), attached: Vec::new() });
            Self { home, stack }
        }

        /// Types each word on a line of its own, and returns the last screen.
        fn type_in(&mut self, words: &str) -> String {
            let mut out = Vec::new();
            run(&mut self.stack, words.replace(' ', "\n").as_bytes(), &mut out).unwrap();
            String::from_utf8(out).unwrap().split_terminator(": \n").last().unwrap().to_owned()
        }

        fn attached(&self) -> &[PathBuf] {
            &self.stack.get::<Letter>().unwrap().attached
        }
    }

    impl Drop for Desk {
        fn drop(&mut self) {
            _ = fs::remove_dir_all(&self.home);
        }
    }

    #[test]
    fn a_picked_file_returns_through_every_folder() {
        let mut desk = Desk::new("pick");
        desk.type_in("a 1 1");
        assert_eq!(desk.stack.to_string(), "Letter > Folder > Folder > Folder");
        desk.type_in("1");
        assert_eq!(desk.stack.to_string(), "Letter");
        assert_eq!(desk.attached(), [desk.home.join("maps/caves/ice.map")]);
    }

    #[test]
    fn going_back_closes_one_folder_and_attaches_nothing() {
        let mut desk = Desk::new("back");
        let screen = desk.type_in("a 1 1 b b");
        let rows = "  1 maps/\n  2 diary.txt\na number to pick, b to go back";
        assert_eq!(screen, format!("{}\n{rows}", desk.home.display()));
        assert_eq!(desk.type_in("b"), "Your letter\na to attach a file, q to quit");
    }

    #[test]
    fn folders_nest_to_any_depth() {
        let mut desk = Desk::new("deep");
        let file = desk.home.join("a/".repeat(50)).join("gem");
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, "").unwrap();
        desk.type_in(&format!("a{}", " 1".repeat(50)));
        assert_eq!((desk.stack.depth(), ScreenStack::MAX_DEPTH), (52, None));
        desk.type_in("1");
        assert_eq!(desk.attached(), [file]);
    }

    #[test]
    fn a_line_that_names_no_entry_is_ignored() {
        let mut desk = Desk::new("typo");
        desk.type_in("a 0 3 -1 maps  2");
        assert_eq!(desk.attached(), [desk.home.join("diary.txt")]);
    }

    #[test]
    fn a_folder_that_has_gone_says_so() {
        let mut desk = Desk::new("gone");
        desk.type_in("a");
        fs::remove_dir_all(desk.home.join("maps")).unwrap();
        assert!(desk.type_in("1").contains("Could not read this folder"));
        desk.type_in("1 b 2");
        assert_eq!(desk.attached(), [desk.home.join("diary.txt")]);
    }

    #[test]
    fn no_lines_panic_or_leave_the_user_stuck() {
        let desk = Desk::new("explore");
        let start = || {
            let letter = Letter { home: desk.home.clone(), attached: Vec::new() };
            (ScreenStack::new(letter), ())
        };
        let lines = ["a", "b", "q", "0", "1", "2", "3", ""];
        let explorer = state_stack_test::Explorer::new(start, lines, |stack, (), line| {
            let depth = stack.depth();
            stack.answer(line);
            // Picking a file is a way out too, so a dead `b` would be no trap.
            assert!(*line != "b" || stack.depth() == 1.max(depth - 1), "`b` does not go back");
            stack.show(&mut io::sink()).unwrap();
        });
        let report = explorer
            .home(ScreenId::Letter)
            .invariant("only files are attached", |stack, ()| {
                stack.get::<Letter>().is_none_or(|it| it.attached.iter().all(|path| path.is_file()))
            })
            .fingerprint(|stack, ()| stack.get::<Folder>().map(Folder::path))
            .budget(20_000)
            .run();
        report.assert_clean();
        assert!(report.is_exhaustive());
    }

    #[test]
    fn nothing_runs_after_quitting() {
        let mut desk = Desk::new("quit");
        assert_eq!(desk.type_in("q a"), "Your letter\na to attach a file, q to quit");
        assert!(desk.stack.is_finished());
    }
}
