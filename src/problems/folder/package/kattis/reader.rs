//! What reading each part of a Kattis package needs: its settings, its constants, and its folders of programs.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use crate::model::files::read_file;
use crate::model::{Error, entries, files_in};
use crate::problems::folder::package::root::Root;
use crate::problems::folder::package::settings;
use crate::problems::folder::parts::Parts;
use crate::program::Scratch;

const PROGRAM_FOLDERS: [&str; 6] = [
    "submissions",
    "include",
    "input_validators",
    "input_format_validators",
    "output_validators",
    "output_validator",
];
/// The extensions of what is no program: headers, notes, unused templates, and what compilers and editors leave.
const OTHERS: [&str; 17] = [
    "h", "hpp", "yaml", "md", "txt", "bin", "exe", "out", "o", "class", "pyc", "bak", "orig",
    "old", "swp", "tmp", "template",
];

pub struct Reader<'a> {
    pub root: &'a Root,
    /// Where the programs are. It is a copy if they have constants in them.
    pub programs: Root,
    pub settings: Value,
    constants: BTreeMap<String, String>,
    pub parts: Parts,
}

impl<'a> Reader<'a> {
    pub fn open(root: &'a Root) -> Result<Self, Error> {
        let mut reader = Self {
            root,
            programs: root.clone(),
            settings: Value::Null,
            constants: BTreeMap::new(),
            parts: Parts::default(),
        };
        reader.settings = reader.yaml("problem.yaml")?;
        reader.constants = settings::constants(&reader.settings["constants"]);
        if !reader.constants.is_empty() {
            reader.put_in_constants()?;
        }
        Ok(reader)
    }

    pub fn yaml(&self, path: &str) -> Result<Value, Error> {
        let text = self.root.text(path)?.unwrap_or_default();
        let text = settings::with_constants(&text, &self.constants);
        settings::yaml(&text).map_err(|cause| self.root.refusal(format!("{path}: {cause}")))
    }

    pub fn is_legacy(&self) -> bool {
        self.settings["problem_format_version"]
            .as_str()
            .is_none_or(|version| version.starts_with("legacy"))
    }

    /// An empty folder that lasts as long as the package is open.
    pub fn new_folder(&mut self) -> Result<PathBuf, Error> {
        let scratch =
            Scratch::new_in(&std::env::temp_dir()).map_err(|cause| self.root.refusal(cause))?;
        let folder = scratch.path().to_owned();
        self.parts.scratches.push(Arc::new(scratch));
        Ok(folder)
    }

    fn put_in_constants(&mut self) -> Result<(), Error> {
        self.programs.folder = self.new_folder()?;
        for folder in PROGRAM_FOLDERS
            .map(|name| self.root.folder.join(name))
            .iter()
            .filter(|folder| folder.is_dir())
        {
            for path in files_in(folder, 8)? {
                let bytes = String::from_utf8(read_file(&path)?).map_or_else(
                    |other| other.into_bytes(),
                    |text| settings::with_constants(&text, &self.constants).into_bytes(),
                );
                let copy = self
                    .programs
                    .folder
                    .join(path.strip_prefix(&self.root.folder).unwrap_or(&path));
                fs::create_dir_all(copy.parent().unwrap_or(&copy))
                    .and_then(|()| fs::write(&copy, bytes))
                    .map_err(|cause| Error::io("write", &copy, cause))?;
            }
        }
        Ok(())
    }

    /// The programs in these folders of the package.
    pub fn programs_in(&self, folders: &[&str]) -> Vec<PathBuf> {
        let is_other = |path: &Path| {
            let extension = path.extension().unwrap_or_default().to_string_lossy();
            let is_backup = extension.ends_with(['~', '#']);
            path.is_file() && (extension.is_empty() || is_backup || OTHERS.contains(&&*extension))
        };
        let paths = folders
            .iter()
            .flat_map(|name| entries(&self.programs.folder.join(name)));
        paths
            .filter(|path| !is_other(path) && !path.ends_with("__pycache__"))
            .collect()
    }
}
