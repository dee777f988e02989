//! Every threshold, share and switch of the search, in one table.
//!
//! No value changes an answer, only how soon it comes. The model-based tester draws values from the
//! ranges, and the benchmark's ablation turns the switches off one by one.
//!
//! *Work* is counted in the budget's units. *Effort* is work for each node of a graph. The scheduler
//! doubles the effort in each round, and a method's *share* multiplies it.

use std::ops::RangeInclusive;

/// A number as a row's type.
macro_rules! value {
    ($number:ident as bool) => {
        $number == 1
    };
    ($number:ident as $type:ident) => {
        $number as $type
    };
}

macro_rules! table {
    ($($(#[$doc:meta])+ $name:ident: $type:ident = $default:expr, $range:expr;)*) => {
        #[derive(Clone)]
        pub(crate) struct Tuning {
            $($(#[$doc])+ pub $name: $type,)*
        }

        impl Tuning {
            pub const DEFAULT: Tuning = Tuning { $($name: $default,)* };

            /// Each row's name and range. A switch has the range `0..=1`.
            pub const ROWS: &[(&str, RangeInclusive<u64>)] = &[$((stringify!($name), $range),)*];

            fn assign(&mut self, name: &str, number: u64) {
                match name {
                    $(stringify!($name) => self.$name = value!(number as $type),)*
                    _ => unreachable!("the name is a row's"),
                }
            }
        }
    };
}

const SWITCH: RangeInclusive<u64> = 0..=1;

table! {
    // The scheduler.

    /// The effort of the first round. The default lets growth finish most cases in one time slice.
    first_effort: u64 = 256, 1..=4096;
    /// The work between two looks at the limits. Less ends time slices more exactly, and reads the
    /// clock more often.
    work_between_checks: u64 = 4096, 1..=65_536;
    /// A part with this many edges is *large*: it also gets large-neighbourhood search, tiles and
    /// threads. A smaller part is solved whole about as soon.
    large_part_edges: usize = 3000, 0..=1_000_000;

    /// The edges of a loop's anchor that are worked on side by side. More find an easy loop beside a
    /// hard NO, and each takes the memory of a graph.
    anchor_edges: usize = 4, 1..=64;

    // The pre-filter.

    /// The most nodes for the matching rule. Above it the flow costs more than a pre-filter should.
    matching_nodes: usize = 10_000, 0..=1_000_000;
    /// Pruning by distance is skipped if T is this many times both the maze's span and the length of
    /// some route. A lower number saves more searches, and leaves more useless cells.
    ample_steps: usize = 16, 1..=1024;

    // The formulas.

    /// For a plain maze and fewer steps than this, varisat loads only the clauses that a path needs. They
    /// load sooner, and on long paths they leave more search.
    lean_steps: usize = 21, 0..=1024;
    /// The fewest steps at which the time-indexed formula gets links and colour counts. On shorter
    /// paths those clauses cost more than the search that they save.
    counted_steps: usize = 17, 0..=1024;
    /// A colour is counted if its spare cells are at most 1/n of all cells. A lower n adds counts
    /// more often, which costs clauses and saves search.
    tight_colour: usize = 8, 1..=64;
    /// The same n for a small maze after the pre-filter. Its search is short, so counts pay less often.
    tight_colour_if_small: usize = 16, 1..=64;
    /// The most cells of such a small maze.
    small_search_cells: usize = 49, 0..=1024;
    /// The most neighbours of a node whose degree is stated by pairs and triples of its links. Above that a
    /// counter takes fewer clauses, and more variables.
    direct_degree: usize = 8, 2..=64;
    /// The most links across a cut-set for which the constraint says "at least two", in a number of
    /// literals that grows with the square. A longer one says "at least one".
    short_cut_set: usize = 12, 0..=64;
    /// The bits that label the legs between waypoints. Each costs two clauses a link; with fewer,
    /// more models pass the waypoints out of order.
    label_bits: usize = 5, 1..=16;
    /// Time variables reach the route's end if that is at most this far past the last timed cell.
    /// They let every cell demand a second, which decides Numbrix; on a long tail they only cost.
    timed_tail: usize = 64, 0..=1024;

    // Local search.

    /// Builds a first route through the clues, leg by leg.
    routing: bool = true, SWITCH;
    /// The rounds in which those legs may negotiate for cells. With fewer, more orders of the stops are tried.
    routing_rounds: usize = 24, 1..=256;
    /// Anneals a route until it obeys the clues and has the wanted length.
    fitting: bool = true, SWITCH;
    /// Fitting needs this many nodes for each timed cell and waypoint. Denser clues suit the solver better.
    nodes_per_clue: usize = 8, 0..=64;
    /// The same where negotiation can fit the route, and only one is sought.
    nodes_per_negotiated_clue: usize = 5, 0..=64;
    /// Fitting's share of each round. More fits hard puzzles sooner, and delays the solver's NO.
    fitting_share: u64 = 32, 1..=1024;
    /// The tries of fitting's first attempt, for each step of the route. Attempt n has n times as many.
    fitting_tries: usize = 250, 1..=10_000;
    /// The most nodes of a random detour. Longer ones get round larger obstacles, and mostly fail.
    fitting_reach: usize = 12, 2..=64;
    /// Fitting's first temperature, in tenths of a step. A hotter start lets legs push each other aside.
    fitting_first_heat: usize = 20, 1..=1000;
    /// Fitting's last temperature, likewise. A colder end freezes the route sooner.
    fitting_last_heat: usize = 5, 1..=100;
    /// A route that takes this share of the nodes is grown to its length before the annealing.
    crowded_percent: usize = 85, 0..=101;
    /// Fits a route through many timed cells by negotiated congestion.
    negotiation: bool = true, SWITCH;
    /// The most nodes for each timed cell at which it takes the place of annealing. Longer legs bend more
    /// freely, and are slower to negotiate.
    negotiated_leg: usize = 40, 0..=256;
    /// The longest stretch that it lays again. A longer one moves a leg further, and is found less often.
    negotiation_stretch: usize = 7, 1..=32;
    /// The nodes that the search for one stretch may expand. More find cheaper stretches, and take longer.
    negotiation_tries: usize = 40, 1..=1024;
    /// The share of the stretches that it tries to shorten, for a bump elsewhere. More carry spare steps along
    /// the legs sooner, and leave fewer tries at the same length.
    negotiation_bump_percent: usize = 90, 0..=100;
    /// The toll of a node that has not been shared. With a higher one, old conflicts count for less.
    negotiation_toll: usize = 5, 1..=256;
    /// Rewards rise in one of so many rounds. With fewer, unused nodes pull harder, and make more conflicts.
    negotiation_reward_rounds: usize = 3, 1..=64;
    /// The stretches for each node between two fadings of the tolls. More push harder, and blur the map.
    negotiation_memory: usize = 5, 1..=256;
    /// One in so many steps beside an unused node is laid again too. That moves the gaps towards the conflicts.
    negotiation_stride: usize = 10, 1..=256;
    /// The stretches for each node before it starts afresh. Fewer leave a tangle sooner, and lose a near miss.
    negotiation_moves: usize = 200, 1..=10_000;
    /// Steers the first route up to each open length.
    growth: bool = true, SWITCH;
    /// Steers the longest route down to each open length.
    shortening: bool = true, SWITCH;
    /// Makes the route through each part as long as it can.
    lengthening: bool = true, SWITCH;
    /// The cells that the search for a detour looks at. More find longer detours, and slow each step.
    detour_reach: usize = 16, 1..=256;
    /// Each idle pass over the route doubles that reach, at most this many times.
    detour_doublings: usize = 5, 0..=8;
    /// The idle passes before growth accepts a loss, so that easy gains come first. Lengthening stops
    /// after as many, and so never loses steps.
    cold_passes: usize = 2, 0..=8;
    /// After those, the accepted loss rises for this many passes and then starts again from zero.
    heat_cycle: usize = 12, 1..=64;
    /// One cell in 2^n may accept a loss. A lower n leaves local optima sooner, and undoes more work.
    loss_rarity: usize = 4, 1..=16;
    /// The effort for each idle pass that a time slice allows. Less lets short slices get hotter.
    idle_pass_effort: u64 = 64, 1..=1024;
    /// The lengths, or new paths, that growth may miss before it leaves them to the other methods.
    growth_misses: usize = 8, 1..=64;
    /// Joins two skipped cells to the route along alternating trails.
    hole_filling: bool = true, SWITCH;
    /// The nearest partners that a skipped cell tries. Each try costs a search of the part.
    hole_partners: usize = 3, 1..=16;
    /// Lengthens a route outside the plane by rotation and extension.
    rotation: bool = true, SWITCH;
    /// Rotation's share of each round. More finds routes in random graphs sooner, and delays the solver.
    rotation_share: u64 = 1, 1..=64;
    /// The rotations for each node that may gain nothing before the search starts again from the best route.
    /// Fewer leave a dead end sooner, and lose a long path whose tip has not yet met the door.
    rotation_patience: usize = 4, 1..=64;
    /// Lengthens the route by simulated annealing on the maze's faces.
    annealing: bool = true, SWITCH;
    /// The fewest nodes of a part for annealing. In a smaller one the solver is done about as soon.
    annealing_nodes: usize = 1500, 0..=1_000_000;
    /// The first temperature, in tenths of the mean distance between junctions. A hotter start moves
    /// the route further, and leaves less time to settle.
    annealing_first_heat: usize = 100, 1..=1000;
    /// The last temperature, likewise. A colder end freezes the route sooner.
    annealing_last_heat: usize = 3, 1..=1000;
    /// The passes over all faces. Four times as many gain about one step in a hundred.
    annealing_passes: usize = 400, 1..=1600;
    /// A map with few faces is cheap, and gets up to this many times the passes.
    annealing_extra: usize = 8, 1..=16;
    /// Rooms are merged into single nodes only if none has more than 1/n of the part's cells.
    annealing_rooms: usize = 16, 1..=64;
    /// Joins the subtours of a model to its route, at a small loss.
    splicing: bool = true, SWITCH;
    /// The bridges to a subtour that each one is paired with. More find better pairs, and take longer.
    splice_partners: usize = 16, 1..=64;
    /// Lists further paths by bending the last one found.
    variation: bool = true, SWITCH;

    // The solver on the edge model.

    /// The solver's share of each round. More keeps learnt clauses for longer, as varisat forgets them
    /// when a time slice ends, and delays local search.
    solver_share: u64 = 8, 1..=64;
    /// The solver's share on a large part, where one solve may take a second.
    large_solver_share: u64 = 24, 1..=64;
    /// A solve that has begun may stretch its time slice to this many times the length.
    solver_grace: u64 = 2, 1..=8;
    /// Asks the solver for a first route through the clues.
    first_route: bool = true, SWITCH;
    /// Starts the core-guided bound from the cores that parity gives.
    parity_cores: bool = true, SWITCH;
    /// The weight of the first stratum of soft literals. Each next one is half as heavy. More strata
    /// give heavier cores, and each costs a model.
    top_stratum: usize = 16, 1..=64;
    /// Below this weight, all soft literals are assumed at once.
    lowest_stratum: usize = 4, 2..=64;
    /// Finds the first cores of a large part in square tiles.
    tiles: bool = true, SWITCH;
    /// The side of the first pass of tiles. The second has twice that. Larger tiles hold more cores,
    /// and are slower to solve.
    tile_side: usize = 16, 6..=64;
    /// The most effort for one tile. What needs more is left to a larger tile, or to the whole.
    tile_effort: u64 = 1000, 1..=10_000;
    /// The most solves of one tile that only find subtours.
    tile_cut_rounds: usize = 12, 1..=64;
    /// Large-neighbourhood search: solves square windows of a large part to the optimum.
    lns: bool = true, SWITCH;
    /// That search's share of each round. More raises the lower bound sooner, and delays the upper one.
    lns_share: u64 = 6, 1..=64;
    /// The side of the first windows. They grow by a quarter when a pass gains nothing.
    lns_first_side: usize = 16, 4..=128;
    /// The side of the last windows. Larger ones see further, and take far longer each.
    lns_last_side: usize = 128, 4..=512;
    /// A window's most effort for each cell of its side. The few that need more seldom gain.
    lns_effort: u64 = 20, 1..=1000;
    /// Gives a route through every node of a graph a portfolio of its own.
    spanning: bool = true, SWITCH;
    /// The share of its solver. More keeps a long solve alive, and delays the other methods.
    spanning_share: u64 = 8, 1..=64;
    /// The share of its sweep. That begins at once, as so many states die that no estimate holds.
    spanning_sweep_share: u64 = 16, 1..=1024;
    /// Decides a length by the edge model with cardinality constraints.
    exact: bool = true, SWITCH;
    /// That formula is built once a time slice has this much work for each of its clauses.
    exact_work_per_clause: u64 = 8, 0..=64;
    /// Or this much in all, so that a formula too large for the memory is found out in time.
    exact_longest_wait: u64 = 1 << 30, 0..=1 << 40;
    /// The lengths whose formulas are kept between time slices. While the longest length is open,
    /// only so many are tried, as growth may yet find the rest.
    exact_lengths: usize = 4, 1..=64;

    // The sweep.

    /// Frontier-based dynamic programming.
    sweep: bool = true, SWITCH;
    /// The sweep's share of each round. More starts wide sweeps sooner, and delays the solver. A sweep
    /// begins only if it is likely to end in one time slice, and then settles its part, so this is large.
    sweep_share: u64 = 128, 1..=1024;
    /// Its share for the longest path, after the first round. More settles a wider maze; but if the time then
    /// runs out, the bound has not come down.
    longest_sweep_share: u64 = 32, 1..=1024;
    /// The most work of its first time slice for the longest path. More settles a wider maze at once; but if the
    /// time then runs out, local search has not yet found a long path.
    sweep_first_work: u64 = 4_000_000, 0..=1 << 40;
    /// For one length or the longest, the first round sweeps only parts with this many cells to each
    /// junction. The solver settles most roomier parts sooner.
    sweep_cells_per_junction: usize = 8, 0..=64;
    /// By how many tenths the states are expected to multiply with each junction on the frontier.
    /// A higher number makes a sweep wait longer.
    sweep_growth: usize = 24, 11..=40;
    /// The fewest slots of a state. Above 14 and above 25 the states are wider and slower.
    sweep_least_slots: usize = 0, 0..=63;
    /// A better order than by rows or columns is searched for only if the sweep expects this many
    /// states for each junction, which is about what the search costs.
    order_search_states: usize = 40_000, 0..=1_000_000;
    /// The most junctions for that search in open ground, where it seldom finds better than rows.
    order_search_open_junctions: usize = 512, 0..=1_000_000;
    /// The widest frontier that the search accepts. A wider sweep would not end.
    order_search_width: usize = 24, 2..=63;
    /// The beam width of that search. A wider beam finds narrower orders, and takes as much longer.
    order_search_beam: usize = 128, 1..=1024;
    /// The most junctions times the beam width. More give a large part a wider beam, and delay the other methods.
    order_search_steps: usize = 1 << 18, 0..=1 << 24;
    /// Finds long routes by a sweep that keeps only its best states.
    beam: bool = true, SWITCH;
    /// The fewest nodes of a part for it. In a smaller one the solver is done about as soon.
    beam_nodes: usize = 3000, 0..=1_000_000;
    /// On a grid it needs this many cells to each junction. With fewer it seldom reaches the door.
    beam_cells_per_junction: usize = 3, 0..=64;
    /// The effort for each state that it keeps. Less gives a wider beam, which delays the bound.
    beam_effort: u64 = 4, 1..=1024;
    /// After a gain it runs again once it can be so many times as wide. A lower number gains sooner, and seldom much.
    beam_widening: u64 = 8, 1..=64;
    /// The widest frontier that it accepts. With a wider one it tries more graphs, and mostly in vain.
    beam_frontier: usize = 40, 2..=63;
    /// Drops the states that cannot become a route in the steps that are left.
    sweep_bound: bool = true, SWITCH;
    /// States are dropped for routes through at most this share of the nodes. For longer ones the bound costs
    /// more than it saves.
    short_route_percent: usize = 33, 0..=100;
    /// Outside the plane, the edges from which the cuts for that bound are made. More find more cuts, and each
    /// takes two searches of the graph.
    cut_tries: usize = 256, 0..=1024;
    /// The most edges that those searches look at in all, which limits the tries on a large graph.
    cut_steps: usize = 1 << 20, 0..=1 << 24;
    /// The sweep goes by distance from the start if the route's spare steps are at most this share of
    /// the maze's side. With more, rows have the fewer states.
    direct_route_percent: usize = 100, 0..=1000;

    // Counting paths.

    /// The work of a count's time slice for each unit of effort. With less, the faster of the sweep and the
    /// depth-first count is found out sooner, and they change over more often.
    counting_work: u64 = 32, 1..=65_536;
    /// Keeps the states of a count without lengths in an array, by rank.
    ranked: bool = true, SWITCH;
    /// The narrowest frontier for that array. Below it a hash table is as fast.
    ranked_least_slots: usize = 7, 0..=63;
    /// The array may have this many times the states that the walls leave. A higher number uses it on
    /// mazes with more walls, where most of it stays empty.
    ranked_waste: usize = 16, 0..=100_000;
    /// Counts by depth-first search.
    backtracking: bool = true, SWITCH;
    /// The random branches from which the size of the search tree is estimated. More are surer, and delay it.
    backtracking_probes: usize = 32, 1..=1024;
    /// The most steps of those branches together, unless one alone is longer. More make the estimate surer on
    /// a huge maze, and a time-out later.
    backtracking_probe_steps: usize = 1 << 20, 0..=1 << 24;
    /// The most work that a search is expected to take, about half an hour's. Above it, a maze that is too wide for
    /// the sweep is refused at once.
    backtracking_work: u64 = 25_000_000_000, 0..=1 << 50;
    /// The fewest steps left at which that search looks at its region and its cache. Nearer to the end, trying
    /// every way costs less.
    cached_steps: usize = 3, 0..=64;

    // Listing paths.

    /// Lists and counts paths by blocking clauses.
    enumeration: bool = true, SWITCH;
    /// The work of a listing's time slice for each unit of effort. The default lets most levels end in one.
    listing_work: u64 = 8192, 1..=65_536;
    /// The fewest cells at which local search and the sweep help. Below it the formula is as fast.
    listing_cells: usize = 50, 0..=1_000_000;
    /// A grid to be filled of up to this many cells is listed without solving it first. It has few
    /// solutions as a rule, so a search for an easy one would only solve it twice.
    level_cells: usize = 2500, 0..=1_000_000;

    // Shrinking a set of clues that contradict each other.

    /// The least work for shrinking, about a tenth of a second. More proves more sets minimal, and keeps the
    /// answer waiting.
    mus_least_work: u64 = 2_000_000, 0..=100_000_000;
    /// Shrinking also gets this multiple of the work of the solve. More proves more sets minimal.
    mus_share: u64 = 16, 0..=64;
    /// The most work for shrinking, which bounds the wait after a long solve.
    mus_most_work: u64 = 100_000_000, 0..=1_000_000_000;
    /// One solve may take 1/n of that work, so that a hard one leaves some over.
    mus_solves: u64 = 3, 1..=64;
    /// The work charged for each cell whenever the pre-filter or an encoder runs, as those count none.
    mus_work_per_cell: usize = 16, 1..=64;
}

impl Tuning {
    /// Applies settings such as `tiles=0,tile_side=8`.
    pub fn with(mut self, settings: &str) -> Result<Tuning, String> {
        for setting in settings.split(',').filter(|setting| !setting.is_empty()) {
            let (name, number) = setting.split_once('=').unwrap_or((setting, ""));
            let row = Tuning::ROWS.iter().find(|row| row.0 == name);
            let (_, range) = row.ok_or_else(|| format!("the tuning has no row {name:?}"))?;
            let number = number.parse().ok().filter(|number| range.contains(number));
            let (least, most) = (range.start(), range.end());
            let expected = || format!("expected `{name}=N`, with N from {least} to {most}");
            self.assign(name, number.ok_or_else(expected)?);
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_are_held_to_their_rows() {
        let tuning = Tuning::DEFAULT.with("tiles=0,tile_side=8").unwrap();
        assert_eq!((tuning.tiles, tuning.tile_side, tuning.lns), (false, 8, true));
        let error = |settings| Tuning::DEFAULT.with(settings).err().unwrap();
        assert_eq!(error("tile=0"), "the tuning has no row \"tile\"");
        assert_eq!(error("tiles=2"), "expected `tiles=N`, with N from 0 to 1");
        assert_eq!(error("tiles"), error("tiles=2"));
    }
}
