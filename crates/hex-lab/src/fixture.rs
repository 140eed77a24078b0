//! The positions on which the engine is compared with PyTorch, as JSON lines for `training/fixture.py`.

use std::io::{self, Write};

use anyhow::Result;
use parlor_hex::{Color, Move, Position};
use parlor_hex_engine::{
    Engine, Settings,
    training::{self, Encoder},
};
use serde_json::json;

/// Sizes, and the stones of self-play to put on each.
const CASES: [(&str, usize); 12] = [
    ("1", 0),
    ("3", 1),
    ("3x4", 2),
    ("7x5", 7),
    ("7", 10),
    ("9", 15),
    ("11", 0),
    ("11", 9),
    ("11", 24),
    ("13", 31),
    ("6x14", 5),
    ("19", 40),
];

pub fn run() -> Result<()> {
    let mut engine = Engine::new(Settings::default());
    for (size, stones) in CASES {
        let mut position = Position::new(size.parse()?, Color::Black);
        let mut moves = Vec::new();
        while moves.len() < stones && position.board.winner().is_none() {
            let cell = training::glance(&mut engine, &position)?.cell;
            position.play(position.to_move, Move::Place(cell))?;
            moves.push(cell.to_string());
        }
        let input = Encoder::new(position.board.size())?.input(&position);
        let (cells, planes): (Vec<_>, Vec<_>) =
            input.cells.iter().map(|(cell, planes)| (cell.to_string(), planes.to_vec())).unzip();
        let planes: Vec<_> = planes.chunks(input.size.columns().into()).collect();
        writeln!(
            io::stdout(),
            "{}",
            json!({"size": size, "moves": moves, "cells": cells, "planes": planes})
        )?;
    }
    Ok(())
}
