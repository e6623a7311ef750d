//! Reads a Polygon package. A test whose file is absent is made by the generator that `problem.xml` names for it.

use std::sync::Arc;

use roxmltree::Node;
use serde_json::Value;

use super::root::{Root, obstacle, references_among};
use super::settings::{self, number};
use crate::model::Verdict::{Accepted, MemoryLimit, OutputLimit, TimeLimit, WrongAnswer};
use crate::model::message::count;
use crate::model::{
    Aggregation, Error, Expectation, Group, Member, NamedFiles, ProgramFile, Protocol, Submissions,
    TestSettings,
};
use crate::problems::folder::parts::{Parts, StoredTest, TestInput, Validator};

fn children<'a, 'x>(node: Node<'a, 'x>, name: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children()
        .filter(move |child| child.has_tag_name(name))
}

/// The elements at the end of a path of names.
fn at<'a, 'x>(node: Node<'a, 'x>, path: &[&'static str]) -> Vec<Node<'a, 'x>> {
    path.iter().fold(vec![node], |nodes, name| {
        nodes
            .into_iter()
            .flat_map(|node| children(node, name))
            .collect()
    })
}

fn text_of(node: Node, name: &'static str) -> Value {
    children(node, name)
        .next()
        .and_then(|child| child.text())
        .map_or(Value::Null, Into::into)
}

pub fn read(root: &Root) -> Result<Parts, Error> {
    let text = root.text("problem.xml")?.unwrap_or_default();
    let document =
        settings::xml(&text).map_err(|cause| root.refusal(format!("problem.xml: {cause}")))?;
    let (top, mut parts) = (document.root_element(), Parts::default());
    if !at(top, &["assets", "interactor"]).is_empty() {
        return Err(root.refusal("interactive problems are not supported, only those that read one input and print one output"));
    }
    for judging in at(top, &["judging"]) {
        let named = |attribute| match judging.attribute(attribute).unwrap_or_default() {
            "" | "stdin" | "stdout" => Ok(None),
            name if NamedFiles::is_plain_name(name) => Ok(Some(name.to_owned())),
            _ => Err(root.refusal(format!("its {attribute}: {}", NamedFiles::WANTED))),
        };
        parts.build.files = NamedFiles {
            input: named("input-file")?,
            output: named("output-file")?,
        };
        if judging
            .attribute("run-count")
            .is_some_and(|runs| runs != "1")
        {
            return Err(root.refusal("problems that run a solution twice are not supported"));
        }
    }
    let program = |node: Node| -> Result<Option<ProgramFile>, Error> {
        let Some((source, path)) =
            children(node, "source").find_map(|source| Some((source, source.attribute("path")?)))
        else {
            return Ok(None);
        };
        let kind = source.attribute("type").unwrap_or_default();
        let like = ProgramFile {
            header_folders: vec![root.folder.join("files")],
            standard: standard_of(kind),
            prefers_pypy: kind.contains("pypy"),
            ..ProgramFile::default()
        };
        Ok(Some(root.program(&root.inside(path)?, &like)))
    };
    let programs = |path: &[&'static str]| {
        at(top, path)
            .into_iter()
            .filter_map(|node| program(node).transpose())
            .collect::<Result<Vec<_>, _>>()
    };

    if let Some(checker) = programs(&["assets", "checker"])?.pop() {
        if let Some(obstacle) = obstacle(&checker.path) {
            return Err(root.refusal(format!(
                "its checker {} cannot be run: {obstacle}",
                checker.name
            )));
        }
        parts.checker = Some((checker, Some(Protocol::Testlib)));
    }
    for program in [
        programs(&["assets", "validators", "validator"])?,
        programs(&["assets", "validator"])?,
    ]
    .concat()
    {
        match obstacle(&program.path) {
            Some(obstacle) => {
                parts.warnings.push(format!("the validator {} cannot be run: {obstacle}. So an input that is made here may be illegal", program.name));
                parts.lacks_a_validator = true;
            }
            None => parts.validators.push(Validator {
                program,
                accepts_with: &[0],
            }),
        }
    }

    let mut list = Vec::new();
    for node in at(top, &["assets", "solutions", "solution"]) {
        if let (Some(program), Some(expected)) = (
            program(node)?,
            expectation(node.attribute("tag").unwrap_or_default()),
        ) {
            let place = if expected.name == "main" {
                0
            } else {
                list.len()
            };
            list.insert(place, root.submission(&program.path, &program, expected));
        }
    }
    let (main, others) = list.split_at(list.len().min(1));
    parts.references = [references_among(main), references_among(others)].concat();
    parts.submissions = Some(Submissions {
        list,
        ..Submissions::default()
    });

    let testsets = at(top, &["judging", "testset"]);
    let testset = testsets
        .iter()
        .find(|testset| testset.attribute("name") == Some("tests"))
        .or(testsets.first());
    let &testset = testset.ok_or_else(|| root.refusal("problem.xml has no testset"))?;
    let limits = || {
        let seconds = number(&text_of(testset, "time-limit"), "time limit")?
            .map(|milliseconds| milliseconds / 1000.0);
        let bytes = number(&text_of(testset, "memory-limit"), "memory limit")?;
        settings::limits(
            seconds,
            bytes.map_or(256.0, |bytes| bytes / f64::from(1 << 20)),
        )
    };
    parts.limits = limits().map_err(|cause| root.refusal(cause))?;
    read_tests(
        root,
        testset,
        &programs(&["files", "executables", "executable"])?,
        &mut parts,
    )?;
    parts.about.title = at(top, &["names", "name"])
        .first()
        .and_then(|name| name.attribute("value"))
        .map(str::to_owned);
    Ok(parts)
}

fn read_tests(
    root: &Root,
    testset: Node,
    generators: &[ProgramFile],
    parts: &mut Parts,
) -> Result<(), Error> {
    let (mut missing, mut scored) = (0, Vec::new());
    for (number, test) in (1..).zip(at(testset, &["tests", "test"])) {
        let file = |pattern, usual| {
            let path = root.inside(&numbered(
                text_of(testset, pattern).as_str().unwrap_or(usual),
                number,
            ))?;
            Ok::<_, Error>(path.is_file().then_some(path))
        };
        let command = test
            .attribute("cmd")
            .filter(|_| !test.has_attribute("from-file"))
            .unwrap_or_default();
        let stage = |command: &str| {
            let (name, arguments) = command.split_once(' ').unwrap_or((command, ""));
            let is_named =
                |own: &&ProgramFile| own.path.file_stem().is_some_and(|stem| stem == name);
            let generator = generators
                .iter()
                .find(is_named)
                .filter(|own| obstacle(&own.path).is_none())?;
            Some(ProgramFile {
                arguments: arguments.to_owned(),
                ..generator.clone()
            })
        };
        let pipeline = command.split(" | ").map(str::trim).map(stage).collect();
        let input = match (file("input-path-pattern", "tests/%02d")?, pipeline) {
            (Some(path), _) => TestInput::File(path),
            (None, Some(pipeline)) => TestInput::Generated(pipeline),
            (None, _) => {
                missing += 1;
                continue;
            }
        };
        let (answer, is_sample) = (
            file("answer-path-pattern", "tests/%02d.a")?,
            test.attribute("sample") == Some("true"),
        );
        let group = test.attribute("group").unwrap_or_default();
        scored.push((number.to_string(), group, points(test)));
        // Polygon tells a validator the group in this way, and testlib reads it.
        let flags = |own: &Validator| {
            (
                own.program.name.clone(),
                format!("--testset tests --group {group}"),
            )
        };
        let settings = TestSettings {
            validator_arguments: parts.validators.iter().map(flags).collect(),
            ..TestSettings::default()
        };
        parts.tests.push(StoredTest {
            name: number.to_string(),
            input,
            answer,
            is_sample,
            settings: (!group.is_empty()).then(|| Arc::new(settings)),
        });
    }
    if let Some(submissions) = &mut parts.submissions {
        submissions.groups = groups(testset, &scored);
    }
    parts.missing_tests = missing;
    if missing > 0 {
        parts.warnings.push(format!("left out {} with no file and no generator that can be run; a full package has every file", count(missing, "test")));
    }
    Ok(())
}

fn points(node: Node) -> Option<f64> {
    node.attribute("points")?
        .parse()
        .ok()
        .filter(|points: &f64| points.is_finite())
}

/// `tests` has the name, the group and the points of each. `None` if there are neither groups nor points.
fn groups(testset: Node, tests: &[(String, &str, Option<f64>)]) -> Option<Group> {
    let (stated, mut subtasks, mut names) =
        (at(testset, &["groups", "group"]), Vec::new(), Vec::new());
    for &(_, name, _) in tests {
        if names.contains(&name) {
            continue;
        }
        names.push(name);
        let node = stated
            .iter()
            .find(|own| own.attribute("name") == Some(name));
        let own_tests = || tests.iter().filter(|test| test.1 == name);
        let title = if name.is_empty() { "tests" } else { name };
        let mut group = match node
            .filter(|own| own.attribute("points-policy") == Some("complete-group"))
        {
            Some(&node) => {
                let points = points(node).unwrap_or(own_tests().filter_map(|test| test.2).sum());
                let members = own_tests()
                    .map(|test| Member::Test(test.0.clone()))
                    .collect();
                Group::subtask(title, members, Aggregation::AllOrNothing(points))
            }
            None => {
                let alone = |(test, _, points): &(String, _, Option<f64>)| {
                    let points = Aggregation::AllOrNothing(points.unwrap_or(0.0));
                    Member::Group(Group::subtask(
                        &format!("{title}/{test}"),
                        vec![Member::Test(test.clone())],
                        points,
                    ))
                };
                Group::subtask(title, own_tests().map(alone).collect(), Aggregation::Sum)
            }
        };
        let required = node
            .into_iter()
            .flat_map(|&own| at(own, &["dependencies", "dependency"]));
        group.requires = required
            .filter_map(|own| Some(format!("secret/{}", own.attribute("group")?)))
            .collect();
        subtasks.push(group);
    }
    let is_scored = tests
        .iter()
        .any(|(_, group, points)| !group.is_empty() || points.is_some());
    is_scored.then(|| Group::of_subtasks(subtasks))
}

/// For a type of source such as `cpp.g++17` or `cpp.gcc14-64-msys2-g++23`.
fn standard_of(kind: &str) -> Option<&'static str> {
    match kind.rsplit_once("++")?.1 {
        "23" => Some("-std=gnu++2b"),
        "20" => Some("-std=gnu++2a"),
        _ => None,
    }
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered(pattern: &str, number: usize) -> String {
    let filled = pattern.trim().split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        Some(format!(
            "{before}{number:0width$}{after}",
            width = width.parse::<usize>().unwrap_or(0).min(20)
        ))
    });
    filled.unwrap_or_else(|| pattern.to_owned())
}

/// `None` for a solution that is not to be run.
fn expectation(tag: &str) -> Option<Expectation> {
    let any = &Expectation::ANY[..];
    let (permitted, required): (&[_], &[_]) = match tag {
        "main" | "accepted" => (&[Accepted], &[Accepted]),
        // A checker's presentation error is a wrong answer here.
        "wrong-answer" | "presentation-error" => (
            &[Accepted, WrongAnswer, OutputLimit],
            &[WrongAnswer, OutputLimit],
        ),
        "time-limit-exceeded" => (&[Accepted, TimeLimit], &[TimeLimit]),
        "time-limit-exceeded-or-accepted" => (&[Accepted, TimeLimit], any),
        "memory-limit-exceeded" => (&[Accepted, MemoryLimit], &[MemoryLimit]),
        "time-limit-exceeded-or-memory-limit-exceeded" => (
            &[Accepted, TimeLimit, MemoryLimit],
            &[TimeLimit, MemoryLimit],
        ),
        "rejected" => (any, &any[1..]),
        "do-not-run" => return None,
        _ => (any, any),
    };
    Some(Expectation::new(tag, permitted, required))
}
