//! A program for each mistake, with the error that it must give. Accept new wording with
//! `TRYBUILD=overwrite cargo test -p ui`, and read what changed.

mod manual;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The compiler that made the snapshots. Others word and draw errors in their own way.
const SNAPSHOT_COMPILER: &str = "rustc 1.95.";

const FOLDERS: [&str; 5] = ["calls", "enum", "graph", "trait", "types"];

fn files(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|it| it.extension().unwrap() == extension).collect();
    paths.sort();
    paths
}

fn snapshots() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = FOLDERS.into_iter().flat_map(|folder| files(folder, "stderr"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

fn must_fail(root: &Path) {
    let cases = trybuild::TestCases::new();
    FOLDERS.iter().for_each(|folder| cases.compile_fail(root.join(folder).join("*.rs")));
}

#[test]
fn each_mistake_gives_its_error() {
    let copies = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ui");
    let version = Command::new(env::var("RUSTC").unwrap_or("rustc".into())).arg("-V").output();
    if version.unwrap().stdout.starts_with(SNAPSHOT_COMPILER.as_bytes()) {
        return must_fail(Path::new(""));
    }
    if env::var_os("UI_USE_COPIES").is_some() {
        return must_fail(&copies);
    }

    // trybuild accepts any wording only when it may overwrite, so it gets copies to work on.
    _ = fs::remove_dir_all(&copies);
    for folder in FOLDERS.into_iter().chain(["parts"]) {
        fs::create_dir_all(copies.join(folder)).unwrap();
        files(folder, "rs").iter().for_each(|file| _ = fs::copy(file, copies.join(file)).unwrap());
    }
    let mut again = Command::new(env::current_exe().unwrap());
    again
        .arg("each_mistake_gives_its_error")
        .env("UI_USE_COPIES", "1")
        .env("TRYBUILD", "overwrite");
    let output = again.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    for (path, snapshot) in snapshots().filter(|(path, _)| !path.starts_with("types")) {
        let actual = fs::read_to_string(copies.join(&path)).unwrap();
        assert!(headlines(&actual).eq(headlines(&snapshot)), "{}:\n{actual}", path.display());
    }
}

/// The first line of each error, without its code, which differs between compilers.
fn headlines(stderr: &str) -> impl Iterator<Item = &str> {
    let lines = stderr.lines().filter(|line| line.starts_with("error"));
    lines.map(|line| line.split_once(": ").unwrap().1)
}

#[test]
fn one_mistake_gives_one_error_and_it_is_in_the_case_itself() {
    for (path, snapshot) in snapshots() {
        let expected = match path.file_stem().unwrap().to_str().unwrap() {
            "several_mistakes" => 3,
            // One for each of two edges, and one more.
            "no_edges_yet" | "no_edges_nor_initial_yet" => 3,
            "no_edges_yet_nor_an_import" => 2,
            // The macro cannot give an unnamed stack its methods.
            "no_machine" => 3,
            _ => 1,
        };
        assert_eq!(headlines(&snapshot).count(), expected, "{}", path.display());
        let place = snapshot.lines().nth(1).unwrap();
        assert!(place.contains(path.file_stem().unwrap().to_str().unwrap()), "{}", path.display());
    }
}

#[test]
fn correct_programs_run() {
    trybuild::TestCases::new().pass("pass/*.rs");
}
