//! Plays the tank harness's bots in a sandbox (internal, no stable API).
