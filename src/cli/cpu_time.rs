//! The CPU time of a running program, with that of the processes that it starts.
//!
//! It is sampled. What a process uses after its last sample is not counted, which favours the program.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// A sample lists all of the machine's processes. With a shorter pause, that costs more and misses less.
const SAMPLE_EVERY: Duration = Duration::from_millis(40);

pub struct CpuTime {
    /// The milliseconds of each of the program's processes, including those that have ended.
    family: HashMap<Pid, u64>,
    sampled: Instant,
}

impl CpuTime {
    pub fn of(process: u32) -> CpuTime {
        CpuTime { family: [(Pid::from_u32(process), 0)].into(), sampled: Instant::now() }
    }

    pub fn used(&mut self) -> Duration {
        if self.sampled.elapsed() >= SAMPLE_EVERY {
            self.sample();
            self.sampled = Instant::now();
        }
        Duration::from_millis(self.family.values().sum())
    }

    fn sample(&mut self) {
        let (mut system, wanted) = (System::new(), ProcessRefreshKind::nothing().without_tasks());
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted.with_cpu());
        // A pass that finds a new member may have passed over its children.
        let mut known = 0;
        while std::mem::replace(&mut known, self.family.len()) < self.family.len() {
            for (&id, process) in system.processes() {
                let is_member = |id| self.family.contains_key(&id);
                if is_member(id) || process.parent().is_some_and(is_member) {
                    self.family.insert(id, process.accumulated_cpu_time());
                }
            }
        }
    }
}
