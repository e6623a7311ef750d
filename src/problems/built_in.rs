//! What the built-in problems have in common as contests.

use crate::contest::{Judging, Package, Sources};
use crate::model::input::parse;
use crate::model::{Error, Problem, Trial};

pub fn samples<'a, P: Problem>(
    problem: &'a P,
    inputs: [&str; 2],
) -> Result<Vec<(String, Trial<'a, P>)>, Error> {
    let mut samples = Vec::new();
    for (number, input) in (1..).zip(inputs) {
        let case = parse(problem, input.as_bytes()).map_err(Error::new)?.case;
        samples.push((format!("sample {number}"), Trial::new(problem, case)));
    }
    Ok(samples)
}

pub fn package(
    title: &str,
    statement: &str,
    layout: &str,
    right: Sources,
    wrong: Sources,
) -> Package {
    Package {
        title: title.to_owned(),
        statement: Some(statement.to_owned()),
        // The package formats have no name for MIT or Apache-2.0.
        licence: Some((
            "permission".to_owned(),
            "The counterspell authors (MIT OR Apache-2.0)".to_owned(),
        )),
        layout: Some(layout.to_owned()),
        validator: None,
        judging: Judging::Tokens,
        accepted: vec![right],
        wrong: vec![wrong],
    }
}
