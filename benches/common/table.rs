//! Markdown tables that compare tools.

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

/// Prints a row with one cell for each of so many tools.
pub fn print_row(tools: usize, name: &str, cell: impl Fn(usize) -> String) {
    let cells: Vec<String> = (0..tools).map(cell).collect();
    println!("| {name} | {} |", cells.join(" | "));
}
