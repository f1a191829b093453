/// Runs one arm of a dispatch.
///
/// An unoptimised build gives every arm of a `match` its own temporaries, and a `Next` is as large
/// as the largest state. A closure keeps them in a frame that exists only while that arm runs. It
/// has one caller, so an optimised build inlines it.
#[inline(always)]
#[doc(hidden)]
pub fn in_own_frame<T>(arm: impl FnOnce() -> T) -> T {
    arm()
}
