//! A network's file: safetensors, with the tensors and metadata that `docs/training.md` lists.

use std::collections::HashMap;

use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use sha2::{Digest, Sha256};

use crate::{
    input::{BASIC_PLANES, CellPlanes, PLANES},
    kernel::{Packing, TAPS, Weights},
    lanes::{GROUP, Group, Matrix},
    layers::{self, Layer, Layers, Output, POOLS, ValueHead},
};

const FORMAT: &str = "parlor-hex-net";
const VERSION: &str = "3";
/// These two bound the memory that a file can ask for.
pub(crate) const MOST_CHANNELS: usize = 256;
pub(crate) const MOST_LAYERS: usize = 511;
/// The outputs of the cell head that the engine uses. A network may lack the second.
const POLICY_ROW: usize = 0;
const MOVE_VALUE_ROW: usize = 5;

/// Why a network file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// It is some other kind of file.
    #[error("this is not a Parlor network file")]
    NotANetwork,
    /// It is cut short, too long, or does not match its hash.
    #[error("the network file is damaged")]
    Damaged,
    /// Its format or its shape is not one that this version knows.
    #[error("the network file has a format or shape that needs a later version of Parlor")]
    Unsupported,
    /// The tensor of this name is missing, has the wrong type or shape, or holds a number that it may not.
    #[error("the network's tensor `{0}` is missing, or has a type, shape or value that does not fit")]
    Tensor(String),
}

pub(crate) struct Contents {
    pub layers: Layers,
    pub calibration: f32,
    pub hash: String,
}

