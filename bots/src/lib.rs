//! The example bots of the tank harness.
