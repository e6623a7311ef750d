//! The flags that name a problem's parts, for those who have no problem folder.

use std::path::PathBuf;

use crate::problems::folder::Given;

#[derive(clap::Args)]
#[command(next_help_heading = "A problem without a folder")]
pub struct GivenArgs {
    /// A slow or accepted solution, which gives the right answers
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// A program that prints a random input; it gets a seed as its last argument
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// The generator's arguments. The seed follows them, or stands where they have {seed}
    #[arg(
        long,
        value_name = "WORDS",
        allow_hyphen_values = true,
        requires = "generator"
    )]
    generator_args: Option<String>,
    /// A folder of sample inputs and answers. Without a generator, the format is guessed from them
    #[arg(long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// A program that reads an input, and exits with 0 or 42 if it is legal
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// A testlib or Kattis checker, for a problem with several right answers
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// Numbers in the output may be off by this much, absolutely or relatively
    #[arg(long, value_name = "X", value_parser = tolerance, conflicts_with = "checker")]
    tolerance: Option<f64>,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|tolerance| (0.0..=1.0).contains(tolerance))
        .ok_or("expected a number from 0 to 1, such as 1e-6")
}

impl GivenArgs {
    /// `None` if no such flag was given.
    pub fn parts(&self) -> Option<Given> {
        let given = Given {
            reference: self.reference.clone(),
            generator: self.generator.clone(),
            generator_arguments: self.generator_args.clone(),
            samples: self.samples.clone(),
            validator: self.validator.clone(),
            checker: self.checker.clone(),
            tolerance: self.tolerance,
            example: None,
        };
        (given != Given::default()).then_some(given)
    }

    /// The same flags again, for a command that is suggested to the user.
    pub fn repeated(&self) -> Vec<String> {
        let files = [
            ("--samples", &self.samples),
            ("--reference", &self.reference),
            ("--validator", &self.validator),
            ("--checker", &self.checker),
        ];
        let files = files.into_iter().filter_map(|(flag, path)| {
            Some([flag.to_owned(), path.as_ref()?.display().to_string()])
        });
        files
            .chain(
                self.tolerance
                    .map(|tolerance| ["--tolerance".to_owned(), format!("{tolerance:e}")]),
            )
            .flatten()
            .collect()
    }
}
