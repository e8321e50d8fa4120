//! Any file is refused in plain text, or admitted and rewritten into a valid module.

#![no_main]

use libfuzzer_sys::arbitrary::Unstructured;
use wasmparser::{Validator, WasmFeatures};

fn check(wasm: &[u8]) {
    tank_admission::function_names(wasm, &[0, 1, 2, 3, 10, 20]);
    match tank_admission::admit(wasm, 64) {
        Err(refusal) => assert!(!refusal.to_string().contains(char::is_control), "{refusal:?}"),
        Ok(admitted) => {
            Validator::new_with_features(WasmFeatures::WASM2 | WasmFeatures::MULTI_MEMORY)
                .validate_all(&admitted.metered)
                .unwrap();
            assert!(admitted.data.iter().all(|segment| wasm.get(segment.source.clone()).is_some()));
        }
    }
}

/// A valid module, since few mutations of a real one get past validation.
fn generate(data: &[u8]) -> Option<Vec<u8>> {
    // A module that exports an empty `maneuver`.
    let exports = b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x02\x01\0\x07\x0c\x01\x08maneuver\0\0\x0a\x04\x01\x02\0\x0b";
    let config = wasm_smith::Config {
        exports: Some(exports.to_vec()),
        max_imports: 0,
        max_memory32_bytes: 1 << 20,
        max_table_elements: 1_000,
        exceptions_enabled: false,
        extended_const_enabled: false,
        gc_enabled: false,
        memory64_enabled: false,
        relaxed_simd_enabled: false,
        tail_call_enabled: false,
        threads_enabled: false,
        wide_arithmetic_enabled: false,
        ..wasm_smith::Config::default()
    };
    Some(wasm_smith::Module::new(config, &mut Unstructured::new(data)).ok()?.to_bytes())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check(data);
    if !data.starts_with(b"\0asm")
        && let Some(wasm) = generate(data)
    {
        check(&wasm);
    }
});
