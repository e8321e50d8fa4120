//! A contest harness for tank bots compiled to WebAssembly.
