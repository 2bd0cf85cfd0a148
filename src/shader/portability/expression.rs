//! Expressions: conversions from `int` to `float`, and indices.

use super::checker::{Checker, Known, Parameter, Place, Scalar, Tokens, Value};
use crate::shader::constant::{integer, precedence};
use crate::shader::source::ShaderStage;
use crate::shader::token::{Kind, split_outside_brackets};

const ASSIGNMENTS: [&str; 11] = [
    "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=",
];

/// Built-in functions that take only floats in ES 1.00, samplers aside, and return floats.
const FLOAT_FUNCTIONS: [&str; 43] = [
    "abs",
    "acos",
    "asin",
    "atan",
    "ceil",
    "clamp",
    "cos",
    "cross",
    "dFdx",
    "dFdy",
    "degrees",
    "distance",
    "dot",
    "exp",
    "exp2",
    "faceforward",
    "floor",
    "fract",
    "fwidth",
    "inversesqrt",
    "length",
    "log",
    "log2",
    "matrixCompMult",
    "max",
    "min",
    "mix",
    "mod",
    "normalize",
    "pow",
    "radians",
    "reflect",
    "refract",
    "sign",
    "sin",
    "smoothstep",
    "sqrt",
    "step",
    "tan",
    "texture2D",
    "texture2DLod",
    "texture2DProj",
    "textureCube",
];

