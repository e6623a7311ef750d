//! Texts and cases that wait on disk if they are large, so that a suite keeps only one such test in memory at a time.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::unix::fs::FileExt;
use std::sync::{Arc, Mutex};

use crate::model::{Error, Size, TestSettings, digest};
use crate::problem::{Problem, Trial};
use crate::program::lock;

/// The longest text that stays in memory.
const SMALL: usize = 1 << 16;

/// It has no name, so it goes however the process ends.
static FILE: Mutex<Option<Arc<File>>> = Mutex::new(None);

#[derive(Clone)]
pub enum Spooled {
    InMemory(Arc<str>),
    OnDisk {
        file: Arc<File>,
        offset: u64,
        len: usize,
    },
}

fn failed(cause: io::Error) -> Error {
    Error::io("keep the large tests in", &std::env::temp_dir(), cause)
}

impl From<String> for Spooled {
    fn from(text: String) -> Self {
        Self::InMemory(text.into())
    }
}

impl Spooled {
    pub fn new(text: &str) -> Result<Self, Error> {
        if text.len() <= SMALL {
            return Ok(Self::InMemory(text.into()));
        }
        let shared = &mut *lock(&FILE);
        let file = match shared {
            Some(file) => file,
            None => shared.insert(tempfile::tempfile().map_err(failed)?.into()),
        };
        let offset = file.stream_position().map_err(failed)?;
        file.write_all(text.as_bytes()).map_err(failed)?;
        Ok(Self::OnDisk {
            file: file.clone(),
            offset,
            len: text.len(),
        })
    }

    pub fn len(&self) -> usize {
        match self {
            Self::InMemory(text) => text.len(),
            Self::OnDisk { len, .. } => *len,
        }
    }

    pub fn read(&self) -> Result<Cow<'_, str>, Error> {
        match self {
            Self::InMemory(text) => Ok(Cow::Borrowed(text)),
            Self::OnDisk { file, offset, len } => {
                let mut bytes = vec![0; *len];
                file.read_exact_at(&mut bytes, *offset).map_err(failed)?;
                String::from_utf8(bytes).map(Cow::Owned).map_err(Error::new)
            }
        }
    }
}

/// A trial that is put aside, and what is needed to choose it and sort it.
pub struct Held<'a> {
    problem: &'a Problem,
    /// `None` if it is large, and must be read again.
    small: Option<Trial<'a>>,
    pub input: Spooled,
    pub answer: Option<Spooled>,
    settings: Option<Arc<TestSettings>>,
    pub digest: String,
    pub size: Size,
    pub load: f64,
    pub fullness: f64,
}

impl<'a> Held<'a> {
    /// The reference is not asked for its answer.
    pub fn unanswered(trial: Trial<'a>) -> Result<Self, Error> {
        Ok(Self {
            problem: trial.problem,
            input: Spooled::new(trial.input())?,
            answer: None,
            settings: trial.case.settings().cloned(),
            digest: digest(trial.input()),
            size: trial.size(),
            load: trial.load(),
            fullness: trial.problem.source.fullness(&trial.case),
            small: (trial.input().len() <= SMALL).then_some(trial),
        })
    }

    pub fn answered(trial: Trial<'a>) -> Result<Self, Error> {
        let answer = trial.answer()?.map(Spooled::new).transpose()?;
        Ok(Self {
            answer,
            ..Self::unanswered(trial)?
        })
    }

    pub fn trial(&self) -> Result<Cow<'_, Trial<'a>>, Error> {
        if let Some(trial) = &self.small {
            return Ok(Cow::Borrowed(trial));
        }
        let mut trial = Trial::read_back(self.problem, &self.input.read()?)?;
        trial.case = trial.case.with_settings(self.settings.as_ref());
        if let Some(answer) = &self.answer {
            trial.case.set_answer(answer.read()?.into_owned());
        }
        Ok(Cow::Owned(trial))
    }

    /// Small cases come first. Among equals, the order does not depend on how they were found.
    pub fn sort_key(&self) -> (Size, String) {
        (
            self.size.clone(),
            self.small
                .as_ref()
                .map_or(self.digest.as_str(), Trial::input)
                .to_owned(),
        )
    }
}
