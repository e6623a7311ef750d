//! Chooses one case's traits: the named shape fixes one, and the others are drawn.

use super::catalogue::{Focus, Kinds, Split, Width};
use super::graphs::GraphShape;
use super::lists::{ListStyle, Style};
use super::position::Position;
use super::roles::{Roles, Use};
use super::sizes::Sizes;
use super::trees::TreeShape;
use super::values::{Narrowing, Values};
use crate::format::expr::Var;
use crate::format::syntax::Variable;
use crate::model::{Choices, Plan, Scale};

fn list_styles(
    variables: &[Variable],
    uses: &[Use],
    focus: Focus,
    is_large: bool,
    choices: &mut Choices,
) -> Vec<ListStyle> {
    let own_style = if let Focus::List(style) = focus {
        style
    } else {
        Style::any(choices)
    };
    let mut leads: Vec<Var> = (0..uses.len())
        .filter(|&var| uses[var].is_styled && own_style.suits(&variables[var]))
        .collect();
    if (is_large || own_style.is_special()) && leads.iter().any(|&var| !uses[var].is_label) {
        leads.retain(|&var| !uses[var].is_label);
    }
    // One list has the shape. If all had it, most cases of a graph or of queries would be degenerate.
    let lead = leads
        .get(choices.below(leads.len()))
        .filter(|_| matches!(focus, Focus::List(_)) || choices.chance(40));
    // Large cases are few, so there each amount gets it.
    let following = if is_large && matches!(focus, Focus::List(_)) {
        100
    } else {
        choices.pick(&[0, 50, 100])
    };
    let few_values = |choices: &mut Choices| {
        (0..choices.pick(&[2, 2, 3, 4]))
            .map(|_| Position::any(choices))
            .collect::<Vec<_>>()
    };
    // When the lists share their few values, those of one list turn up in another.
    let shared = choices.chance(60).then(|| few_values(choices));
    let list = |var: Var| {
        let style = match focus {
            Focus::Uniform | Focus::Narrow => Style::Uniform,
            Focus::Kinds(kinds) if Style::is_for_kinds(&variables[var]) => {
                if kinds == Kinds::Runs {
                    Style::Runs
                } else {
                    Style::Constant
                }
            }
            // No operation is higher than another. A column of small numbers may be amounts instead.
            Focus::Highest | Focus::Extremes
                if Style::is_for_kinds(&variables[var])
                    && (variables[var].spelling.places().is_none() || choices.chance(50)) =>
            {
                Style::Uniform
            }
            Focus::Highest => Style::Highest,
            Focus::Extremes => choices.pick(&[Style::Highest, Style::Lowest]),
            _ if lead == Some(&var)
                || (lead.is_some() && leads.contains(&var) && choices.chance(following)) =>
            {
                own_style
            }
            _ if uses[var].is_label && (is_large || choices.chance(70)) => Style::Uniform,
            _ if choices.chance(70) => {
                if is_large {
                    Style::Uniform
                } else {
                    Style::Plain
                }
            }
            _ => Style::any(choices),
        };
        ListStyle::new(
            style,
            shared.clone().unwrap_or_else(|| few_values(choices)),
            choices,
        )
    };
    (0..variables.len()).map(list).collect()
}

impl<'a> Values<'a> {
    pub fn new(
        variables: &'a [Variable],
        roles: &'a Roles,
        plan: Plan,
        choices: &mut Choices,
    ) -> Self {
        let (uses, focus) = (
            &roles.uses,
            roles
                .shapes
                .get(plan.shape)
                .map_or(Focus::Uniform, |(focus, _)| *focus),
        );
        let is_large = plan.scale > Scale::Medium;
        let scale = if is_large && matches!(focus, Focus::Split(_)) {
            Scale::Largest
        } else {
            plan.scale
        };
        let graph = match focus {
            Focus::Graph(shape) => Some(shape),
            Focus::Tree(shape) => Some(GraphShape::Tree(shape)),
            Focus::Highest => Some(GraphShape::Tree(TreeShape::Path)),
            Focus::Uniform | Focus::Narrow | Focus::Width(_) => None,
            _ => choices.chance(60).then(|| GraphShape::any(choices)),
        };
        // A dense graph has far fewer vertices than the limit allows.
        let graph = graph.filter(|&shape| {
            shape != GraphShape::Dense || !is_large || focus == Focus::Graph(shape)
        });
        let split = match focus {
            Focus::Split(split) => Some(split),
            Focus::Uniform if scale == Scale::Largest => Some(Split::Few),
            _ if scale == Scale::Largest => Some(Split::One),
            _ => None,
        };
        let kinds = match focus {
            Focus::Kinds(kinds) => kinds,
            Focus::Uniform | Focus::Narrow | Focus::Highest => Kinds::Even,
            _ => choices.pick(&[
                Kinds::Even,
                Kinds::Even,
                Kinds::Weighted,
                Kinds::Weighted,
                Kinds::Runs,
            ]),
        };
        let width = match focus {
            Focus::Width(width) => width,
            Focus::Highest | Focus::Extremes => Width::Widest,
            Focus::Uniform | Focus::Narrow | Focus::Tree(_) | Focus::Graph(_) => Width::Any,
            _ if choices.chance(if is_large { 40 } else { 8 }) => Width::Widest,
            _ => {
                if choices.chance(8) {
                    Width::Narrowest
                } else {
                    Width::Any
                }
            }
        };
        let is_pure = matches!(focus, Focus::Uniform | Focus::Highest | Focus::Extremes)
            || matches!(focus, Focus::List(style) if style.is_special() || style == Style::Edges);
        let amounts =
            (0..variables.len()).filter(|&var| uses[var].is_styled && !uses[var].is_label);
        let widest = amounts
            .map(|var| variables[var].extent.1.abs_diff(variables[var].extent.0))
            .max()
            .unwrap_or(u128::MAX);
        let narrowing = (focus == Focus::Narrow || (!is_pure && !is_large && choices.chance(25)))
            .then(|| Narrowing {
                from: widest.clamp(1, u64::MAX.into()) as u64,
                to: choices.pick(&[2, 4, 4, 8, 16, 32, 128]),
                keeps_powers: choices.chance(50),
            });
        let (lists, mut sizes) = (
            list_styles(variables, uses, focus, is_large, choices),
            Sizes::new(variables, uses, scale, split, graph, choices),
        );
        sizes.is_balanced |=
            focus == Focus::Highest || matches!(focus, Focus::List(Style::Maze | Style::Snake));
        Self {
            history: lists
                .iter()
                .any(|list| list.style == Style::Echo)
                .then(Vec::new),
            rounds: focus == Focus::Round || (!is_pure && choices.chance(40)),
            spaces: if is_pure {
                0
            } else {
                choices.pick(&[0, 10, 25, 45])
            },
            slack: if focus == Focus::Highest {
                0
            } else {
                choices.pick(&[0, 1, 3, 1000])
            },
            shares: Vec::new(),
            parents: Vec::new(),
            variables,
            roles,
            focus,
            scale,
            cap: plan.cap,
            sizes,
            lists,
            narrowing,
            graph,
            split,
            kinds,
            width,
        }
    }
}
