//! The record beside a stored input: its right answer, what it broke, and where it came from.

use serde::{Deserialize, Serialize};

use crate::model::files::decode;
use crate::model::{Error, Verdict};
use crate::problem::Problem;

const FORMAT: i64 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    format: i64,
    /// Format 1 has an empty one where the problem has no reference.
    answer: String,
    pub broke: Option<String>,
    pub verdict: Option<Verdict>,
    pub origin: String,
    /// Whether the reference is too slow for the input.
    #[serde(
        default,
        rename = "unanswered",
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub is_unanswered: bool,
    /// Hashes of what vouches for the input. With none, it is taken as legal in any problem that can read it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sources: Vec<String>,
}

impl Record {
    pub fn new(
        answer: Option<&str>,
        broke: Option<&str>,
        verdict: Option<Verdict>,
        origin: &str,
    ) -> Self {
        Self {
            format: FORMAT,
            answer: answer.unwrap_or_default().to_owned(),
            broke: broke.map(str::to_owned),
            verdict,
            origin: origin.to_owned(),
            is_unanswered: false,
            sources: Vec::new(),
        }
    }

    /// For an input that the problem's source has made. It is vouched for until that source changes.
    pub fn made_by(mut self, problem: &Problem) -> Self {
        let hash = &problem.about.source_hash;
        self.sources
            .extend((!hash.is_empty()).then(|| hash.clone()));
        self
    }

    /// For an input that the user has brought. It stays the problem's when the source changes.
    pub fn brought_to(mut self, problem: &Problem) -> Self {
        let hash = &problem.about.place_hash;
        self.sources
            .extend((!hash.is_empty()).then(|| hash.clone()));
        self.made_by(problem)
    }

    pub fn belongs_to(&self, problem: &Problem) -> bool {
        let is_own =
            |hash: &String| [&problem.about.source_hash, &problem.about.place_hash].contains(&hash);
        self.sources.is_empty() || self.sources.iter().any(is_own)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let damaged =
            |cause: toml::de::Error| Error::new(format!("damaged record: {}", cause.message()));
        let table: toml::Table = toml::from_str(&decode(bytes)?).map_err(damaged)?;
        // The version comes first: a newer record need not have today's fields.
        match table.get("format").and_then(toml::Value::as_integer) {
            Some(FORMAT) => table.try_into().map_err(damaged),
            Some(newer) if newer > FORMAT => Err(Error::new(format!(
                "its format is {newer}, and this counterspell reads only {FORMAT}; upgrade to read it"
            ))),
            _ => Err(Error::new("damaged record: it has no valid format version")),
        }
    }

    pub fn answer(&self) -> Option<&str> {
        (!self.answer.is_empty()).then_some(&self.answer)
    }

    pub fn text(&self) -> Result<String, Error> {
        toml::to_string(self).map_err(Error::new)
    }

    pub fn is_same_finding(&self, other: &Self) -> bool {
        (&self.answer, &self.broke, self.verdict) == (&other.answer, &other.broke, other.verdict)
            && self.sources == other.sources
    }
}
