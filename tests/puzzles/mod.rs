//! Snark and Memory Atlas.

mod atlas_rules;
mod snark_rules;
