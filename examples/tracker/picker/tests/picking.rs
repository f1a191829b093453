use std::fs;
use std::path::Path;

use picker::Key::{self, Back, Down, Open, Parent};
use picker::{Folder, PickerStack};
use tempfile::TempDir;

fn tree() -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for folder in ["empty", "logs"] {
        fs::create_dir(root.path().join(folder)).unwrap();
    }
    for file in ["a.txt", "logs/1.log", "logs/2.log"] {
        fs::write(root.path().join(file), "").unwrap();
    }
    root
}

fn after(start: &Path, keys: &[Key]) -> PickerStack {
    let mut picker = PickerStack::new(Folder::read(start.to_owned()));
    keys.iter().for_each(|key| _ = picker.press(*key));
    picker
}

#[test]
fn folders_come_first_and_a_file_is_the_output() {
    let root = tree();
    let mut picker = after(root.path(), &[Down, Open, Down, Down, Open]);
    assert_eq!(picker.take_output(), Some(root.path().join("logs/2.log")));
}

#[test]
fn going_up_keeps_the_cursor() {
    let root = tree();
    let mut picker = after(root.path(), &[Down, Open, Parent, Down, Open]);
    assert_eq!(picker.take_output(), Some(root.path().join("a.txt")));
}

#[test]
fn it_climbs_above_where_it_started() {
    let root = tree();
    let picker = after(&root.path().join("empty"), &[Open, Parent]);
    assert_eq!(picker.get::<Folder>().unwrap().path(), root.path());
}

#[test]
fn backing_out_gives_no_output() {
    let root = tree();
    let mut picker = after(root.path(), &[Open, Back, Back]);
    assert_eq!((picker.is_finished(), picker.take_output()), (true, None));
}

#[test]
fn a_folder_that_cannot_be_read_says_why() {
    let root = tree();
    let gone = root.path().join("gone");
    let reason = fs::read_dir(&gone).unwrap_err().to_string();
    let picker = after(&gone, &[Down, Open]);
    assert_eq!(picker.get::<Folder>().unwrap().entries(), Err(reason.as_str()));
}
