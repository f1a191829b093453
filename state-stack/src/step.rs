use crate::machine::Machine;
use crate::transition::TransitionKind as Kind;

/// A `Next` whose edge has been checked, so that the state it came from no longer matters.
#[doc(hidden)]
pub enum Step<M: Machine> {
    Stay,
    Push(M),
    /// A push, with the frame of the method that waits for it.
    Call(M::StepPayload),
    Pop,
    PopWith(M::StepPayload),
    Back,
    /// `back()` in a state that owes a result and has no `cancel`.
    BackWithNoResult,
    Replace(M),
    ReplaceInto(M::Id, fn(M) -> M),
    PopTo(M::Id),
    PopToWith(M::StepPayload),
    Reset(M),
    Interrupt(M),
    Uncover,
    PushPath(M::StepPayload),
    ReplacePath(M::StepPayload),
    ResetPath(M::StepPayload),
    Quit,
    QuitWith(M::StepPayload),
}

impl<M: Machine> Step<M> {
    #[inline]
    pub(crate) fn kind(&self) -> Kind {
        match self {
            Self::Stay => Kind::Stay,
            Self::Push(_) | Self::Call(_) | Self::PushPath(_) => Kind::Push,
            Self::Pop => Kind::Pop,
            Self::PopWith(_) => Kind::PopWith,
            Self::Back | Self::BackWithNoResult => Kind::Back,
            Self::Replace(_) | Self::ReplaceInto(..) | Self::ReplacePath(_) => Kind::Replace,
            Self::PopTo(_) | Self::PopToWith(_) => Kind::PopTo,
            Self::Reset(_) | Self::ResetPath(_) => Kind::Reset,
            Self::Interrupt(_) => Kind::Interrupt,
            Self::Uncover => Kind::Uncover,
            Self::Quit | Self::QuitWith(_) => Kind::Quit,
        }
    }

    pub(crate) fn target(&self) -> Option<M::Id> {
        match self {
            Self::ReplaceInto(id, _) | Self::PopTo(id) => Some(*id),
            Self::PopToWith(result) => M::ids_of_payload(result).first().copied(),
            _ => match self.path() {
                Some(path) => M::ids_of_payload(path).first().copied(),
                None => self.state().map(M::id_of),
            },
        }
    }

    #[inline]
    pub(crate) fn state(&self) -> Option<&M> {
        match self {
            Self::Push(new) | Self::Replace(new) | Self::Reset(new) | Self::Interrupt(new) => {
                Some(new)
            }
            _ => None,
        }
    }

    /// A call carries its state as a path does.
    pub(crate) fn path(&self) -> Option<&M::StepPayload> {
        match self {
            Self::Call(path)
            | Self::PushPath(path)
            | Self::ReplacePath(path)
            | Self::ResetPath(path) => Some(path),
            _ => None,
        }
    }
}
