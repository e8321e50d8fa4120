//! Checks and meters the tank harness's bots (internal, no stable API).
