//! Brings a type with the public [`Problem`](Definition) trait to the engine, which has no type parameter.
//!
//! Such a type and its cases may borrow, and the engine's values may not. So this file, and no other, erases their
//! lifetimes. That is sound while nothing that it makes outlives the borrow, which each `unsafe fn` here demands.

#![expect(unsafe_code, reason = "a borrowed case cannot be `Any`")]

use std::any::TypeId;
use std::mem::transmute;
use std::sync::Arc;

use crate::jury::{Comparison, Jury, Layout, Reference, Validator};
use crate::model::{
    BuildRules, Case, Choices, Error, Features, Form, Gate, Illegal, Legality, Limits, Plan, Play,
    Problem as Definition, Reader, Ruling, Shape, Shrinker, Size, Solver, Source, Span, Stages,
    Trace,
};
use crate::problem::{About, Catalogue, Problem};

/// What a built-in problem knows of its cases, beyond the public trait.
pub struct Extras<C> {
    pub dimensions: fn(&C) -> String,
    pub spans: fn(&C) -> Vec<Span>,
    /// Whether another reading of the rules gives another answer than this.
    pub is_disputed: fn(&str) -> bool,
}

/// The problem for a definition that borrows nothing, with its solvers.
pub fn lasting<P: Definition>(
    definition: &'static P,
    extras: Option<&'static Extras<P::Case>>,
) -> Problem {
    // SAFETY: Nothing is borrowed.
    let mut problem = unsafe { assemble(definition, extras) };
    problem.catalogue.solvers =
        Vec::from_iter(definition.solvers().iter().map(lasting_solver::<P>));
    problem
}

pub fn lasting_solver<P: Definition + 'static>(typed: &Solver<P::Case>) -> Solver<Case> {
    // SAFETY: Nothing is borrowed.
    unsafe { solver::<P>(typed) }
}

/// The problem for a library user's definition. It has no solvers.
///
/// # Safety
/// Neither the result nor any of its cases may outlive `definition`, or meet another problem.
pub unsafe fn borrowed<P: Definition>(definition: &P) -> Problem {
    // SAFETY: The caller promises it.
    unsafe { assemble(definition, None) }
}

/// # Safety
/// The result must not outlive what `P` borrows.
pub unsafe fn solver<P: Definition>(typed: &Solver<P::Case>) -> Solver<Case> {
    type Borrowing<'p> = Arc<dyn Fn(&Case, &mut Trace) -> String + Send + Sync + 'p>;
    let erased = |play: &Play<P::Case>| {
        let play = play.clone();
        let play: Borrowing = Arc::new(move |case, trace| play(typed_case::<P>(case), trace));
        // SAFETY: Only the lifetime changes, and the caller keeps to the true one.
        unsafe { transmute::<Borrowing<'_>, Play<Case>>(play) }
    };
    let paths = typed.paths.iter();
    Solver {
        name: typed.name.clone(),
        about: typed.about,
        stages: typed.stages.as_ref().map(|stages| Stages {
            names: stages.names,
            reference: erased(&stages.reference),
        }),
        paths: paths.map(|(name, play)| (*name, erased(play))).collect(),
    }
}

/// # Panics
/// If the case is another problem's.
pub fn typed_case<'c, P: Definition + 'c>(case: &'c Case) -> &'c P::Case {
    let erased = case.form::<Erased>();
    let erased = erased.filter(|erased| erased.definition == typeid::of::<P>());
    let form: *const dyn Form = &*erased.expect("a problem gets only its own cases").form;
    // SAFETY: The types are the same but for their lifetimes, and a case that borrows meets no problem but its own.
    unsafe { &(*form.cast::<Typed<P>>()).case }
}

/// # Safety
/// As for [`borrowed`].
unsafe fn assemble<P: Definition>(definition: &P, extras: Option<&Extras<P::Case>>) -> Problem {
    let adapter: Arc<dyn Parts + '_> = Arc::new(Adapter { definition, extras });
    // SAFETY: Only the lifetime changes, and the caller keeps to the true one.
    let adapter = unsafe { transmute::<Arc<dyn Parts + '_>, Arc<dyn Parts>>(adapter) };
    Problem {
        name: definition.name().to_owned(),
        source: adapter.clone(),
        jury: Jury {
            reference: Some(adapter.clone()),
            validators: vec![adapter.clone()],
            screen: None,
            comparison: adapter,
            other_comparisons: Default::default(),
        },
        limits: Limits::default(),
        tests: Vec::new(),
        submissions: None,
        build: BuildRules::default(),
        catalogue: Catalogue::default(),
        subtasks: Vec::new(),
        cautious: None,
        about: About {
            knows_its_rules: true,
            ..About::default()
        },
    }
}

trait Parts: Source + Reference + Validator + Comparison {}

impl<P: Definition> Parts for Adapter<'_, P> {}

/// Only [`assemble`] makes one.
struct Adapter<'p, P: Definition> {
    definition: &'p P,
    extras: Option<&'p Extras<P::Case>>,
}

impl<P: Definition> Adapter<'_, P> {
    fn case(&self, case: P::Case) -> Case {
        let adapter = Adapter { ..*self };
        let form: Box<dyn Form + '_> = Box::new(Typed { adapter, case });
        Case::new(Erased {
            definition: typeid::of::<P>(),
            // SAFETY: Only the lifetime changes, and the caller of `assemble` keeps to the true one.
            form: unsafe { transmute::<Box<dyn Form + '_>, Box<dyn Form>>(form) },
        })
    }
}

struct Typed<'p, P: Definition> {
    adapter: Adapter<'p, P>,
    case: P::Case,
}

impl<P: Definition> Form for Typed<'_, P> {
    fn write(&self) -> String {
        self.adapter.definition.write(&self.case)
    }

    fn size(&self) -> Option<Size> {
        Some(self.adapter.definition.size(&self.case))
    }

    fn dimensions(&self) -> Option<String> {
        Some((self.adapter.extras?.dimensions)(&self.case))
    }

    fn spans(&self, _: &str) -> Vec<Span> {
        let extras = self.adapter.extras;
        extras.map_or(Vec::new(), |extras| (extras.spans)(&self.case))
    }
}

