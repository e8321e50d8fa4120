//! The JSON API, which pages and programs share: a file of handlers for each subject.

pub(crate) mod account;
pub(crate) mod course;
pub(crate) mod drafts;
mod placing;
pub(crate) mod play;
pub(crate) mod practice;
pub(crate) mod roster;
pub(crate) mod session;
pub(crate) mod submissions;
pub(crate) mod teams;
