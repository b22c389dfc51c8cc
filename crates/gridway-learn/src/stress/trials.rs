//! The trials of many tasks in order, with later ones under way meanwhile.

use std::collections::VecDeque;

use super::tester::{Begun, Task, Tester, Trial};
use crate::error::Result;

/// Dropping it calls off the runs that are under way.
pub struct Trials<'a, Tasks> {
    tester: &'a Tester<'a>,
    tasks: Tasks,
    under_way: VecDeque<Begun<'a>>,
}

impl<'a, Tasks: Iterator<Item = Task>> Trials<'a, Tasks> {
    pub fn new(tester: &'a Tester<'a>, tasks: Tasks) -> Self {
        Self { tester, tasks, under_way: VecDeque::new() }
    }

    pub async fn next(&mut self) -> Result<Option<Trial>> {
        let more = self.tasks.by_ref().take(self.tester.runs_ahead() - self.under_way.len());
        self.under_way.extend(more.map(|task| self.tester.begin(task)));
        match self.under_way.pop_front() {
            Some(begun) => self.tester.finish(begun).await.map(Some),
            None => Ok(None),
        }
    }

    /// The first trial that meets a condition. None after it is waited for.
    pub async fn find(mut self, holds: impl Fn(&Trial) -> bool) -> Result<Option<Trial>> {
        while let Some(trial) = self.next().await? {
            if holds(&trial) {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    pub async fn all(self, holds: impl Fn(&Trial) -> bool) -> Result<bool> {
        Ok(self.find(|trial| !holds(trial)).await?.is_none())
    }

    pub async fn collect(mut self) -> Result<Vec<Trial>> {
        let mut trials = Vec::new();
        while let Some(trial) = self.next().await? {
            trials.push(trial);
        }
        Ok(trials)
    }
}
