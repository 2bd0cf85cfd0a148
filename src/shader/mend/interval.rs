//! The least and the most that an expression can be, as far as the source shows.

use rustc_hash::FxHashMap;

use crate::shader::syntax::{
    Change, ExprId, ExprKind, Operator, Scalar, Storage, Tree, VariableId,
};

/// How many operators and variables are followed from one expression. It bounds the recursion.
const DEPTH: usize = 40;

/// Holds every component of a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub min: f64,
    pub max: f64,
}

impl Interval {
    const ANY: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);
    const UNIT: Self = Self::new(0.0, 1.0);

    pub const fn new(min: f64, max: f64) -> Self {
        Self { min, max }
    }

    pub const fn exactly(value: f64) -> Self {
        Self::new(value, value)
    }

    /// Its one value, if it has just one.
    pub fn only(self) -> Option<f64> {
        (self.min == self.max && self.min.is_finite()).then_some(self.min)
    }

    pub fn negated(self) -> Self {
        Self::new(-self.max, -self.min)
    }

    fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// The results of a function that never falls.
    fn map(self, rising: impl Fn(f64) -> f64) -> Self {
        Self::new(rising(self.min), rising(self.max))
    }

    /// The results of a function that has its extremes at the ends of both intervals.
    fn combine(self, other: Self, apply: fn(f64, f64) -> f64) -> Self {
        let ends = [self.min, self.max].map(|a| [other.min, other.max].map(|b| apply(a, b)));
        match ends.as_flattened() {
            ends if ends.iter().any(|it| it.is_nan()) => Self::ANY,
            ends => Self::around(ends.iter().map(|&it| Self::exactly(it))),
        }
    }

    fn around(intervals: impl IntoIterator<Item = Self>) -> Self {
        intervals
            .into_iter()
            .reduce(Self::union)
            .unwrap_or(Self::ANY)
    }

    /// What is left of a division by a number in this interval.
    fn remainder(self) -> Self {
        match self.min > 0.0 {
            true => Self::new(0.0, self.max),
            false => Self::ANY,
        }
    }
}

pub(super) struct Intervals<'t> {
    tree: &'t Tree<'t>,
    variables: FxHashMap<VariableId, Interval>,
    depth: usize,
}

impl<'t> Intervals<'t> {
    pub fn new(tree: &'t Tree<'t>) -> Self {
        Self {
            tree,
            variables: FxHashMap::default(),
            depth: 0,
        }
    }

    /// Takes it as given that a variable never leaves an interval.
    pub fn assume(&mut self, id: VariableId, interval: Interval) {
        self.variables.insert(id, interval);
    }

    pub fn of(&mut self, id: ExprId) -> Interval {
        let expr = &self.tree[id];
        // Long tables are not worth reading again at each use.
        if let Some(value) = expr.value.as_deref().filter(|it| it.len() <= 256) {
            return Interval::around(value.iter().map(|&it| Interval::exactly(it)));
        }
        if expr.ty.scalar() == Some(Scalar::Bool) {
            return Interval::UNIT;
        }
        if self.depth == DEPTH || expr.ty.shape().is_some() {
            return Interval::ANY;
        }
        self.depth += 1;
        let interval = self.unrounded(id);
        self.depth -= 1;
        match expr.ty.scalar() {
            _ if interval.min.is_nan() || interval.max.is_nan() => Interval::ANY,
            Some(Scalar::Int) => interval.map(f64::trunc),
            Some(_) => interval.map(|end| (end as f32).into()),
            None => interval,
        }
    }

