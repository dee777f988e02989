//! The allocator on Linux, and what it takes to live with it.
//!
//! varisat allocates lists for every literal, and glibc spends a quarter of a small case on them.
//! mimalloc is C, which on this target asks for nothing new: cargo already links with `cc`.

pub use imp::{fit_within, tidy_after, trim, with_huge_pages};

/// The process's resident bytes, or 0 where the system does not tell.
pub fn resident() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod imp {
    use std::sync::Mutex;
    use std::time::{Duration, Instant};

    use rustix::thread::disable_transparent_huge_pages;

    #[global_allocator]
    static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

    /// Shorter work cannot have touched much memory, and is not worth a system call.
    const LONG_WORK: Duration = Duration::from_millis(5);

    /// Freed blocks of this part of the memory go back to the system at once. Smaller ones are
    /// kept for a while, which is faster, and they are soon used again.
    const LARGE_BLOCK_PARTS: usize = 128;

    pub fn fit_within(memory: usize) {
        let kibibytes = (memory / LARGE_BLOCK_PARTS / 1024).clamp(256, 1 << 16);
        mimalloc::option_set(mimalloc::sys::mi_option_arena_purge_immediate_size, kibibytes as _);
    }

    /// Gives freed memory back to the system.
    pub fn trim() {
        mimalloc::collect(true);
    }

    /// Runs `work`, and gives what it freed back to the system, where another thread can get it.
    pub fn tidy_after<T>(work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        if started.elapsed() >= LONG_WORK {
            trim();
        }
        result
    }

    /// We do without huge pages, which would cost each thread megabytes. A child would inherit
    /// that, so they are allowed while `spawn` runs.
    pub fn with_huge_pages<T>(spawn: impl FnOnce() -> T) -> T {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock();
        // A kernel that refuses the setting has not taken it before either.
        let _ = disable_transparent_huge_pages(false);
        let child = spawn();
        let _ = disable_transparent_huge_pages(true);
        child
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
mod imp {
    pub fn fit_within(_memory: usize) {}

    pub fn trim() {}

    pub fn tidy_after<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    pub fn with_huge_pages<T>(spawn: impl FnOnce() -> T) -> T {
        spawn()
    }
}
