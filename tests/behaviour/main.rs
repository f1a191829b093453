//! What a stack does at run time.

mod asynchronous;
mod awaiting;
mod call_stack;
mod driving;
mod fallible;
mod floating;
mod generics;
mod graph;
mod guards;
mod heap;
mod large;
mod methods;
mod navigation;
mod nested;
mod puppet;
mod stack;
mod stepping;
mod transitions;
mod voyage;
mod watching;
