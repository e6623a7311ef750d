//! Looks for the simplest layout that fits all examples.
//!
//! It goes through them side by side. At each step it lists the items that every example could go on with, and tries
//! each. An item has a cost: one for each field, and more for a count that is an expression, a constant or unstated.
//! Given `3 / 5 1 4` and `2 / 7 7`, the second line cannot be single numbers. It can be a list of any length, or one of N
//! numbers, and that is cheaper.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::layout::{Count, Cursor, Field, Item, Row, Seen};

const MOST_ITEMS: usize = 12;
const MOST_SINGLES: usize = 10;
const MOST_TAGS: usize = 8;
/// The items that a search may try, and the tokens that it may walk over. It bounds the time without a clock.
const MOST_WORK: usize = 3_000_000;
/// Costs are in tenths of a field.
const FIELD: u32 = 10;
/// The search runs under each of these bounds in turn, or dear layouts could use up its budget before a cheap one is tried.
/// Beyond the last, some layout fits any few examples by chance.
const MOST_COSTS: [u32; 4] = [8 * FIELD, 12 * FIELD, 18 * FIELD, 28 * FIELD];
/// A statement or a validator may choose a layout that costs so much more than the cheapest.
const SLACK: u32 = 7 * FIELD;

fn cost_of(count: Count) -> u32 {
    match count {
        Count::Linear(_, 1, 0) => 4,
        Count::Linear(_, 1, -1) => 12,
        Count::Linear(_, _, 0) | Count::Linear(_, 1, _) => 18,
        Count::Falling(..) | Count::Rising => 20,
        Count::Sum(..) | Count::Product(..) | Count::PowerOfTwo(_) => 26,
        Count::Linear(..) => 30,
        Count::Fixed(_) => 31,
        Count::Any => 70,
    }
}

fn cost_of_row(row: &Row) -> u32 {
    FIELD * row.singles.len() as u32 + row.list.map_or(0, |count| FIELD + cost_of(count))
}

/// The counts that these fields allow. A later field comes first, as it is the likelier of two that are equal.
fn counts(fields: &[Field]) -> Vec<Count> {
    let mut counts = Vec::new();
    for (position, &field) in fields.iter().enumerate().rev().take(8) {
        let linear = [
            (1, 0),
            (1, -1),
            (1, 1),
            (2, 0),
            (3, 0),
            (1, -2),
            (2, -1),
            (2, 1),
            (4, -1),
        ];
        counts.extend(linear.map(|(factor, more)| Count::Linear(field, factor, more)));
        counts.extend([Count::PowerOfTwo(field), Count::Product(field, field)]);
        for &other in fields[..position].iter().rev().take(3) {
            counts.extend([Count::Sum(other, field), Count::Product(other, field)]);
        }
    }
    counts
}

/// A layout so far.
#[derive(Clone)]
struct Partial<'a> {
    cursors: Vec<Cursor<'a>>,
    items: Vec<Item>,
    /// The single fields that a count may use.
    visible: Vec<Field>,
    next_field: Field,
    cost: u32,
}

struct Search {
    /// The cheapest layouts so far, each with its cost, and how many are wanted.
    best: Vec<(u32, Vec<Item>)>,
    wanted: usize,
    most_cost: u32,
    work: usize,
}

/// Up to `wanted` layouts, each with its cost, and the cheapest first.
pub fn simplest<'a>(examples: &[&'a [Vec<&'a str>]], wanted: usize) -> Vec<(u32, Vec<Item>)> {
    let mut search = Search {
        best: Vec::new(),
        wanted: 1,
        most_cost: 0,
        work: 0,
    };
    let start = Partial {
        cursors: examples.iter().map(|lines| Cursor::new(lines)).collect(),
        items: Vec::new(),
        visible: Vec::new(),
        next_field: 0,
        cost: 0,
    };
    let least = MOST_COSTS.into_iter().find_map(|most_cost| {
        search.most_cost = most_cost;
        search.extend(&start, None);
        Some(search.best.first()?.0)
    });
    if let Some(least) = least.filter(|_| wanted > 1) {
        (search.most_cost, search.wanted, search.work) = (least + SLACK, wanted, MOST_WORK / 2);
        search.extend(&start, None);
    }
    search.best
}

