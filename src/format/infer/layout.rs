//! A layout says which tokens of an input belong to which field, and nothing yet about their values.

/// Fields are numbered in the order in which they first stand.
pub type Field = usize;

/// How many items a list, a run of lines or a block has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// A field, a factor for it, and what is then added.
    Linear(Field, i64, i64),
    Sum(Field, Field),
    Product(Field, Field),
    PowerOfTwo(Field),
    /// A row of a triangle: a field and what is added to it, less the line's index.
    Falling(Field, i64),
    /// The line's index, plus 1.
    Rising,
    Fixed(usize),
    /// To the end of the line, or of the input.
    Any,
}

impl Count {
    pub fn fields(self) -> Vec<Field> {
        match self {
            Self::Linear(field, ..) | Self::PowerOfTwo(field) | Self::Falling(field, _) => {
                vec![field]
            }
            Self::Sum(first, second) | Self::Product(first, second) => vec![first, second],
            Self::Rising | Self::Fixed(_) | Self::Any => Vec::new(),
        }
    }

    /// `None` for [`Count::Any`], and for one that cannot be a count here.
    pub fn value(self, cursor: &Cursor) -> Option<usize> {
        let of = |field: Field| cursor.number(field);
        let value = match self {
            Self::Linear(field, factor, more) => {
                of(field)?.checked_mul(factor)?.checked_add(more)?
            }
            Self::Sum(first, second) => of(first)?.checked_add(of(second)?)?,
            Self::Product(first, second) => of(first)?.checked_mul(of(second)?)?,
            Self::PowerOfTwo(field) => 2i64.checked_pow(of(field)?.try_into().ok()?)?,
            Self::Falling(field, more) => of(field)?.checked_add(more - cursor.index as i64)?,
            Self::Rising => cursor.index as i64 + 1,
            Self::Fixed(count) => return Some(count),
            Self::Any => return None,
        };
        value.try_into().ok()
    }

    /// As a description has it. [`Count::Any`] needs a range, which the caller knows.
    pub fn written(self, names: &[String]) -> String {
        let added = |more: i64| {
            if more == 0 {
                String::new()
            } else {
                format!("{more:+}")
            }
        };
        match self {
            Self::Linear(field, 1, more) => format!("{}{}", names[field], added(more)),
            Self::Linear(field, factor, more) => {
                format!("{factor}*{}{}", names[field], added(more))
            }
            Self::Sum(first, second) => format!("{}+{}", names[first], names[second]),
            Self::Product(first, second) => format!("{}*{}", names[first], names[second]),
            Self::PowerOfTwo(field) => format!("2^{}", names[field]),
            Self::Falling(field, more) => format!("{}{}-index", names[field], added(more)),
            Self::Rising => "index+1".to_owned(),
            Self::Fixed(count) => count.to_string(),
            Self::Any => String::new(),
        }
    }
}

/// One line: some single tokens, and then perhaps a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub singles: std::ops::Range<Field>,
    /// The list is the field after the singles.
    pub list: Option<Count>,
}

impl Row {
    pub fn end(&self) -> Field {
        self.singles.end + usize::from(self.list.is_some())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Line(Row),
    Lines(Count, Row),
    /// Each line's first token says which row follows it.
    Tagged(Count, Vec<(String, Row)>),
    Block(Count, Vec<Item>),
}

impl Item {
    /// The number after its last field.
    pub fn end(&self) -> Field {
        match self {
            Self::Line(row) | Self::Lines(_, row) => row.end(),
            Self::Tagged(_, forms) => forms.last().map_or(0, |(_, row)| row.end()),
            Self::Block(_, items) => items.last().map_or(0, Self::end),
        }
    }
}

/// What a walk meets.
pub enum Seen<'a> {
    /// A token, and its position in its list, or else that of its line.
    Token(Field, &'a str, usize),
    /// How many tokens a list had.
    Length(Field, usize),
    /// How many turns a repeat had.
    Turns(usize),
}

pub type Sink<'s, 'a> = &'s mut dyn FnMut(Seen<'a>, &Cursor<'a>);

/// A place in one input.
#[derive(Clone)]
pub struct Cursor<'a> {
    /// The lines that are left, each as its tokens.
    pub rest: &'a [Vec<&'a str>],
    /// The last value of each single field, if that is a whole number.
    numbers: Vec<Option<i64>>,
    index: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(lines: &'a [Vec<&'a str>]) -> Self {
        Self {
            rest: lines,
            numbers: Vec::new(),
            index: 0,
        }
    }

    pub fn number(&self, field: Field) -> Option<i64> {
        *self.numbers.get(field)?
    }

    /// `None` if the input does not go on like this.
    pub fn walk(&mut self, item: &Item, sink: Sink<'_, 'a>) -> Option<()> {
        let (Item::Lines(count, _) | Item::Tagged(count, _) | Item::Block(count, _)) = item else {
            return self.turn(item, sink);
        };
        let wanted = if *count == Count::Any {
            None
        } else {
            Some(count.value(self)?)
        };
        if wanted.is_some_and(|wanted| wanted > self.rest.len()) {
            return None;
        }
        let mut turns = 0;
        while wanted.map_or(!self.rest.is_empty(), |wanted| turns < wanted) {
            let before = self.rest.len();
            self.index = turns;
            self.turn(item, sink)?;
            if self.rest.len() == before {
                return None;
            }
            turns += 1;
        }
        self.index = 0;
        if wanted.is_none() {
            sink(Seen::Turns(turns), self);
        }
        Some(())
    }

    fn turn(&mut self, item: &Item, sink: Sink<'_, 'a>) -> Option<()> {
        match item {
            Item::Line(row) | Item::Lines(_, row) => self.row(row, 0, sink),
            Item::Tagged(_, forms) => {
                let first = self.rest.first()?[0];
                self.row(&forms.iter().find(|(tag, _)| tag == first)?.1, 1, sink)
            }
            Item::Block(_, items) => items.iter().try_for_each(|item| self.walk(item, sink)),
        }
    }

    fn row(&mut self, row: &Row, skipped: usize, sink: Sink<'_, 'a>) -> Option<()> {
        // An empty list leaves a blank line, and those are not kept.
        if row.singles.is_empty() && row.list.is_some_and(|count| count.value(self) == Some(0)) {
            return Some(());
        }
        let (line, rest) = self.rest.split_first()?;
        let (singles, list) = line[skipped..].split_at_checked(row.singles.len())?;
        self.numbers.resize(self.numbers.len().max(row.end()), None);
        for (field, token) in row.singles.clone().zip(singles) {
            self.numbers[field] = token.parse().ok();
            sink(Seen::Token(field, token, self.index), self);
        }
        match row.list {
            None if list.is_empty() => {}
            Some(count) if count == Count::Any || count.value(self) == Some(list.len()) => {
                sink(Seen::Length(row.singles.end, list.len()), self);
                for (index, token) in list.iter().enumerate() {
                    sink(Seen::Token(row.singles.end, token, index), self);
                }
            }
            _ => return None,
        }
        self.rest = rest;
        Some(())
    }
}
