//! How well a model and a log agree.
