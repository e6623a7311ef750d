//! Makes the one build that holds a program's mutants, and leaves out those that the compiler refuses.

use super::edit::Edit;
use super::mutable::Mutable;
use super::switch::{Switched, number_of};
use crate::model::Error;
use crate::program::commands::{Builder, Commands, words};
use crate::program::language::Kind;
use crate::program::toolchain::BuildError;
use crate::program::{dialect, java, jvm, linked, native, python};

const C_SWITCH: (&str, &str) = ("counterspell/switch.c", include_str!("../hosts/switch.c"));
const JAVA_SWITCH: &str = include_str!("../hosts/CounterspellSwitch.java");
/// A build that is refused is tried again without the edits at fault, so many times.
const MOST_BUILDS: usize = 8;

enum Attempt {
    Built(Box<Commands>),
    /// The indices of the edits that the compiler blames, which may be none.
    Refused(Vec<usize>),
}

/// Takes the edits that do not compile out of `edits`. Also gives the number of others that went with them.
pub fn build(
    original: &Mutable,
    edits: &mut Vec<Edit>,
    is_optimized: bool,
) -> Result<(Commands, usize), Error> {
    let mut unblamed = 0;
    for _ in 0..MOST_BUILDS {
        let blamed = match attempt(original, edits, is_optimized)? {
            Attempt::Built(commands) => {
                return Ok((
                    Commands {
                        has_switch: true,
                        ..*commands
                    },
                    unblamed,
                ));
            }
            Attempt::Refused(blamed) => blamed,
        };
        let mut going = blamed;
        if going.is_empty() {
            // The compiler names no edit for a method that is too large, so the less likely half goes.
            going = (0..edits.len()).collect();
            going.sort_by_key(|&index| edits[index].change);
            going.drain(..edits.len() / 2);
            unblamed += going.len();
        }
        going.sort_unstable();
        let numbered = std::mem::take(edits).into_iter().enumerate();
        edits.extend(
            numbered
                .filter(|(index, _)| going.binary_search(index).is_err())
                .map(|(_, edit)| edit),
        );
        if edits.is_empty() {
            break;
        }
    }
    Err(Error::new(format!(
        "{} does not compile with its edits",
        original.path.display()
    )))
}

fn attempt(original: &Mutable, edits: &[Edit], is_optimized: bool) -> Result<Attempt, Error> {
    let Mutable {
        path,
        language,
        sources,
        options,
    } = original;
    let builder = dialect::builder(path, language, sources, options)?;
    if language.kind == Kind::Python {
        return Ok(Attempt::Built(
            python::build_switched(builder, &listing(edits))?.into(),
        ));
    }
    let switched = Switched::write(original.text(), language.kind, edits);
    let (file, built);
    if language.kind == Kind::Java {
        let text = java::with_first_statement(&switched.text, "int on = CounterspellSwitch.ON;");
        let sources = original.sources_with(format!("{text}\n{JAVA_SWITCH}"));
        let mut builder = Builder {
            sources: &sources,
            ..builder
        };
        builder
            .flags
            .extend(["-Xmaxerrs", "10000", "-nowarn"].map(str::to_owned));
        (file, built) = (jvm::java_file(&builder), jvm::java(&builder));
    } else {
        file = format!("counterspell-mutants.{}", language.extensions[0]);
        built = compile(&builder, &file, &switched.text, is_optimized);
    }
    match built {
        Ok(commands) => Ok(Attempt::Built(commands.into())),
        Err(BuildError::Rejected(message)) => {
            Ok(Attempt::Refused(switched.blamed_by(&message, &file)))
        }
        Err(BuildError::Other(error)) => Err(error),
    }
}

/// As `hosts/counterspell_switch.py` reads them.
fn listing(edits: &[Edit]) -> String {
    let line = |(index, edit): (usize, &Edit)| {
        let new: String = edit.new.bytes().map(|byte| format!("{byte:02x}")).collect();
        format!(
            "{} {} {} {new}\n",
            number_of(index),
            edit.span.start,
            edit.span.end
        )
    };
    edits.iter().enumerate().map(line).collect()
}

fn compile(
    builder: &Builder,
    name: &str,
    text: &str,
    is_optimized: bool,
) -> Result<Commands, BuildError> {
    let mut flags = words![
        if is_optimized { "-O1" } else { "-O0" },
        "-w",
        "-include",
        "counterspell/on.h"
    ];
    if builder.is_clang()? {
        flags.push("-ferror-limit=0".into());
    }
    let text = native::without_optimization_pragmas(text);
    let files = [
        &linked::files_with(name, &text)[..],
        &[
            C_SWITCH,
            ("counterspell/on.h", "extern int counterspell_on;\n"),
        ],
    ]
    .concat();
    let built = builder.make(&native::variant(builder, &flags), &files, |folder| {
        native::compile_object(builder, folder, name, &flags)?;
        linked::link_best(builder, folder, "program.o", words![C_SWITCH.0])
    })?;
    Ok(linked::commands(built))
}
