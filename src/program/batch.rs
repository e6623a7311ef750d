//! Runs many small cases for each request, in a host that needs no fork for them.
//!
//! A batch is only a shortcut. The host answers its cases in order, and stops at the first that crashes, takes long or
//! does something that it cannot undo. The caller runs that one by `host.rs`, which can tell what happened. A program
//! that keeps doing so gets no more batches. `hosts/rewind.c` and `hosts/counterspell_batch.py` say how a run is undone.
//!
//! `COUNTERSPELL_BATCHES` gives the host two pipes and a file of native 64-bit integers:
//!
//! | Part | Holds |
//! |---|---|
//! | Header | The number of cases, the CPU microseconds that each may take, how many are done, and one that is the host's own |
//! | Each case | Where its input starts in this file, and its length. The host adds the exit code, CPU microseconds, peak kilobytes, and the offsets at which its output and its errors end |
//!
//! A request is one byte. The reply is a 0 if the host can go on from the count that is done, and a 1 if the next case
//! ended its worker. Outputs and traces follow each other in their files.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::host_process::{HostProcess, Protocol, Recipe, TICK};
use super::run::{Caps, End, Run};
use super::sync::lock;
use super::{trace, unix};
use crate::model::interrupt;

/// A longer input takes longer to read than a fork does.
pub const LONGEST_INPUT: usize = 16 << 10;
pub const MOST_CASES: usize = 64;
/// A batch is cut to about this long, so that its caller can keep to a deadline.
const USUAL_TIME: Duration = Duration::from_millis(40);
/// A fork adds little to a run that needs more than this.
pub const MOST_CPU: Duration = Duration::from_millis(200);
/// A host that is silent for this long is blocked.
const PATIENCE: Duration = Duration::from_secs(4);

const HEADER_WORDS: usize = 4;
const CASE_WORDS: usize = 7;
const INPUTS_START: usize = 8 * (HEADER_WORDS + MOST_CASES * CASE_WORDS);

/// The batch hosts of one program.
pub struct Batches {
    recipe: Recipe,
    state: Mutex<State>,
    is_given_up: AtomicBool,
}

#[derive(Default)]
struct State {
    idle: Vec<BatchHost>,
    answered: u64,
    missed: u64,
    /// The time that a case took in the last batch.
    pace: Option<Duration>,
}

impl Batches {
    pub fn new(mut recipe: Recipe) -> Self {
        // A rewound program's allocator must find room in the heap that it has, and keep it.
        let allocator = [
            ("MALLOC_TOP_PAD_", "33554432"),
            ("MALLOC_MMAP_MAX_", "0"),
            ("MALLOC_TRIM_THRESHOLD_", "2000000000"),
        ];
        let allocator = allocator.map(|(name, value)| (name, value.into()));
        recipe.environment.extend(allocator);
        Self {
            recipe,
            state: Mutex::default(),
            is_given_up: AtomicBool::new(false),
        }
    }

    pub fn is_in_use(&self) -> bool {
        !self.is_given_up.load(Ordering::Relaxed)
    }

    pub fn give_up(&self) {
        self.is_given_up.store(true, Ordering::Relaxed);
        lock(&self.state).idle.clear();
    }

    /// The runs of the first few `inputs`, each of which ended by itself and within `caps`.
    pub fn run(&self, inputs: &[&str], caps: Caps) -> Vec<Run> {
        let (runs, has_missed) = self.run_until_missed(inputs, caps);
        let mut state = lock(&self.state);
        state.answered += runs.len() as u64;
        state.missed += u64::from(has_missed);
        if state.missed >= 4 && state.missed * 3 > state.answered {
            drop(state);
            self.give_up();
        }
        runs
    }

    /// The same, and whether the next input was tried and got no answer. That is not held against the program.
    pub fn run_until_missed(&self, inputs: &[&str], caps: Caps) -> (Vec<Run>, bool) {
        let (idle, pace) = {
            let mut state = lock(&self.state);
            (state.idle.pop(), state.pace.unwrap_or(USUAL_TIME))
        };
        let most = USUAL_TIME.div_duration_f64(pace) as usize;
        let count = inputs
            .iter()
            .take(most.clamp(1, MOST_CASES))
            .take_while(|input| input.len() <= LONGEST_INPUT)
            .count();
        if count == 0 || !self.is_in_use() {
            lock(&self.state).idle.extend(idle);
            return (Vec::new(), false);
        }
        let started = Instant::now();
        let answered = idle
            .map_or_else(|| BatchHost::start(&self.recipe), Ok)
            .and_then(|mut host| Ok((host.run(&inputs[..count], caps)?, host)));
        let Ok((runs, host)) = answered else {
            self.give_up();
            return (Vec::new(), false);
        };
        let mut state = lock(&self.state);
        state.idle.push(host);
        state.pace = Some(started.elapsed() / runs.len().max(1) as u32);
        let has_missed = runs.len() < count;
        (runs, has_missed)
    }
}

