//! A host is a process that runs a program once for each request, and this is its supervisor.
//!
//! The host's standard streams are files that both sides share. `COUNTERSPELL_HOST` gives it two pipes and a
//! CPU backstop in seconds. A request is one line of extra arguments. The host replies with native 64-bit
//! integers: first the run's process id (0 if it runs inside the host, minus `errno` if it cannot start), then
//! its wait status, CPU microseconds, peak memory, and whether it left anything behind.

use std::fs::{self, File, FileTimes};
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant, SystemTime};

use super::host_process::{HostProcess, LARGEST_FILE, Protocol, Recipe, START_UP, TICK};
use super::processes::{self, SEES_USAGE, Usage};
use super::run::{End, Job, Run};
use super::unix;
use crate::model::{NamedFiles, Verdict, interrupt};

const KEPT_OF_STDERR: u64 = 32 << 10;

pub struct Host {
    process: HostProcess,
    files: NamedFiles,
    /// Set once it must not be used again.
    pub spoiled: bool,
}

impl Host {
    pub fn start(recipe: &Recipe) -> io::Result<Self> {
        Ok(Self {
            process: HostProcess::start(recipe, Protocol::Single)?,
            files: recipe.files.clone(),
            spoiled: false,
        })
    }

    pub fn run(&mut self, job: &Job) -> io::Result<Run> {
        self.spoiled = true;
        self.set_up(job)?;
        self.process
            .requests
            .write_all(format!("{}\n", job.arguments).as_bytes())?;
        let asked = Instant::now();
        while !unix::is_readable(&self.process.replies, TICK) {
            if interrupt::is_raised() || asked.elapsed() > START_UP {
                return Err(io::Error::other("it did not start"));
            }
        }
        let [pid] = self.reply()?;
        let pid = u32::try_from(pid).map_err(|_| io::Error::from_raw_os_error(-pid as i32))?;

        let started = Instant::now();
        let (stopped, seen) = self
            .supervise(job, pid)
            .inspect_err(|_| processes::kill_group(pid))?;
        let (end, usage) = match stopped {
            Some(end) => {
                processes::kill_group(pid);
                (end, seen)
            }
            None => {
                let (end, mut usage) = self.finish()?;
                if pid == 0 && SEES_USAGE {
                    // A run inside the host is timed there by the clock, which a busy machine stretches.
                    usage.cpu = usage.cpu.min(seen.cpu + 2 * TICK);
                }
                (end, usage)
            }
        };
        self.collect(job, end, usage, started.elapsed())
    }

