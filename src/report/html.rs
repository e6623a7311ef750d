//! One self-contained page. Its script draws any problem's frames, and puts all text in as text.

use std::io::Write;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};

use super::location;
use super::pictures::Pictures;
use crate::diagnose::Location;
use crate::model::message::{clip, escape};
use crate::model::{Error, Frame, Ink};

/// A mistake's frames are kept this far past the parting: a wrong turn makes boards that do not compress.
const RIVAL_FRAMES: usize = 60;

pub struct Page<'a> {
    pub title: String,
    /// Labels and texts, shown above the board.
    pub facts: Vec<(&'static str, String)>,
    pub input: &'a str,
    pub location: Option<&'a Location>,
    pub pictures: Option<&'a Pictures>,
}

pub fn render(page: &Page) -> Result<String, Error> {
    let film = page.pictures.map(film).transpose().map_err(Error::new)?;
    let facts = page.facts.iter().filter(|(_, text)| !text.is_empty());
    let facts: Vec<_> = facts
        .map(|(label, text)| (label, escape(&clip(text.trim_end(), 4000))))
        .collect();
    let location = page
        .location
        .map(|found| location::for_page(found, page.input));
    let data = json!({"title": escape(&page.title), "facts": facts, "input": page.input, "film": film, "location": location});
    // With no `<` in it, nothing in the data can end its element.
    let data = data.to_string().replace('<', "\\u003c");
    Ok(include_str!("page/page.html")
        .replace("/*style*/", include_str!("page/page.css"))
        .replace("/*script*/", include_str!("page/page.js"))
        .replacen("/*data*/", &data, 1))
}

fn film(pictures: &Pictures) -> std::io::Result<Value> {
    let reference = &pictures.reference;
    let mut moves = Vec::new();
    let mut tracks = vec![track("reference", &reference.frames, 0, &mut moves)?];
    let parting = pictures
        .rival
        .as_ref()
        .and_then(|rival| Some((rival, rival.parts_at?)));
    if let Some((rival, start)) = parting {
        let frames = &rival.film.frames[start..];
        tracks.push(track(
            rival.name,
            &frames[..frames.len().min(RIVAL_FRAMES)],
            start,
            &mut moves,
        )?);
    }
    Ok(json!({
        "side": reference.side,
        "kinds": reference.ink == Ink::Kinds,
        "path": reference.path,
        "stepName": reference.step_name,
        "partsAt": parting.map(|(_, start)| start),
        "moves": moves.iter().map(|cells| &cells[..]).collect::<Vec<_>>(),
        "tracks": tracks,
    }))
}

/// For each frame, each cell's fall since the last frame, then the marks; all of it compressed.
fn track(
    name: &str,
    frames: &[Frame],
    start: usize,
    moves: &mut Vec<Arc<[u16]>>,
) -> std::io::Result<Value> {
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
    let (mut labels, mut previous): (_, &[u8]) = (Vec::new(), &[]);
    for frame in frames {
        let source = |cell: usize| {
            frame
                .moved_from
                .as_ref()
                .map_or(cell, |from| from[cell].into())
        };
        let fall =
            |(cell, &now): (usize, &u8)| previous.get(source(cell)).unwrap_or(&0).wrapping_sub(now);
        let bytes: Vec<u8> = frame
            .cells
            .iter()
            .enumerate()
            .map(fall)
            .chain(frame.marked.iter().map(|&marked| marked.into()))
            .collect();
        packed.write_all(&bytes)?;
        let movement = frame.moved_from.as_ref().map(|from| {
            moves
                .iter()
                .position(|known| Arc::ptr_eq(known, from))
                .unwrap_or_else(|| {
                    moves.push(from.clone());
                    moves.len() - 1
                })
        });
        labels.push(json!([
            frame.step,
            frame.title,
            frame.caption,
            frame.block,
            movement
        ]));
        previous = &frame.cells;
    }
    Ok(
        json!({"name": name, "start": start, "frames": labels, "cells": BASE64_STANDARD.encode(packed.finish()?)}),
    )
}
