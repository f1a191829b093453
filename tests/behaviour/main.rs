//! What a stack does at run time.

mod asynchronous;
mod fallible;
mod generics;
mod graph;
mod heap;
mod large;
mod methods;
mod model;
mod puppet;
mod stack;
mod transitions;
mod watching;
