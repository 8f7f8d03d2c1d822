//! Columns as NumPy arrays. Each is a copy, so it stays as it is when the match goes on.

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};
use tercio_sim::store::{ColumnData, FieldType};
use tercio_sim::{Entity, World, bytemuck};

/// What the lowest bit of an `Fx` is worth.
const UNIT: f64 = 1.0 / (1_u64 << 32) as f64;

/// One value for each row of the per-entity columns.
pub fn by_row<'py, T: numpy::Element>(
    py: Python<'py>,
    world: &World,
    value: impl Fn(Entity) -> T,
) -> Bound<'py, PyArray1<T>> {
    PyArray1::from_iter(py, world.entities().map(value))
}

pub fn positions<'py>(py: Python<'py>, world: &World) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let (rows, bits) = (world.entities().len(), bytemuck::cast_slice::<_, i64>(world.positions()));
    let mut coordinates = Vec::with_capacity(2 * rows);
    coordinates.extend(bits.iter().map(|&bits| coordinate(bits)));
    coordinates.resize(2 * rows, 0.0);
    PyArray1::from_vec(py, coordinates).reshape([rows, 2])
}

/// Exactly `bits * UNIT` for any point on a map. Setting a float's mantissa can be done for several
/// numbers at once on every processor, which converting a 64-bit integer cannot.
#[inline]
fn coordinate(bits: i64) -> f64 {
    const OFFSET: f64 = (3_u64 << 51) as f64 * UNIT;
    f64::from_bits(OFFSET.to_bits().wrapping_add_signed(bits)) - OFFSET
}

/// A column as it is stored: a plain array, or a structured one if its rows have fields.
pub fn stored<'py>(py: Python<'py>, column: &ColumnData) -> PyResult<Bound<'py, PyAny>> {
    let (numpy, fields) = (py.import("numpy")?, &column.info.fields);
    let dtype = match &fields[..] {
        [only] if only.name.is_empty() => numpy.call_method1("dtype", (format(only.kind),))?,
        _ => {
            let layout = PyDict::new(py);
            layout.set_item("names", fields.iter().map(|it| &it.name).collect::<Vec<_>>())?;
            layout
                .set_item("formats", fields.iter().map(|it| format(it.kind)).collect::<Vec<_>>())?;
            layout.set_item("offsets", fields.iter().map(|it| it.offset).collect::<Vec<_>>())?;
            numpy.call_method1("dtype", (layout,))?
        }
    };
    numpy.call_method1("frombuffer", (PyByteArray::new(py, &column.bytes), dtype))
}

fn format(kind: FieldType) -> String {
    use FieldType::{Fx, I8, I16, I32, I64, Vec2};
    match kind {
        Vec2 => "(2,)<i8".into(),
        I8 | I16 | I32 | I64 | Fx => format!("<i{}", kind.size()),
        _ => format!("<u{}", kind.size()),
    }
}
