//! The trainer of `scripts/trainer`, as a child process. Its `main.py` describes the messages.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

/// The program carries them, so that it can train wherever it is installed.
const SOURCES: [(&str, &str); 4] = [
    ("main.py", include_str!("../../scripts/trainer/main.py")),
    ("network.py", include_str!("../../scripts/trainer/network.py")),
    ("soap.py", include_str!("../../scripts/trainer/soap.py")),
    ("sparse.py", include_str!("../../scripts/trainer/sparse.py")),
];
const REQUIREMENTS: &str = include_str!("../../scripts/trainer/requirements.txt");
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const STOPPED: &str = "the trainer stopped";

/// Named arrays on their way to the trainer.
#[derive(Default)]
pub struct Arrays(Vec<(String, Dtype, Vec<usize>, Vec<u8>)>);

impl Arrays {
    pub fn integers(&mut self, name: &str, numbers: &[i32]) {
        let bytes: Vec<[u8; 4]> = numbers.iter().map(|number| number.to_le_bytes()).collect();
        self.0.push((name.to_owned(), Dtype::I32, vec![numbers.len()], bytes.into_flattened()));
    }

    pub fn floats(&mut self, name: &str, shape: Vec<usize>, numbers: impl IntoIterator<Item = f32>) {
        self.0.push((name.to_owned(), Dtype::F32, shape, numbers.into_iter().flat_map(f32::to_le_bytes).collect()));
    }

    pub fn number(&mut self, name: &str, number: f32) {
        self.floats(name, Vec::new(), [number]);
    }
}

/// Named arrays from the trainer.
pub struct TrainerReply(Vec<u8>);

impl TrainerReply {
    pub fn floats(&self, name: &str) -> Result<Vec<f32>> {
        let bytes = SafeTensors::deserialize(&self.0)?.tensor(name)?.data();
        Ok(bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect())
    }
}

pub struct Trainer(Child);

impl Trainer {
    pub fn start(threads: usize) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        SOURCES.iter().try_for_each(|(name, source)| std::fs::write(folder.path().join(name), source))?;
        let mut command = Command::new(PYTHON);
        command.arg(folder.path().join(SOURCES[0].0)).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Threads that spin while they wait make a fit on a busy machine many times slower.
        command.env("OMP_NUM_THREADS", threads.to_string()).env("OMP_WAIT_POLICY", "PASSIVE");
        // Otherwise glibc gives each step's arrays back to the system, and must fault them in again.
        command.env("MALLOC_TRIM_THRESHOLD_", "4000000000").env("MALLOC_MMAP_MAX_", "0");
        let started = command.spawn().map_err(anyhow::Error::from).map(Self);
        started.and_then(|mut trainer| trainer.reply().map(|_| trainer)).with_context(|| {
            let packages = REQUIREMENTS.split_whitespace().collect::<Vec<_>>().join(" ");
            format!("a fit needs {PYTHON} with PyTorch on the path (pip install {packages})")
        })
    }

    /// It does not wait for the task to be done, so the next batch can be made meanwhile.
    pub fn tell(&mut self, task: &str, arrays: &Arrays) -> Result<()> {
        let views = arrays
            .0
            .iter()
            .map(|(name, kind, shape, bytes)| TensorView::new(*kind, shape.clone(), bytes).map(|view| (name, view)));
        let bytes = safetensors::serialize(views.collect::<Result<Vec<_>, _>>()?, None)?;
        let input = self.0.stdin.as_mut().context(STOPPED)?;
        writeln!(input, "{task} {}", bytes.len()).and_then(|()| input.write_all(&bytes)).ok().context(STOPPED)
    }

    pub fn ask(&mut self, task: &str, arrays: &Arrays) -> Result<TrainerReply> {
        self.tell(task, arrays)?;
        self.reply()
    }

    fn reply(&mut self) -> Result<TrainerReply> {
        let (output, mut length, mut bytes) = (self.0.stdout.as_mut().context(STOPPED)?, [0; 8], Vec::new());
        output.read_exact(&mut length).ok().context(STOPPED)?;
        output.take(u64::from_le_bytes(length)).read_to_end(&mut bytes)?;
        Ok(TrainerReply(bytes))
    }
}

impl Drop for Trainer {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
