//! What a graph may have beyond nodes and edges: two colours, coordinates, and a drawing in the plane.
//!
//! Each property is a type that only this file can make, and that stands for the graph itself. A rule or
//! a method that needs one takes it as an argument, so it cannot be called on a graph that lacks it.

use std::ops::Deref;

use super::{Graph, Node};
use crate::maze::Adjacency;

/// A graph in which every edge joins two nodes of different colours.
#[derive(Clone, Copy)]
pub(crate) struct TwoColoured<'g>(&'g Graph);

/// A graph whose nodes are cells of a grid, and whose edges are short.
#[derive(Clone, Copy)]
pub(crate) struct OnGrid<'g>(&'g Graph, Adjacency);

/// A graph on a grid whose edges join cells that share a side, so that no two cross. The edges of a
/// virtual end are not in the plane.
#[derive(Clone, Copy)]
pub(crate) struct Plane<'g>(&'g Graph);

impl Graph {
    #[inline]
    pub fn two_coloured(&self) -> Option<TwoColoured<'_>> {
        self.kind.has_two_colours.then_some(TwoColoured(self))
    }

    #[inline]
    pub fn on_grid(&self) -> Option<OnGrid<'_>> {
        self.kind.adjacency.map(|adjacency| OnGrid(self, adjacency))
    }

    #[inline]
    pub fn plane(&self) -> Option<Plane<'_>> {
        (self.kind.adjacency == Some(Adjacency::Sides)).then_some(Plane(self))
    }
}

impl TwoColoured<'_> {
    /// 0 for the start's colour, 1 for the other.
    #[inline]
    pub fn colour(self, node: Node) -> usize {
        self.phase(node)
    }
}

impl OnGrid<'_> {
    #[inline]
    pub fn adjacency(self) -> Adjacency {
        self.1
    }
}

macro_rules! stand_for_the_graph {
    ($($property:ident),+) => {$(
        impl<'g> Deref for $property<'g> {
            type Target = &'g Graph;

            #[inline]
            fn deref(&self) -> &&'g Graph {
                &self.0
            }
        }
    )+};
}

stand_for_the_graph!(TwoColoured, OnGrid, Plane);
