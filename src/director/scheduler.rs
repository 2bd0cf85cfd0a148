//! Per-frame updates and timers.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Context;
use super::callback::Callback;
use super::table::{Serial, Table};
use crate::action::seconds;
use crate::{NodeId, Result, limits};

pub(super) struct Scheduler<G> {
    updates: Table<Update<G>>,
    timers: Table<Timer<G>>,
    /// Finds a timer without a pass over all of its node's.
    timers_by_key: FxHashMap<NodeId, FxHashMap<Rc<str>, Serial>>,
    /// The priority and row of each of this frame's updates. It is kept for its capacity.
    order: Vec<(i32, usize)>,
}

struct Update<G> {
    priority: i32,
    callback: Callback<G, f32>,
}

struct Timer<G> {
    key: Rc<str>,
    clock: Clock,
    callback: Callback<G, f32>,
}

struct Clock {
    /// Seconds from the last call to the next. Zero means the next frame.
    wait: f32,
    interval: f32,
    calls_left: u64,
    /// Seconds since the last call. `None` until the first frame, which only starts the clock.
    elapsed: Option<f32>,
}

impl Clock {
    fn new(interval: f32, calls_left: u64, delay: f32) -> Self {
        let (interval, delay) = (seconds(interval), seconds(delay));
        Self {
            wait: if delay > 0.0 { delay } else { interval },
            interval,
            calls_left,
            elapsed: None,
        }
    }

    /// Uses up the time for one call, if it is due, and returns how much that was.
    fn take_call(&mut self) -> Option<f32> {
        let elapsed = self.elapsed.filter(|&elapsed| elapsed >= self.wait)?;
        let spent = if self.wait > 0.0 { self.wait } else { elapsed };
        self.elapsed = Some(elapsed - spent);
        self.wait = self.interval;
        self.calls_left -= 1;
        Some(spent)
    }
}

impl<G> Scheduler<G> {
    pub fn new() -> Self {
        Self {
            updates: Table::default(),
            timers: Table::default(),
            timers_by_key: FxHashMap::default(),
            order: Vec::new(),
        }
    }

    pub fn compact(&mut self) {
        self.updates.compact();
        self.timers.compact();
    }
}