impl Search {
    fn is_hopeless(&self, cost: u32) -> bool {
        self.work > MOST_WORK
            || cost > self.most_cost
            || self
                .best
                .get(self.wanted - 1)
                .is_some_and(|(last, _)| cost >= *last)
    }

    /// With `outer`, `partial` is the first turn of a block that follows that layout and ends the input.
    fn extend<'a>(&mut self, partial: &Partial<'a>, outer: Option<(&Partial<'a>, Count)>) {
        let whole = match outer {
            Some((outer, count)) if partial.items.len() > 1 => self.after(
                outer,
                Item::Block(count, partial.items.clone()),
                partial.cost - outer.cost,
            ),
            Some(_) => None,
            None => Some(partial.clone()),
        };
        if let Some(whole) = whole
            && whole.cursors.iter().all(|cursor| cursor.rest.is_empty())
        {
            if !self.is_hopeless(whole.cost)
                && self.best.iter().all(|(_, items)| *items != whole.items)
            {
                let place = self.best.partition_point(|(cost, _)| *cost <= whole.cost);
                self.best.insert(place, (whole.cost, whole.items));
                self.best.truncate(self.wanted);
            }
            return;
        }
        if partial.items.len()
            == if outer.is_some() {
                MOST_ITEMS / 2
            } else {
                MOST_ITEMS
            }
        {
            return;
        }
        let mut longer: Vec<Partial> = Vec::new();
        for (item, cost) in proposals(partial, outer.is_none()) {
            longer.extend(self.after(partial, item, cost));
        }
        // A cheap whole layout, found early, cuts off most of the others.
        let lines_left = |partial: &Partial| {
            partial
                .cursors
                .iter()
                .map(|cursor| cursor.rest.len())
                .sum::<usize>()
        };
        longer.retain(|next| lines_left(next) < lines_left(partial));
        longer.sort_by_key(|next| {
            100 * (next.cost - partial.cost) as usize / (lines_left(partial) - lines_left(next))
        });
        let (plain, loose): (Vec<_>, Vec<_>) = longer
            .iter()
            .partition(|next| next.cost - partial.cost < cost_of(Count::Any));
        plain
            .into_iter()
            .for_each(|next| self.extend_if_hopeful(next, outer));
        if outer.is_none() && partial.items.len() <= 2 {
            let stated = partial
                .visible
                .iter()
                .map(|&field| Count::Linear(field, 1, 0));
            for count in stated.chain([Count::Any]) {
                let mut first_turn = Partial {
                    items: Vec::new(),
                    cost: partial.cost + FIELD + cost_of(count),
                    ..partial.clone()
                };
                first_turn.cursors.retain(|cursor| !cursor.rest.is_empty());
                self.extend_if_hopeful(&first_turn, Some((partial, count)));
            }
        }
        loose
            .into_iter()
            .for_each(|next| self.extend_if_hopeful(next, outer));
    }

    fn extend_if_hopeful<'a>(
        &mut self,
        partial: &Partial<'a>,
        outer: Option<(&Partial<'a>, Count)>,
    ) {
        if !self.is_hopeless(partial.cost) {
            self.extend(partial, outer);
        }
    }

