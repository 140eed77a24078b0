//! The games behind `hex.SelfPlay`.

use std::sync::{Mutex, MutexGuard};

use numpy::{
    AllowTypeChange, PyArray1, PyArrayLikeDyn, PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1,
    PyUntypedArrayMethods,
};
use parlor_hex::Size;
use parlor_hex_net::{Evaluator, PLANES};
use parlor_hex_training::{Job, Outputs, Places};
use pyo3::{
    prelude::*,
    types::{PyDict, PyTuple},
};

use super::sample_arrays;
use crate::{
    arguments::{BoardSize, within},
    error::value_error,
    game::Game,
    network::Network,
};

const MOST_GAMES: usize = 1 << 16;
const MOST_VISITS: u64 = 1 << 20;
/// A network does about this many evaluations in one call, which is short enough for Ctrl-C.
const EVALUATIONS_A_CALL: usize = 256;

#[pyclass(module = "parlor._native", frozen)]
pub struct Pool {
    pool: Mutex<parlor_hex_training::Pool>,
    games: usize,
}

impl Pool {
    fn games(&self) -> PyResult<MutexGuard<'_, parlor_hex_training::Pool>> {
        self.pool.try_lock().map_err(|_| value_error("these games are being played already"))
    }
}

fn logits(name: &str, array: &Bound<'_, PyAny>, shapes: [&[usize]; 2]) -> PyResult<Vec<f32>> {
    let array: PyArrayLikeDyn<'_, f32, AllowTypeChange> = array.extract()?;
    if !shapes.contains(&array.shape()) {
        return Err(value_error(format_args!(
            "the {name} must have the shape {:?}, not {:?}",
            shapes[0],
            array.shape()
        )));
    }
    let logits: Vec<f32> = array.as_array().iter().copied().collect();
    // Minus infinity is how a caller rules a move out.
    if logits.iter().any(|logit| logit.is_nan() || *logit == f32::INFINITY) {
        return Err(value_error(format_args!("the {name} holds NaN or infinity")));
    }
    Ok(logits)
}

fn call(evaluate: &Bound<'_, PyAny>, size: Size, boards: Vec<i8>) -> PyResult<Outputs> {
    let shape @ [count, ..] = [boards.len() / size.area(), size.rows().into(), size.columns().into()];
    let answer = evaluate.call1((PyArray1::from_vec(evaluate.py(), boards).reshape(shape)?,))?;
    let misfit =
        || value_error("evaluate must return a pair (policy, value), or (policy, value, move_value)");
    let by_cell = |name, array| logits(name, array, [&shape, &[count, size.area()]]);
    let arrays: Vec<_> = answer.cast::<PyTuple>().map_err(|_| misfit())?.iter().collect();
    let (policy, value, move_value) = match &arrays[..] {
        [policy, value] => (policy, value, vec![0.0; count * size.area()]),
        [policy, value, move_value] => (policy, value, by_cell("move_value", move_value)?),
        _ => return Err(misfit()),
    };
    Ok(Outputs {
        policy: by_cell("policy", policy)?,
        value: logits("value", value, [&[count], &[count, 1]])?,
        move_value,
    })
}

/// One round of several pools, whose games have their places in these flat arrays one after the other.
#[pyfunction]
pub fn exchange<'py>(
    py: Python<'py>,
    pools: Vec<Bound<'py, Pool>>,
    answers: [PyReadonlyArray1<'py, f32>; 3],
    mut planes: PyReadwriteArray1<'py, u8>,
    mut columns: PyReadwriteArray1<'py, u8>,
) -> PyResult<()> {
    let mut locked = pools.iter().map(|pool| pool.get().games()).collect::<PyResult<Vec<_>>>()?;
    let [policy, value, move_value] = &answers;
    let (mut policy, mut value, mut move_value) =
        (policy.as_slice()?, value.as_slice()?, move_value.as_slice()?);
    let (mut planes, mut columns) = (planes.as_slice_mut()?, columns.as_slice_mut()?);
    let mut take = |(games, cells): (usize, usize)| {
        Some(Places {
            policy: policy.split_off(..cells)?,
            value: value.split_off(..games)?,
            move_value: move_value.split_off(..cells)?,
            planes: planes.split_off_mut(..cells * PLANES)?,
            columns: columns.split_off_mut(..games)?,
        })
    };
    let pools = locked.iter_mut().map(|pool| take(pool.extent()).map(|places| (&mut **pool, places)));
    let pools = pools.collect::<Option<Vec<_>>>().ok_or_else(|| value_error("an array is too short"))?;
    py.detach(|| parlor_hex_training::Pool::exchange(pools));
    Ok(())
}

#[pymethods]
impl Pool {
    /// Without `visits`, it makes rollouts.
    #[new]
    fn new(
        size: BoardSize,
        games: i128,
        visits: Option<i128>,
        openings: Vec<PyRef<'_, Game>>,
        seed: i128,
    ) -> PyResult<Self> {
        let job = match visits {
            Some(visits) => Job::SelfPlay { visits: within("visits", visits, 1..=MOST_VISITS)? },
            None => Job::Rollouts,
        };
        let (games, seed) = (within("games", games, 1..=MOST_GAMES)?, within("seed", seed, 0..=u64::MAX)?);
        if let Some(index) = openings.iter().position(|opening| opening.game.board().size() != size.0) {
            return Err(value_error(format_args!("openings[{index}] is not on the {} board", size.0)));
        }
        let openings = openings.iter().map(|opening| opening.game.clone()).collect();
        let pool = parlor_hex_training::Pool::new(job, size.0, games, openings, seed).map_err(value_error)?;
        Ok(Self { pool: Mutex::new(pool), games })
    }

    /// Plays on for a moment, with a network or a function. Returns how many samples are waiting.
    fn advance(&self, evaluate: &Bound<'_, PyAny>) -> PyResult<usize> {
        let (py, pool) = (evaluate.py(), &mut *self.games()?);
        if let Ok(network) = evaluate.cast::<Network>() {
            let network = &network.get().0;
            py.detach(|| {
                pool.rounds_with(EVALUATIONS_A_CALL.div_ceil(self.games), || Evaluator::new(network.clone()))
            });
        } else {
            let evaluate = evaluate.as_unbound();
            py.detach(|| {
                pool.round(|size, boards| Python::attach(|py| call(evaluate.bind(py), size, boards)))
            })?;
        }
        Ok(pool.waiting_samples())
    }

    fn take_samples<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let pool = &mut *self.games()?;
        sample_arrays(py, py.detach(|| pool.take_samples()))
    }
}
