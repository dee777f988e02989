use super::*;
use crate::Limits;
use crate::engine::sat::tiles::Tiles;
use crate::graph::{Chain, EdgeSet};
use crate::testing::{corridor_mazes, graph_of, random_mazes, sample_routes};

/// Each path must satisfy every cut and core so far, and keep the invariant.
fn assert_holds_for(cores: &mut Cores, routes: &[Route]) {
    let Relaxation { links, solver, .. } = &mut cores.relaxation;
    for route in routes {
        let taken = EdgeSet::new(links.graph, links.graph.edges_along(route));
        let value = |edge| if taken.has(edge) { links.link(edge) } else { !links.link(edge) };
        let values: Vec<Lit> = links.graph.edges().map(value).collect();
        assert!(solver.model(&values).unwrap().is_some(), "a clause rules out a path");
        assert!(route.len() - 1 <= cores.ledger.bound);
    }
}

#[test]
fn the_bound_comes_down_to_the_longest_path_and_rules_out_no_path() {
    let (mut with_cores, mut with_cuts) = (0, 0);
    for maze in random_mazes(7, 1500, 6).chain(corridor_mazes(8, 200)) {
        let Some(chain) = Chain::of(&graph_of(&maze)) else { continue };
        let routes = sample_routes(&chain.graph, &maze);
        for setting in ["parity_cores=0", "parity_cores=1"] {
            Limits::default().tune(setting).unwrap().run(|context| {
                let mut cores = Cores::new(&chain.graph, context).unwrap();
                let mut best = chain.graph.shortest_route();
                assert_holds_for(&mut cores, &routes);
                while best.len() - 1 < cores.bound() {
                    let is_waiting = !cores.ledger.waiting.is_empty();
                    let route = cores.step(&best).unwrap();
                    with_cores += usize::from(route.is_none());
                    let is_short = |route: &Route| route.len() - 1 < cores.bound();
                    with_cuts += usize::from(!is_waiting && route.as_ref().is_some_and(is_short));
                    best = route.unwrap_or(best);
                    assert_holds_for(&mut cores, &routes);
                }
                assert_eq!(cores.bound(), routes[0].len() - 1, "\n{maze}");
            });
        }
    }
    assert!(with_cores > 300 && with_cuts > 6, "{with_cores} cores, {with_cuts} cuts");
}

#[test]
fn parity_cores_fire_and_rule_out_no_path() {
    let mut fired = 0;
    for maze in random_mazes(17, 6000, 7).filter(|maze| maze.free_cells() <= 32) {
        let Some(chain) = Chain::of(&graph_of(&maze)) else { continue };
        Limits::default().run(|context| {
            let mut cores = Cores::new(&chain.graph, context).unwrap();
            if !cores.ledger.counters.is_empty() {
                fired += 1;
                assert_holds_for(&mut cores, &sample_routes(&chain.graph, &maze));
            }
        });
    }
    assert!(fired >= 20, "only {fired} mazes had a parity core");
}

#[test]
#[should_panic = "a core holds only assumptions"]
fn a_core_with_a_stranger_in_it_is_caught() {
    let graph = graph_of(&"S..\n...\n..D".parse().unwrap());
    Limits::default().run(|context| {
        let mut cores = Cores::new(&graph, context).unwrap();
        let soft = cores.ledger.softs[0].lit;
        cores.relax(&[soft, !soft]);
    });
}

#[test]
fn tiles_see_a_limit_before_they_do_any_work() {
    let graph = graph_of(&"S...\n....\n....\n...D".parse().unwrap());
    let is_cancelled = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    let limits = Limits::default().tune("large_part_edges=0").unwrap();
    limits.cancel_on(is_cancelled.clone()).run(|context| {
        let mut cores = Cores::new(&graph, context).unwrap();
        is_cancelled.store(true, std::sync::atomic::Ordering::Relaxed);
        let stop = Tiles::over(&graph, context.tuning).solve_next(&mut cores, context);
        assert_eq!(stop, Err(Stop::Limit(crate::Cause::Cancelled)));
    });
}
