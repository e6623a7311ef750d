//! Builds a generator so that its random draws come from us.
//!
//! The build gets a request on standard input, where the generator itself expects nothing. So it runs in batches like
//! any other program. A *site* is a place that draws, told apart by its callers too.
//!
//! | Line of the request | Holds |
//! |---|---|
//! | 1 | The generator's arguments |
//! | 2 | A seed; the most draws; the most that are recorded; a period; the cap of any site that is not listed |
//! | Each other | A site, its cap, how many values follow, and those values |
//!
//! A site's draws take its values in order, each moved into the range that is asked for. After those they are random.
//! A cap of `k` keeps them to the `k` values nearest to 0, and one of `-k` to the `k` highest; 0 is no cap. It widens by
//! one with each period of draws, or a loop that waits for a new value would never end.
//!
//! The draws of a site with more than 2^40 values are all different under a cap, as its author may count on that.
//!
//! Somewhere in its output the build writes a zero byte, the number of draws, a number for what it saw that makes steering
//! unfaithful (1 if a stream of draws was started twice, 2 if a remainder was not that of one draw), four numbers for each recorded draw, and
//! another zero byte. The four are the site, the lowest value allowed, and how far above that the highest and the drawn one are.

use std::path::Path;

use super::commands::{Builder, Commands, words};
use super::language::{Kind, Language};
use super::options::Options;
use super::runner::Program;
use super::toolchain::BuildError;
use super::{dialect, linked, native, python, remainders, source};

const FILES: [(&str, &str); 2] = [
    ("counterspell/steer.h", include_str!("hosts/steer.h")),
    ("counterspell/steer.c", include_str!("hosts/steer.c")),
];
/// Sites are found through frame pointers, and more optimization would merge or copy them.
const FLAGS: [&str; 3] = [
    "-O1",
    "-fno-omit-frame-pointer",
    "-fno-optimize-sibling-calls",
];
/// A generator that has none of these words is spared the time that `<random>` takes to compile.
const STD_RANDOM: [&str; 7] = [
    "mt19937",
    "random_engine",
    "minstd_rand",
    "ranlux",
    "knuth_b",
    "random_device",
    "uniform_int_distribution",
];
/// All of testlib's `rnd` draws through the last three of these functions. Each gets a new first statement.
const TESTLIB: [(&str, &str); 4] = [
    ("void setSeed(long long _seed)", "counterspell_seed(_seed);"),
    (
        "long long nextBits(int bits)",
        "if (bits < 64) return counterspell_draw_bits(&counterspell_stream, (1ULL << bits) - 1);",
    ),
    (
        "int next(int n)",
        "if (n > 0) return counterspell_draw(&counterspell_stream, 0, n - 1);",
    ),
    (
        "long long next(long long n)",
        "if (n > 0) return counterspell_draw(&counterspell_stream, 0, n - 1);",
    ),
];

/// Whether `rand() % n` is taken for a draw among `n` values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Remainders {
    Marked,
    AsWritten,
}

/// For a generator that gets so many `arguments`. `None` for a language whose draws cannot be steered.
pub fn build_steered(
    path: &Path,
    options: &Options,
    arguments: usize,
    remainders: Remainders,
) -> Result<Option<Program>, BuildError> {
    let language = Language::chosen(path, options.tools.pypy)
        .filter(|language| language.is_c_like() || language.kind == Kind::Python);
    let Some(language) = language else {
        return Ok(None);
    };
    let sources = source::read(path)?;
    let builder = dialect::builder(path, language, &sources, options)?;
    let mut commands = match language.kind {
        Kind::Python => python::build_steered(builder)?,
        _ if remainders == Remainders::AsWritten => compile(&builder, &sources.main.text)?,
        _ => compile(&builder, &remainders::marked(&sources.main.text))
            .or_else(|_| compile(&builder, &sources.main.text))?,
    };
    // The build puts the request's arguments in the place of these.
    for command in [&mut commands.fresh]
        .into_iter()
        .chain(&mut commands.warm)
        .chain(&mut commands.batch)
    {
        command.extend(vec![
            "0".into();
            if language.is_c_like() { arguments } else { 0 }
        ]);
    }
    Ok(Some(Program::new(
        path.display().to_string(),
        commands,
        Some(language),
        options,
    )))
}

fn compile(builder: &Builder, text: &str) -> Result<Commands, BuildError> {
    let (name, sources) = (builder.copy_name(), builder.sources);
    let testlib = sources.beside.iter().find(|file| file.name == "testlib.h");
    let testlib = testlib.map(|file| steered_testlib(&file.text));
    let mut files = [&linked::files_with(&name, text)[..], &FILES].concat();
    files.extend(testlib.as_deref().map(|text| ("testlib.h", text)));

    let flags = FLAGS.map(Into::into).to_vec();
    let mut arguments = [flags.clone(), words!["-I.", "-include", FILES[0].0]].concat();
    let mut own_files = sources.beside.iter().chain([&sources.main]);
    if builder.language.kind == Kind::Cpp
        && own_files.any(|file| {
            file.name != "testlib.h" && STD_RANDOM.iter().any(|word| file.text.contains(word))
        })
    {
        arguments.push("-DCOUNTERSPELL_STD_RANDOM".into());
    }
    let built = builder.make(&native::variant(builder, &arguments), &files, |folder| {
        native::compile_object(builder, folder, &name, &arguments)?;
        linked::link_best(
            builder,
            folder,
            "program.o",
            [flags, words![FILES[1].0]].concat(),
        )
    })?;
    Ok(linked::commands(built))
}

fn steered_testlib(header: &str) -> String {
    let mut text = header.to_owned();
    for (function, statement) in TESTLIB {
        let body = text
            .find(function)
            .and_then(|start| Some(start + text[start..].find('{')? + 1));
        if let Some(body) = body {
            text.insert_str(body, statement);
        }
    }
    text
}
