#![no_main]

libfuzzer_sys::fuzz_target!(|yaml: &str| tercio_fuzz::load_and_play(yaml, 24));
