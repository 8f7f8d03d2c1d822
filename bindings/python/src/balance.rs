//! Balance runs: on this machine's threads, or as jobs for a cluster.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::prelude::*;
use tercio_balance::{Case, Options, Plan, Played, Storage};

use crate::{GAME, locked, refused, thread_count};

/// A worker forgets its oldest case past this many.
const KEPT_CASES: usize = 4;

/// `None` once it has given its report.
#[pyclass(module = "tercio._core")]
pub struct Session(Mutex<Option<tercio_balance::Session>>);

#[pyclass(frozen, module = "tercio._core")]
pub struct Job(tercio_balance::Job);

#[pyclass(module = "tercio._core")]
pub struct Worker {
    worker: tercio_balance::Worker,
    cases: Vec<(Vec<u8>, Arc<Case>)>,
}

#[pyclass(frozen, eq, module = "tercio")]
#[derive(PartialEq)]
pub struct Report(tercio_balance::Report);

#[pymethods]
impl Session {
    #[new]
    #[pyo3(signature = (
        plan, *, runs = None, seed = None, swap = true, early_stop = true, set = None,
        baseline = None, results = None, csv = None, force = false,
    ))]
    #[expect(clippy::too_many_arguments, reason = "Python passes them by keyword")]
    fn new(
        py: Python<'_>,
        plan: PathBuf,
        runs: Option<u64>,
        seed: Option<u64>,
        swap: bool,
        early_stop: bool,
        set: Option<&Bound<'_, pyo3::types::PyDict>>,
        baseline: Option<PathBuf>,
        results: Option<PathBuf>,
        csv: Option<PathBuf>,
        force: bool,
    ) -> PyResult<Self> {
        let set = set
            .into_iter()
            .flatten()
            .map(|(path, to)| (path.to_string(), to.to_string()))
            .collect();
        let options =
            Options { runs, seed, no_swap: !swap, no_early_stop: !early_stop, set, baseline };
        let storage = Storage { results, csv, force, ..Storage::default() };
        let session =
            py.detach(|| tercio_balance::Session::new(Plan::load(&GAME, plan, &options)?, storage));
        Ok(Self(Mutex::new(Some(session.map_err(refused)?))))
    }

    fn run(
        &mut self,
        py: Python<'_>,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<()> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let (threads, mut raised) = (threads.map_or_else(|| Ok(cores()), thread_count)?, Ok(()));
        let result = self.detached(py, |session| {
            session.run(threads, |now| {
                raised = Python::attach(|py| {
                    progress
                        .iter()
                        .try_for_each(|it| it.call1(py, (now.done, now.total)).map(drop))?;
                    py.check_signals()
                });
                raised.is_ok()
            })
        });
        raised.and(result)
    }

    fn next_job(&mut self, py: Python<'_>, window: usize, seconds: f64) -> PyResult<Option<Job>> {
        let length = Duration::try_from_secs_f64(seconds).map_err(refused)?;
        Ok(self.detached(py, |session| session.next_job(window, length))?.map(Job))
    }

    fn accept(&mut self, py: Python<'_>, ticket: u64, played: &[u8]) -> PyResult<()> {
        self.detached(py, |session| session.accept(ticket, Played::from_bytes(played)?))
    }

    fn progress(&mut self, py: Python<'_>) -> PyResult<(u64, u64)> {
        self.detached(py, |session| Ok((session.progress().done, session.progress().total)))
    }

    fn is_done(&mut self, py: Python<'_>) -> PyResult<bool> {
        self.detached(py, |session| Ok(session.is_done()))
    }

    fn finish(&mut self) -> PyResult<Report> {
        locked(&self.0)?.take().ok_or_else(over)?.finish().map(Report).map_err(refused)
    }

    /// A traceback can keep the object alive, and with it the lock on its results file.
    fn close(&mut self) {
        self.0 = Mutex::default();
    }
}

impl Session {
    fn detached<R: Send>(
        &mut self,
        py: Python<'_>,
        work: impl FnOnce(&mut tercio_balance::Session) -> Result<R, tercio_balance::Error> + Send,
    ) -> PyResult<R> {
        let mut session = locked(&self.0)?;
        let session = session.as_mut().ok_or_else(over)?;
        py.detach(|| work(session)).map_err(refused)
    }
}

#[pymethods]
impl Job {
    #[getter]
    fn ticket(&self) -> u64 {
        self.0.ticket
    }

    #[getter]
    fn games(&self) -> (u64, u64) {
        (self.0.games.start, self.0.games.end)
    }

    #[getter]
    fn key(&self) -> String {
        self.0.cases.iter().map(|case| case.key()).collect()
    }

    fn cases(&self) -> Vec<Vec<u8>> {
        self.0.cases.iter().map(|case| case.to_bytes()).collect()
    }
}

#[pymethods]
impl Worker {
    #[new]
    fn new() -> Self {
        Self { worker: tercio_balance::Worker::new(GAME.clone()), cases: Vec::new() }
    }

    fn play(
        &mut self,
        py: Python<'_>,
        cases: Vec<Vec<u8>>,
        games: (u64, u64),
    ) -> PyResult<Vec<u8>> {
        let played = py.detach(|| {
            let cases =
                cases.into_iter().map(|bytes| self.compiled(bytes)).collect::<Result<Vec<_>, _>>();
            cases.map(|cases| self.worker.play(&cases, games.0..games.1).to_bytes())
        });
        played.map_err(refused)
    }
}

impl Worker {
    fn compiled(&mut self, bytes: Vec<u8>) -> Result<Arc<Case>, tercio_balance::Error> {
        if let Some((_, case)) = self.cases.iter().find(|(known, _)| *known == bytes) {
            return Ok(Arc::clone(case));
        }
        let case = Arc::new(Case::from_bytes(&GAME, &bytes)?);
        self.cases.truncate(KEPT_CASES - 1);
        self.cases.insert(0, (bytes, Arc::clone(&case)));
        Ok(case)
    }
}

#[pymethods]
impl Report {
    #[getter]
    fn verdict(&self) -> &str {
        self.0.verdict.word()
    }

    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(refused)
    }

    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("json")?.call_method1("loads", (self.to_json()?,))
    }

    fn to_html(&self) -> String {
        self.0.to_html()
    }

    fn to_markdown(&self) -> String {
        self.0.to_markdown()
    }

    fn to_junit(&self) -> String {
        self.0.to_junit()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<tercio.Report {:?}: {}>", self.0.plan, self.verdict())
    }
}

fn over() -> PyErr {
    refused("the session is over")
}