/// # Updates and timers
impl<G: 'static> Context<G> {
    /// Calls `callback` with `dt` in every frame, after the actions. A node has one such update.
    #[doc(alias = "scheduleUpdate")]
    pub fn schedule_update(
        &mut self,
        node: impl Into<NodeId>,
        callback: impl FnMut(&mut G, &mut Self, f32) -> Result<()> + 'static,
    ) -> Result<()> {
        self.schedule_update_with_priority(node, 0, callback)
    }

    /// A per-frame update that runs before those of higher `priority`. The default is 0.
    #[doc(alias = "scheduleUpdateWithPriority")]
    pub fn schedule_update_with_priority(
        &mut self,
        node: impl Into<NodeId>,
        priority: i32,
        callback: impl FnMut(&mut G, &mut Self, f32) -> Result<()> + 'static,
    ) -> Result<()> {
        let node = self.watched(node)?;
        self.unschedule_update(node);
        let callback = Callback::new(callback);
        self.scheduler
            .updates
            .insert(node, Update { priority, callback });
        Ok(())
    }

    /// Calls `callback` every `interval` seconds, with that interval. It catches up when frames
    /// are longer, and an interval of zero means every frame. It replaces the node's timer with
    /// the same `key`.
    pub fn schedule(
        &mut self,
        node: impl Into<NodeId>,
        interval: f32,
        key: &str,
        callback: impl FnMut(&mut G, &mut Self, f32) -> Result<()> + 'static,
    ) -> Result<()> {
        let clock = Clock::new(interval, u64::MAX, 0.0);
        self.add_timer(node.into(), key, clock, Callback::new(callback))
    }

    /// Calls `callback` once, after `delay` seconds.
    #[doc(alias = "scheduleOnce")]
    pub fn schedule_once(
        &mut self,
        node: impl Into<NodeId>,
        delay: f32,
        key: &str,
        callback: impl FnMut(&mut G, &mut Self, f32) -> Result<()> + 'static,
    ) -> Result<()> {
        self.schedule_repeat(node, 0.0, 0, delay, key, callback)
    }

    /// Calls `callback` after `delay` seconds, or after one interval if that is zero, and then
    /// `repeat` more times.
    pub fn schedule_repeat(
        &mut self,
        node: impl Into<NodeId>,
        interval: f32,
        repeat: u32,
        delay: f32,
        key: &str,
        callback: impl FnMut(&mut G, &mut Self, f32) -> Result<()> + 'static,
    ) -> Result<()> {
        let clock = Clock::new(interval, u64::from(repeat) + 1, delay);
        self.add_timer(node.into(), key, clock, Callback::new(callback))
    }

    /// Ends a node's timer, even from inside it.
    pub fn unschedule(&mut self, node: impl Into<NodeId>, key: &str) {
        let keys = self.scheduler.timers_by_key.get_mut(&node.into());
        if let Some(serial) = keys.and_then(|keys| keys.remove(key)) {
            self.scheduler.timers.remove(serial);
        }
    }

    /// Ends a node's per-frame update.
    #[doc(alias = "unscheduleUpdate")]
    pub fn unschedule_update(&mut self, node: impl Into<NodeId>) {
        self.scheduler.updates.remove_of_node(node.into(), |_| true);
    }

    /// Ends a node's timers and its per-frame update.
    #[doc(alias = "unscheduleAllCallbacks")]
    pub fn unschedule_all_callbacks(&mut self, node: impl Into<NodeId>) {
        let node = node.into();
        self.unschedule_update(node);
        self.scheduler.timers.remove_of_node(node, |_| true);
        self.scheduler.timers_by_key.remove(&node);
    }

    /// Whether a node has a timer with this key that has calls to come.
    #[doc(alias = "isScheduled")]
    pub fn is_scheduled(&self, node: impl Into<NodeId>, key: &str) -> bool {
        let node = node.into();
        let keys = self.scheduler.timers_by_key.get(&node);
        self.nodes.contains(node) && keys.is_some_and(|keys| keys.contains_key(key))
    }

    fn add_timer(
        &mut self,
        node: NodeId,
        key: &str,
        clock: Clock,
        callback: Callback<G, f32>,
    ) -> Result<()> {
        let node = self.watched(node)?;
        self.unschedule(node, key);
        let key = Rc::from(key);
        let timer = Timer {
            key: Rc::clone(&key),
            clock,
            callback,
        };
        let serial = self.scheduler.timers.insert(node, timer);
        let keys = self.scheduler.timers_by_key.entry(node).or_default();
        keys.insert(key, serial);
        Ok(())
    }

    pub(super) fn advance_scheduler(&mut self, game: &mut G, dt: f32) {
        let mut order = std::mem::take(&mut self.scheduler.order);
        let updates = &mut self.scheduler.updates;
        order.extend((0..updates.end()).filter_map(|row| Some((updates.at(row)?.1.priority, row))));
        order.sort_unstable();
        for (_, row) in order.drain(..) {
            if let Some((node, update)) = self.scheduler.updates.at(row)
                && let callback = update.callback.clone()
                && self.is_active(node)
            {
                callback.call(game, self, dt);
            }
        }
        self.scheduler.order = order;
        self.update_custom_nodes(dt);

        // Rows that are added meanwhile only start their clocks, so this ends.
        let mut row = 0;
        while row < self.scheduler.timers.end() {
            self.advance_timer(game, row, dt);
            row += 1;
        }
    }

    fn advance_timer(&mut self, game: &mut G, row: usize, dt: f32) -> Option<()> {
        let clock = &mut self.active_timer(row)?.clock;
        let Some(elapsed) = &mut clock.elapsed else {
            clock.elapsed = Some(0.0);
            return None;
        };
        *elapsed = seconds(*elapsed + dt);
        let (node, _) = self.scheduler.timers.at(row)?;
        for _ in 0..limits::REPEATS_PER_FRAME {
            let Timer {
                key,
                clock,
                callback,
            } = self.active_timer(row)?;
            let (every_frame, spent) = (clock.wait == 0.0, clock.take_call()?);
            let callback = callback.clone();
            // Before the last call, which may schedule the same key again.
            if clock.calls_left == 0 {
                let key = Rc::clone(key);
                self.unschedule(node, &key);
            }
            callback.call(game, self, spent);
            if every_frame {
                return None;
            }
        }
        self.active_timer(row)?.clock.elapsed = Some(0.0);
        None
    }

    fn active_timer(&mut self, row: usize) -> Option<&mut Timer<G>> {
        let (node, _) = self.scheduler.timers.at(row)?;
        let active = self.is_active(node);
        let (_, timer) = self.scheduler.timers.at(row)?;
        active.then_some(timer)
    }
}
