//! The one way by which every input gets to a check's functions: examples, stored inputs, the search and shrinking.

use super::fault::Outcome;
use super::generator::Case;
use super::placement::Placement;
use super::report;
use super::runner::{Patience, Portable, Request, Runner, Unguarded};
use super::settings::Settings;
use super::trial::{Agreement, Announce, Property, Trial};
use crate::base::Error;
use crate::tape::Recorder;

/// `Debug`, where the type has it.
pub type Show<T> = Option<fn(&T) -> String>;

pub struct Judge<'p, T: ?Sized> {
    pub runner: Box<dyn Runner>,
    property: Property<'p, T>,
    agreement: Agreement,
    show: Show<T>,
    verbose: bool,
}

impl<'p, T: ?Sized> Judge<'p, T> {
    pub fn new(property: Property<'p, T>, show: Show<T>, settings: &Settings) -> Self {
        Self {
            runner: Box::new(Unguarded),
            property,
            agreement: settings.agreement,
            show,
            verbose: settings.verbose,
        }
    }

    /// `None` if the type cannot be printed.
    pub fn printed(&self, input: &T) -> Option<String> {
        self.show.map(|show| show(input))
    }

    pub fn printed_case(&self, case: &Case<T>) -> String {
        let choices = || format!("what is drawn from {:?}", Recorder::values_of(&case.tape));
        self.printed(&case.input).unwrap_or_else(choices)
    }

    /// Runs the functions on this thread, whatever the runner is.
    #[cfg(isolation)]
    pub fn run_here(&mut self, input: &T, request: &Request, announce: Announce) -> Outcome {
        trial(
            announce,
            request.placement,
            request.patience,
            self.agreement,
        )
        .run(self.property, input)
    }

    pub fn run(
        &mut self,
        input: &T,
        portable: &(dyn Fn() -> Portable + Sync),
        placement: Placement,
        patience: Patience,
    ) -> Result<Outcome, Error> {
        self.runner.run(
            &mut |announce| {
                trial(announce, placement, patience, self.agreement).run(self.property, input)
            },
            &|| Request {
                input: portable(),
                placement,
                patience,
            },
        )
    }

    pub fn run_case(&mut self, case: &Case<T>, patience: Patience) -> Result<Outcome, Error> {
        let tape = &case.tape;
        let portable = || Portable::Choices(Recorder::values_of(tape));
        self.run(&case.input, &portable, case.placement, patience)
    }

    /// For a new case. It waits in full only if that seems to hang.
    pub fn judge(&mut self, case: &Case<T>) -> Result<Outcome, Error> {
        if self.verbose {
            eprintln!(
                "{}",
                report::Input::new(self.printed_case(case), case).on_one_line()
            );
        }
        match self.run_case(case, Patience::Short)? {
            Outcome::Failed(fault) if fault.is_hang() && self.runner.is_isolated() => {
                self.run_case(case, Patience::Full)
            }
            outcome => Ok(outcome),
        }
    }
}

fn trial(
    announce: Announce,
    placement: Placement,
    patience: Patience,
    agreement: Agreement,
) -> Trial {
    Trial {
        announce,
        placement,
        agreement,
        is_traced: patience == Patience::Full,
    }
}