    fn set_up(&mut self, job: &Job) -> io::Result<()> {
        for mut stream in self.process.streams() {
            stream.set_len(0)?;
            stream.rewind()?;
        }
        self.process.input.write_all_at(job.input.as_bytes(), 0)?;
        // Reading through `/dev/stdin` or `mmap` moves no shared offset, but does set the time of access.
        self.process
            .input
            .set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH))?;
        let named = self.files.input.as_deref().map(|name| (name, job.input));
        for (name, text) in job.files.iter().chain(&named) {
            let path = self.process.scratch.path().join(name);
            if name.contains('/') {
                fs::create_dir_all(crate::model::files::folder_of(&path))?;
            }
            fs::write(path, text)?;
        }
        Ok(())
    }

    fn reply<const N: usize>(&mut self) -> io::Result<[i64; N]> {
        let mut bytes = [[0; 8]; N];
        self.process.replies.read_exact(bytes.as_flattened_mut())?;
        Ok(bytes.map(i64::from_ne_bytes))
    }

    /// Waits until the run ends, or must be stopped. Also returns what it had used when last seen.
    ///
    /// The clock counts only while none of its threads is ready to run. On a busy machine a program may wait long for
    /// a core, and that is no fault of its own.
    fn supervise(&self, job: &Job, pid: u32) -> io::Result<(Option<End>, Usage)> {
        let (host, started) = (self.process.id(), Instant::now());
        let (mut usage, mut ticks, mut host_cpu) = (Usage::default(), 0, None);
        let (mut idle, mut last_look, mut last_cpu) = (Duration::ZERO, started, Duration::ZERO);
        while !unix::is_readable(&self.process.replies, TICK) {
            if interrupt::is_raised() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            // Finding its children means reading all of /proc, which is too dear for every tick.
            ticks += 1;
            let looks_closely = ticks % 8 == 0;
            let mut is_working = true;
            if pid == 0 {
                let cpu = processes::usage_of(host).cpu;
                usage.cpu = cpu
                    .saturating_sub(*host_cpu.get_or_insert(cpu))
                    .min(started.elapsed());
                is_working = !looks_closely || processes::is_working(host);
            } else if looks_closely {
                (usage, is_working) = processes::usage_below(host);
            } else {
                usage = processes::usage_of(pid);
            }
            if let Some(verdict) = self.broken_limit(job, usage)? {
                return Ok((Some(End::Stopped(verdict)), usage));
            }
            if looks_closely {
                if !is_working {
                    idle += last_look
                        .elapsed()
                        .saturating_sub(usage.cpu.saturating_sub(last_cpu));
                }
                (last_look, last_cpu) = (Instant::now(), usage.cpu);
            }
            if idle > job.caps.longest_wait() {
                return Ok((
                    Some(if SEES_USAGE {
                        End::Stalled
                    } else {
                        End::Stopped(Verdict::TimeLimit)
                    }),
                    usage,
                ));
            }
        }
        Ok((None, usage))
    }

    fn broken_limit(&self, job: &Job, usage: Usage) -> io::Result<Option<Verdict>> {
        let floods = self.process.output.metadata()?.len() > job.caps.output
            || self.process.errors.metadata()?.len() >= LARGEST_FILE;
        let limits = [
            (floods, Verdict::OutputLimit),
            (
                usage.kilobytes / 1024 >= job.caps.megabytes,
                Verdict::MemoryLimit,
            ),
            (usage.cpu > job.caps.cpu, Verdict::TimeLimit),
        ];
        Ok(limits
            .into_iter()
            .find_map(|(broken, verdict)| broken.then_some(verdict)))
    }

    fn finish(&mut self) -> io::Result<(End, Usage)> {
        let [status, micros, memory, strays] = self.reply()?;
        self.spoiled = strays != 0;
        let status = ExitStatus::from_raw(status as i32);
        let end = match status.signal() {
            Some(signal) if unix::is_file_size_signal(signal) => End::Stopped(Verdict::OutputLimit),
            Some(signal) => End::Signalled(signal),
            None => End::Exited(status.code().unwrap_or(1)),
        };
        Ok((
            end,
            Usage {
                cpu: Duration::from_micros(micros as u64),
                kilobytes: memory as u64 / unix::RSS_PER_KB,
            },
        ))
    }

    fn collect(&mut self, job: &Job, end: End, usage: Usage, wall: Duration) -> io::Result<Run> {
        let end = match (end, self.broken_limit(job, usage)?) {
            // A stack overflow fills memory on its way, but is a crash.
            (End::Stopped(_) | End::Stalled, _)
            | (End::Signalled(_), Some(Verdict::MemoryLimit))
            | (_, None) => end,
            (_, Some(verdict)) => End::Stopped(verdict),
        };
        let read = |stream: &File, most: u64, from_end: bool| {
            let len = stream.metadata()?.len();
            let mut bytes = vec![0; len.min(most) as usize];
            let count = stream.read_at(
                &mut bytes,
                if from_end {
                    len.saturating_sub(most)
                } else {
                    0
                },
            )?;
            io::Result::Ok(String::from_utf8_lossy(&bytes[..count]).into_owned())
        };
        let kept = if end == End::Stopped(Verdict::OutputLimit) {
            256
        } else {
            job.caps.output
        };
        let named = self
            .files
            .output
            .as_ref()
            .and_then(|name| File::open(self.process.scratch.path().join(name)).ok());
        let (stdout, stderr) = (
            read(named.as_ref().unwrap_or(&self.process.output), kept, false)?,
            read(&self.process.errors, KEPT_OF_STDERR, true)?,
        );
        let bytes_read = self.process.input.stream_position()?;
        let read_input = self.files.input.is_some()
            || bytes_read > 0
            || self.process.input.metadata()?.accessed()? > SystemTime::UNIX_EPOCH;
        let feedback = job.feedback.and_then(|name| {
            read(
                &File::open(self.process.scratch.path().join(name)).ok()?,
                KEPT_OF_STDERR,
                true,
            )
            .ok()
        });
        let mut trace = Vec::new();
        if let Some(mut file) = self.process.trace.as_ref() {
            file.rewind()?;
            file.read_to_end(&mut trace)?;
        }
        self.spoiled |= self.clear_scratch().is_err();
        Ok(Run {
            end,
            stdout,
            stderr,
            cpu: usage.cpu,
            wall,
            kilobytes: usage.kilobytes,
            read_input,
            bytes_read,
            feedback,
            trace,
        })
    }

    fn clear_scratch(&self) -> io::Result<()> {
        for entry in fs::read_dir(self.process.scratch.path())? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                fs::remove_dir_all(entry.path())?
            } else {
                fs::remove_file(entry.path())?
            }
        }
        Ok(())
    }
}
