//! The biconnected blocks of a graph.

use super::{Graph, Node};

pub(super) const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct TreeNode {
    /// The place in the order of discovery.
    pub rank: u32,
    /// The lowest rank next to this node's subtree.
    low: u32,
    pub parent: u32,
    arcs_tried: u32,
    /// The block of the edge to the parent, named by the first node discovered in it.
    pub block: u32,
    /// On the node that names a block: its cells, less the one that it hangs from.
    pub block_size: u32,
}

/// The nodes of each block that has a cycle, in rising order.
pub(super) fn all(graph: &Graph) -> Vec<Vec<Node>> {
    let tree = search_tree(graph, graph.nodes());
    let has_cycle =
        |&node: &Node| tree.get(tree[node].block as Node).is_some_and(|it| it.block_size > 1);
    let mut members = Vec::from_iter(graph.nodes().filter(has_cycle));
    members.sort_by_key(|&node| tree[node].block);
    let whole = |inner: &[Node]| {
        let hangs_from = tree[tree[inner[0]].block as Node].parent as Node;
        let (before, after) = inner.split_at(inner.partition_point(|&node| node < hangs_from));
        [before, &[hangs_from], after].concat()
    };
    members.chunk_by(|&one, &other| tree[one].block == tree[other].block).map(whole).collect()
}

/// Hopcroft and Tarjan's depth-first search from each root that it has not reached, without recursion.
pub(super) fn search_tree(graph: &Graph, roots: impl IntoIterator<Item = Node>) -> Vec<TreeNode> {
    let unseen = TreeNode { rank: UNSEEN, block: UNSEEN, ..TreeNode::default() };
    let mut nodes = vec![unseen; graph.len()];
    let mut discovered = Vec::with_capacity(graph.len());
    for root in roots {
        if nodes[root].rank != UNSEEN {
            continue;
        }
        nodes[root].rank = 0;
        let mut at = root;
        'search: loop {
            // Taking the last neighbour first makes the search run along rows, which suits the cache.
            let mut node = nodes[at];
            let heads = &graph.heads[graph.arcs(at)];
            let untried = &heads[..heads.len() - node.arcs_tried as usize];
            for next in untried.iter().rev().map(|&next| next as Node) {
                node.arcs_tried += 1;
                if nodes[next].rank == UNSEEN {
                    discovered.push(next as u32);
                    let rank = discovered.len() as u32;
                    nodes[at] = node;
                    nodes[next] = TreeNode { rank, low: rank, parent: at as u32, ..unseen };
                    at = next;
                    continue 'search;
                }
                node.low = node.low.min(nodes[next].rank);
            }
            nodes[at] = node;
            if at == root {
                break;
            }
            at = node.parent as Node;
            nodes[at].low = nodes[at].low.min(node.low);
        }
    }
    for name in discovered {
        let node = nodes[name as Node];
        let parent = nodes[node.parent as Node];
        let block = if node.low >= parent.rank { name } else { parent.block };
        nodes[name as Node].block = block;
        nodes[block as Node].block_size += 1;
    }
    nodes
}
