//! Saving and loading stacks.

mod bad_files;
mod format;
mod machine;
mod plain_twins;
