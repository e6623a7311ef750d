//! The flags that `hunt` and `shrink` have in common.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::cli::given::GivenArgs;
use crate::cli::subjects::{SubjectArgs, Test, seconds};
use crate::cli::{console, hang, page};
use crate::model::Error;
use crate::problem::Problem;
use crate::program::Program;
use crate::search::Hunt;
use crate::search::traced_builds::Guidance;
use crate::subject::external::Budget;

#[derive(clap::Args)]
pub(super) struct Shared {
    /// Fix the stream of cases [default: random]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
    /// Search on this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Where stored cases live
    #[arg(long, value_name = "DIR", default_value = "corpus")]
    corpus: PathBuf,
    /// Neither replay nor save cases, the built-in ones included
    #[arg(long)]
    pub(super) no_corpus: bool,
    /// Stop shrinking after this many runs [default: 10000]
    #[arg(long, value_name = "N")]
    shrink_runs: Option<u64>,
    /// Stop shrinking a program's failure after this long [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    shrink_time: Option<Duration>,
    /// Trace no program, and search only by the problem's shapes
    #[arg(long)]
    no_guidance: bool,
    /// Try small edits of a C, C++, Python or Java program, and point to the faulty line
    #[arg(long)]
    pub(super) locate: bool,
    /// Start no new edit after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "30", requires = "locate")]
    pub(super) locate_time: Duration,
    /// Also write the counterexample as a page
    #[arg(long, value_name = "FILE", value_parser = page::parser())]
    pub(super) html: Option<PathBuf>,
    /// Also print what the search and each shrink pass did
    #[arg(long)]
    pub(super) stats: bool,
    /// Print one JSON object for each program or solver
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) given: GivenArgs,
}

impl Shared {
    pub(super) fn hunt(&self) -> Hunt {
        let usual = Hunt::new();
        Hunt {
            seed: self.seed.unwrap_or(usual.seed),
            jobs: self.jobs.map_or(usual.jobs, usize::from),
            corpus: (!self.no_corpus).then(|| self.corpus.clone()),
            shipped_corpus: !self.no_corpus,
            shrink_runs: self.shrink_runs.unwrap_or(usual.shrink_runs),
            shrink_time: self.shrink_time.unwrap_or(usual.shrink_time),
            ..usual
        }
    }

    /// `None` unless the subject is the user's program.
    pub(super) fn guidance(
        &self,
        subjects: &SubjectArgs,
        problem: &Problem,
        program: Option<&Program>,
    ) -> Result<Option<Guidance>, Error> {
        let program = program.filter(|_| !self.no_guidance);
        program
            .map(|program| Guidance::new(problem, program, subjects.source(problem)?))
            .transpose()
    }

    /// Calls `test` with each subject, and watches the problem's own solvers for a hang.
    pub(super) fn each(
        &self,
        subjects: &SubjectArgs,
        problem: &Problem,
        program: Option<&Program>,
        budget: Budget,
        test: Test,
    ) -> Result<(), Error> {
        if !subjects.are_own_solvers() {
            return subjects.each(problem, program, budget, test);
        }
        let mut words: Vec<OsString> = vec![
            "shrink".into(),
            problem.name.as_str().into(),
            "--corpus".into(),
            self.corpus.clone().into(),
        ];
        let valued = [
            ("--seed", self.seed.map(|seed| seed.to_string())),
            (
                "--shrink-runs",
                self.shrink_runs.map(|runs| runs.to_string()),
            ),
            (
                "--shrink-time",
                self.shrink_time.map(|time| time.as_secs_f64().to_string()),
            ),
        ];
        let switches = [
            ("--no-corpus", self.no_corpus),
            ("--stats", self.stats),
            ("--json", self.json),
        ];
        words.extend(
            console::flags(valued, switches)
                .into_iter()
                .map(OsString::from),
        );
        words.extend(
            self.html
                .iter()
                .flat_map(|path| ["--html".into(), path.into()]),
        );
        subjects.each(problem, None, budget, &mut |subject| {
            hang::watching(subject, &words, &mut *test)
        })
    }
}
