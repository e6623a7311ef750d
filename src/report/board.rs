//! One frame as a panel of text, and panels side by side.

use anstyle::{AnsiColor, Style};

use super::style::{BOLD, DIM, WIDTH, paint, width, wrap};
use crate::model::{Film, Frame, Ink};

const NARROWEST: usize = 24;
const GAP: usize = 3;
const STRIP_LINES: usize = 3;

pub struct Panel {
    lines: Vec<String>,
    width: usize,
}

fn ink(film: &Film, value: u8, marked: bool) -> Style {
    let colour = match (film.ink, value) {
        (_, 0) => DIM,
        (Ink::Amounts, _) => AnsiColor::Cyan.on_default(),
        (Ink::Kinds, _) => [AnsiColor::Magenta, AnsiColor::Cyan, AnsiColor::Yellow]
            [usize::from(value) % 3]
            .on_default(),
    };
    if marked { colour.invert() } else { colour }
}

fn figure(value: u8) -> String {
    if value == 0 {
        "·".to_owned()
    } else {
        value.to_string()
    }
}

impl Panel {
    pub fn new(film: &Film, frame: &Frame, title: &str) -> Self {
        let digits = frame
            .cells
            .iter()
            .max()
            .map_or(1, |most| most.to_string().len());
        let cell = |index: usize, text: String| {
            paint(ink(film, frame.cells[index], frame.marked[index]), text)
        };
        let bracketed = |index: usize| {
            let (open, close) = if frame.marked[index] {
                ('[', ']')
            } else {
                (' ', ' ')
            };
            cell(
                index,
                format!("{open}{:>digits$}{close}", figure(frame.cells[index])),
            )
        };
        let starred = |index: usize| {
            cell(
                index,
                format!(
                    "{:>digits$}{}",
                    figure(frame.cells[index]),
                    if frame.marked[index] { '*' } else { ' ' }
                ),
            )
        };
        let mapped = |index: usize| match (frame.marked[index], frame.cells[index], film.ink) {
            (true, ..) => cell(index, "*".to_owned()),
            (_, 1.., Ink::Amounts) => cell(index, "#".to_owned()),
            (_, value, _) => cell(index, figure(value.min(9))),
        };
        let bare = |draw: &dyn Fn(usize) -> String| {
            (0..film.side)
                .map(|r| (0..film.side).map(|c| draw(r * film.side + c)).collect())
                .collect()
        };

        // The fullest drawing that fits.
        let board: Vec<String> = if film.side * (digits + 3) < WIDTH {
            walled(film, frame, digits + 2, &bracketed)
        } else if film.side * (digits + 1) <= WIDTH {
            bare(&starred)
        } else {
            bare(&mapped)
        };
        let columns = width(&board[0]).max(NARROWEST);
        let mut lines: Vec<String> = wrap(title, columns)
            .iter()
            .map(|line| paint(BOLD, line))
            .collect();
        lines.extend(board);
        lines.extend(strip(film, frame, columns));
        lines.extend(wrap(&frame.caption, columns));
        Self {
            width: lines
                .iter()
                .map(|line| width(line))
                .max()
                .unwrap_or(0)
                .max(columns),
            lines,
        }
    }

    pub fn is_narrow(&self) -> bool {
        2 * self.width + GAP <= WIDTH
    }
}

