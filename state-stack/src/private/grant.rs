//! What `#[state(..)]` declares. These messages show only for an impl written by hand.

use crate::machine::Machine;

macro_rules! grants {
    ($($name:ident<$($param:ident),*> $note:literal)*) => {$(
        #[diagnostic::on_unimplemented(
            message = "only `#[state_machine]` can grant this to `{Self}`",
            label = "this trait is sealed",
            note = $note
        )]
        #[doc(hidden)]
        pub trait $name<$($param),*> {}
    )*};
}

grants! {
    Push<M, T> "remove this impl, and add `push({T})` to the `#[state(..)]` of `{Self}` in `{M}`"
    Replace<M, T> "remove this impl, and add `replace({T})` to the `#[state(..)]` of `{Self}` in `{M}`"
    Reset<M, T> "remove this impl, and add `reset({T})` to the `#[state(..)]` of `{Self}` in `{M}`"
    PopTo<M, T> "remove this impl, and add `pop_to({T})` to the `#[state(..)]` of `{Self}` in `{M}`"
    Within<M, T> "remove this impl, and add `within({T})` to the `#[state(..)]` of `{Self}` in `{M}`"
    Pop<M> "remove this impl: `{Self}` may pop if it has no `returns` in `{M}`"
    Initial<M> "remove this impl, and add `initial` to the `#[state(..)]` of `{Self}` in `{M}`"
    Interrupt<M> "remove this impl, and add `interrupt` to the `#[state(..)]` of `{Self}` in `{M}`"
}

#[diagnostic::on_unimplemented(
    message = "only `#[state_machine]` can grant this to `{Self}`",
    label = "this trait is sealed",
    note = "remove this impl, and add `returns = {T}` to the `#[state(..)]` of `{Self}` in `{M}`"
)]
#[doc(hidden)]
pub trait Return<M: Machine, T> {
    fn wrap_result(value: T) -> M::StepPayload;
    fn peek_result(any: &M::StepPayload) -> Option<&T>;
}

macro_rules! path_grants {
    ($($name:ident)*) => {$(
        #[diagnostic::on_unimplemented(
            message = "only `#[state_machine]` can grant this to `{Self}`",
            label = "this trait is sealed",
            note = "remove this impl, and declare the path in the `#[state(..)]` of `{Self}` in `{M}`"
        )]
        #[doc(hidden)]
        pub trait $name<M: Machine, P> {
            fn wrap_path(path: P) -> M::StepPayload;
        }
    )*};
}

path_grants!(PushPath ReplacePath ResetPath);

/// As a supertrait, `Implies<T, Is: Bound>` lets callers assume `T: Bound` without writing it.
pub trait Implies<T>: Carries<T, Is = T> {}
impl<S, T> Implies<T> for S {}

pub trait Carries<T> {
    type Is;
}
impl<S, T> Carries<T> for S {
    type Is = T;
}
