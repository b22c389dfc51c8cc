//! The processor time and the memory of a program that is still running.

use std::time::{Duration, Instant};

use gridway_learn::stress::Usage;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Finding the processes below a program means looking at all there are, so it is done only this often.
const BETWEEN_CENSUSES: Duration = Duration::from_millis(100);

pub struct Meter {
    system: System,
    /// The program, and then the processes that it has started.
    family: Vec<Pid>,
    counted: Instant,
    /// The most that was ever read.
    pub usage: Usage,
    /// When its processor time was last seen to grow.
    pub last_busy: Instant,
}

impl Meter {
    pub fn of(program: u32) -> Self {
        let family = vec![Pid::from_u32(program)];
        Self {
            system: System::new(),
            family,
            counted: Instant::now(),
            usage: Usage::default(),
            last_busy: Instant::now(),
        }
    }

    pub fn read(&mut self) {
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        if self.counted.elapsed() >= BETWEEN_CENSUSES {
            self.system.refresh_processes_specifics(
                ProcessesToUpdate::All,
                true,
                ProcessRefreshKind::nothing().without_tasks(),
            );
            self.find_family();
            self.counted = Instant::now();
        }
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&self.family), true, wanted);
        let family = || self.family.iter().filter_map(|&member| self.system.process(member));
        let time = Duration::from_millis(family().map(Process::accumulated_cpu_time).sum());
        if time > self.usage.time {
            self.last_busy = Instant::now();
        }
        self.usage = self.usage.max(Usage { time, peak_bytes: family().map(Process::memory).sum() });
    }

    fn find_family(&mut self) {
        self.family.truncate(1);
        let mut next = 0;
        while let Some(&parent) = self.family.get(next) {
            let children =
                self.system.processes().values().filter(|process| process.parent() == Some(parent));
            // Windows reuses the id of a dead parent, which can make a circle.
            let children: Vec<Pid> =
                children.map(Process::pid).filter(|child| !self.family.contains(child)).collect();
            self.family.extend(children);
            next += 1;
        }
    }
}
