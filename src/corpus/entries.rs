//! Reads a problem's stored cases.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use foldhash::HashSet;

use super::listing::{Listing, is_content_name, is_input, stem_in, stem_of};
use super::record::Record;
use crate::jury::Disputes;
use crate::model::files::to_text;
use crate::model::input::parse;
use crate::model::message::quote;
use crate::model::{Error, Verdict};
use crate::problem::{Problem, Trial};

pub struct Entry<'a> {
    /// Where it is, in words.
    pub label: String,
    pub trial: Trial<'a>,
    pub records: Vec<Record>,
}

fn any_broke(records: &[Record], subject: &str) -> bool {
    records
        .iter()
        .any(|record| record.broke.as_deref() == Some(subject))
}

fn are_foreign(records: &[Record], problem: &Problem) -> bool {
    !records.is_empty() && !records.iter().any(|record| record.belongs_to(problem))
}

impl Entry<'_> {
    pub fn has_broken(&self, subject: &str) -> bool {
        any_broke(&self.records, subject)
    }

    /// Whether it was stored for another problem of this name, or before this one's source changed.
    pub fn is_foreign(&self) -> bool {
        are_foreign(&self.records, self.trial.problem)
    }

    /// Whether it was stored as one that the reference cannot answer.
    pub fn has_no_answer(&self) -> bool {
        !self.records.is_empty() && self.records.iter().all(|record| record.is_unanswered)
    }

    /// Says so if a record holds an answer that the reference does not give.
    pub fn stale_answer(&self) -> Result<Option<String>, Error> {
        let own = self
            .records
            .iter()
            .filter(|own| own.belongs_to(self.trial.problem));
        for stored in own.filter_map(Record::answer) {
            let Some(answer) = self.trial.answer()? else {
                break;
            };
            if self.trial.decide(stored, Disputes::Pass)?.verdict == Verdict::WrongAnswer {
                let (label, stored, now) =
                    (&self.label, quote(stored.trim()), quote(answer.trim()));
                return Ok(Some(format!(
                    "{label}: its record has the answer {stored}, but the reference gives {now}"
                )));
            }
        }
        Ok(None)
    }
}

/// An entry, or a sentence on a file that cannot be used.
pub type Stored<'a> = Result<Entry<'a>, String>;

/// A problem's stored cases. Each input is read when its turn comes, so a large corpus costs little memory.
pub struct Corpus<'a> {
    problem: &'a Problem,
    own: Listing,
    shipped: Listing,
}

/// An entry whose records have been read, and whose input has not.
struct Unread<'c> {
    listing: &'c Listing,
    input: &'c OsStr,
    records: Box<[Record]>,
}

impl<'a> Corpus<'a> {
    /// The problem's entries under `root`, and those built in if `shipped`.
    pub fn open(problem: &'a Problem, root: Option<&Path>, shipped: bool) -> Result<Self, Error> {
        let own = root
            .map(|root| Listing::of_folder(root.join(problem.name.as_str())))
            .transpose()?
            .unwrap_or_default();
        let shipped = if shipped {
            Listing::built_in(problem.name.as_str())
        } else {
            Listing::default()
        };
        Ok(Self {
            problem,
            own,
            shipped,
        })
    }

    /// The folder's entries, then the built-in ones that it lacks; each part smallest first. Those that broke
    /// `subject` come before all others, as they are the likeliest to break it again. Each file is read once.
    pub fn entries(&self, subject: Option<&str>) -> impl Iterator<Item = Stored<'a>> {
        let (mut damage, mut first, mut rest) = (Vec::new(), VecDeque::new(), VecDeque::new());
        for listing in [&self.own, &self.shipped] {
            for unread in listing
                .groups()
                .filter_map(|names| read_records(listing, names, &mut damage))
            {
                let is_first = subject.is_some_and(|subject| any_broke(&unread.records, subject));
                if is_first {
                    first.push_back(unread)
                } else {
                    rest.push_back(unread)
                }
            }
        }
        // An entry that is both in the folder and built in counts once.
        let mut given = HashSet::default();
        let entries = first.into_iter().chain(rest).filter_map(move |unread| {
            if given.contains(unread.input) {
                return None;
            }
            let (input, entry) = (unread.input, self.read_input(unread).transpose()?);
            if entry.is_ok() && !self.shipped.group_of(input).is_empty() {
                given.insert(input);
            }
            Some(entry)
        });
        damage.into_iter().map(Err).chain(entries)
    }

    /// `None` for another problem's entry that this one cannot read.
    fn read_input(
        &self,
        Unread {
            listing,
            input,
            records,
        }: Unread,
    ) -> Result<Option<Entry<'a>>, String> {
        let (label, bytes) = (
            listing.label(input),
            listing.read(input).map_err(|error| error.to_string())?,
        );
        // A file that is named after its content is ours, and UTF-8. Any other is a user's.
        let stem = stem_in(input).and_then(OsStr::to_str);
        let own_stem = stem.filter(|stem| is_content_name(stem));
        let text = match own_stem {
            Some(_) => String::from_utf8(bytes).map_err(Error::new),
            None => to_text(&bytes),
        };
        let text = text.map_err(|error| format!("{label}: {error}"))?;
        let parsed = parse(&*self.problem.source, &text);
        if parsed.is_err()
            && (self.problem.about.is_one_group || are_foreign(&records, self.problem))
        {
            return Ok(None);
        }
        let case = parsed.map_err(|illegal| format!("{label}:{illegal}"))?.case;
        let trial = Trial::new(self.problem, case);
        match own_stem {
            // Another problem may lay the same values out in another way.
            Some(stem) if stem != stem_of(trial.input()) && stem != stem_of(&text) => Err(format!(
                "{label}: its content has changed since it was named"
            )),
            _ => Ok(Some(Entry {
                label,
                trial,
                records: records.into(),
            })),
        }
    }
}

/// `names` are the files of one entry. `None` if its input is not among them.
fn read_records<'c>(
    listing: &'c Listing,
    names: &'c [OsString],
    damage: &mut Vec<String>,
) -> Option<Unread<'c>> {
    let (input, mut records) = (names.iter().find(|name| is_input(name)), Vec::new());
    for name in names.iter().filter(|name| !is_input(name)) {
        let stem = stem_in(name).unwrap_or_default().display();
        match listing.read(name).and_then(|bytes| Record::parse(&bytes)) {
            Ok(record) if input.is_some() => records.push(record),
            Ok(_) => damage.push(format!(
                "{}: its input {stem}.in is missing",
                listing.label(name)
            )),
            Err(cause) => damage.push(format!("{}: {cause}", listing.label(name))),
        }
    }
    Some(Unread {
        listing,
        input: input?,
        records: records.into(),
    })
}
