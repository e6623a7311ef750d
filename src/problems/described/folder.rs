//! Loads a problem folder, checks its samples, and gathers its files for export.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use toml::Spanned;

use super::helpers::Helper;
use super::settings::{Settings, is_folder_name, place_of};
use super::{Described, layout};
use crate::model::text::{self, clip, quote};
use crate::model::{Choices, Error, Illegal, Judging, Package, Plan, Problem, Scale, Sources, legal_case};
use crate::subject::program::language::Language;
use crate::subject::program::source;

/// `file:line:column: reason`, then the line with a mark under the column.
fn shown(path: &Path, text: &str, illegal: &Illegal) -> Error {
    let line = text.lines().nth(illegal.place.line - 1).filter(|_| illegal.place.column <= 120);
    let excerpt =
        line.map(|line| format!("\n  {}\n  {:>2$}", clip(&line.replace('\t', " "), 140), "^", illegal.place.column));
    Error::new(format!("{}:{illegal}{}", path.display(), excerpt.unwrap_or_default()))
}

impl Described {
    pub const FILE: &str = "problem.toml";

    /// `path` is the folder, or its `problem.toml`.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let folder = if path.is_dir() { path } else { text::folder_of(path) };
        let path = folder.join(Self::FILE);
        if !path.exists() {
            return Err(Error::new(format!(
                "{} has no {}; `counterspell init DIR` writes one",
                folder.display(),
                Self::FILE
            )));
        }
        let text = text::decode(&text::read_file(&path)?).replace(['\u{a0}', '\u{3000}'], " ");
        let settings = Settings::parse(&text).map_err(|illegal| shown(&path, &text, &illegal))?;
        let beside = |name: &Option<Spanned<String>>| -> Result<Option<PathBuf>, Error> {
            let Some(name) = name else { return Ok(None) };
            let file = folder.join(name.get_ref());
            let missing = || {
                shown(
                    &path,
                    &text,
                    &place_of(&text, name.span()).illegal(format!("there is no file {}", file.display())),
                )
            };
            if file.is_file() { Ok(Some(file)) } else { Err(missing()) }
        };
        let helper = |role, name| Ok::<_, Error>(beside(name)?.map(|path| Helper::new(role, path, settings.limits)));
        let own_name = fs::canonicalize(folder)
            .ok()
            .and_then(|folder| Some(folder.file_name()?.to_string_lossy().trim_start_matches('.').to_owned()));
        let file = &settings.file;
        Ok(Self {
            name: file
                .name
                .as_ref()
                .map(|name| name.get_ref().clone())
                .or(own_name.filter(|name| is_folder_name(name)))
                .unwrap_or_else(|| "problem".to_owned()),
            reference: helper("reference", &file.reference)?,
            validator: helper("validator", &file.validator)?,
            generator: helper("generator", &file.generator)?,
            checker: helper("checker", &file.checker)?,
            statement: beside(&file.statement)?,
            folder: folder.to_owned(),
            settings,
            shortfall: OnceLock::new(),
        })
    }

    /// Each `samples/*.in`, read by the description.
    fn samples(&self) -> Result<Vec<(PathBuf, super::Case)>, Error> {
        let listing = fs::read_dir(self.folder.join("samples")).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = listing
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
            .collect();
        paths.sort();
        let read = |path: PathBuf| match text::parse(self, &text::read_file(&path)?) {
            Ok(parsed) => Ok((path, parsed.case)),
            Err(illegal) => {
                Err(Error::new(format!("a sample does not fit the description: {}:{illegal}", path.display())))
            }
        };
        paths.into_iter().map(read).collect()
    }

    pub(super) fn check_parts(&self) -> Result<(), Error> {
        [&self.reference, &self.validator, &self.generator, &self.checker]
            .into_iter()
            .flatten()
            .try_for_each(|helper| helper.program().map(drop))?;
        let mut trial = None;
        for (path, case) in self.samples()? {
            if let Some(objection) = self.objection(&case)? {
                return Err(Error::new(format!("the sample {} is illegal: {objection}", path.display())));
            }
            let answer = self.answer(&case)?;
            if let Some(file) = text::answer_file(&path).filter(|_| self.has_reference()) {
                let stated = text::decode(&text::read_file(&file)?);
                if self.check(&case, &stated, &answer)?.is_wrong() {
                    let (file, gives, says) = (file.display(), quote(answer.trim()), quote(stated.trim()));
                    return Err(Error::new(format!(
                        "the reference fails a sample: it gives {gives}, but {file} says {says}"
                    )));
                }
            }
            trial = Some(case);
        }
        let Some(checker) = self.checker.as_ref().filter(|_| self.has_reference()) else { return Ok(()) };
        if trial.is_none() {
            trial = legal_case(self, Plan { shape: 0, scale: Scale::Small }, &mut Choices::seeded(0))?.ok();
        }
        trial.map_or(Ok(()), |case| self.vouch(checker, &case, &self.answer(&case)?))
    }

    pub(super) fn gather(&self) -> Result<Package, Error> {
        let file = &self.settings.file;
        let sources = |helper: &Helper| match Language::of(&helper.path) {
            Some(_) => source::read(&helper.path),
            None => Ok(Sources::single(&helper.path.display().to_string(), "")),
        };
        let judging = match (&self.checker, &file.tolerance) {
            (Some(checker), _) => Judging::Checker(sources(checker)?),
            (_, Some(tolerance)) => Judging::Tolerance(*tolerance.get_ref()),
            _ => Judging::Tokens,
        };
        let owner = file.rights_owner.clone().or(file.license.clone().filter(|licence| licence == "public domain"));
        Ok(Package {
            title: file.title.clone().unwrap_or_else(|| self.name.clone()),
            statement: self
                .statement
                .as_ref()
                .map(|path| text::read_file(path).map(|bytes| text::decode(&bytes)))
                .transpose()?,
            licence: file.license.as_ref().map(|licence| licence.to_lowercase()).zip(owner),
            samples: self.samples()?.iter().map(|(_, case)| self.write(case)).collect(),
            layout: layout::body(&self.settings.description),
            validator: self.validator.as_ref().map(sources).transpose()?,
            judging,
            accepted: self
                .reference
                .iter()
                .filter(|reference| Language::of(&reference.path).is_some())
                .map(sources)
                .collect::<Result<_, _>>()?,
            wrong: Vec::new(),
            caveats: self.caveats(),
        })
    }

    fn caveats(&self) -> Vec<String> {
        let capped = "the tests keep to the smaller bounds under `hunt`, so they do not reach the problem's limits";
        let capped = (!self.settings.file.hunt.is_empty() && self.generator.is_none()).then(|| capped.to_owned());
        let slow = self.reference.as_ref().map(Helper::slowest).filter(|&time| time > self.limits().time).map(|time| {
            let remedy = "a Kattis package needs a faster solution in submissions/accepted";
            format!("the reference took {:.1} s, which is over the time limit; {remedy}", time.as_secs_f64())
        });
        capped.into_iter().chain(slow).chain(self.notes()).collect()
    }
}
