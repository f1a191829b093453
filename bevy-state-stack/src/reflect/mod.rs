//! Reflection, so that a scene holds the stacks and their scopes, and an inspector reads them.

mod entities;
mod list;
mod register;
mod scopes;
mod stacks;
