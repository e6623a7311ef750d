//! Turns a trace into frames: each round's turn and melt, and the largest lump at the end.

use std::sync::Arc;

use super::case::Case;
use super::grid::source;
use crate::model::message::count;
use crate::model::{Film, Frame, Ink, Snapshot};

pub fn draw(case: &Case, trace: &[Snapshot]) -> Film {
    let (side, cells) = (case.side(), case.ice().len());
    let turns: Vec<Arc<[u16]>> = (0..=case.order())
        .map(|level| {
            (0..cells)
                .map(|cell| source(side, level, cell) as u16)
                .collect()
        })
        .collect();
    let mut frames = Vec::new();
    let (mut board, mut after) = (case.ice(), "start".to_owned());
    let mut lump = vec![false; cells];
    for snapshot in trace {
        let level = case.levels()[snapshot.step - 1];
        let frame = Frame {
            step: snapshot.step,
            after: after.clone(),
            cells: board.to_vec(),
            ..Frame::default()
        };
        frames.push(match snapshot.stage {
            "rotate" => Frame {
                title: format!("turn, level {level}"),
                caption: if level == 0 {
                    "nothing turns".to_owned()
                } else {
                    format!("{0}x{0} blocks turn", 1 << level)
                },
                marked: vec![false; cells],
                block: if level == 0 { 0 } else { 1 << level },
                ..frame
            },
            "melt" => {
                let marked: Vec<bool> = board
                    .iter()
                    .zip(&snapshot.cells)
                    .map(|(before, after)| before != after)
                    .collect();
                let caption = format!(
                    "{} losing 1",
                    count(marked.iter().filter(|&&melts| melts).count(), "cell")
                );
                Frame {
                    title: "melt".to_owned(),
                    caption,
                    marked,
                    moved_from: Some(turns[usize::from(level)].clone()),
                    ..frame
                }
            }
            "largest" => {
                lump = snapshot.cells.iter().map(|&member| member > 0).collect();
                continue;
            }
            _ => {
                let caption = format!(
                    "ice {}, largest lump {}",
                    snapshot.totals[0].1 as i64, snapshot.totals[1].1
                );
                Frame {
                    title: "end".to_owned(),
                    is_last: true,
                    caption,
                    marked: lump.clone(),
                    ..frame
                }
            }
        });
        (board, after) = (
            &snapshot.cells,
            format!("round {} {}", snapshot.step, snapshot.stage),
        );
    }
    Film {
        side,
        ink: Ink::Amounts,
        path: Vec::new(),
        step_name: "round",
        frames,
    }
}
