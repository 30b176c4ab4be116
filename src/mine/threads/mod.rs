//! Finds the concurrent branches of a process by description length, before any net exists.
//!
//! No single change to a net opens two long branches side by side, so a search on nets ends in a state machine full of
//! copies. Here a candidate is only a layout: which activities run in which thread of which parallel block. Its
//! code knows only which step follows which in each thread, and costs one pass over a sample to measure. Each thread of the best layout
//! is then mined on its own projection of the log, and the nets are joined.

mod climber;
mod code;
mod colouring;
mod edits;
mod guess;
mod join;
mod layout;
mod parser;
mod projection;

pub use climber::{Candidate, Climber, Rules};
pub use code::Code;
pub use guess::guess;
pub use join::join;
pub use layout::{Cases, Layout, Node};
pub use projection::{Projection, project};
