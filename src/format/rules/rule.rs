//! What every rule can do.
//!
//! A rule has three ways to get itself built, and uses those that suit it. While it is parsed, it can state requirements,
//! which steer every earlier value. A [`Keeper`] bans values as they are drawn. And [`Rule::pin`] and [`Rule::repair`]
//! change a table once it is complete. All three also serve the shrinker, whose edits are built again.

use crate::format::domain::Domain;
use crate::format::expr::Var;
use crate::format::pins::Pins;
use crate::format::record::Record;
use crate::format::syntax::{Scope, Variable};
use crate::format::table::Table;
use crate::model::{Choices, Illegal};

pub type Parsed = Result<Option<Box<dyn Rule>>, Illegal>;

/// One turn of the rule's block, which has just been read.
pub struct Checked<'a> {
    pub variables: &'a [Variable],
    pub scope: &'a Scope,
    pub record: &'a Record,
    pub singles: &'a mut [i64],
}

pub struct Breach {
    /// Which of the subject's values is to blame.
    pub index: usize,
    pub found: String,
}

pub trait Rule: Send + Sync {
    /// The variable among whose values a breach is pointed out.
    fn subject(&self) -> Var;

    fn check(&self, input: Checked) -> Result<(), Breach>;

    /// Whether it is about all turns of the block in which it stands, and so belongs to the scope around that.
    fn spans_turns(&self) -> bool {
        false
    }

    /// For one turn of its block, which begins now.
    fn keeper(&self, _singles: &mut [i64]) -> Option<Box<dyn Keeper + '_>> {
        None
    }

    /// Says which of the subject's cells must be what. `None` if it names a cell or a count that does not exist.
    fn pin(&self, _table: &Table, _singles: &[i64], _pins: &mut Pins) -> Option<()> {
        Some(())
    }

    /// Changes the subject's table as little as it must.
    fn repair(&self, _table: &mut Table, _choices: &mut Choices) {}

    /// Whether the subject's sum may not fall, so that a value can get smaller only by giving its amount to another.
    fn keeps_a_sum_up(&self) -> bool {
        false
    }

    /// C++ for the start of each turn of its block.
    fn cpp_before(&self) -> String {
        String::new()
    }

    /// C++ that follows each value of the subject.
    fn cpp_each(&self) -> String {
        String::new()
    }

    /// The body of a C++ function that says, at the end of the turn, whether the rule holds.
    fn cpp_check(&self) -> String;
}

/// Hears of every variable, and ignores those that are not its own.
pub trait Keeper {
    /// The part of `domain` that leaves room for `left` more values.
    fn narrow(&self, _var: Var, domain: Domain, _left: usize) -> Option<Domain> {
        Some(domain)
    }

    /// Whether `var` may have the value that it has in `singles`.
    fn admits(&self, _var: Var, _singles: &[i64]) -> bool {
        true
    }

    /// That value is final.
    fn took(&mut self, _var: Var, _singles: &mut [i64]) {}

    /// No value of `var` was admitted. Says whether the line's earlier values will be banned if it starts again.
    fn found_nothing(&mut self, _var: Var, _singles: &[i64]) -> bool {
        false
    }
}

impl Checked<'_> {
    pub fn cells(&self, var: Var) -> &[i64] {
        self.record.table(var).cells()
    }

    /// Blames the values that `vars` have at `index`, if that is given. `remark` follows them.
    pub fn blame(&self, index: Option<usize>, vars: &[Var], remark: &str) -> Result<(), Breach> {
        let Some(index) = index else { return Ok(()) };
        let spelled = |&var: &Var| self.variables[var].spelling.spell(self.cells(var)[index]);
        Err(Breach {
            index,
            found: vars.iter().map(spelled).collect::<Vec<_>>().join(" ") + remark,
        })
    }
}

impl Breach {
    /// No one value is to blame.
    pub fn at_end(found: impl Into<String>) -> Self {
        Self {
            index: usize::MAX,
            found: found.into(),
        }
    }

    pub fn undefined() -> Self {
        Self::at_end("an index or a value that does not exist")
    }
}
