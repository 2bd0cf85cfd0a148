//! Which space a vertex stage expects `a_position` in, judged by what reaches `gl_Position`.
//!
//! The stage is run on [`Flow`]s in place of numbers. It wants node space if the position arrives
//! by way of the node's matrix. A stage may send it both ways, as when a sway depends on the place
//! in the world. Then the way that carries more of it decides.

use super::syntax::{
    ExprId, ExprKind, FunctionId, Operator, Statement, StatementKind, Storage, Tree,
};

/// How many expressions are followed, and through how many blocks and calls. Calls multiply.
const STEPS: usize = 1 << 20;
const DEPTH: usize = 100;

/// How much of a position a value carries.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Share {
    #[default]
    Nothing,
    /// It went through a function such as `sin`.
    Influence,
    Scaled,
    Component,
    Whole,
}

#[derive(Clone, Copy, Default)]
struct Flow {
    /// Of `a_position` as it came.
    raw: Share,
    /// Of the node's matrix, or of a point that it has moved.
    placed: Share,
}

impl Flow {
    const PLACED: Self = Self {
        raw: Share::Nothing,
        placed: Share::Whole,
    };

    fn with(self, other: Self) -> Self {
        Self {
            raw: self.raw.max(other.raw),
            placed: self.placed.max(other.placed),
        }
    }

    fn at_most(self, share: Share) -> Self {
        Self {
            raw: self.raw.min(share),
            placed: self.placed.min(share),
        }
    }
}

/// Whether a vertex stage applies the node's transform itself. `None` if it cannot be followed.
pub(super) fn wants_node_space(tree: &Tree) -> Option<bool> {
    let start = |variable: &super::syntax::Variable| match (variable.storage, variable.name) {
        (Storage::Uniform, "CC_MVMatrix" | "CC_MVPMatrix") => Flow::PLACED,
        (Storage::Attribute, "a_position") => Flow {
            raw: Share::Whole,
            placed: Share::Nothing,
        },
        _ => Flow::default(),
    };
    let mut run = Run {
        tree,
        variables: tree.variables.iter().map(start).collect(),
        expressions: vec![Flow::default(); tree.expressions.len()],
        result: Flow::default(),
        is_certain: true,
        steps: STEPS,
        depth: 0,
    };
    tree.syntax_errors.is_empty().then_some(())?;
    for (at, global) in tree.variables.iter().enumerate() {
        if let (Storage::Global, Some(value)) = (global.storage, global.initialiser) {
            run.variables[at] = run.expression(value)?;
        }
    }
    run.call(
        FunctionId(tree.functions.iter().position(|it| it.name == "main")?),
        &[],
    )?;
    let Flow { raw, placed } = run.variables[tree
        .variables
        .iter()
        .position(|it| it.name == "gl_Position")?];
    Some(placed > raw || placed == raw && placed >= Share::Component)
}

struct Run<'t> {
    tree: &'t Tree<'t>,
    variables: Vec<Flow>,
    expressions: Vec<Flow>,
    /// What the current function has returned so far.
    result: Flow,
    /// No branch or loop lies around this code, so an assignment ends a variable's old flow.
    is_certain: bool,
    steps: usize,
    depth: usize,
}

