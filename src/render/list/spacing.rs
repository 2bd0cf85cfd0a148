//! Where slots must go so that an insertion fits: a packed-memory array.
//!
//! A window around the insertion doubles until it has enough holes, and its slots are then spaced
//! out again. A wider window needs a greater share of holes, so spacing it out leaves every narrower
//! one with some to spare. In whatever order nodes arrive, a wide window is therefore rare.

use std::ops::Range;

use super::batch::LONGEST_GAP;
use super::role::Role;

/// The first window reaches this far on each side.
const FIRST_RADIUS: usize = 4;

/// A window below this width may give up its last hole.
const NARROW: usize = 256;

/// Each doubling from there must keep one more hole in this many slots.
const RESERVE_STEP: usize = 512;

/// A window at the array's end grows by one hole in this many slots.
const GROWTH: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub from: usize,
    pub to: usize,
}

/// The place that a plan leaves empty.
pub(super) struct Room {
    pub at: usize,
    /// The array must grow to this length, if it is shorter.
    pub window_end: usize,
}

/// Plans `count` holes before the slot now at `at`. Making the `moves` in order overwrites nothing.
pub(super) fn make_room(roles: &[Role], at: usize, count: usize, moves: &mut Vec<Move>) -> Room {
    moves.clear();
    if (roles.get(at..at + count)).is_some_and(|it| holes(it) == count) {
        let window_end = at + count;
        return Room { at, window_end };
    }
    let (window, spare) = find_window(roles, at, count);
    let filled = window.len() - holes(&roles[window.clone()]);
    // The next insertion is likely to come close by, so half of the surplus goes after this one.
    let gap = ((spare - reserve(window.len())) / 2).min(LONGEST_GAP as usize / 2);
    let scattered = (spare - gap) as u64;

    let (mut room, mut holes_before) = (window.start, 0);
    let slots = window.clone().filter(|&from| roles[from] != Role::Hole);
    for (rank, from) in slots.enumerate() {
        if roles[from] != Role::Continued {
            holes_before = (scattered * (rank as u64 + 1) / (filled as u64 + 1)) as usize;
        }
        let mut to = window.start + rank + holes_before;
        match from < at {
            true => room = to + 1,
            false => to += count + gap,
        }
        moves.extend((to != from).then_some(Move { from, to }));
    }
    // Among neighbours that move right, the last must go first.
    let goes_right = |it: &Move| it.to > it.from;
    let runs = moves.chunk_by_mut(|a, b| goes_right(a) && goes_right(b));
    runs.for_each(<[Move]>::reverse);
    Room {
        at: room,
        window_end: window.start + filled + count + spare,
    }
}

/// The slots to space out, and how many holes will be left among them.
fn find_window(roles: &[Role], at: usize, count: usize) -> (Range<usize>, usize) {
    let mut radius = FIRST_RADIUS;
    loop {
        // Holes may end up last, so the window must not end inside a node.
        let ends_node = |&end: &usize| roles[end] != Role::Continued;
        let end = (at + radius..roles.len()).find(ends_node);
        let window = at.saturating_sub(radius)..end.unwrap_or(roles.len());
        let width = window.len();
        let spare = holes(&roles[window.clone()]).checked_sub(count);
        match spare.filter(|&spare| spare >= reserve(width)) {
            Some(spare) => return (window, spare),
            None if end.is_none() => return (window, width / GROWTH),
            None => radius *= 2,
        }
    }
}

/// The holes that a window must keep.
fn reserve(width: usize) -> usize {
    let doublings = (width / NARROW).checked_ilog2().map_or(0, |it| it + 1);
    width / RESERVE_STEP * doublings as usize
}

fn holes(roles: &[Role]) -> usize {
    roles.iter().filter(|&&role| role == Role::Hole).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::NodeKey;

    /// An array whose slots are numbered, to follow them.
    #[derive(Default)]
    struct Array {
        roles: Vec<Role>,
        numbers: Vec<usize>,
        moves: usize,
    }

    impl Array {
        /// Inserts a node of `count` slots, and keeps `places` pointing at each node's first.
        fn insert(&mut self, at: usize, count: usize, number: usize, places: &mut [usize]) {
            let mut moves = Vec::new();
            let room = make_room(&self.roles, at, count, &mut moves);
            let len = self.roles.len().max(room.window_end);
            self.roles.resize(len, Role::Hole);
            self.numbers.resize(len, 0);
            self.moves += moves.len();
            for Move { from, to } in moves {
                assert!(self.roles[to] == Role::Hole);
                self.roles.swap(from, to);
                self.numbers.swap(from, to);
                if self.roles[to] != Role::Continued {
                    places[self.numbers[to]] = to;
                }
            }
            let slots = room.at..room.at + count;
            assert_eq!(holes(&self.roles[slots.clone()]), count);
            self.roles[slots.clone()].fill(Role::Continued);
            self.roles[room.at] = Role::Open(NodeKey::default());
            self.numbers[slots].fill(number);
            places[number] = room.at;
        }
    }

    /// Inserts the numbers in this order, each after the greatest below it, checks the result, and
    /// returns how many slots moved for each.
    fn moves_for_each(order: &[usize]) -> usize {
        let slot_count = |number: usize| if number.is_multiple_of(7) { 3 } else { 1 };
        let (mut array, mut places) = (Array::default(), vec![0; order.len()]);
        let mut placed = std::collections::BTreeSet::new();
        for &number in order {
            let previous = placed.range(..number).next_back();
            let at = previous.map_or(0, |&it| places[it] + slot_count(it));
            array.insert(at, slot_count(number), number, &mut places);
            placed.insert(number);
        }
        assert!(places.is_sorted());
        for (number, &first) in places.iter().enumerate() {
            let further = &array.roles[first + 1..first + slot_count(number)];
            assert!(further.iter().all(|&role| role == Role::Continued));
        }
        assert!(holes(&array.roles) < array.roles.len() / 4);
        array.moves / order.len()
    }

    #[test]
    fn no_order_of_arrival_costs_a_pass_for_each_node() {
        let all = || 0..20_000;
        let (even, odd) = (|| all().step_by(2), || all().skip(1).step_by(2));
        let mut shuffled: Vec<_> = all().collect();
        fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
        for (name, order) in [
            ("backwards", all().rev().collect()),
            ("at one place", (10_000..20_000).chain(0..10_000).collect()),
            ("woven in", even().chain(odd()).collect()),
            ("woven in backwards", even().chain(odd().rev()).collect()),
            ("shuffled", shuffled),
        ] {
            let moves = moves_for_each(&order);
            assert!(moves < 500, "{name}: {moves} moves for each node");
        }
    }
}
