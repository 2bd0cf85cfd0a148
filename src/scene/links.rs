//! Children as linked lists in drawing order, and walks over them that need no stack.

use super::{NodeKey, Nodes};

/// Where a child sorts among its siblings. Ties go by arrival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Order {
    /// A clipping node's stencil, which goes before all else.
    #[default]
    Stencil,
    Z(i32),
}

impl Order {
    /// Whether a child of this order is drawn before its parent.
    pub fn is_behind(self) -> bool {
        self < Self::Z(0)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Links {
    pub parent: Option<NodeKey>,
    pub previous: Option<NodeKey>,
    pub next: Option<NodeKey>,
    pub first_child: Option<NodeKey>,
    pub last_child: Option<NodeKey>,
    /// Means nothing without a parent.
    pub order: Order,
    pub arrival: u64,
}

/// A step of a depth-first walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Visit {
    Enter(NodeKey),
    Leave(NodeKey),
}

impl Nodes {
    #[inline]
    pub(crate) fn links(&self, key: NodeKey) -> &Links {
        &self.links[key]
    }

    /// The step after `visit` in a walk of `root`'s subtree. Passing `Leave` for a node that was
    /// just entered skips its children.
    #[inline]
    pub(crate) fn step(&self, root: NodeKey, visit: Visit) -> Option<Visit> {
        match visit {
            Visit::Enter(key) => {
                let first_child = self.links(key).first_child;
                Some(first_child.map_or(Visit::Leave(key), Visit::Enter))
            }
            Visit::Leave(key) if key == root => None,
            Visit::Leave(key) => {
                let Links { next, parent, .. } = *self.links(key);
                next.map(Visit::Enter).or(parent.map(Visit::Leave))
            }
        }
    }

    /// The node after `key` in `root`'s subtree, parents first.
    fn next_below(&self, root: NodeKey, key: NodeKey) -> Option<NodeKey> {
        let mut visit = Visit::Enter(key);
        loop {
            visit = self.step(root, visit)?;
            if let Visit::Enter(next) = visit {
                return Some(next);
            }
        }
    }

    /// `root` and all below it, parents first.
    pub(crate) fn subtree(&self, root: NodeKey) -> impl Iterator<Item = NodeKey> {
        std::iter::successors(Some(root), move |&key| self.next_below(root, key))
    }

    /// `key`, its parent, and so on up.
    pub(crate) fn lineage(&self, key: NodeKey) -> impl Iterator<Item = NodeKey> {
        std::iter::successors(Some(key), |&key| self.links(key).parent)
    }

    #[inline]
    pub(super) fn own_order(&self, key: NodeKey) -> Order {
        Order::Z(self.any(key).base().local_z_order())
    }

    /// Moves the node that was last borrowed to where its z order now puts it.
    #[inline]
    pub(super) fn settle_order(&mut self) {
        let Some(key) = self.last_borrowed.take() else {
            return;
        };
        let (links, wanted) = (self.links(key), self.own_order(key));
        if links.order != wanted
            && let (Some(parent), Order::Z(_)) = (links.parent, links.order)
        {
            self.unlink(key);
            self.link(parent, key, wanted);
        }
    }

    /// Links a node that has no parent.
    pub(super) fn link(&mut self, parent: NodeKey, child: NodeKey, order: Order) {
        self.displace(child);
        let no_later = (parent, Order::Stencil)..=(parent, order);
        let previous = self.order_ends.range(no_later).next_back();
        let previous = previous.map(|(_, &key)| key);
        self.order_ends.insert((parent, order), child);

        let next = self.link_after(parent, previous).replace(child);
        *self.link_before(parent, next) = Some(child);
        self.entries[parent].has_children = true;
        self.arrivals += 1;
        let links = &mut self.links[child];
        (links.parent, links.previous, links.next) = (Some(parent), previous, next);
        (links.order, links.arrival) = (order, self.arrivals);
    }

    pub(super) fn unlink(&mut self, child: NodeKey) {
        let Links {
            parent: Some(parent),
            previous,
            next,
            order,
            ..
        } = *self.links(child)
        else {
            return;
        };
        self.displace(child);
        let has_order = |key: &NodeKey| self.links(*key).order == order;
        match (previous.filter(has_order), next.filter(has_order)) {
            (_, Some(_)) => {}
            (Some(previous), None) => drop(self.order_ends.insert((parent, order), previous)),
            (None, None) => drop(self.order_ends.remove(&(parent, order))),
        }
        *self.link_after(parent, previous) = next;
        *self.link_before(parent, next) = previous;
        self.entries[parent].has_children = previous.or(next).is_some();
        let links = &mut self.links[child];
        (links.parent, links.previous, links.next) = (None, None, None);
    }

    /// The link that leads forward from `sibling`, or from the start of the list.
    fn link_after(&mut self, parent: NodeKey, sibling: Option<NodeKey>) -> &mut Option<NodeKey> {
        match sibling {
            Some(sibling) => &mut self.links[sibling].next,
            None => &mut self.links[parent].first_child,
        }
    }

    /// The link that leads back from `sibling`, or from the end of the list.
    fn link_before(&mut self, parent: NodeKey, sibling: Option<NodeKey>) -> &mut Option<NodeKey> {
        match sibling {
            Some(sibling) => &mut self.links[sibling].previous,
            None => &mut self.links[parent].last_child,
        }
    }
}
