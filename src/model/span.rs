//! How far one quantity of an input goes.

/// So many units of the last of so many decimal places.
pub fn decimal(units: i64, places: usize) -> String {
    let mut digits = format!("{:01$}", units.unsigned_abs(), places + 1);
    if places > 0 {
        digits.insert(digits.len() - places, '.');
    }
    format!("{}{digits}", if units < 0 { "-" } else { "" })
}

/// The least and the most value of a quantity that the statement limits.
#[derive(Clone, PartialEq, Eq)]
pub struct Span {
    pub name: String,
    /// In units of the last decimal place.
    pub least: i64,
    pub most: i64,
    pub places: u32,
    /// Whether only a large shortfall of its most is worth a word.
    pub is_rough: bool,
}

impl Span {
    /// `None` if there are no values.
    pub fn of(name: &str, values: impl IntoIterator<Item = i64>) -> Option<Self> {
        let (least, most) = values
            .into_iter()
            .map(|value| (value, value))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(Self {
            name: name.to_owned(),
            least,
            most,
            places: 0,
            is_rough: false,
        })
    }

    pub fn spell(&self, value: i64) -> String {
        decimal(value, self.places as usize)
    }
}
