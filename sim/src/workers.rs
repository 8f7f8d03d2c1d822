//! Shares independent jobs among threads.
//!
//! Invariant: a job reads shared data and writes only its own, so no result depends on which
//! thread ran it, or on how the work was cut up.

use std::sync::Mutex;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Several jobs for each thread even out their different sizes.
const JOBS_PER_THREAD: usize = 8;

#[derive(Default)]
pub(crate) struct Workers {
    /// The threads beside the caller's.
    helpers: Option<ThreadPool>,
    /// Shares even work that is too small to gain, so that tests reach the threaded paths.
    pub eager: bool,
}

impl Workers {
    /// Where threads cannot be started, the caller's does everything.
    pub fn new(threads: usize) -> Self {
        let pool = || ThreadPoolBuilder::new().num_threads(threads - 1).build().ok();
        Self { helpers: if threads > 1 { pool() } else { None }, eager: false }
    }

    /// How many jobs to cut `work` into, given the least that repays waking a thread.
    #[inline]
    pub fn job_count(&self, work: usize, worth_sharing: usize) -> usize {
        match &self.helpers {
            Some(pool) if self.eager || work >= worth_sharing => {
                (pool.current_num_threads() + 1) * JOBS_PER_THREAD
            }
            _ => 1,
        }
    }

    /// Runs `work` on every job, with its number.
    #[inline]
    pub fn run<J: Send>(&self, jobs: &mut [J], work: impl Fn(usize, &mut J) + Sync) {
        let shared = self.helpers.as_ref().filter(|_| jobs.len() > 1);
        let jobs = jobs.iter_mut().enumerate();
        let Some(pool) = shared else {
            return jobs.for_each(|(number, job)| work(number, job));
        };
        let jobs = Mutex::new(jobs);
        let take = || jobs.lock().ok()?.next();
        let drain = || std::iter::from_fn(take).for_each(|(number, job)| work(number, job));
        pool.in_place_scope(|scope| {
            (0..pool.current_num_threads()).for_each(|_| scope.spawn(|_| drain()));
            drain();
        });
    }
}

/// The `number`th of `count` nearly equal parts of `items`.
pub(crate) fn share<T>(items: &[T], number: usize, count: usize) -> &[T] {
    &items[items.len() * number / count..items.len() * (number + 1) / count]
}