fn walled(
    film: &Film,
    frame: &Frame,
    cell_width: usize,
    cell: &dyn Fn(usize) -> String,
) -> Vec<String> {
    // By the walls that meet at a corner: up, down, left, right.
    const CORNERS: [char; 16] = [
        ' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼',
    ];
    let side = film.side;
    let edge = |i: usize| i == 0 || i == side;
    let left_of = |r: usize, c: usize| {
        r < side && (edge(c) || film.wall_between(frame, r * side + c - 1, r * side + c))
    };
    let above = |r: usize, c: usize| {
        c < side && (edge(r) || film.wall_between(frame, (r - 1) * side + c, r * side + c))
    };
    let mut lines = Vec::new();
    for r in 0..=side {
        if (0..side).any(|c| above(r, c)) {
            let mut border = String::new();
            for c in 0..=side {
                let walls = [
                    r > 0 && left_of(r - 1, c),
                    left_of(r, c),
                    c > 0 && above(r, c - 1),
                    above(r, c),
                ];
                border.push(
                    CORNERS[walls
                        .iter()
                        .rev()
                        .fold(0, |bits, &wall| bits << 1 | usize::from(wall))],
                );
                border += &if above(r, c) { "─" } else { " " }.repeat(if c < side {
                    cell_width
                } else {
                    0
                });
            }
            lines.push(paint(DIM, border));
        }
        if r < side {
            let wall = |c| paint(DIM, if left_of(r, c) { "│" } else { " " });
            lines.push(
                (0..side)
                    .map(|c| wall(c) + &cell(r * side + c))
                    .collect::<String>()
                    + &wall(side),
            );
        }
    }
    lines
}

/// The cells along the path as runs: `11 [2222] 3`. Of a long line, the stretches around the marks.
fn strip(film: &Film, frame: &Frame, columns: usize) -> Vec<String> {
    let cells = film.path.iter().map(|&cell| {
        (
            frame.cells[usize::from(cell)],
            frame.marked[usize::from(cell)],
        )
    });
    let marbles: Vec<(u8, bool)> = cells.filter(|&(value, _)| value > 0).collect();
    let runs: Vec<&[(u8, bool)]> = marbles.chunk_by(|a, b| a.0 == b.0).collect();
    let part = |part: &[(u8, bool)]| {
        let ((value, marked), text) = (part[0], part[0].0.to_string().repeat(part.len()));
        paint(
            ink(film, value, marked),
            if marked { format!("[{text}]") } else { text },
        )
    };
    let is_marked = |run: &&[(u8, bool)]| run.iter().any(|marble| marble.1);
    let crowded =
        marbles.len() + runs.len() > (STRIP_LINES - 1) * columns && runs.iter().any(is_marked);
    let word = |(i, run): (usize, &&[(u8, bool)])| match runs
        [i.saturating_sub(2)..runs.len().min(i + 3)]
        .iter()
        .any(is_marked)
    {
        false if crowded => "…".to_owned(),
        _ => run.chunk_by(|a, b| a.1 == b.1).map(part).collect(),
    };
    let mut words: Vec<String> = runs.iter().enumerate().map(word).collect();
    words.dedup_by(|a, b| a == "…" && b == "…");
    words.truncate(STRIP_LINES * columns);
    let mut lines = wrap(&words.join(" "), columns - 2);
    if lines.len() > STRIP_LINES {
        lines.truncate(STRIP_LINES);
        lines[STRIP_LINES - 1] += " …";
    }
    lines
}

/// As many panels to a row as fit, and at most `most_rows` rows. Also returns how many were left out.
pub fn side_by_side(panels: &[Panel], most_rows: usize) -> (String, usize) {
    let (mut rows, mut rest) = (Vec::new(), panels);
    while !rest.is_empty() && rows.len() < most_rows {
        let fits = |count: &usize| {
            rest[..*count]
                .iter()
                .map(|panel| panel.width + GAP)
                .sum::<usize>()
                <= WIDTH + GAP
        };
        let row;
        (row, rest) = rest.split_at((2..=rest.len()).take_while(fits).last().unwrap_or(1));
        let line = |i: usize| {
            let padded = row.iter().map(|panel| {
                let text = panel.lines.get(i).map_or("", String::as_str);
                format!("{text}{}", " ".repeat(panel.width + GAP - width(text)))
            });
            padded.collect::<String>().trim_end().to_owned() + "\n"
        };
        rows.push(
            (0..row.iter().map(|panel| panel.lines.len()).max().unwrap_or(0))
                .map(line)
                .collect::<String>(),
        );
    }
    (rows.join("\n"), rest.len())
}
