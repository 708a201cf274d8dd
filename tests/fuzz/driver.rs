//! Feeds libFuzzer's inputs to the target that `FUZZ_TARGET` names. `make fuzz` builds and runs it.

#![cfg_attr(fuzzing, no_main)]

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let name = std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET names a target");
    platform_orchestrator::fuzz::run(&name, input);
});

#[cfg(not(fuzzing))]
fn main() -> Result<(), &'static str> {
    Err("this build has no instrumentation; run `make fuzz`")
}
