//! What learning from self-play needs: `hex.SelfPlay` and `hex.planes`, and the parts that only Parlor's own trainer uses.

pub mod lessons;
pub mod pool;
pub mod tower;

use numpy::{
    AllowTypeChange, PyArray1, PyArray2, PyArray4, PyArrayLikeDyn, PyArrayMethods, PyUntypedArrayMethods,
};
use parlor_hex::Size;
use parlor_hex_net::PLANES;
use parlor_hex_training::{SampleSet, boards};
use pyo3::{
    prelude::*,
    types::{PyBytes, PyDict},
};

use crate::{error::value_error, network::Network};

type Boards<'py> = PyArrayLikeDyn<'py, i8, AllowTypeChange>;
type Logits<'py> = (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray1<f32>>, Bound<'py, PyArray2<f32>>);

/// The size of some boards, and their cells.
fn read_boards(boards: &Boards<'_>) -> PyResult<(Size, Vec<i8>)> {
    let &[_, rows, columns] = boards.shape() else {
        return Err(value_error(format_args!(
            "boards have the shape (n, rows, columns), not {:?}",
            boards.shape()
        )));
    };
    let cells = boards.as_array().iter().copied().collect();
    Ok((Size::new(columns, rows).map_err(value_error)?, cells))
}

/// The inputs of Parlor's own network for some boards, as bytes of shape `(n, rows, columns, planes)`.
#[pyfunction]
pub fn planes<'py>(py: Python<'py>, boards: Boards<'py>) -> PyResult<Bound<'py, PyArray4<u8>>> {
    let (size, cells) = read_boards(&boards)?;
    let planes = py.detach(|| boards::planes(size, &cells)).map_err(value_error)?;
    PyArray1::from_vec(py, planes).reshape([
        cells.len() / size.area(),
        size.rows().into(),
        size.columns().into(),
        PLANES,
    ])
}

/// A network's logits for some boards, as a function for `hex.SelfPlay` gives them, with a board's cells in one row.
#[pyfunction]
pub fn outputs<'py>(py: Python<'py>, network: &Network, boards: Boards<'py>) -> PyResult<Logits<'py>> {
    let (size, cells) = read_boards(&boards)?;
    let found = py.detach(|| boards::outputs(&network.0, size, &cells)).map_err(value_error)?;
    let shape = [found.value.len(), size.area()];
    let by_cell = |logits| PyArray1::from_vec(py, logits).reshape(shape);
    Ok((by_cell(found.policy)?, PyArray1::from_vec(py, found.value), by_cell(found.move_value)?))
}

/// Turns safetensors that hold a network's tensors into a network's file, and checks that the engine reads it.
#[pyfunction]
pub fn seal_network<'py>(py: Python<'py>, tensors: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    let file = parlor_hex_net::seal(tensors).map_err(value_error)?;
    parlor_hex_net::Network::from_bytes(&file).map_err(value_error)?;
    Ok(PyBytes::new(py, &file))
}

/// For each size of board, the arguments of `hex.Samples`.
fn sample_arrays(py: Python<'_>, set: SampleSet) -> PyResult<Vec<Bound<'_, PyDict>>> {
    let arrays = |(size, samples): (Size, parlor_hex_training::Samples)| {
        let (fields, shape) =
            (PyDict::new(py), [samples.value.len(), size.rows().into(), size.columns().into()]);
        macro_rules! add {
            ($($by_cell:ident),+; $($by_sample:ident),+) => {
                $(fields.set_item(stringify!($by_cell), PyArray1::from_vec(py, samples.$by_cell).reshape(shape)?)?;)+
                $(fields.set_item(stringify!($by_sample), PyArray1::from_vec(py, samples.$by_sample))?;)+
            };
        }
        add!(boards, policy, move_value, owner; value, value_weight, policy_weight, reply, frequency, move_number, opening);
        Ok(fields)
    };
    set.0.into_iter().map(arrays).collect()
}
