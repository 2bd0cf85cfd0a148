//! The typed syntax tree of one stage, in GLSL ES 1.00, 1.10 or 1.20.
//!
//! Judging a shader is left to the driver. What cannot be typed gets [`Element::Unknown`], and what
//! cannot be parsed stays as tokens, so the rest of a faulty shader is still understood.

mod built_ins;
mod declarations;
mod expressions;
mod functions;
mod operator;
mod parser;
mod statements;
mod types;
mod typing;
mod value;

use std::ops::{Index, Range};

pub(super) use built_ins::is_built_in_function;
pub(super) use operator::Operator;
pub(super) use parser::parse;
pub(super) use types::{Element, Scalar, Type, arrange, product_terms};
pub(super) use value::Value;

use super::finding::Finding;
use super::source::Problem;
use super::token::Token;

pub(super) type Tokens<'t> = &'t [Token<'t>];

/// A stage's code. Its parts refer to each other by their places in these lists.
#[derive(Default)]
pub(super) struct Tree<'t> {
    pub items: Vec<Item<'t>>,
    /// In the order of the source, each after its operands.
    pub expressions: Vec<Expr<'t>>,
    pub variables: Vec<Variable<'t>>,
    pub functions: Vec<Function<'t>>,
    pub structs: Vec<Struct<'t>>,
    /// Spellings that ES lacks and the tree does not keep, such as `1.0f`.
    pub findings: Vec<Finding>,
    /// Why each [`Item::Unparsed`] is one.
    pub syntax_errors: Vec<Problem>,
}

macro_rules! ids {
    ($($id:ident => $list:ident: $part:ident,)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(super) struct $id(pub usize);

        impl<'t> Index<$id> for Tree<'t> {
            type Output = $part<'t>;

            fn index(&self, id: $id) -> &Self::Output {
                &self.$list[id.0]
            }
        }
    )*};
}

ids! {
    ExprId => expressions: Expr,
    VariableId => variables: Variable,
    FunctionId => functions: Function,
    StructId => structs: Struct,
}

impl<'t> Tree<'t> {
    /// An expression and all that is inside it, operands first.
    pub fn parts(&self, id: ExprId) -> impl Iterator<Item = ExprId> + use<> {
        (self[id].first.0..=id.0).map(ExprId)
    }

    /// The variable that an expression such as `lights[i].color.r` names a part of.
    pub fn root(&self, mut id: ExprId) -> Option<VariableId> {
        loop {
            id = match self[id].kind {
                ExprKind::Variable(variable) => return Some(variable),
                ExprKind::Index(base, _)
                | ExprKind::Member(base, _)
                | ExprKind::Swizzle(base, _) => base,
                _ => return None,
            }
        }
    }

    /// Whether a type is an array or has one among its members. ES has no values of such types.
    pub fn holds_array(&self, ty: Type) -> bool {
        ty.length.is_some() || matches!(ty.element, Element::Struct(id) if self[id].holds_array)
    }

    pub fn holds_sampler(&self, ty: Type) -> bool {
        match ty.element {
            Element::Sampler(_) => true,
            Element::Struct(id) => self[id].holds_sampler,
            _ => false,
        }
    }

    /// How many numbers make a value of a type.
    pub fn components(&self, ty: Type) -> usize {
        let each = match ty.element {
            Element::Struct(id) => self[id].components,
            element => element.components(),
        };
        each.saturating_mul(ty.length.unwrap_or(1))
    }
}

/// What stands outside all functions. Local structs are listed here too, ahead of their function.
pub(super) enum Item<'t> {
    Struct(StructId),
    Variables(Vec<VariableId>),
    Prototype(FunctionId),
    Definition(FunctionId),
    /// A `precision` or `invariant` statement.
    Verbatim(Tokens<'t>),
    Unparsed(Tokens<'t>),
}

pub(super) struct Struct<'t> {
    /// `None` where it has no name, or only a local one.
    pub name: Option<&'t str>,
    pub line: u32,
    pub members: Vec<Member<'t>>,
    pub holds_array: bool,
    pub holds_sampler: bool,
    pub components: usize,
    /// How many structs lie inside one another here.
    pub depth: usize,
}

pub(super) struct Member<'t> {
    pub name: &'t str,
    pub ty: Type,
    pub precision: Option<&'t str>,
    /// How many of the struct's components precede its own.
    pub offset: usize,
}

