//! Snark: hunt a hidden cell by compass hints.
