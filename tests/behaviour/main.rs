//! What a stack does at run time.

mod asynchronous;
mod awaiting;
mod call_stack;
mod calling;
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
mod scripts;
mod stack;
mod stepping;
mod transitions;
mod voyage;
mod watching;
