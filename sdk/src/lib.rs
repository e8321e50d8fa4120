//! Write bots for the tank contest, Snark and Memory Atlas.
