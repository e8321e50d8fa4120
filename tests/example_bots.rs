//! The example bots, held to what their docs claim.
