//! Turns a trace into frames: the strike, each wave, the regrouping, and the end.

use super::case::{Case, capacity};
use super::closed_form::struck;
use super::line::runs;
use super::spiral::spiral;
use crate::model::message::count;
use crate::model::{Film, Frame, Ink, Snapshot};

pub fn draw(case: &Case, trace: &[Snapshot]) -> Film {
    let (side, cells) = (case.side(), capacity(case.side()));
    let frame =
        |step, after: &str, title: String, caption, line: &[u8], marked: &dyn Fn(usize) -> bool| {
            let (mut grid, mut marks) = (vec![0; side * side], vec![false; side * side]);
            for (i, &cell) in spiral(side).iter().enumerate() {
                (grid[cell], marks[cell]) = (line.get(i).copied().unwrap_or(0), marked(i));
            }
            Frame {
                step,
                after: after.to_owned(),
                title,
                caption,
                cells: grid,
                marked: marks,
                ..Frame::default()
            }
        };

    let mut frames = Vec::new();
    let mut line = case.marbles().to_vec();
    let (mut step, mut score, mut waves, mut after) = (0, 0, 0, "start".to_owned());
    for snapshot in trace
        .iter()
        .filter(|snapshot| matches!(snapshot.stage, "hit" | "wave" | "regroup"))
    {
        let emptied = |i: usize| i < line.len() && snapshot.cells[i] == 0;
        let now = snapshot.totals[0].1;
        let points = format!("{:+} points, score {now}", now as i64 - score as i64);
        let points_if_any = if now == score {
            String::new()
        } else {
            format!(", {points}")
        };
        step = snapshot.step;
        let (next, stage) = match snapshot.stage {
            "hit" => {
                waves = 0;
                let spell = case.spells()[step - 1];
                let hits = count((0..line.len()).filter(|&i| emptied(i)).count(), "marble");
                let missed = |i| i >= line.len() && struck(spell).any(|index| index == i);
                let title = format!("strike {} {}", spell.direction.name(), spell.reach);
                let caption = format!("{hits} struck{points_if_any}");
                (
                    frame(step, &after, title, caption, &line, &|i| {
                        emptied(i) || missed(i)
                    }),
                    "strike".to_owned(),
                )
            }
            "wave" => {
                waves += 1;
                (
                    frame(
                        step,
                        &after,
                        format!("wave {waves}"),
                        points,
                        &line,
                        &emptied,
                    ),
                    format!("wave {waves}"),
                )
            }
            _ => {
                let groups = runs(&line).count();
                let fitting: usize = runs(&line).take(cells / 2).map(<[u8]>::len).sum();
                let caption = match groups.checked_sub(cells / 2) {
                    Some(lost @ 1..) => {
                        format!("{}, {lost} overflow{points_if_any}", count(groups, "run"))
                    }
                    _ => format!(
                        "{} to {}{points_if_any}",
                        count(groups, "run"),
                        count(groups, "pair")
                    ),
                };
                let lost = |i| (fitting..line.len()).contains(&i);
                (
                    frame(step, &after, "regroup".to_owned(), caption, &line, &lost),
                    "regroup".to_owned(),
                )
            }
        };
        frames.push(next);
        (after, score) = (format!("spell {step} {stage}"), now);
        line = snapshot
            .cells
            .iter()
            .copied()
            .filter(|&marble| marble != 0)
            .collect();
    }
    let end = frame(
        step.max(1),
        &after,
        "end".to_owned(),
        format!("score {score}"),
        &line,
        &|_| false,
    );
    frames.push(Frame {
        is_last: true,
        ..end
    });

    let path = [side * side / 2]
        .iter()
        .chain(spiral(side))
        .map(|&cell| cell as u16)
        .collect();
    Film {
        side,
        ink: Ink::Kinds,
        path,
        step_name: "spell",
        frames,
    }
}
