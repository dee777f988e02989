//! A scene as data, for a program that draws it in a style of its own.

use serde_json::{Value, json};

use super::scene::{Scene, Shade};

impl Scene<'_> {
    /// One object, in which a cell is `[row, column]`. It has `title`, `caption`, `fences`, the
    /// `ringed` cells, and a `path` or null, which `is_no` if it only illustrates a NO. `cells` has
    /// the rows, and for each cell its `tile`, its `label` or null, and its `shade`: `wall`, `free`,
    /// `light`, `dark` or `unusable`. `legend` pairs the last three with their meanings.
    pub fn to_json(&self) -> String {
        let cell = |at| {
            let tile = self.puzzle.tile(at).letter();
            json!({"tile": tile, "label": self.label(at), "shade": name(self.shade(at))})
        };
        let cells: Vec<Value> = self.puzzle.positions().map(cell).collect();
        let scene = json!({
            "title": self.title,
            "caption": self.caption,
            "cells": Vec::from_iter(cells.chunks(self.puzzle.columns())),
            "fences": Vec::from_iter(self.puzzle.fences()),
            "ringed": self.ringed,
            "path": self.path.as_ref().map(|path| Vec::from_iter(path.positions())),
            "is_no": self.is_no,
            "legend": Vec::from_iter(self.legend().map(|(shade, meaning)| [name(shade), meaning])),
        });
        scene.to_string()
    }
}

fn name(shade: Shade) -> &'static str {
    match shade {
        Shade::Wall => "wall",
        Shade::Free => "free",
        Shade::Light => "light",
        Shade::Dark => "dark",
        Shade::Unusable => "unusable",
    }
}
