//! What only a built-in problem has: solvers of its own, known mistakes and pictures.

use crate::model::{Case, Features, Film, Mistake, Snapshot, Solver, Variant};

type Draw = Box<dyn Fn(&Case, Option<&[Snapshot]>) -> Film + Send + Sync>;
type Observe = Box<dyn Fn(&Case, &mut Features) + Send + Sync>;

#[derive(Default)]
pub struct Catalogue {
    /// The fastest is last.
    pub solvers: Vec<Solver<Case>>,
    pub mistakes: Vec<Mistake>,
    pub variants: Vec<Variant>,
    /// Makes pictures of the run that left a trace, or else of the reference's.
    pub draw: Option<Draw>,
    /// Marks the situations in which a slip would change a case's answer. It may take some runs of the reference.
    pub observe_slips: Option<Observe>,
}
