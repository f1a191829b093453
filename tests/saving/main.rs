//! Saving and loading stacks.

mod attributes;
mod bad_files;
mod calls;
mod changes;
mod format;
mod machine;
mod plain_twins;
mod salvage;
mod structs_alone;
