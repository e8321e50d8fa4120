//! Snark and Memory Atlas.
