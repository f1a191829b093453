//! How inputs are written: for a reader, and as Rust to paste.

use std::any::type_name;
use std::collections::HashMap;
use std::fmt::Debug;
use std::mem::discriminant;

use crate::numbers::InputNo;
use crate::quote::{Plain, without_middle};
use crate::tuning::SHORTEST_FOLDED_RUN;

/// The types whose `Debug` is a literal of that type.
const LITERAL_TYPES: &str = "() bool char &str u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize";

pub(crate) struct InputNames {
    /// Each input as `Debug` writes it. A recorded session's come after the choices.
    names: Vec<String>,
    /// For each input, the first that is written the same. A choice stands for itself.
    twins: Vec<InputNo>,
    choices: usize,
    spelling: Spelling,
}

enum Spelling {
    Literal,
    /// Behind this prefix, where the name is a bare variant.
    Variant(String),
    Unknown,
}

impl InputNames {
    pub fn new<I: Debug>(inputs: &[I], choices: usize) -> Self {
        let names: Vec<_> = inputs.iter().map(|it| Plain(&format!("{it:?}")).to_string()).collect();
        let mut firsts = HashMap::new();
        let twins = names.iter().zip(0..).map(|(name, input)| {
            let first = *firsts.entry(name).or_insert(input);
            if (input as usize) < choices { input } else { first }
        });
        let twins = twins.collect();

        let path = type_name::<I>();
        let is_enum = inputs.iter().any(|it| discriminant(it) != discriminant(&inputs[0]));
        let spelling = match path.rsplit_once("::") {
            _ if LITERAL_TYPES.split(' ').any(|it| it == path) => Spelling::Literal,
            Some((_, name)) if is_enum && !path.contains('<') => {
                Spelling::Variant(format!("{name}::"))
            }
            _ => Spelling::Unknown,
        };
        Self { names, twins, choices, spelling }
    }

    pub fn name(&self, input: InputNo) -> &str {
        &self.names[input as usize]
    }

    pub fn twin(&self, input: InputNo) -> InputNo {
        self.twins[input as usize]
    }

    /// A long run of one input is folded, and a long list loses its middle.
    pub fn list(&self, route: &[InputNo]) -> String {
        let mut rows = Vec::new();
        for run in route.chunk_by(|one, next| self.twin(*one) == self.twin(*next)) {
            let name = self.name(run[0]);
            match run.len() {
                ..SHORTEST_FOLDED_RUN => rows.extend(run.iter().map(|_| name.to_owned())),
                times => rows.push(format!("{name} ({times} times)")),
            }
        }
        format!("[{}]", without_middle(rows, |count| format!("({count} more)")).join(", "))
    }

    /// The statement that plays `route`. `None` if it holds an input that has no position and no spelling.
    pub fn replay_call(&self, route: &[InputNo]) -> Option<String> {
        let call = |method: &str, write: &dyn Fn(InputNo) -> Option<String>| {
            let arguments: Option<Vec<_>> = route.iter().map(|input| write(*input)).collect();
            Some(format!("explorer.{method}([{}]);", arguments?.join(", ")))
        };
        let position = |input| Some(self.twin(input)).filter(|it| (*it as usize) < self.choices);
        call("replay", &|input| self.expression(input))
            .or_else(|| call("replay_positions", &|input| Some(position(input)?.to_string())))
    }

    fn expression(&self, input: InputNo) -> Option<String> {
        let name = self.name(input);
        let is_bare =
            name.starts_with(char::is_uppercase) && name.chars().all(char::is_alphanumeric);
        match &self.spelling {
            Spelling::Literal => Some(name.to_owned()),
            Spelling::Variant(prefix) if is_bare => Some(format!("{prefix}{name}")),
            _ => None,
        }
    }
}
