//! A package's groups of tests, and how their verdicts make a score. One tree serves every format.

use std::collections::BTreeMap;

use super::verdict::Verdict;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aggregation {
    #[default]
    Sum,
    Average,
    Min,
    Max,
    /// So many points if every member is accepted, and else none.
    AllOrNothing(f64),
}

/// Which of its members' verdicts a group gets.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum VerdictMode {
    #[default]
    WorstError,
    FirstError,
    AlwaysAccept,
}

#[derive(Clone)]
pub enum Member {
    Test(String),
    Group(Group),
}

#[derive(Clone, Default)]
pub struct Group {
    /// Its path below `data/`, which is empty for the whole.
    pub name: String,
    pub members: Vec<Member>,
    pub aggregation: Aggregation,
    pub verdict_mode: VerdictMode,
    pub accepts_if_any_is: bool,
    /// What each of its own tests scores.
    pub accept_score: f64,
    pub reject_score: f64,
    /// Whether the members after a rejected one are left out.
    pub stops_at_rejection: bool,
    /// Whether only its last member counts. That leaves the samples out.
    pub counts_only_the_last: bool,
    /// The groups that must be accepted, or it scores nothing.
    pub requires: Vec<String>,
    pub full_score: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    pub verdict: Verdict,
    pub score: f64,
}

/// Each group's grade, by its name.
pub type Grades = BTreeMap<String, Grade>;

const WORST_FIRST: [Verdict; 6] = [
    Verdict::JudgeError,
    Verdict::RuntimeError,
    Verdict::MemoryLimit,
    Verdict::TimeLimit,
    Verdict::OutputLimit,
    Verdict::WrongAnswer,
];

impl Group {
    pub fn subtask(name: &str, members: Vec<Member>, aggregation: Aggregation) -> Self {
        Self {
            name: format!("secret/{name}"),
            members,
            aggregation,
            ..Self::default()
        }
    }

    /// A whole whose score is the sum of theirs.
    pub fn of_subtasks(subtasks: Vec<Self>) -> Self {
        let members = subtasks.into_iter().map(Member::Group).collect();
        let secret = Self {
            name: "secret".to_owned(),
            members,
            ..Self::default()
        };
        Self {
            members: vec![Member::Group(secret)],
            ..Self::default()
        }
    }

    /// The groups of a whole's secret tests.
    pub fn subtasks(&self) -> impl Iterator<Item = &Self> {
        self.groups()
            .filter(|group| group.name == "secret")
            .flat_map(Self::groups)
    }

    /// What a user calls a subtask.
    pub fn title(&self) -> &str {
        self.name.strip_prefix("secret/").unwrap_or(&self.name)
    }

    /// What it scores if every test is accepted.
    pub fn points(&self) -> f64 {
        self.grades(&|_| Verdict::Accepted)[&self.name].score
    }

    /// The names of all the tests in it.
    pub fn tests(&self) -> Vec<&str> {
        let tests = self.members.iter().flat_map(|member| match member {
            Member::Test(name) => vec![name.as_str()],
            Member::Group(group) => group.tests(),
        });
        tests.collect()
    }

