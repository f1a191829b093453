//! What a search found, as values, as text, as a diagram and as a page.

pub mod facts;
pub mod finding;
#[cfg(feature = "html")]
mod html;
pub mod kind;
mod marks;
mod remarks;
mod text;
pub mod verdict;
