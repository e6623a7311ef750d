//! A program's mutants, built and ready to run.

use std::sync::OnceLock;
use std::time::Duration;

use super::build::build;
use super::edit::Edit;
use super::mutable::Mutable;
use super::switch::header;
use crate::model::message::count;
use crate::model::{Error, interrupt};
use crate::program::batch;
use crate::program::language::Kind;
use crate::program::run::{Caps, Job, Run};
use crate::program::runner::{Mode, Program};

/// `None` for a run that crashed or took too long in a batch, which cannot tell those apart.
pub type MutantRun = Option<Run>;

pub struct Mutants {
    pub original: Mutable,
    /// A mutant is known by its edit's index.
    pub edits: Vec<Edit>,
    switched: Program,
    own_builds: Vec<OnceLock<Option<Program>>>,
    /// The edits that were left out though the compiler did not name them.
    unblamed: usize,
}

impl Mutants {
    /// Builds `edits`, which are some of the original's in their order. Those that do not compile are left out.
    ///
    /// Optimizing takes some seconds, and pays only if there are large inputs to run.
    pub fn build(
        original: Mutable,
        mut edits: Vec<Edit>,
        is_optimized: bool,
    ) -> Result<Self, Error> {
        let (commands, unblamed) = build(&original, &mut edits, is_optimized)?;
        let name = original.path.display().to_string();
        Ok(Self {
            switched: Program::new(name, commands, Some(original.language), &original.options),
            own_builds: edits.iter().map(|_| OnceLock::new()).collect(),
            edits,
            original,
            unblamed,
        })
    }

    /// Says so if edits were left out that may have been sound.
    pub fn note(&self) -> Option<String> {
        let edits = count(self.unblamed, "edit");
        (self.unblamed > 0).then(|| {
            format!(
                "the less likely {edits} were left out, as the compiler refused a build with all"
            )
        })
    }

    /// What a judge would allow the program.
    pub fn caps(&self) -> Caps {
        self.switched.caps
    }

    /// What a mutant's run may take beyond the work itself: a tick of the clock, compiling the script, or a cold runtime.
    pub fn slack(&self) -> Duration {
        let Mutable {
            language, options, ..
        } = &self.original;
        Duration::from_millis(match language.kind {
            Kind::Java => 400,
            Kind::Python if options.tools.pypy => 400,
            Kind::Python => 25 + self.original.text().len() as u64 / 200,
            _ => 12,
        })
    }

    /// Builds the mutant if it needs that.
    pub fn compiles(&self, mutant: usize) -> Result<bool, Error> {
        Ok(self.program_for(Some(mutant))?.is_some())
    }

    /// The mutant built by itself, as a judge would build it. `None` if it does not compile.
    pub fn own_build(&self, mutant: usize) -> Result<Option<&Program>, Error> {
        if self.own_builds[mutant].get().is_none() {
            let _ = self.own_builds[mutant].set(self.original.build_with(&self.edits[mutant])?);
        }
        Ok(self.own_builds[mutant].get().and_then(Option::as_ref))
    }

    /// The build that has the mutant, and what its inputs must start with.
    fn program_for(&self, mutant: Option<usize>) -> Result<Option<(&Program, String)>, Error> {
        match mutant {
            Some(index) if self.edits[index].needs_own_build() => Ok(self
                .own_build(index)?
                .map(|program| (program, String::new()))),
            _ => Ok(Some((&self.switched, header(mutant)))),
        }
    }

    /// One run of a mutant, or with `None` of the program as it is.
    pub fn run(
        &self,
        mutant: Option<usize>,
        input: &str,
        caps: Caps,
        mode: Mode,
    ) -> Result<MutantRun, Error> {
        let Some((program, start)) = self.program_for(mutant)? else {
            return Ok(None);
        };
        match program.run(&Job::new(&(start + input), caps), mode) {
            // A mutant may crash in a way that looks like a fault of the set-up.
            Err(_) if mutant.is_some() => interrupt::check().map(|()| None),
            run => run.map(Some),
        }
    }

    /// The runs of at least the first of `inputs`, as quickly as they can be had. Only the last may be `None`.
    pub fn run_some(
        &self,
        mutant: Option<usize>,
        inputs: &[&str],
        caps: Caps,
    ) -> Result<Vec<MutantRun>, Error> {
        let Some((program, start)) = self.program_for(mutant)? else {
            return Ok(vec![None]);
        };
        let mut runs = Vec::new();
        if let Some(batches) = program
            .batches
            .as_ref()
            .filter(|_| caps.cpu <= batch::MOST_CPU)
        {
            let short = inputs
                .iter()
                .take(batch::MOST_CASES)
                .take_while(|input| input.len() < batch::LONGEST_INPUT);
            let whole: Vec<String> = short.map(|input| format!("{start}{input}")).collect();
            let whole: Vec<&str> = whole.iter().map(String::as_str).collect();
            let (answered, has_missed) = batches.run_until_missed(&whole, caps);
            runs.extend(answered.into_iter().map(Some));
            runs.extend(has_missed.then_some(None));
        }
        interrupt::check()?;
        if runs.is_empty() {
            runs.push(self.run(mutant, inputs[0], caps, Mode::Warm)?);
        }
        Ok(runs)
    }

    /// The unedited program's run. If a batch cannot answer a quick case, no mutant is put in one.
    pub fn run_unedited(&self, input: &str, caps: Caps) -> Result<MutantRun, Error> {
        let brief = Caps {
            cpu: caps.cpu.min(batch::MOST_CPU),
            ..caps
        };
        if input.len() < batch::LONGEST_INPUT
            && let Some(Some(run)) = self.run_some(None, &[input], brief)?.pop()
            && !run.end.is_by_limit()
        {
            return Ok(Some(run));
        }
        let run = self.run(None, input, caps, Mode::Warm)?;
        let is_quick = |run: &Run| run.end.is_success() && run.cpu < Duration::from_millis(30);
        if input.len() < batch::LONGEST_INPUT && run.as_ref().is_some_and(is_quick) {
            self.switched.stop_batches();
        }
        Ok(run)
    }
}
