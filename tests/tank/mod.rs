//! The tank game, matches and replays.
