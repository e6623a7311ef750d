//! Builds a Rust file that is a program of a Cargo package, so that it gets the package's dependencies.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::cache::{Scratch, cached, home_of};
use super::commands::{Builder, Commands, words};
use super::linked;
use super::toolchain::{BuildError, locate};
use crate::model::Error;

pub struct Target {
    cargo: PathBuf,
    manifest: PathBuf,
    name: String,
}

impl Target {
    /// `None` if the file needs nothing from Cargo, or Cargo does not build it as a program.
    pub fn of(builder: &Builder) -> Result<Option<Self>, BuildError> {
        let manifests = builder.origin.ancestors().map(|own| own.join("Cargo.toml"));
        let manifest = manifests.into_iter().find(|own| own.is_file());
        let (Some(manifest), Some(cargo), None) =
            (manifest, locate("cargo"), &builder.options.tools.compiler)
        else {
            return Ok(None);
        };
        let (scratch, file) = (
            Scratch::for_building()?,
            builder.origin.join(&builder.sources.main.name),
        );
        let question = words![
            "metadata",
            "-q",
            "--no-deps",
            "--format-version=1",
            "--manifest-path",
            &manifest
        ];
        // A manifest that Cargo cannot read may have nothing to do with this file.
        let Ok(said) = builder.run(&cargo, scratch.path(), question) else {
            return Ok(None);
        };
        let metadata = said
            .lines()
            .find_map(|line| serde_json::from_str::<Value>(line).ok())
            .unwrap_or_default();
        let whole = |path: &Path| path.canonicalize().ok();
        let is_the_file = |target: &&Value| {
            target["kind"][0] == "bin"
                && target["src_path"]
                    .as_str()
                    .and_then(|own| whole(own.as_ref()))
                    == whole(&file)
        };
        let mut packages = metadata["packages"].as_array().into_iter().flatten();
        Ok(packages.find_map(|package| {
            Some(Self {
                name: package["targets"].as_array()?.iter().find(is_the_file)?["name"]
                    .as_str()?
                    .to_owned(),
                manifest: package["manifest_path"].as_str()?.into(),
                cargo: cargo.clone(),
            })
        }))
    }

    /// Only Cargo knows whether anything has changed, so it is asked each time. It builds in the cache, not in the package.
    pub fn build(&self, builder: &Builder) -> Result<Commands, BuildError> {
        let scratch = Scratch::for_building()?;
        let home = home_of(&format!("cargo {:?}", self.manifest))
            .unwrap_or_else(|| scratch.path().to_owned());
        let flags = builder.options.tools.flags.iter().flatten().map(Into::into);
        let flags: Vec<_> = flags.collect();
        linked::link_rust(&home, |more| {
            let own = words![
                "rustc",
                "-q",
                "--release",
                "--manifest-path",
                &self.manifest,
                "--bin",
                &self.name,
                "--target-dir",
                &home,
                "--"
            ];
            builder.run(
                &self.cargo,
                scratch.path(),
                [own, flags.clone(), more].concat(),
            )
        })?;
        let program = home.join("release").join(&self.name);
        let unreadable = |cause| Error::io("read", &program, cause);
        let built_at = fs::metadata(&program)
            .and_then(|own| own.modified())
            .map_err(unreadable)?;
        let built = cached(&format!("{program:?} {built_at:?}"), |folder| {
            fs::copy(&program, folder.join("program")).map_err(unreadable)?;
            linked::copy_record(&home, folder)
        })?;
        Ok(linked::commands(built))
    }
}
