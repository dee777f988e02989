//! The tests of the public library and the command, as one program so that it is linked once.

mod common;
mod contest;
mod counting;
mod dimacs;
mod docs;
mod edge_formula;
mod engines;
mod files;
mod input;
mod levels;
mod marks;
mod memory;
mod outside;
mod pictures;
mod proofs;
mod puzzle_input;
mod puzzles;
mod queries;
mod requests;
mod research;
mod saved_grids;
mod shapes;
mod signals;
mod solve;
mod sparse;
mod spreadsheets;
