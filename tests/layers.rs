//! The modules of the runtime and of the explorer import one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each module's source, by its path from the crate's root.
fn modules(folder: &Path, prefix: &str, found: &mut BTreeMap<String, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = format!("{prefix}{}", path.file_stem().unwrap().to_string_lossy());
        if path.is_dir() {
            modules(&path, &format!("{name}::"), found);
        } else if path.extension().is_some_and(|it| it == "rs") {
            found.insert(name, fs::read_to_string(path).unwrap());
        }
    }
}

#[test]
fn in_the_runtime() {
    assert_no_circle("state-stack/src", ["stack", "machine"]);
}

#[test]
fn in_the_explorer() {
    assert_no_circle("state-stack-test/src", ["search::guided", "search::rover"]);
}

/// `importer` is known to import `imported`.
fn assert_no_circle(folder: &str, [importer, imported]: [&str; 2]) {
    let mut sources = BTreeMap::new();
    modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), "", &mut sources);
    let imports_of = |source: &str| -> BTreeSet<&String> {
        let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        let code: String = code.collect();
        let is_named =
            |name| [";", "::"].iter().any(|end| code.contains(&format!("crate::{name}{end}")));
        sources.keys().filter(|name| is_named(*name)).collect()
    };
    let mut left: BTreeMap<_, _> =
        sources.iter().map(|(name, it)| (name, imports_of(it))).collect();
    assert!(left[&importer.to_owned()].contains(&imported.to_owned()), "imports are found");

    let is_lowest = |imports: &BTreeSet<_>, left: &BTreeMap<_, _>| {
        !imports.iter().any(|it| left.contains_key(it))
    };
    while let Some((&lowest, _)) = left.iter().find(|(_, imports)| is_lowest(imports, &left)) {
        left.remove(lowest);
    }
    assert_eq!(left.keys().count(), 0, "there is a circle among {:?}", left.keys());
}
