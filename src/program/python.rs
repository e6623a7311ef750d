//! Prepares a Python script and its hosts.

use super::cache::Built;
use super::commands::{Builder, Commands, Words, words};
use super::source::without_coding_line;
use super::toolchain::{BuildError, locate};

macro_rules! host_file {
    ($name:literal) => {
        ($name, include_str!(concat!("hosts/", $name)))
    };
}

const FORK_HOST: (&str, &str) = host_file!("counterspell_fork.py");
const BATCH_HOST: (&str, &str) = host_file!("counterspell_batch.py");
const LOADER: (&str, &str) = host_file!("counterspell_script.py");
const STEERING: (&str, &str) = host_file!("counterspell_steer.py");
const SWITCH: (&str, &str) = host_file!("counterspell_switch.py");
const TRACER: (&str, &str) = host_file!("counterspell_trace.py");

pub fn build(mut builder: Builder) -> Result<Commands, BuildError> {
    let name = builder.copy_name();
    let built = copy(&mut builder, words!["-I", "-m", "py_compile", &name], &[])?;
    Ok(commands(&builder, built))
}

/// The same hosts trace the script when they are asked to. Here its sites are listed in `sites_file`.
pub fn build_traced(mut builder: Builder, sites_file: &str) -> Result<Commands, BuildError> {
    let name = builder.copy_name();
    let built = copy(&mut builder, words!["-I", TRACER.0, &name, sites_file], &[])?;
    let mut commands = commands(&builder, built);
    // The order of a set of strings must not differ from host to host.
    commands.environment.push(("PYTHONHASHSEED", "0".into()));
    Ok(commands)
}

/// The same hosts also steer a generator.
pub fn build_steered(builder: Builder) -> Result<Commands, BuildError> {
    Ok(through_the_loader(build(builder)?, "COUNTERSPELL_STEER"))
}

/// They also run a script's mutants. `edits` lists those, as `hosts/counterspell_switch.py` reads them.
pub fn build_switched(mut builder: Builder, edits: &str) -> Result<Commands, BuildError> {
    let check = words!["-I", "-m", "py_compile", builder.copy_name()];
    let built = copy(
        &mut builder,
        check,
        &[SWITCH, ("counterspell-edits", edits)],
    )?;
    Ok(through_the_loader(
        commands(&builder, built),
        "COUNTERSPELL_SWITCH",
    ))
}

/// Even a fresh run then goes through the loader, which sees `setting`.
fn through_the_loader(mut commands: Commands, setting: &'static str) -> Commands {
    let loader = commands.folders[0].folder.join(LOADER.0);
    commands
        .fresh
        .insert(commands.fresh.len() - 1, loader.into());
    commands
        .environment
        .extend([(setting, "1".into()), ("PYTHONHASHSEED", "0".into())]);
    commands
}

/// Copies the script, and runs the interpreter there with `arguments`.
fn copy(
    builder: &mut Builder,
    arguments: Words,
    more: &[(&str, &str)],
) -> Result<Built, BuildError> {
    // A version manager's shim can cost more than the run itself.
    let real = builder.ask(&["-c", "import sys; print(sys.executable)"])?;
    if let Some(real) = real.lines().last().and_then(locate) {
        builder.tool = real;
    }

    let (name, sources) = (builder.copy_name(), builder.sources);
    // Copied, as the user's folder on the path would also shadow what the interpreter imports at its start.
    let modules: Vec<String> = sources
        .beside
        .iter()
        .map(|module| without_coding_line(&module.text))
        .collect();
    let text = without_coding_line(&sources.main.text);
    let mut files = vec![
        (name.as_str(), text.as_str()),
        FORK_HOST,
        BATCH_HOST,
        LOADER,
        TRACER,
        STEERING,
    ];
    files.extend(more);
    files.extend(
        sources
            .beside
            .iter()
            .zip(&modules)
            .map(|(module, text)| (module.name.as_str(), text.as_str())),
    );
    builder.make(&format!("{arguments:?}"), &files, |folder| {
        builder.compile(folder, arguments.clone())
    })
}

fn commands(builder: &Builder, built: Built) -> Commands {
    let script = built
        .folder
        .join(builder.copy_name().trim_start_matches("./"));
    let python = |arguments: Words| [builder.interpreter(), arguments].concat();
    let host = |(name, _): (&str, &str)| python(words![built.folder.join(name), &script]);
    Commands {
        fresh: python(words![&script]),
        warm: Some(host(FORK_HOST)),
        batch: Some(host(BATCH_HOST)),
        bare_runtime: Some(python(words!["-c", "pass"])),
        environment: vec![
            ("PYTHONDONTWRITEBYTECODE", "1".into()),
            ("PYTHONUTF8", "1".into()),
        ],
        folders: vec![built],
        ..Commands::default()
    }
}
