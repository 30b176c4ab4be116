//! How well a model agrees with a log.
//!
//! [`checker::check`] is the way in. It decides [`soundness`], finds the optimal alignments ([`align`]) and takes the
//! [`measures`]. An [`audit`] adds names and reasons to that.

pub mod align;
pub mod audit;
pub mod checker;
pub mod flaw;
pub mod measures;
pub mod outcome;
pub mod soundness;
pub(crate) mod states;
pub mod token_replay;