    fn unrounded(&mut self, id: ExprId) -> Interval {
        match self.tree[id].kind {
            ExprKind::Variable(variable) => self.of_variable(variable),
            ExprKind::Unary(Operator::Subtract, operand) => self.of(operand).negated(),
            ExprKind::Unary(Operator::Add, base)
            | ExprKind::Index(base, _)
            | ExprKind::Member(base, _)
            | ExprKind::Swizzle(base, _) => self.of(base),
            ExprKind::Select([_, a, b]) => self.of(a).union(self.of(b)),
            ExprKind::Construct(ref parts) => Interval::around(parts.iter().map(|&it| self.of(it))),
            ExprKind::Binary(operator, left, right) => {
                let (a, b) = (self.of(left), self.of(right));
                match operator {
                    Operator::Add => a.combine(b, |x, y| x + y),
                    Operator::Subtract => a.combine(b, |x, y| x - y),
                    Operator::Multiply => a.combine(b, |x, y| x * y),
                    Operator::Divide if b.min > 0.0 || b.max < 0.0 => a.combine(b, |x, y| x / y),
                    Operator::Remainder => b.remainder().union(b.remainder().negated()),
                    _ => Interval::ANY,
                }
            }
            ExprKind::BuiltIn(name, ref arguments) => {
                let arguments: Vec<_> = arguments.iter().map(|&it| self.of(it)).collect();
                of_call(name, &arguments)
            }
            _ => Interval::ANY,
        }
    }

    /// All that a variable ever holds.
    pub fn of_variable(&mut self, id: VariableId) -> Interval {
        if let Some(&known) = self.variables.get(&id) {
            return known;
        }
        // This is what a variable that depends on itself finds.
        self.assume(id, Interval::ANY);
        let variable = &self.tree[id];
        let mut interval = match (variable.storage, variable.initialiser) {
            (Storage::Local | Storage::Global, Some(value)) => Some(self.of(value)),
            (Storage::Local | Storage::Global, None) => Some(Interval::exactly(0.0)),
            (Storage::In, _) => None,
            _ => return Interval::ANY,
        };
        let mut drift = Interval::exactly(0.0);
        for write in &variable.writes {
            match (write.change, self.addend(write.change)) {
                (Change::Set(value), _) => {
                    interval = Some(Interval::around(
                        interval.into_iter().chain([self.of(value)]),
                    ));
                }
                (_, Some(addend)) => drift = drift.union(addend),
                (_, None) => return Interval::ANY,
            }
        }
        // Any number of steps may be taken, so only their direction counts.
        let drift = drift.map(|end| if end == 0.0 { end } else { end * f64::INFINITY });
        let interval = interval.map_or(Interval::ANY, |it| it.combine(drift, |x, y| x + y));
        self.assume(id, interval);
        interval
    }

    /// What a change adds, if it adds or subtracts.
    pub fn addend(&mut self, change: Change) -> Option<Interval> {
        let Change::Apply(operator @ (Operator::Add | Operator::Subtract), operand) = change else {
            return None;
        };
        let amount = operand.map_or(Interval::exactly(1.0), |it| self.of(it));
        Some(if operator == Operator::Add {
            amount
        } else {
            amount.negated()
        })
    }
}

fn of_call(name: &str, arguments: &[Interval]) -> Interval {
    match (name, arguments) {
        ("sin" | "cos" | "sign", _) => Interval::new(-1.0, 1.0),
        // Every texture here has 8 bits to a channel.
        ("fract" | "step" | "smoothstep" | "texture2D", _) => Interval::UNIT,
        ("length" | "distance", _) => Interval::new(0.0, f64::INFINITY),
        ("floor", [x]) => x.map(f64::floor),
        ("ceil", [x]) => x.map(f64::ceil),
        ("round" | "roundEven" | "trunc", [x]) => Interval::new(x.min.floor(), x.max.ceil()),
        ("radians", [x]) => x.map(f64::to_radians),
        ("sqrt", [x]) => x.map(|end| end.max(0.0).sqrt()),
        ("abs", [x]) => Interval::new(x.min.max(-x.max).max(0.0), x.max.max(-x.min)),
        ("min", [x, y]) => x.combine(*y, f64::min),
        ("max", [x, y]) => x.combine(*y, f64::max),
        ("clamp", [x, low, high]) => x.combine(*low, f64::max).combine(*high, f64::min),
        ("mix", [x, y, share]) if share.min >= 0.0 && share.max <= 1.0 => x.union(*y),
        ("mod", [_, y]) => y.remainder(),
        _ => Interval::ANY,
    }
}
