//! A run in the terminal: whole, summarized, bare, or beside a mistake's.

use std::ops::RangeInclusive;

use super::board::{Panel, side_by_side};
use super::pictures::{MistakeRun, Pictures};
use super::style::{BOLD, DIM, WIDTH, paint, paragraph, wrap};
use crate::model::input::write_row;
use crate::model::message::{clip, count};
use crate::model::{Film, Frame};

/// Up to this many lines of boards, a game is drawn whole.
const WHOLE_GAME_LINES: usize = 150;
const SUMMARY_EDGE: usize = 6;

fn panel(film: &Film, frame: &Frame) -> Panel {
    Panel::new(film, frame, &title(film, frame))
}

fn title(film: &Film, frame: &Frame) -> String {
    if frame.is_last {
        frame.title.clone()
    } else {
        format!("{} {}: {}", film.step_name, frame.step, frame.title)
    }
}

fn legend(text: &str) -> String {
    wrap(text, WIDTH)
        .iter()
        .map(|line| paint(DIM, line) + "\n")
        .collect()
}

const MARKS: &str = "Each board shows what is about to happen; [ ] or * marks the cells concerned.";

/// The reference's run: the given steps, or all of a short game, or a summary of a long one.
pub fn run(film: &Film, steps: Option<RangeInclusive<usize>>) -> String {
    let draw = |frames: &[Frame]| {
        side_by_side(
            &frames
                .iter()
                .map(|frame| panel(film, frame))
                .collect::<Vec<_>>(),
            usize::MAX,
        )
        .0
    };
    if let Some(steps) = steps {
        let chosen = film
            .frames
            .chunk_by(|a, b| a.step == b.step)
            .filter(|frames| steps.contains(&frames[0].step));
        return chosen.map(draw).collect::<Vec<_>>().join("\n") + &legend(MARKS);
    }
    if film.frames.len() * film.side <= WHOLE_GAME_LINES {
        return draw(&film.frames) + &legend(MARKS);
    }
    let mut lines: Vec<String> = film
        .frames
        .chunk_by(|a, b| a.step == b.step)
        .map(|frames| outline(film, frames))
        .collect();
    if lines.len() > 2 * SUMMARY_EDGE + 1 {
        let hidden = SUMMARY_EDGE..lines.len() - SUMMARY_EDGE;
        lines.splice(
            hidden.clone(),
            [paint(DIM, format!("… {} more …", hidden.len())) + "\n"],
        );
    }
    let hint = format!(
        "To see the boards of a {}, add --step 1, or a range such as --step 1..{}.",
        film.step_name,
        film.steps().min(3)
    );
    format!(
        "{}\n{}{}",
        lines.concat(),
        draw(&film.frames[film.frames.len() - 1..]),
        legend(&hint)
    )
}

/// One step in words.
fn outline(film: &Film, frames: &[Frame]) -> String {
    let mut stages: Vec<String> = frames
        .iter()
        .map(|frame| format!("{} ({})", frame.title, frame.caption))
        .collect();
    if stages.len() > 6 {
        stages.splice(2..stages.len() - 3, ["…".to_owned()]);
    }
    paragraph(
        &format!("{} {} ", film.step_name, frames[0].step),
        &stages.join("; "),
    )
}

/// Bare boards, each under the name of the stage that left it so.
pub fn plain(film: &Film, steps: Option<RangeInclusive<usize>>) -> String {
    let mut text = String::new();
    for (i, frame) in film.frames.iter().enumerate() {
        // A frame's board is the result of the frame before it.
        let step = i
            .checked_sub(1)
            .map_or(0, |previous| film.frames[previous].step);
        if steps.as_ref().is_none_or(|steps| steps.contains(&step)) {
            text += &format!("# {}\n", frame.after);
            for row in frame.cells.chunks(film.side) {
                write_row(&mut text, row.iter().copied());
            }
        }
    }
    text
}

fn pair(reference: &Film, rival: &MistakeRun, index: usize) -> Vec<Panel> {
    let side = |film: &Film, name: &str| {
        film.frames
            .get(index)
            .map(|frame| Panel::new(film, frame, &format!("{name}\n{}", title(film, frame))))
    };
    [side(reference, "reference"), side(&rival.film, rival.name)]
        .into_iter()
        .flatten()
        .collect()
}

/// Both runs from the frame where they part, and how each ends.
pub fn parting(
    reference: &Film,
    rival: &MistakeRun,
    steps: Option<RangeInclusive<usize>>,
) -> String {
    let Some(start) = rival.parts_at else {
        return run(reference, steps)
            + &format!("{} does exactly the same on this input.\n", rival.name);
    };
    let frame = &reference.frames[start.min(reference.frames.len() - 1)];
    let mut text = format!(
        "{}\n\n",
        paint(
            BOLD,
            format!("The runs part at {}.", title(reference, frame))
        )
    );
    let longest = reference.frames.len().max(rival.film.frames.len());
    let step_at = |index: usize| {
        reference
            .frames
            .get(index)
            .or(rival.film.frames.get(index))
            .map_or(0, |frame| frame.step)
    };
    let shown: Vec<usize> = match &steps {
        Some(steps) => (0..longest)
            .filter(|&index| steps.contains(&step_at(index)))
            .collect(),
        None => (start..longest)
            .take((40 / reference.side).clamp(1, 6))
            .collect(),
    };
    for index in shown {
        text += &(side_by_side(&pair(reference, rival, index), 2).0 + "\n");
    }
    for (name, film) in [("reference", reference), (rival.name, &rival.film)] {
        text += &film
            .frames
            .last()
            .map(|end| format!("{name} ends: {}\n", clip(&end.caption, 200)))
            .unwrap_or_default();
    }
    text + &legend(MARKS)
}

/// The picture at the end of a hunt, a few rows high. Empty if the boards are too large for that.
pub fn glimpse(pictures: &Pictures) -> String {
    let film = &pictures.reference;
    if film.side > 9 || !panel(film, &film.frames[0]).is_narrow() {
        return String::new();
    }
    if let Some((rival, Some(index))) = pictures.rival.as_ref().map(|rival| (rival, rival.parts_at))
    {
        let before = index.checked_sub(1).map(|index| {
            Panel::new(
                film,
                &film.frames[index],
                &format!("both\n{}", title(film, &film.frames[index])),
            )
        });
        let panels: Vec<Panel> = before.into_iter().chain(pair(film, rival, index)).collect();
        return match side_by_side(&panels, 1) {
            (text, 0) => text,
            _ => side_by_side(&panels[1..], 2).0,
        };
    }
    let panels: Vec<Panel> = film
        .frames
        .iter()
        .take(6)
        .map(|frame| panel(film, frame))
        .collect();
    let (text, left_out) = side_by_side(&panels, if film.side <= 4 { 2 } else { 1 });
    match film.frames.len() - panels.len() + left_out {
        0 => text,
        more => text + &legend(&format!("… and {}.", count(more, "more board"))),
    }
}
