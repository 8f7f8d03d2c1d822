//! Plays a session on this machine's threads.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::{Error, Progress, Session, Worker};

/// Long beside the cost of taking the lock, and short beside a person's patience.
const JOB_LENGTH: Duration = Duration::from_millis(5);
/// Lets the other threads go on for a while behind one slow job.
const JOBS_AHEAD_PER_THREAD: usize = 8;
const WATCH_INTERVAL: Duration = Duration::from_millis(50);

struct Shared<'a> {
    state: Mutex<State<'a>>,
    /// Wakes workers who found no job.
    folded: Condvar,
    /// Wakes the caller.
    ended: Condvar,
}

struct State<'a> {
    session: &'a mut Session,
    failure: Option<Error>,
}

impl Session {
    /// Plays every game that is left. `watch` is called on this thread many times a second, and
    /// stops the run by returning false.
    pub fn run(
        &mut self,
        threads: usize,
        mut watch: impl FnMut(Progress) -> bool,
    ) -> Result<(), Error> {
        let (game, threads) = (self.plan.game.clone(), threads.max(1));
        let state = Mutex::new(State { session: self, failure: None });
        let shared = Shared { state, folded: Condvar::new(), ended: Condvar::new() };
        thread::scope(|scope| {
            let work = || shared.work(Worker::new(game.clone()), threads * JOBS_AHEAD_PER_THREAD);
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            while !workers.iter().any(|worker| worker.is_finished()) {
                let waited = shared
                    .ended
                    .wait_timeout_while(shared.lock(), WATCH_INTERVAL, |it| !it.is_over());
                let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
                let (progress, is_over) = (state.session.progress(), state.is_over());
                drop(state);
                if is_over || !watch(progress) {
                    break;
                }
            }
            let mut state = shared.lock();
            if !state.is_over() {
                state.failure = Some(Error::Interrupted);
            }
            shared.folded.notify_all();
        });
        shared.lock().failure.take().map_or(Ok(()), Err)
    }
}

impl<'a> Shared<'a> {
    /// A panic outside a game is passed on when its thread is joined.
    fn lock(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, mut worker: Worker, window: usize) {
        let mut state = self.lock();
        while !state.is_over() {
            match state.session.next_job(window, JOB_LENGTH) {
                Ok(Some(job)) => {
                    drop(state);
                    self.folded.notify_all();
                    let played = worker.play(&job.cases, job.games);
                    state = self.lock();
                    if state.failure.is_none() {
                        state.failure = state.session.accept(job.ticket, played).err();
                    }
                }
                Ok(None) if state.is_over() => {}
                Ok(None) => state = self.folded.wait(state).unwrap_or_else(PoisonError::into_inner),
                Err(error) => state.failure = Some(error),
            }
        }
        self.ended.notify_all();
    }
}

impl State<'_> {
    fn is_over(&self) -> bool {
        self.failure.is_some() || self.session.is_done()
    }
}
