//! Turns a source file of each language into the commands that run it.

use super::commands::{Builder, Commands, Words, words};
use super::language::Kind;
use super::source::with_absolute_stdin;
use super::toolchain::BuildError;
use super::{cargo, jvm, linked, native, python};

const NODE_HOST: (&str, &str) = ("counterspell-host.cjs", include_str!("hosts/node.cjs"));
/// Go gives other file names a meaning, as in `a_test.go` and `b_windows.go`.
const GO_FILE: &str = "main.go";

pub fn build(builder: &Builder) -> Result<Commands, BuildError> {
    match builder.language.kind {
        Kind::C | Kind::Cpp => native::build(builder),
        Kind::Rust => rust(builder),
        Kind::Go => go(builder),
        Kind::Java => jvm::java(builder),
        Kind::Kotlin => jvm::kotlin(builder),
        Kind::JavaScript => javascript(builder),
        Kind::Python => python::build(builder.clone()),
    }
}

/// What the tools call the user's file in their messages.
pub fn name_of_copy(builder: &Builder) -> String {
    match builder.language.kind {
        Kind::Java => jvm::java_file(builder),
        Kind::Kotlin => jvm::KOTLIN_FILE.to_owned(),
        Kind::Go => GO_FILE.to_owned(),
        _ => builder.copy_name().trim_start_matches("./").to_owned(),
    }
}

fn rust(builder: &Builder) -> Result<Commands, BuildError> {
    if let Some(target) = cargo::Target::of(builder)? {
        return target.build(builder);
    }
    // `rustc` is usually a proxy whose own file never changes.
    let (name, version) = (builder.copy_name(), builder.ask(&["--version"])?);
    let files = linked::files_with(&name, &builder.sources.main.text);
    let built = builder.make(&version, &files, |folder| {
        linked::link_rust(folder, |more| {
            let own = words!["--crate-name", "program", "-o", "program", &name];
            builder.compile(folder, [own, more].concat())
        })
    })?;
    Ok(linked::commands(built))
}

/// Its runtime starts threads before `main`, so it can be neither forked nor rewound. It also starts quickly.
fn go(builder: &Builder) -> Result<Commands, BuildError> {
    let built = builder.make("", &[(GO_FILE, &builder.sources.main.text)], |folder| {
        let flags = builder.flags.iter().map(Into::into).collect();
        let arguments = [words!["build"], flags, words!["-o", "program", GO_FILE]];
        builder.run(&builder.tool, folder, arguments.concat())
    })?;
    Ok(Commands {
        fresh: words![built.folder.join("program")],
        folders: vec![built],
        ..Commands::default()
    })
}

fn javascript(builder: &Builder) -> Result<Commands, BuildError> {
    let (name, text) = (
        builder.copy_name(),
        with_absolute_stdin(&builder.sources.main.text),
    );
    let mut notes = Vec::new();
    if text != builder.sources.main.text {
        notes.push(
            "it reads dev/stdin, which was taken as /dev/stdin; not every judge does that"
                .to_owned(),
        );
    }
    // Its own package.json keeps one further up from deciding what kind of module this is.
    let files = [
        (name.as_str(), text.as_str()),
        ("package.json", "{}"),
        NODE_HOST,
    ];
    let built = builder.make("", &files, |folder| {
        builder.compile(folder, words!["--check", &name])
    })?;
    let heap = format!("--max-old-space-size={}", builder.allowed_megabytes());
    let node = |arguments: Words| {
        [
            builder.interpreter(),
            words!["--stack-size=65500", &heap],
            arguments,
        ]
        .concat()
    };
    let script = built.folder.join(&name);
    Ok(Commands {
        bare_runtime: Some(node(words!["-e", "0"])),
        fresh: node(words![&script]),
        warm: (!name.ends_with(".mjs"))
            .then(|| node(words![built.folder.join(NODE_HOST.0), &script])),
        folders: vec![built],
        notes,
        ..Commands::default()
    })
}