/// A [`Typed`], and which definition's it is.
struct Erased {
    definition: TypeId,
    form: Box<dyn Form>,
}

impl Form for Erased {
    fn write(&self) -> String {
        self.form.write()
    }

    fn size(&self) -> Option<Size> {
        self.form.size()
    }

    fn dimensions(&self) -> Option<String> {
        self.form.dimensions()
    }

    fn spans(&self, text: &str) -> Vec<Span> {
        self.form.spans(text)
    }
}

impl<P: Definition> Source for Adapter<'_, P> {
    fn legality(&self) -> Legality {
        Legality::Described
    }

    fn shapes(&self) -> Vec<Shape> {
        self.definition.shapes()
    }

    fn generate(&self, plan: Plan, choices: &mut Choices) -> Result<Case, Error> {
        Ok(self.case(self.definition.generate(plan, choices)?))
    }

    fn simplify(&self, shrinker: &mut Shrinker<Case>) {
        self.definition.simplify(&mut Shrinker(&mut TypedGate {
            adapter: self,
            outer: shrinker.0,
        }));
    }

    fn read(&self, input: &mut Reader) -> Result<Case, Illegal> {
        Ok(self.case(self.definition.read(input)?))
    }

    fn mutate(&self, case: &Case, choices: &mut Choices) -> Option<Case> {
        Some(self.case(self.definition.mutate(typed_case::<P>(case), choices)?))
    }

    fn imitate(&self, _: &Case, text: &str, _: &mut Choices) -> Option<Case> {
        Reader::whole(text, |input| self.read(input))
    }

    fn observe(&self, case: &Case, features: &mut Features) {
        self.definition.observe(typed_case::<P>(case), features);
    }

    fn load(&self, case: &Case) -> f64 {
        self.definition.load(typed_case::<P>(case))
    }

    fn fullness(&self, case: &Case) -> f64 {
        self.load(case)
    }
}

impl<P: Definition> Reference for Adapter<'_, P> {
    fn answer(&self, case: &Case) -> Result<String, Error> {
        self.definition.answer(typed_case::<P>(case))
    }
}

impl<P: Definition> Validator for Adapter<'_, P> {
    fn objection(&self, case: &Case) -> Result<Option<String>, Error> {
        self.definition.objection(typed_case::<P>(case))
    }
}

impl<P: Definition> Comparison for Adapter<'_, P> {
    fn rule(&self, case: &Case, expected: &str, actual: &str) -> Result<Ruling, Error> {
        self.definition
            .check(typed_case::<P>(case), expected, actual)
    }

    /// The built-in problems' judge compares line by line. A library user's `check` has the last word.
    fn layout(&self) -> Layout {
        self.extras.map_or(Layout::Free, |_| Layout::Lines)
    }

    fn allows_long_outputs(&self) -> bool {
        self.extras.is_none()
    }

    fn is_disputed(&self, expected: &str) -> bool {
        self.extras
            .is_some_and(|extras| (extras.is_disputed)(expected))
    }
}

/// The shrinker's gate as the definition's own passes see it.
struct TypedGate<'g, P: Definition> {
    adapter: &'g Adapter<'g, P>,
    outer: &'g mut dyn Gate<Case>,
}

impl<P: Definition> Gate<P::Case> for TypedGate<'_, P> {
    fn best(&self) -> &P::Case {
        typed_case::<P>(self.outer.best())
    }

    fn offer(&mut self, candidate: P::Case) -> bool {
        self.outer.offer(self.adapter.case(candidate))
    }

    fn is_spent(&self) -> bool {
        self.outer.is_spent()
    }

    fn begin_pass(&mut self, name: &'static str) -> &'static str {
        self.outer.begin_pass(name)
    }

    fn simplify_choices(&mut self) {
        self.outer.simplify_choices();
    }
}