impl Run<'_> {
    fn call(&mut self, id: FunctionId, arguments: &[ExprId]) -> Option<Flow> {
        let function = &self.tree[id];
        let pairs = || function.parameters.iter().zip(arguments);
        for (parameter, argument) in pairs() {
            self.variables[parameter.0] = match self.tree[*parameter].storage {
                Storage::Out => Flow::default(),
                _ => self.expressions[argument.0],
            };
        }
        let outer = std::mem::take(&mut self.result);
        self.statements(function.body.as_ref()?, true)?;
        for (parameter, &argument) in pairs().filter(|it| self.tree[*it.0].storage.is_output()) {
            self.assign(argument, self.variables[parameter.0]);
        }
        Some(std::mem::replace(&mut self.result, outer))
    }

    fn statements<'s>(
        &mut self,
        list: impl IntoIterator<Item = &'s Statement<'s>>,
        is_certain: bool,
    ) -> Option<()> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth < DEPTH)?;
        let outer = self.is_certain;
        self.is_certain &= is_certain;
        list.into_iter().try_for_each(|it| self.statement(it))?;
        (self.depth, self.is_certain) = (self.depth - 1, outer);
        Some(())
    }

    fn statement(&mut self, statement: &Statement) -> Option<()> {
        self.steps = self.steps.checked_sub(1)?;
        match &statement.kind {
            StatementKind::Block(list) => self.statements(list, true)?,
            StatementKind::Variables(list) => {
                for &id in list {
                    self.steps = self.steps.checked_sub(1)?;
                    let value = self.tree[id].initialiser;
                    self.variables[id.0] =
                        value.map_or(Some(Flow::default()), |it| self.expression(it))?;
                }
            }
            StatementKind::Expression(id) => drop(self.expression(*id)?),
            StatementKind::If(branches, otherwise) => {
                let bodies = branches.iter().map(|(_, body)| body);
                self.statements(bodies.chain(otherwise.as_deref()), false)?;
            }
            StatementKind::Loop(it) => self.statements(it.start.iter().chain([&it.body]), false)?,
            StatementKind::Return(Some(id)) => {
                self.result = self.expression(*id)?.with(self.result)
            }
            StatementKind::Return(None) | StatementKind::Verbatim(_) => {}
        }
        Some(())
    }

    fn assign(&mut self, target: ExprId, flow: Flow) {
        if let Some(root) = self.tree.root(target) {
            let is_whole = matches!(self.tree[target].kind, ExprKind::Variable(_));
            let held = &mut self.variables[root.0];
            *held = if is_whole && self.is_certain {
                flow
            } else {
                held.with(flow)
            };
        }
    }

    fn expression(&mut self, root: ExprId) -> Option<Flow> {
        for id in self.tree.parts(root) {
            self.steps = self.steps.checked_sub(1)?;
            self.expressions[id.0] = self.flow(id)?;
        }
        Some(self.expressions[root.0])
    }

    /// The flow of an expression whose operands have theirs.
    fn flow(&mut self, id: ExprId) -> Option<Flow> {
        let (expr, of) = (&self.tree[id], |id: ExprId| self.expressions[id.0]);
        let all = expr
            .kind
            .operands()
            .into_iter()
            .map(of)
            .fold(Flow::default(), Flow::with);
        Some(match expr.kind {
            ExprKind::Variable(variable) => self.variables[variable.0],
            ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) => match expr.ty.size() {
                Some(1) => of(base).at_most(Share::Component),
                _ => of(base),
            },
            ExprKind::Select([_, a, b]) => of(a).with(of(b)),
            ExprKind::Binary(operator, left, right) => self.operation(operator, left, right),
            ExprKind::Assign(operator, target, value) => {
                let flow = operator.map_or(of(value), |it| self.operation(it, target, value));
                self.assign(target, flow);
                flow
            }
            ExprKind::Call(function, ref arguments) => self.call(function, arguments)?,
            ExprKind::BuiltIn(
                "floor" | "ceil" | "round" | "min" | "max" | "clamp" | "transpose",
                _,
            ) => all,
            ExprKind::BuiltIn("dot", _)
                if all.placed == Share::Whole && all.raw == Share::Whole =>
            {
                Flow::PLACED.at_most(Share::Component)
            }
            ExprKind::BuiltIn("mix" | "dot", _) => all.at_most(Share::Scaled),
            ExprKind::BuiltIn(..) => all.at_most(Share::Influence),
            _ => all,
        })
    }

    fn operation(&self, operator: Operator, left: ExprId, right: ExprId) -> Flow {
        let of = |id: ExprId| self.expressions[id.0];
        let both = of(left).with(of(right));
        let is_column = |column: ExprId, factor| {
            matches!(self.tree[column].kind, ExprKind::Index(..))
                && of(column).placed == Share::Whole
                && of(factor).raw >= Share::Scaled
        };
        let (matrix, other) = match (
            operator,
            self.tree[left].ty.shape(),
            self.tree[right].ty.shape(),
        ) {
            (Operator::Add | Operator::Subtract, ..) => return both,
            (Operator::Multiply, Some(_), _) => (left, right),
            (Operator::Multiply, _, Some(_)) => (right, left),
            // A product that is written out, as in `CC_MVPMatrix[0] * a_position.x + …`.
            (Operator::Multiply, ..) if is_column(left, right) || is_column(right, left) => {
                return Flow::PLACED;
            }
            _ => return both.at_most(Share::Scaled),
        };
        if of(matrix).placed < Share::Component || self.tree[other].ty.shape().is_some() {
            return both;
        }
        match of(other).raw.max(of(other).placed) >= Share::Scaled || !self.is_direction(other) {
            true => Flow::PLACED,
            false => Flow::PLACED.at_most(Share::Influence),
        }
    }

    /// Whether a matrix only turns a vector, and does not move it to the node's place.
    fn is_direction(&self, id: ExprId) -> bool {
        let last = match &self.tree[id].kind {
            ExprKind::Construct(parts) => parts.last().copied().unwrap_or(id),
            _ => id,
        };
        let ends_in_zero = self.tree[last]
            .value
            .as_ref()
            .is_some_and(|it| it.last() == Some(&0.0));
        ends_in_zero || self.tree[id].ty.size().is_some_and(|size| size < 4)
    }
}
