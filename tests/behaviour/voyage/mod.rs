//! A machine with every option that bounds or lengthens a transition, against a model of the rules.

mod machine;
mod model;
mod properties;
