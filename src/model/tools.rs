//! What a user or a judge says about building and running programs.

/// How to build one program. What is not said is as usual for its language.
#[derive(Clone, Default, PartialEq)]
pub struct Tools {
    pub compiler: Option<String>,
    pub flags: Option<Vec<String>>,
    pub pypy: bool,
}

impl Tools {
    pub fn new(compiler: Option<String>, flags: Option<Vec<String>>) -> Self {
        let name = compiler.as_deref().and_then(|own| own.rsplit('/').next());
        Self {
            pypy: name.is_some_and(|own| own.starts_with("pypy")),
            compiler,
            flags,
        }
    }

    /// These, and `other` where they say nothing.
    pub fn or(self, other: Self) -> Self {
        Self {
            compiler: self.compiler.or(other.compiler),
            flags: self.flags.or(other.flags),
            pypy: self.pypy || other.pypy,
        }
    }
}

/// The files that a problem's solutions use in place of the standard streams.
#[derive(Clone, Default, PartialEq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    pub const WANTED: &str = "expected the name of a file, with no folder";

    pub fn is_empty(&self) -> bool {
        self.input.is_none() && self.output.is_none()
    }

    /// Whether it can only be a file in the folder that a program runs in.
    pub fn is_plain_name(name: &str) -> bool {
        !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\0'])
    }
}

/// A problem's rules for every solution.
#[derive(Clone, Default, PartialEq)]
pub struct BuildRules {
    /// Each for a file's name or an extension. The later ones overrule the earlier.
    pub tools: Vec<(String, Tools)>,
    pub files: NamedFiles,
}
