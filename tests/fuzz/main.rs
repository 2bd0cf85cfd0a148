//! Feeds every parser damaged copies of good files. `docs/fuzzing.md` has the manual.

#![cfg(all(feature = "fidelity", feature = "headless"))]

#[path = "../studio/csb.rs"]
#[allow(dead_code, reason = "only its samples are used here")]
mod csb;
mod formats;
mod guard;
mod mutate;
mod rig;
mod seeds;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

use cocos_gles::Result;

use guard::Guard;
use rig::Rig;

/// How many inputs each format gets unless it is told otherwise.
const RUNS: u64 = 100;

/// Loads the asset of this name, and uses what it gives.
type Read = fn(&mut Rig, &str) -> Result<()>;

fn setting(name: &str) -> Option<u64> {
    let not_a_number = |_| panic!("{name} must be a whole number");
    Some(env::var(name).ok()?.parse().unwrap_or_else(not_a_number))
}

fn fuzz(format: &'static str, extension: &str, seeds: Vec<Vec<u8>>, read: Read) {
    let mut rig = Rig::new(extension);
    if let Some(path) = env::var_os("FUZZ_INPUT") {
        return println!("{format}: {:?}", rig.run(&fs::read(path).unwrap(), read));
    }
    let is_good = |seed: &Vec<u8>| rig.run(seed, read).is_ok();
    assert!(seeds.iter().any(is_good), "{format} has no seed that loads");
    let time = setting("FUZZ_SECONDS").map(Duration::from_secs);
    let runs = setting("FUZZ_RUNS").unwrap_or(if time.is_some() { u64::MAX } else { RUNS });
    let mut random = fastrand::Rng::with_seed(setting("FUZZ_SEED").unwrap_or(0));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("fuzz");
    let mut guard = Guard::new(format, folder.join(format!("{format}.{extension}")));

    let (start, mut tried, mut accepted) = (Instant::now(), 0, 0);
    while tried < runs && time.is_none_or(|time| start.elapsed() < time) {
        let input = mutate::mutant(&mut random, &seeds);
        let run = AssertUnwindSafe(|| rig.run(&input, read));
        match guard.watch(&input, || catch_unwind(run)) {
            Ok(result) => accepted += u64::from(result.is_ok()),
            Err(_) => panic!("{format} panicked on {}", guard.path().display()),
        }
        tried += 1;
    }
    println!(
        "{format}: {tried} inputs, {accepted} accepted; {}",
        guard.finish()
    );
}