    /// `None` unless every example goes on with `item`.
    fn after<'a>(&mut self, partial: &Partial<'a>, item: Item, cost: u32) -> Option<Partial<'a>> {
        self.work += 1;
        if self.is_hopeless(partial.cost + cost) {
            return None;
        }
        // For each field, whether it has had a number, and whether a word.
        let mut kinds = vec![[false; 2]; item.end()];
        let (mut cursors, work) = (Vec::new(), &mut self.work);
        for cursor in &partial.cursors {
            let mut cursor = cursor.clone();
            *work += 1;
            cursor.walk(&item, &mut |seen, _| {
                *work += 1;
                if let Seen::Token(field, token, _) = seen {
                    kinds[field][usize::from(!token.ends_with(|c: char| c.is_ascii_digit()))] =
                        true;
                }
            })?;
            cursors.push(cursor);
        }
        let own = &kinds[partial.next_field.min(kinds.len())..];
        if own.contains(&[false; 2]) {
            return None;
        }
        let mixed = own.iter().filter(|kinds| **kinds == [true; 2]).count() as u32;
        let mut visible = partial.visible.clone();
        if let Item::Line(row) = &item {
            visible.extend(
                row.singles
                    .clone()
                    .filter(|&field| cursors.iter().all(|cursor| cursor.number(field).is_some())),
            );
        }
        Some(Partial {
            cursors,
            visible,
            next_field: item.end().max(partial.next_field),
            items: partial.items.iter().cloned().chain([item]).collect(),
            cost: partial.cost + cost + 3 * FIELD * mixed,
        })
    }
}

/// The items that some example could go on with, each with its cost.
fn proposals(partial: &Partial, may_end_the_input: bool) -> Vec<(Item, u32)> {
    let (cursors, mut rows) = (&partial.cursors, Vec::new());
    if cursors.is_empty() {
        return Vec::new();
    }
    for row in cursors.iter().flat_map(|cursor| rows_for(partial, cursor)) {
        if !rows.contains(&row) {
            rows.push(row);
        }
    }
    let mut repeats = counts(&partial.visible);
    repeats.retain(|count| {
        cursors.iter().all(|cursor| {
            count
                .value(cursor)
                .is_some_and(|turns| turns <= cursor.rest.len())
        })
    });
    let alike = |cursor: &Cursor| {
        cursor
            .rest
            .iter()
            .take_while(|line| line.len() == cursor.rest[0].len())
            .count()
    };
    repeats.extend(
        cursors
            .iter()
            .map(alike)
            .min()
            .filter(|lines| (3..=100).contains(lines))
            .map(Count::Fixed),
    );
    repeats.extend(may_end_the_input.then_some(Count::Any));

    // A count that is the same in every example may match by chance. Counts are mostly used in the order of their fields.
    let last_used = partial.items.last().and_then(|item| match item {
        Item::Line(row) => row.list,
        Item::Lines(count, _) | Item::Tagged(count, _) | Item::Block(count, _) => Some(*count),
    });
    let disorder = |count: Count| match last_used
        .map(|last| count.fields().last().cmp(&last.fields().last()))
    {
        Some(Ordering::Less) => 2,
        Some(Ordering::Equal) => 1,
        _ => 0,
    };
    let doubt = |count: Count| {
        let first = count
            .value(&cursors[0])
            .filter(|_| !count.fields().is_empty());
        let is_constant = first.is_some_and(|first| first <= 4)
            && cursors.iter().all(|cursor| count.value(cursor) == first);
        12 * u32::from(is_constant) + disorder(count)
    };
    let cost_here = |row: &Row| match row.list {
        Some(count) if row.singles.is_empty() => cost_of_row(row) + doubt(count),
        Some(count)
            if count
                .fields()
                .iter()
                .any(|field| row.singles.contains(field)) =>
        {
            let mut widths = cursors
                .iter()
                .flat_map(|cursor| cursor.rest.iter().take(8))
                .map(Vec::len);
            let first = widths.next();
            let is_constant = widths.all(|width| Some(width) == first);
            cost_of_row(row) + 3 * FIELD * u32::from(is_constant)
        }
        Some(count) => cost_of_row(row) + FIELD + doubt(count),
        None => cost_of_row(row),
    };
    let costs: Vec<u32> = rows.iter().map(cost_here).collect();
    let next_width = |cursor: &Cursor| cursor.rest.first().map(Vec::len);
    let is_one_width = cursors
        .iter()
        .all(|cursor| next_width(cursor) == next_width(&cursors[0]));
    let mut items = Vec::new();
    for (row, &cost) in rows.iter().zip(&costs) {
        if !matches!(row.list, Some(Count::Falling(..) | Count::Rising)) {
            let counts_itself = row.list.is_some_and(|count| {
                count
                    .fields()
                    .iter()
                    .any(|field| row.singles.contains(field))
            });
            items.push((
                Item::Line(row.clone()),
                cost + 3 * FIELD * u32::from(counts_itself && is_one_width),
            ));
        }
    }
    for &count in &repeats {
        // Of two equal fields, one is more likely to count a grid's rows and the other its columns.
        let is_square = |row: &Row| u32::from(row.list == Some(count) && partial.visible.len() > 1);
        let is_always_few = cursors
            .iter()
            .all(|cursor| count.value(cursor).is_some_and(|turns| turns <= 2));
        let own = cost_of(count)
            + if is_always_few {
                doubt(count)
            } else {
                disorder(count)
            };
        items.extend(
            rows.iter()
                .zip(&costs)
                .map(|(row, cost)| (Item::Lines(count, row.clone()), own + cost + is_square(row))),
        );
        items.extend(tagged(partial, count));
    }
    items
}