pub(super) struct Function<'t> {
    pub name: &'t str,
    pub line: u32,
    pub result: Type,
    pub precision: Option<&'t str>,
    pub parameters: Vec<VariableId>,
    /// `None` while it has only a prototype.
    pub body: Option<Vec<Statement<'t>>>,
    /// The line of its closing brace.
    pub last_line: u32,
}

pub(super) struct Variable<'t> {
    /// Empty for a parameter with no name.
    pub name: &'t str,
    pub line: u32,
    pub ty: Type,
    pub storage: Storage,
    pub precision: Option<&'t str>,
    pub is_const: bool,
    pub is_invariant: bool,
    /// An outer scope has something else of this name.
    pub hides: bool,
    pub initialiser: Option<ExprId>,
    /// Everything else that changes it, in the order of the source. A call writes its parameters.
    pub writes: Vec<Write>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Storage {
    Local,
    Global,
    Uniform,
    Attribute,
    Varying,
    In,
    Out,
    InOut,
    /// One of GLSL's own, such as `gl_FragCoord`.
    BuiltIn,
}

impl Storage {
    /// Whether a call changes the argument that it gives for such a parameter.
    pub fn is_output(self) -> bool {
        matches!(self, Self::Out | Self::InOut)
    }
}

/// One place where a variable changes.
#[derive(Clone, Copy)]
pub(super) struct Write {
    pub at: ExprId,
    pub change: Change,
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    /// `x = value`
    Set(ExprId),
    /// `x += operand` or `x = x + operand`, and so on. `x++` and `x--` have no operand.
    Apply(Operator, Option<ExprId>),
    Other,
}

pub(super) struct Statement<'t> {
    pub line: u32,
    pub kind: StatementKind<'t>,
}

pub(super) enum StatementKind<'t> {
    Block(Vec<Statement<'t>>),
    Variables(Vec<VariableId>),
    Expression(ExprId),
    /// `if`, each `else if`, and the last `else`.
    If(Vec<(ExprId, Statement<'t>)>, Option<Box<Statement<'t>>>),
    Loop(Box<Loop<'t>>),
    Return(Option<ExprId>),
    /// A jump such as `break;`, a `precision` statement, or a lone semicolon.
    Verbatim(Tokens<'t>),
}

pub(super) struct Loop<'t> {
    pub keyword: LoopKeyword,
    pub start: Option<Statement<'t>>,
    pub condition: Option<ExprId>,
    pub step: Option<ExprId>,
    pub body: Statement<'t>,
    /// The expressions of its condition, step and body.
    pub repeated: Range<ExprId>,
    /// The first expression after its first `continue`.
    pub first_continue: Option<ExprId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LoopKeyword {
    For,
    While,
    Do,
}

pub(super) struct Expr<'t> {
    pub kind: ExprKind<'t>,
    pub ty: Type,
    pub line: u32,
    /// Its ints are used as floats.
    pub is_converted: bool,
    pub is_parenthesised: bool,
    /// It is a constant expression in GLSL 1.20.
    pub is_constant: bool,
    /// That constant, where it could be worked out.
    pub value: Option<Value>,
    /// The first of its [`Tree::parts`].
    first: ExprId,
    /// How deep a walk must recurse, if it follows a chain such as `a + b + c` with a loop.
    depth: usize,
    /// How deep a walk must recurse otherwise.
    height: usize,
}

impl Expr<'_> {
    /// Its type after any conversion.
    pub fn used_type(&self) -> Type {
        match self.is_converted {
            true => self.ty.with_scalar(Scalar::Float),
            false => self.ty,
        }
    }
}

pub(super) enum ExprKind<'t> {
    /// A number without its suffix, `true` or `false`.
    Literal(&'t str),
    Variable(VariableId),
    /// A name that nothing declares.
    Undeclared(&'t str),
    Unary(Operator, ExprId),
    /// `++x` or `--x`, as [`Operator::Add`] or [`Operator::Subtract`].
    Prefix(Operator, ExprId),
    /// `x++` or `x--`, likewise.
    Postfix(Operator, ExprId),
    Binary(Operator, ExprId, ExprId),
    Assign(Option<Operator>, ExprId, ExprId),
    /// `condition ? a : b`
    Select([ExprId; 3]),
    Index(ExprId, ExprId),
    /// A struct's member, by its place.
    Member(ExprId, usize),
    /// Also any other field.
    Swizzle(ExprId, &'t str),
    /// `array.length()`
    Length(ExprId),
    Construct(Vec<ExprId>),
    Call(FunctionId, Vec<ExprId>),
    /// A call of a function that the shader does not declare.
    BuiltIn(&'t str, Vec<ExprId>),
}
