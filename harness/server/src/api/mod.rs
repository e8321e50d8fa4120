//! The JSON API, which pages and programs share: a file of handlers for each subject.

pub(crate) mod account;
pub(crate) mod deadlines;
pub(crate) mod debugger;
pub(crate) mod decisions;
pub(crate) mod drafts;
pub(crate) mod gradebook;
pub(crate) mod labs;
pub(crate) mod launches;
pub(crate) mod learning;
pub(crate) mod links;
pub(crate) mod log;
pub(crate) mod lti;
pub(crate) mod lti_grades;
pub(crate) mod members;
mod placing;
pub(crate) mod play;
pub(crate) mod practice;
pub(crate) mod results;
pub(crate) mod roster;
pub(crate) mod session;
pub(crate) mod sheets;
pub(crate) mod standing;
pub(crate) mod submissions;
pub(crate) mod teams;