struct BatchHost {
    process: HostProcess,
    file: File,
    is_new: bool,
}

impl BatchHost {
    fn start(recipe: &Recipe) -> io::Result<Self> {
        let file = unix::stream_file()?;
        file.set_len((INPUTS_START + MOST_CASES * LONGEST_INPUT) as u64)?;
        Ok(Self {
            process: HostProcess::start(recipe, Protocol::Batches(&file))?,
            file,
            is_new: true,
        })
    }

    fn run(&mut self, inputs: &[&str], caps: Caps) -> io::Result<Vec<Run>> {
        self.write_batch(inputs, caps.cpu.min(MOST_CPU))?;
        let (table, has_died) = loop {
            let has_died = self.ask()?;
            let table = self.read_table(inputs.len())?;
            if has_died || table[2] >= inputs.len() as u64 {
                break (table, has_died);
            }
        };
        if std::mem::take(&mut self.is_new)
            && fs::read_dir(self.process.scratch.path())?.next().is_some()
        {
            return Err(io::Error::other("it keeps files"));
        }
        let cases = table[HEADER_WORDS..].as_chunks().0;
        let runs = self.collect(&cases[..cases.len().min(table[2] as usize)], caps);
        for mut stream in self.process.streams().skip(1) {
            // The files keep their pages for the next batch, unless a run has filled them.
            if has_died {
                stream.set_len(0)?;
            }
            stream.rewind()?;
        }
        runs
    }

    fn write_batch(&self, inputs: &[&str], cpu: Duration) -> io::Result<()> {
        let header = [inputs.len() as u64, cpu.as_micros().max(1) as u64, 0];
        self.file
            .write_all_at(header.map(u64::to_ne_bytes).as_flattened(), 0)?;
        let table_start = 8 * HEADER_WORDS;
        let mut bytes = vec![0; INPUTS_START - table_start];
        for (index, input) in inputs.iter().enumerate() {
            let place = [table_start + bytes.len(), input.len()];
            let place = place.map(|number| (number as u64).to_ne_bytes());
            bytes[index * 8 * CASE_WORDS..][..16].copy_from_slice(place.as_flattened());
            bytes.extend(input.as_bytes());
        }
        self.file.write_all_at(&bytes, table_start as u64)
    }

    /// Says whether a case ended the worker.
    fn ask(&mut self) -> io::Result<bool> {
        self.process.requests.write_all(&[0])?;
        let asked = Instant::now();
        while !unix::is_readable(&self.process.replies, TICK) {
            if interrupt::is_raised() || asked.elapsed() > PATIENCE {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
        let mut reply = [0];
        self.process.replies.read_exact(&mut reply)?;
        Ok(reply != [0])
    }

    fn read_table(&self, cases: usize) -> io::Result<Vec<u64>> {
        let mut words = vec![[0; 8]; HEADER_WORDS + cases * CASE_WORDS];
        self.file.read_exact_at(words.as_flattened_mut(), 0)?;
        Ok(words.into_iter().map(u64::from_ne_bytes).collect())
    }

    fn collect(&self, cases: &[[u64; CASE_WORDS]], caps: Caps) -> io::Result<Vec<Run>> {
        let written = |mut file: &File| {
            let mut bytes = vec![0; file.stream_position()?.min(Caps::MOST_OUTPUT) as usize];
            file.read_exact_at(&mut bytes, 0).map(|()| bytes)
        };
        let text = |bytes: &[u8], span: Range<u64>| {
            let part = bytes.get(span.start as usize..span.end as usize)?;
            Some(String::from_utf8_lossy(part).into_owned())
        };
        let (output, errors) = (
            written(&self.process.output)?,
            written(&self.process.errors)?,
        );
        let traces = self.process.trace.as_ref().map(written).transpose()?;
        let mut traces = traces.as_deref().unwrap_or_default();

        let (mut runs, mut output_start, mut errors_start) = (Vec::new(), 0, 0);
        for &[_, _, code, micros, kilobytes, output_end, errors_end] in cases {
            let (Some(stdout), Some(stderr)) = (
                text(&output, output_start..output_end),
                text(&errors, errors_start..errors_end),
            ) else {
                break;
            };
            let (cpu, kilobytes) = (Duration::from_micros(micros), kilobytes / unix::RSS_PER_KB);
            if cpu > caps.cpu || kilobytes / 1024 >= caps.megabytes {
                break;
            }
            (output_start, errors_start) = (output_end, errors_end);
            runs.push(Run {
                end: End::Exited(code as i32),
                stdout,
                stderr,
                cpu,
                wall: cpu,
                kilobytes,
                read_input: true,
                bytes_read: u64::MAX,
                feedback: None,
                trace: trace::split_first(&mut traces).to_vec(),
            });
        }
        Ok(runs)
    }
}
