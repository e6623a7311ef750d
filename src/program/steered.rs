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
//! Somewhere in its output the build writes a zero byte, the number of draws, four numbers for each recorded draw, and
//! another zero byte. The four are the site, the lowest value allowed, and how far above that the highest and the drawn one are.

use std::path::Path;

use super::commands::{Builder, Commands, words};
use super::language::{Kind, Language};
use super::linked;
use super::options::Options;
use super::runner::Program;
use super::toolchain::BuildError;
use super::{native, python, remainders, source};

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
const WRAPS: &str = "-Wl,--wrap=main,--wrap=rand,--wrap=random,--wrap=lrand48,--wrap=drand48,\
                     --wrap=time,--wrap=clock_gettime,--wrap=gettimeofday";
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
/// All of testlib's `rnd` draws through these three functions. Each gets a new first statement.
const TESTLIB: [(&str, &str); 3] = [
    (
        "long long nextBits(int bits)",
        "if (bits < 64) return counterspell_draw(0, (1ULL << bits) - 1);",
    ),
    (
        "int next(int n)",
        "if (n > 0) return counterspell_draw(0, n - 1);",
    ),
    (
        "long long next(long long n)",
        "if (n > 0) return counterspell_draw(0, n - 1);",
    ),
];

/// `None` for a language whose draws cannot be steered.
pub fn build_steered(path: &Path, options: &Options) -> Result<Option<Program>, BuildError> {
    let language =
        Language::of(path).filter(|language| language.is_c_like() || language.kind == Kind::Python);
    let Some(language) = language else {
        return Ok(None);
    };
    let sources = source::read(path)?;
    let builder = Builder::new(path, language, &sources, options)?;
    let commands = match language.kind {
        Kind::Python => python::build_steered(builder)?,
        _ => compile(&builder, &remainders::marked(&sources.main.text))
            .or_else(|_| compile(&builder, &sources.main.text))?,
    };
    Ok(Some(Program::new(
        path.display().to_string(),
        commands,
        Some(language),
        options,
    )))
}

fn compile(builder: &Builder, text: &str) -> Result<Commands, BuildError> {
    let (name, sources) = (builder.copy_name(), builder.sources);
    let (headers, _) = native::preprocess(builder)?;
    let testlib = sources.beside.iter().find(|file| file.name == "testlib.h");
    let testlib = testlib.map(|file| steered_testlib(&file.text));
    let mut files = [&linked::files_with(&name, text)[..], &FILES].concat();
    files.extend(testlib.as_deref().map(|text| ("testlib.h", text)));

    let flags = FLAGS.map(Into::into).to_vec();
    let mut arguments = [native::source_arguments(builder, &name), flags.clone()].concat();
    arguments.extend(words![
        "-I.",
        "-include",
        FILES[0].0,
        "-c",
        "-o",
        "program.o"
    ]);
    let mut own_files = sources.beside.iter().chain([&sources.main]);
    if builder.language.kind == Kind::Cpp
        && own_files.any(|file| {
            file.name != "testlib.h" && STD_RANDOM.iter().any(|word| file.text.contains(word))
        })
    {
        arguments.push("-DCOUNTERSPELL_STD_RANDOM".into());
    }
    let built = builder.make(&format!("{headers} {FLAGS:?} {WRAPS}"), &files, |folder| {
        builder.compile(folder, arguments)?;
        let more = [flags, words![FILES[1].0, WRAPS]].concat();
        linked::link_best(builder, folder, "program.o", more)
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
