#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| peffect_fuzz::open_with_sheet(bytes));
