//! Saving and loading stacks.

mod attributes;
mod bad_files;
mod format;
mod machine;
mod plain_twins;
mod structs_alone;
