//! Drops the cells of a path that a walker can pass in a straight line.
//!
//! A line may cross only squares, each between the centres of four cells, in which a walker can go anywhere. It
//! replaces steps of one weight and crosses nothing heavier, so it never costs more than they did.

use rustc_hash::FxHashMap;

use super::graph::{Cost, DIAGONAL, Graph, Node, STRAIGHT, Way};

/// The most steps that one line replaces, unless they are in line already. It keeps the work linear.
const LONGEST_LINE: usize = 128;

fn weight(graph: &mut impl Graph, from: Node, to: Node) -> Option<Cost> {
    let ([x, y, _], mut found) = (from.offset_to(to), None);
    graph.steps(from, Way::ANY, |next, cost| found = found.or((next == to).then_some(cost)));
    Some(found? / if x != 0 && y != 0 { DIAGONAL } else { STRAIGHT })
}

/// The greatest weight in the square south-east of a cell's centre, if it can be crossed.
fn square_weight(graph: &mut impl Graph, corner: Node) -> Option<Cost> {
    let corners = [[0, 0, 0], [1, 1, 0], [1, 0, 0], [0, 1, 0]].map(|offset| corner.moved(offset));
    let mut most = graph.is_open(corner).then_some(0)?;
    for from in 0..4 {
        most = most.max(weight(graph, corners[from], corners[from ^ 1])?);
    }
    graph.is_level(corner).then_some(most)
}

/// The north-west corner of each square that a line passes through.
fn squares(from: Node, to: Node) -> impl Iterator<Item = Node> {
    let (from, to) = if from.at()[0] < to.at()[0] { (from, to) } else { (to, from) };
    let [width, depth, _] = from.offset_to(to);
    (0..width).flat_map(move |x| {
        let (one, other) = (depth * x, depth * (x + 1));
        let rows = one.min(other).div_euclid(width)..(one.max(other) + width - 1).div_euclid(width);
        rows.map(move |y| from.moved([x, y, 0]))
    })
}

pub fn smooth(graph: &mut impl Graph, path: &[Node]) -> Vec<Node> {
    let mut known = FxHashMap::default();
    let (mut kept, mut first) = (vec![path[0]], 0);
    while first + 1 < path.len() {
        let (from, heading) = (path[first], path[first].offset_to(path[first + 1]));
        let run_weight = weight(graph, from, path[first + 1]);
        let (mut last, mut is_in_line) = (first + 1, true);
        while let Some(&to) = path.get(last + 1) {
            if graph.needs_care(path[last - 1], path[last]) || graph.needs_care(path[last], to) {
                break;
            }
            let (step, [x, y, _]) = (path[last].offset_to(to), from.offset_to(to));
            is_in_line &= step == heading;
            let mut is_clear = || {
                (x != 0
                    && y != 0
                    && last - first < LONGEST_LINE
                    && weight(graph, path[last], to) == run_weight)
                    && squares(from, to).all(|corner| {
                        let weight = *known.entry(corner).or_insert_with(|| square_weight(graph, corner));
                        weight.is_some() && weight <= run_weight
                    })
            };
            if !(is_in_line || is_clear()) {
                break;
            }
            last += 1;
        }
        kept.push(path[last]);
        first = last;
    }
    kept
}