/// The rows that the cursor's next line could be.
fn rows_for(partial: &Partial, cursor: &Cursor) -> Vec<Row> {
    let Some(line) = cursor.rest.first() else {
        return Vec::new();
    };
    let row = |singles: usize, list| Row {
        singles: partial.next_field..partial.next_field + singles,
        list,
    };
    let mut rows = vec![row(0, Some(Count::Any)), row(1, Some(Count::Any))];
    rows.extend((line.len() <= MOST_SINGLES).then(|| row(line.len(), None)));
    rows.extend((line.len() > 4).then(|| row(0, Some(Count::Fixed(line.len())))));
    let falling = partial
        .visible
        .iter()
        .flat_map(|&field| [0, -1].map(|more| Count::Falling(field, more)));
    for count in counts(&partial.visible)
        .into_iter()
        .chain(falling)
        .chain([Count::Rising])
    {
        let singles = count
            .value(cursor)
            .and_then(|length| line.len().checked_sub(length));
        rows.extend(
            singles
                .filter(|&singles| singles <= 2)
                .map(|singles| row(singles, Some(count))),
        );
    }
    for singles in 1..=line.len().min(4) {
        let stated = (0..singles).filter(|&at| line[at].parse() == Ok(line.len() - singles));
        rows.extend(
            stated.map(|at| row(singles, Some(Count::Linear(partial.next_field + at, 1, 0)))),
        );
    }
    rows
}

/// Lines whose first token decides how many follow it, or whether those are words.
fn tagged(partial: &Partial, count: Count) -> Option<(Item, u32)> {
    let (mut widths, mut lines) = (BTreeMap::new(), 0);
    for cursor in &partial.cursors {
        for line in &cursor.rest[..count.value(cursor).unwrap_or(cursor.rest.len())] {
            lines += 1;
            if *widths.entry(line[0]).or_insert(line.len() - 1) != line.len() - 1
                || widths.len() > MOST_TAGS
            {
                return None;
            }
        }
    }
    // Any lines at all can be told apart by tokens that each occur once.
    if widths.len() < 2
        || lines < 2 * widths.len() - 1
        || widths.values().any(|&width| width > MOST_SINGLES)
    {
        return None;
    }
    let (mut forms, mut next) = (Vec::new(), partial.next_field);
    for (tag, width) in widths {
        forms.push((
            tag.to_owned(),
            Row {
                singles: next..next + width,
                list: None,
            },
        ));
        next += width;
    }
    let widest = forms.iter().map(|(_, row)| cost_of_row(row)).max()?;
    let cost = cost_of(count) + widest + 2 * FIELD + forms.len() as u32;
    Some((Item::Tagged(count, forms), cost))
}
