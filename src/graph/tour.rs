//! A route on a [`Map`], and how going round a face the other way changes it.
//!
//! To flip a face is to take the passages of its border that were not taken, and leave those that
//! were. If the route met the border in one stretch and nowhere else, it is a route again.

use super::faces::{Leg, Map};
use super::{Node, Route};

pub(crate) struct Tour<'m> {
    map: &'m Map<'m>,
    is_taken: Vec<bool>,
    is_visited: Vec<bool>,
}

impl<'m> Tour<'m> {
    pub fn along(map: &'m Map, route: &[Node]) -> Self {
        let mut is_taken = vec![false; map.graph.equivalences().count()];
        let mut is_visited = vec![false; map.graph.len()];
        for leg in map.legs(route) {
            is_taken[leg.passage as usize] = true;
            is_visited[leg.junction as usize] = true;
        }
        is_visited[map.junction(map.graph.door())] = true;
        Tour { map, is_taken, is_visited }
    }

    /// The steps gained by a flip, if the face can be flipped.
    #[inline]
    pub fn gain(&self, face: &[Leg]) -> Option<i32> {
        let mut was_taken = self.is_taken[face[face.len() - 1].passage as usize];
        let (mut gain, mut changes) = (0, 0);
        for leg in face {
            let is_taken = self.is_taken[leg.passage as usize];
            let is_blocked = !is_taken & !was_taken & self.is_visited[leg.junction as usize];
            changes += u32::from(is_taken != was_taken);
            if is_blocked | (changes > 2) {
                return None;
            }
            let steps = (leg.steps + leg.inner_steps * u32::from(is_taken == was_taken)) as i32;
            gain += if is_taken { -steps } else { steps };
            was_taken = is_taken;
        }
        (changes == 2).then_some(gain)
    }

    pub fn flip(&mut self, face: &[Leg]) {
        let mut was_taken = self.is_taken[face[face.len() - 1].passage as usize];
        for leg in face {
            let is_taken = self.is_taken[leg.passage as usize];
            self.is_taken[leg.passage as usize] = !is_taken;
            self.is_visited[leg.junction as usize] = !(is_taken && was_taken);
            was_taken = is_taken;
        }
    }

    pub fn route(&self) -> Route {
        self.map.route(&self.is_taken)
    }
}
