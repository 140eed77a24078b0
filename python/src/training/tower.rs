//! The trainer's own convolutions, which only x86 processors have.

use pyo3::prelude::*;

/// Whether `TowerPass` works on this processor.
#[pyfunction]
pub fn has_native_tower() -> bool {
    #[cfg(target_arch = "x86_64")]
    return parlor_hex_gradients::is_supported();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

#[cfg(target_arch = "x86_64")]
pub use x86::TowerPass;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray4, PyUntypedArrayMethods};
    use parlor_hex_gradients::{Batch, Layer, Tape};
    use pyo3::prelude::*;

    type Floats<'py> = Bound<'py, PyArray1<f32>>;

    /// A pass through the tower, from which its gradients can be found. All arrays but the planes are flat.
    #[pyclass(module = "parlor._native", frozen)]
    pub struct TowerPass(Tape);

    #[pymethods]
    impl TowerPass {
        /// Each layer is its taps, inputs, outputs, whether it has a context, and its skip. Returns the pass, the
        /// output, and the activities and densities of the layers' inputs.
        #[staticmethod]
        fn forward<'py>(
            py: Python<'py>,
            layers: Vec<(usize, usize, usize, bool, Option<usize>)>,
            parameters: PyReadonlyArray1<'py, f32>,
            planes: PyReadonlyArray4<'py, f32>,
        ) -> PyResult<(Self, Floats<'py>, Floats<'py>, Floats<'py>)> {
            let layer = |(taps, inputs, outputs, has_context, skip)| Layer {
                taps,
                inputs,
                outputs,
                has_context,
                skip,
            };
            let (layers, parameters) =
                (Vec::from_iter(layers.into_iter().map(layer)), parameters.as_slice()?);
            let batch =
                Batch { planes: planes.as_slice()?, rows: planes.shape()[1], columns: planes.shape()[2] };
            let found = py.detach(|| parlor_hex_gradients::forward(&layers, parameters, batch));
            let [output, activities, densities] = [found.output, found.activities, found.densities]
                .map(|floats| PyArray1::from_vec(py, floats));
            Ok((Self(found.tape), output, activities, densities))
        }

        /// The gradient of the parameters.
        fn backward<'py>(
            &self,
            py: Python<'py>,
            d_output: PyReadonlyArray1<'py, f32>,
            d_activities: PyReadonlyArray1<'py, f32>,
        ) -> PyResult<Floats<'py>> {
            let (d_output, d_activities) = (d_output.as_slice()?, d_activities.as_slice()?);
            Ok(PyArray1::from_vec(py, py.detach(|| self.0.backward(d_output, d_activities))))
        }
    }
}
