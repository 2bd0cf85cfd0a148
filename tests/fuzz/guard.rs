//! Catches what is worse than a panic: a hang, memory without end, a crash.
//!
//! Each input is written to a file before it is tried, so it is there however the process ends.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::{Write, stderr};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{fs, process, thread};

/// Room for the largest image that the limits allow, in the widest pixel format.
const MOST_BYTES: isize = 1 << 30;

/// Long enough for any allowed input in a debug build on a busy machine.
const MOST_TIME: Duration = Duration::from_secs(60);

thread_local! {
    static FORMAT: Cell<&'static str> = const { Cell::new("") };
    /// What this thread has allocated and not freed during the current input.
    static BYTES: Cell<isize> = const { Cell::new(0) };
    static PEAK_BYTES: Cell<isize> = const { Cell::new(0) };
}

struct CappedAllocator;

#[global_allocator]
static ALLOCATOR: CappedAllocator = CappedAllocator;

fn count(bytes: isize) {
    BYTES.set(BYTES.get().saturating_add(bytes));
    PEAK_BYTES.set(PEAK_BYTES.get().max(BYTES.get()));
    if BYTES.get() > MOST_BYTES {
        BYTES.set(0);
        give_up(FORMAT.get(), "ran away with memory");
    }
}

// SAFETY: every call is passed on to the system's allocator unchanged, and counting never unwinds.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for CappedAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: `alloc` had the pointer from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Ends the process. It writes past the test harness, which would keep the message to itself.
fn give_up(format: &str, problem: &str) -> ! {
    let folder = env!("CARGO_TARGET_TMPDIR");
    writeln!(stderr(), "{format} {problem} on {folder}/fuzz/{format}.*").ok();
    process::abort()
}

pub struct Guard {
    path: PathBuf,
    /// Tells the watchdog that another input has begun. Dropping it ends the watchdog.
    heartbeat: Sender<()>,
    slowest: Duration,
}

impl Guard {
    pub fn new(format: &'static str, path: PathBuf) -> Self {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        FORMAT.set(format);
        PEAK_BYTES.set(0);
        let (heartbeat, beats) = mpsc::channel();
        thread::spawn(move || {
            loop {
                match beats.recv_timeout(MOST_TIME) {
                    Ok(()) => {}
                    Err(RecvTimeoutError::Timeout) => give_up(format, "hung"),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        Self {
            path,
            heartbeat,
            slowest: Duration::ZERO,
        }
    }

    /// The file that holds the latest input.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn watch<T>(&mut self, input: &[u8], run: impl FnOnce() -> T) -> T {
        fs::write(&self.path, input).unwrap();
        self.heartbeat.send(()).unwrap();
        BYTES.set(0);
        let start = Instant::now();
        let result = run();
        self.slowest = self.slowest.max(start.elapsed());
        result
    }

    /// Removes the file, and describes the worst that was seen.
    pub fn finish(self) -> String {
        fs::remove_file(&self.path).ok();
        let (millis, megabytes) = (self.slowest.as_millis(), PEAK_BYTES.get() >> 20);
        format!("at most {millis} ms and {megabytes} MB for one")
    }
}
