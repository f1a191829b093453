//! `collect`, in a form that compiles quickly.
//!
//! Users build this crate unoptimised, where each `collect` instantiates some thirty functions for
//! its own iterator type: together, almost a third of its code. A loop needs only that iterator's `next`.

pub trait Gather: Iterator + Sized {
    fn to_vec(self) -> Vec<Self::Item> {
        let mut all = Vec::new();
        for item in self {
            all.push(item);
        }
        all
    }

    fn gather<C: FromIterator<Self::Item>>(self) -> C {
        C::from_iter(self.to_vec())
    }
}

impl<I: Iterator> Gather for I {}