impl<'t> Checker<'t> {
    pub fn expression(&mut self) -> Option<Value<'t>> {
        let mut value = self.assignment()?;
        while self.eat(&[","]) {
            value = self.assignment()?;
        }
        Some(value)
    }

    fn assignment(&mut self) -> Option<Value<'t>> {
        let left = self.binary(0)?;
        if self.eat(&["?"]) {
            let chosen = self.nested(Self::expression)?;
            self.expect(":")?;
            let otherwise = self.nested(Self::assignment)?;
            let value = self.combine(self.line, chosen, otherwise);
            return Some(Value::new(value.scalar, value.known.max(left.known)));
        }
        if !self.eat(&ASSIGNMENTS) {
            return Some(left);
        }
        let line = self.line;
        let right = self.nested(Self::assignment)?;
        self.convert(line, right.scalar, left.scalar);
        Some(self.write(line, left))
    }

    fn binary(&mut self, tighter_than: u8) -> Option<Value<'t>> {
        let mut left = self.nested(Self::unary)?;
        while let Some(binding) = self.rest.first().and_then(|token| precedence(&token.text))
            && binding > tighter_than
        {
            let operator = self.next()?;
            let right = self.nested(|this| this.binary(binding))?;
            left = self.combine(operator.line, left, right);
            if operator.is_any(&["==", "!=", "<", ">", "<=", ">="]) {
                left.scalar = Scalar::Bool;
            }
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Value<'t>> {
        if self.eat(&["++", "--"]) {
            let target = self.nested(Self::unary)?;
            return Some(self.write(self.line, target));
        }
        if self.eat(&["+", "-", "!", "~"]) {
            let operand = self.nested(Self::unary)?;
            return Some(Value::new(operand.scalar, operand.known));
        }
        let mut value = self.primary()?;
        loop {
            value = if let Some(index) = self.brackets("[") {
                self.index(value, index)?
            } else if self.eat(&["."]) {
                self.field(value)?
            } else if self.eat(&["++", "--"]) {
                self.write(self.line, value)
            } else {
                return Some(value);
            };
        }
    }

    fn primary(&mut self) -> Option<Value<'t>> {
        if let Some(inner) = self.brackets("(") {
            return self.within(inner, Self::expression);
        }
        let token = self.next()?;
        let name = &*token.text;
        match token.kind {
            Kind::Number if integer(name).is_some() => {
                return Some(Value::new(Scalar::Int, Known::Constant));
            }
            Kind::Number => return Some(Value::new(Scalar::Float, Known::Constant)),
            Kind::Word => {}
            Kind::Operator | Kind::Stray => return None,
        }
        let before_brackets = self.rest;
        let is_array = self.brackets("[").is_some();
        let Some(arguments) = self.brackets("(") else {
            self.rest = before_brackets;
            return Some(self.variable(name));
        };
        if is_array {
            self.warn(
                token.line,
                "GLSL ES 1.00 has no array constructors; assign each element",
            );
        }
        let arguments = split_outside_brackets(arguments, ",")
            .filter(|argument| !argument.is_empty())
            .map(|argument| Some((argument[0].line, self.within(argument, Self::assignment)?)))
            .collect::<Option<Vec<_>>>()?;
        Some(self.call(name, &arguments))
    }

    /// Each argument comes with its line.
    fn call(&mut self, name: &'t str, arguments: &[(u32, Value<'t>)]) -> Value<'t> {
        let latest = arguments.iter().map(|(_, argument)| argument.known).max();
        let known = latest.unwrap_or(Known::Constant);
        let is_built_in = FLOAT_FUNCTIONS.contains(&name);
        let own = self.functions.get(&(name, arguments.len()));
        let constructor = self
            .structs
            .get(name)
            .filter(|it| it.parameters.len() == arguments.len());
        let (parameters, value) = match (own, constructor) {
            // The user has overloaded a built-in, and the call could mean either.
            (Some(_), _) if is_built_in => (Vec::new(), Value::new(Scalar::Unknown, known)),
            (Some(own), _) => (
                own.parameters.clone(),
                Value::new(own.result, Known::AtRunTime),
            ),
            (None, Some(it)) => (it.parameters.clone(), Value::new(it.result, known)),
            (None, None) if is_built_in => {
                let float = Parameter {
                    scalar: Scalar::Float,
                    written: false,
                };
                (
                    vec![float; arguments.len()],
                    Value::new(Scalar::Float, known),
                )
            }
            (None, None) => (Vec::new(), Value::new(self.scalar_of(name), known)),
        };
        for (parameter, &(line, argument)) in parameters.iter().zip(arguments) {
            self.convert(line, argument.scalar, parameter.scalar);
            if parameter.written {
                self.write(line, argument);
            }
        }
        value
    }

    fn index(&mut self, base: Value<'t>, index: Tokens<'t>) -> Option<Value<'t>> {
        let known = self.within(index, Self::expression)?.known;
        let any_index_will_do = self.stage == ShaderStage::Vertex
            && base.place == Place::Uniform
            && base.scalar != Scalar::Sampler;
        if known == Known::AtRunTime && !any_index_will_do {
            let message = "this index must be made of constants and loop indices; loop over the elements and compare";
            self.warn(self.line, message);
        }
        Some(Value {
            known: base.known.max(known),
            ..base
        })
    }

    fn field(&mut self, base: Value<'t>) -> Option<Value<'t>> {
        let name = self.next()?;
        if self.brackets("(").is_some() {
            self.warn(name.line, "GLSL ES 1.00 has no `.length()`; use a constant");
            return Some(Value::new(Scalar::Int, Known::Constant));
        }
        let scalar = match base.scalar {
            Scalar::Struct(owner) => self.members.get(&(owner, &*name.text)).copied(),
            swizzled => Some(swizzled),
        };
        Some(Value {
            scalar: scalar.unwrap_or(Scalar::Unknown),
            ..base
        })
    }

    fn combine(&mut self, line: u32, left: Value<'t>, right: Value<'t>) -> Value<'t> {
        self.convert(line, left.scalar, right.scalar);
        self.convert(line, right.scalar, left.scalar);
        let scalar = match (left.scalar, right.scalar) {
            (Scalar::Float, _) | (_, Scalar::Float) => Scalar::Float,
            (left, right) if left == right => left,
            _ => Scalar::Unknown,
        };
        Value::new(scalar, left.known.max(right.known))
    }

    pub fn convert(&mut self, line: u32, from: Scalar<'t>, to: Scalar<'t>) {
        if (from, to) == (Scalar::Int, Scalar::Float) {
            let message = "GLSL ES 1.00 does not convert int to float; write `1.0` for `1`, and `float(i)` for `i`";
            self.warn(line, message);
        }
    }

    fn write(&mut self, line: u32, target: Value<'t>) -> Value<'t> {
        if let Place::LoopIndex(name) = target.place {
            self.warn(
                line,
                format!("the loop's body must not change its index `{name}`"),
            );
        }
        Value::new(target.scalar, Known::AtRunTime)
    }
}
