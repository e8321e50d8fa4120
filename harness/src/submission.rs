//! The folder that bots are handed in to.
