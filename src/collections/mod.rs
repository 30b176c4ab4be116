//! Containers that know nothing of logs or models.

pub mod grouped;
pub mod ids;
pub mod sequences;
pub mod sort;
pub mod union_find;