/// The SHA-256 of the tensors in the order of their names: for each a line with its name, type and shape, and its bytes.
fn hash(tensors: &mut [(String, TensorView<'_>)]) -> String {
    tensors.sort_by(|a, b| a.0.cmp(&b.0));
    let mut hasher = Sha256::new();
    for (name, tensor) in tensors {
        hasher.update(format!("{name} {} {:?}\n", tensor.dtype(), tensor.shape()));
        hasher.update(tensor.data());
    }
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(crate) fn write(mut tensors: Vec<(String, TensorView<'_>)>) -> Vec<u8> {
    let metadata = [("format", FORMAT.into()), ("version", VERSION.into()), ("sha256", hash(&mut tensors))];
    let metadata: HashMap<String, String> =
        metadata.into_iter().map(|(key, value)| (key.into(), value)).collect();
    safetensors::serialize(tensors, Some(metadata)).expect("the tensors' views are valid")
}

/// Turns a safetensors file that has a network's tensors into a network's file, by adding its format and hash.
///
/// # Errors
/// If the bytes are not safetensors.
pub fn seal(bytes: &[u8]) -> Result<Vec<u8>, NetworkError> {
    Ok(write(SafeTensors::deserialize(bytes).map_err(|_| NetworkError::NotANetwork)?.tensors()))
}

/// The tensors, and the hash that the file claims for them.
fn open(bytes: &[u8]) -> Result<(SafeTensors<'_>, String), NetworkError> {
    // The header is JSON, and starts with the metadata.
    let is_ours =
        bytes[..bytes.len().min(256)].windows(FORMAT.len()).any(|window| window == FORMAT.as_bytes());
    let unreadable = |_| if is_ours { NetworkError::Damaged } else { NetworkError::NotANetwork };
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(unreadable)?;
    let entry = |key: &str| header.metadata().as_ref()?.get(key).map(String::as_str);
    match (entry("format"), entry("version"), entry("sha256")) {
        (Some(FORMAT), Some(VERSION), Some(hash)) => {
            Ok((SafeTensors::deserialize(bytes).map_err(unreadable)?, hash.to_owned()))
        }
        (Some(FORMAT), Some(VERSION), None) => Err(NetworkError::Damaged),
        (Some(FORMAT), ..) => Err(NetworkError::Unsupported),
        _ => Err(NetworkError::NotANetwork),
    }
}

pub(crate) fn check_hash(bytes: &[u8]) -> Result<(), NetworkError> {
    let (tensors, claimed) = open(bytes)?;
    (hash(&mut tensors.tensors()) == claimed).then_some(()).ok_or(NetworkError::Damaged)
}

struct Reader<'a>(SafeTensors<'a>);

fn misfit(name: &str) -> NetworkError {
    NetworkError::Tensor(name.to_owned())
}

impl<'a> Reader<'a> {
    fn has(&self, name: &str) -> bool {
        self.0.tensor(name).is_ok()
    }

    fn shape<const N: usize>(&self, name: &str) -> Result<[usize; N], NetworkError> {
        self.0.tensor(name).ok().and_then(|tensor| tensor.shape().try_into().ok()).ok_or_else(|| misfit(name))
    }

    fn bytes(&self, name: &str, dtype: Dtype, shape: &[usize]) -> Result<&'a [u8], NetworkError> {
        let tensor =
            self.0.tensor(name).ok().filter(|found| (found.dtype(), found.shape()) == (dtype, shape));
        tensor.map(|tensor| tensor.data()).ok_or_else(|| misfit(name))
    }

    fn floats(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, NetworkError> {
        let words = self.bytes(name, Dtype::F32, shape)?.as_chunks().0;
        let numbers: Vec<f32> = words.iter().map(|&word| f32::from_le_bytes(word)).collect();
        numbers.iter().all(|number| number.is_finite()).then_some(numbers).ok_or_else(|| misfit(name))
    }

    fn positive(&self, name: &str) -> Result<f32, NetworkError> {
        Some(self.floats(name, &[])?[0]).filter(|&number| number > 0.0).ok_or_else(|| misfit(name))
    }

    fn groups(&self, name: &str, shape: &[usize]) -> Result<Vec<Group>, NetworkError> {
        Ok(self.floats(name, shape)?.as_chunks().0.to_vec())
    }

    fn matrix(&self, name: &str, outputs: usize, inputs: usize) -> Result<Matrix, NetworkError> {
        let numbers = self.floats(name, &[outputs, inputs])?;
        let column = |input: usize| numbers[input..].iter().step_by(inputs).copied().collect::<Vec<_>>();
        Ok((0..inputs).map(|input| column(input).as_chunks().0.to_vec()).collect())
    }

    /// The earlier layer, of as many channels, whose output is added to that of this one.
    fn skip(&self, number: usize) -> Result<Option<usize>, NetworkError> {
        let (name, channels) =
            (format!("tower.{number}.skip"), |at| self.shape::<1>(&format!("tower.{at}.bias")));
        if !self.has(&name) {
            return Ok(None);
        }
        let skip = i64::from_le_bytes(self.bytes(&name, Dtype::I64, &[])?.as_chunks().0[0]);
        let skip = usize::try_from(skip).ok().filter(|&skip| channels(skip) == channels(number));
        skip.map(Some).ok_or_else(|| misfit(&name))
    }

    fn layer(
        &self,
        number: usize,
        inputs: usize,
        output: Output,
        packing: Packing,
    ) -> Result<Layer, NetworkError> {
        let name = |part: &str| format!("tower.{number}.{part}");
        let [outputs, taps, _] = self.shape(&name("weight"))?;
        if !outputs.is_multiple_of(GROUP)
            || !(GROUP..=MOST_CHANNELS).contains(&outputs)
            || ![1, TAPS].contains(&taps)
        {
            return Err(misfit(&name("weight")));
        }
        let weights =
            bytemuck::cast_slice(self.bytes(&name("weight"), Dtype::I8, &[outputs, taps, inputs])?);
        let depth = if number == 0 { size_of::<CellPlanes>() } else { inputs };
        let has_context = number > 0 && self.has(&name("context"));
        Ok(Layer {
            weights: weights
                .chunks(GROUP * taps * inputs)
                .map(|group| Weights::new(group, taps, depth, packing))
                .collect(),
            input_scale: self.positive(&name("input_scale"))?,
            output_scale: self.groups(&name("output_scale"), &[outputs])?,
            bias: self.groups(&name("bias"), &[outputs])?,
            context: has_context.then(|| self.matrix(&name("context"), outputs, inputs)).transpose()?,
            output,
        })
    }

    fn value_head(&self, channels: usize) -> Result<ValueHead, NetworkError> {
        let [hidden] = self.shape("value_hidden.bias")?;
        if !hidden.is_multiple_of(GROUP) || hidden == 0 {
            return Err(misfit("value_hidden.bias"));
        }
        Ok(ValueHead {
            hidden: self.matrix("value_hidden.weight", hidden, POOLS * channels)?,
            hidden_bias: self.groups("value_hidden.bias", &[hidden])?,
            weights: self.groups("value_head.weight", &[1, hidden])?,
            bias: self.floats("value_head.bias", &[1])?[0],
            middle_area: self.positive("middle_area")?,
        })
    }
}

/// Reads a file without checking its hash.
pub(crate) fn read(bytes: &[u8], packing: Packing) -> Result<Contents, NetworkError> {
    let (tensors, hash) = open(bytes)?;
    let reader = Reader(tensors);
    let count = (0..).take_while(|number| reader.has(&format!("tower.{number}.weight"))).count();
    let [_, _, planes] = reader.shape("tower.0.weight")?;
    if count > MOST_LAYERS || ![BASIC_PLANES, PLANES].contains(&planes) {
        return Err(NetworkError::Unsupported);
    }
    let skips = (0..count).map(|number| reader.skip(number)).collect::<Result<Vec<_>, _>>()?;
    let outputs = layers::outputs(&skips).map_err(|number| misfit(&format!("tower.{number}.skip")))?;
    let (mut tower, mut channels) = (Vec::new(), planes);
    for (number, output) in outputs.into_iter().enumerate() {
        let layer = reader.layer(number, channels, output, packing)?;
        channels = layer.bias.len() * GROUP;
        tower.push(layer);
    }
    // The other rows only help training, and a bias would be the same on every cell.
    let [rows, _] = reader.shape("cell_head.weight")?;
    let (head, groups) = (reader.groups("cell_head.weight", &[rows.max(1), channels])?, channels / GROUP);
    let [policy, move_value] = [POLICY_ROW, MOVE_VALUE_ROW]
        .map(|row| head.chunks(groups).nth(row).map_or_else(|| vec![[0.0; GROUP]; groups], Vec::from));
    let layers = Layers { planes, tower, policy, move_value, value: reader.value_head(channels)? };
    Ok(Contents { layers, calibration: reader.positive("calibration")?, hash })
}