    pub fn groups(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| match member {
            Member::Group(group) => Some(group),
            Member::Test(_) => None,
        })
    }

    /// The group that has `test` as a member of its own.
    pub fn holding(&self, test: &str) -> Option<&Self> {
        let is_it = |member: &Member| matches!(member, Member::Test(name) if name == test);
        let own = self.members.iter().any(is_it).then_some(self);
        own.or_else(|| self.groups().find_map(|group| group.holding(test)))
    }

    /// Whether the tests after a rejected one can change its score.
    pub fn needs_every_test(&self) -> bool {
        let is_decided = matches!(
            self.aggregation,
            Aggregation::Min | Aggregation::AllOrNothing(_)
        );
        !self.stops_at_rejection && (self.accepts_if_any_is || !is_decided)
    }

    /// The grades of this group and of all in it.
    pub fn grades(&self, verdict_of: &dyn Fn(&str) -> Verdict) -> Grades {
        let mut grades = Grades::new();
        self.grade(verdict_of, &mut grades);
        // In Polygon a group may require a later one, which has its grade only now.
        self.grade(verdict_of, &mut grades);
        grades
    }

    fn grade(&self, verdict_of: &dyn Fn(&str) -> Verdict, grades: &mut Grades) -> Grade {
        let is_rejected = |grade: &Grade| grade.verdict != Verdict::Accepted;
        let mut members = Vec::new();
        for member in &self.members {
            members.push(match member {
                Member::Group(group) => group.grade(verdict_of, grades),
                Member::Test(name) => match verdict_of(name) {
                    verdict @ Verdict::Accepted => Grade {
                        verdict,
                        score: self.accept_score,
                    },
                    verdict => Grade {
                        verdict,
                        score: self.reject_score,
                    },
                },
            });
        }
        if let Some(first) = members
            .iter()
            .position(is_rejected)
            .filter(|_| self.stops_at_rejection)
        {
            members.truncate(first + 1);
        }
        if self.counts_only_the_last {
            members.drain(..members.len().saturating_sub(1));
        }
        let mut required = self.requires.iter().filter_map(|name| grades.get(name));
        let grade = match required.find(|grade| is_rejected(grade)) {
            Some(&unmet) => Grade {
                score: 0.0,
                ..unmet
            },
            None => Grade {
                verdict: self.verdict(&members),
                score: self.score(&members),
            },
        };
        grades.insert(self.name.clone(), grade);
        grade
    }

    fn verdict(&self, members: &[Grade]) -> Verdict {
        let verdicts: Vec<Verdict> = members.iter().map(|member| member.verdict).collect();
        let error = match self.verdict_mode {
            _ if self.accepts_if_any_is && verdicts.contains(&Verdict::Accepted) => None,
            VerdictMode::AlwaysAccept => None,
            VerdictMode::FirstError => verdicts.into_iter().find(|&own| own != Verdict::Accepted),
            VerdictMode::WorstError => WORST_FIRST.into_iter().find(|own| verdicts.contains(own)),
        };
        error.unwrap_or(Verdict::Accepted)
    }

    fn score(&self, members: &[Grade]) -> f64 {
        let scores = members.iter().map(|member| member.score);
        let score = match self.aggregation {
            Aggregation::Sum => scores.reduce(|a, b| a + b),
            Aggregation::Average => scores
                .reduce(|a, b| a + b)
                .map(|sum| sum / members.len() as f64),
            Aggregation::Min => scores.reduce(f64::min),
            Aggregation::Max => scores.reduce(f64::max),
            Aggregation::AllOrNothing(points) => members
                .iter()
                .all(|member| member.verdict == Verdict::Accepted)
                .then_some(points),
        };
        score.unwrap_or(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A test passes unless its name is that of a verdict.
    fn grade(group: Group, tests: &[&str]) -> (Verdict, f64) {
        let members = tests
            .iter()
            .map(|&name| Member::Test(name.to_owned()))
            .collect();
        let verdict_of = |name: &str| WORST_FIRST.into_iter().find(|own| own.to_string() == name);
        let group = Group {
            members,
            accept_score: 6.0,
            ..group
        };
        let grade = group.grades(&|name| verdict_of(name).unwrap_or(Verdict::Accepted))[""];
        (grade.verdict, grade.score)
    }

    #[test]
    fn each_setting_of_a_grader_has_its_effect() {
        use Verdict::{Accepted, TimeLimit, WrongAnswer};

        let (tests, usual) = (["a", "WA", "b", "TLE"], Group::default);
        let with = |aggregation| Group {
            aggregation,
            ..usual()
        };
        assert_eq!(grade(usual(), &tests), (TimeLimit, 12.0));
        assert_eq!(
            grade(
                Group {
                    stops_at_rejection: true,
                    ..usual()
                },
                &tests
            ),
            (WrongAnswer, 6.0)
        );
        assert_eq!(
            grade(
                Group {
                    verdict_mode: VerdictMode::FirstError,
                    ..usual()
                },
                &tests
            ),
            (WrongAnswer, 12.0)
        );
        assert_eq!(
            grade(
                Group {
                    accepts_if_any_is: true,
                    ..with(Aggregation::Max)
                },
                &tests
            ),
            (Accepted, 6.0)
        );
        assert_eq!(
            grade(
                Group {
                    counts_only_the_last: true,
                    ..usual()
                },
                &tests[..3]
            ),
            (Accepted, 6.0)
        );
        assert_eq!(grade(with(Aggregation::Average), &tests).1, 3.0);
        assert_eq!(grade(with(Aggregation::Min), &tests).1, 0.0);
        assert_eq!(grade(with(Aggregation::AllOrNothing(30.0)), &tests).1, 0.0);
        assert_eq!(
            grade(with(Aggregation::AllOrNothing(30.0)), &["a", "b"]).1,
            30.0
        );
        assert_eq!(grade(with(Aggregation::Min), &[]), (Accepted, 0.0));
    }
}
