/// Runs one arm of a dispatch in a frame of its own. The closure has one caller, so an optimised
/// build inlines it.
#[inline(always)]
#[doc(hidden)]
pub fn in_own_frame<T>(arm: impl FnOnce() -> T) -> T {
    arm()
}
