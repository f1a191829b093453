//! What a stack does at run time.

mod asynchronous;
mod call_stack;
mod driving;
mod fallible;
mod generics;
mod graph;
mod heap;
mod large;
mod methods;
mod navigation;
mod puppet;
mod stack;
mod stepping;
mod transitions;
mod voyage;
mod watching;
