//! What a judge needs to know of a problem, besides its tests.

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

/// A program's main file, then the headers or modules that it takes from its folder.
#[derive(Clone, Debug)]
pub struct Sources {
    pub main: SourceFile,
    pub beside: Vec<SourceFile>,
}

impl Sources {
    pub fn single(name: &str, text: &str) -> Self {
        Self {
            main: SourceFile {
                name: name.to_owned(),
                text: text.to_owned(),
            },
            beside: Vec::new(),
        }
    }
}

/// How outputs are compared.
#[derive(Clone, Debug)]
pub enum Judging {
    Tokens,
    /// Real numbers may be off by this much, absolutely or relatively.
    Tolerance(f64),
    Checker(Sources),
}

/// How a checker is called, and how it answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// `checker input output answer`, which exits 0 for right.
    Testlib,
    /// `checker input answer feedback_dir < output`, which exits 42 for right and 43 for wrong.
    Kattis,
}

#[derive(Clone, Debug)]
pub struct Package {
    pub title: String,
    /// Plain text; a blank line parts paragraphs, and `# ` opens a heading.
    pub statement: Option<String>,
    /// The licence, and who holds the rights.
    pub licence: Option<(String, String)>,

    /// The body of a C++ function that reads one input through the exporter's `strict.h`.
    /// `None` if no description is stated.
    pub layout: Option<String>,
    /// A further program that must accept each input, by exit status 0 or 42.
    pub validator: Option<Sources>,
    pub judging: Judging,
    pub accepted: Vec<Sources>,
    pub wrong: Vec<Sources>,
}
