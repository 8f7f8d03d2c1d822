//! Loading.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;

use crate::{GAME, refused};

#[pyclass(frozen, module = "tercio")]
pub struct Scenario(pub tercio_genres::Scenario);

#[pyfunction]
pub fn load(py: Python<'_>, scenario: PathBuf) -> PyResult<Scenario> {
    py.detach(|| GAME.load(scenario)).map(Scenario).map_err(refused)
}

#[pyfunction]
pub fn loads(py: Python<'_>, text: &str) -> PyResult<Scenario> {
    py.detach(|| GAME.load_str(text)).map(Scenario).map_err(refused)
}

#[pymethods]
impl Scenario {
    #[staticmethod]
    fn _from_sources(py: Python<'_>, sources: &str) -> PyResult<Self> {
        let sources = serde_json::from_str(sources).map_err(refused)?;
        py.detach(|| GAME.compile(&sources)).map(Self).map_err(refused)
    }

    /// It is pickled as its sources, so another process needs no files.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let sources = serde_json::to_string(&*self.0.sources).map_err(refused)?;
        Ok((py.get_type::<Self>().getattr("_from_sources")?, (sources,)))
    }

    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    #[getter]
    fn tick_rate(&self) -> u32 {
        self.0.rules.setup().tick_rate
    }

    #[getter]
    fn players(&self) -> &[String] {
        self.0.rules.names().players.all()
    }

    #[getter]
    fn controllers(&self) -> &[String] {
        self.0.rules.names().controllers.all()
    }

    #[getter]
    fn attributes(&self) -> &[String] {
        self.0.rules.names().attributes.all()
    }

    #[getter]
    fn abilities(&self) -> &[String] {
        self.0.rules.names().abilities.all()
    }

    #[getter]
    fn instances(&self) -> BTreeMap<&str, Vec<u64>> {
        let instances = self.0.instances.iter();
        instances
            .map(|(id, units)| (&**id, units.iter().map(|it| it.to_bits()).collect()))
            .collect()
    }

    fn __repr__(&self) -> String {
        format!("<tercio.Scenario {:?}>", self.0.name)
    }
}
