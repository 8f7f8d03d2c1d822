//! The native part of the `tercio` Python package. `python/tercio/_core.pyi` documents it.

mod arrays;
mod balance;
mod scenario;
mod sim;

use std::fmt::Display;
use std::sync::{LazyLock, Mutex, MutexGuard};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use tercio_genres::Game;

pyo3::create_exception!(tercio, TercioError, PyValueError, "Bad input, with the cause.");

const MAX_THREADS: usize = 1024;

/// What ships, which never changes.
static GAME: LazyLock<Game> = LazyLock::new(Game::default);

#[pymodule(name = "_core")]
mod module {
    #[pymodule_export]
    use super::TercioError;
    #[pymodule_export]
    use super::balance::{Job, Report, Session, Worker};
    #[pymodule_export]
    use super::scenario::{Scenario, load, loads};
    #[pymodule_export]
    use super::sim::Sim;
}

fn refused(cause: impl Display) -> PyErr {
    TercioError::new_err(cause.to_string())
}

fn thread_count(threads: usize) -> PyResult<usize> {
    let count = Some(threads).filter(|threads| (1..=MAX_THREADS).contains(threads));
    count.ok_or_else(|| refused(format!("`threads` is from 1 to {MAX_THREADS}")))
}

/// Python objects must be `Sync`. Its borrow check keeps a second caller out, so this never waits.
fn locked<T>(mutex: &Mutex<T>) -> PyResult<MutexGuard<'_, T>> {
    mutex.lock().map_err(|_| PyRuntimeError::new_err("an earlier call panicked; make a new object"))
}
