//! The built-in functions and int operators that ES lacks, spelled out.

use super::calls::Callee;
use super::expressions::Written;
use super::writer::{Helper, Known, Writer, parameter};
use crate::shader::dialect::DERIVATIVES;
use crate::shader::finding::Gap;
use crate::shader::names::is_later_function;
use crate::shader::sprite_data::FRAME_FUNCTIONS;
use crate::shader::syntax::{
    Element, ExprId, Operator, Scalar, Storage, Type, is_built_in_function,
};

/// A name, and the body of a function of the scalars `$x`, `$y` and `$z`.
type Spelling = (&'static str, &'static str);

/// Drivers may round a half either way, and most take the even number.
const ROUND: &str = "float $r = floor($x + 0.5); return $r - $x == 0.5 ? $r - mod($r, 2.0) : $r;";

const ON_FLOATS: [Spelling; 13] = [
    ("trunc", "return $x < 0.0 ? ceil($x) : floor($x);"),
    ("round", ROUND),
    ("roundEven", ROUND),
    (
        "modf",
        "$y = $x < 0.0 ? ceil($x) : floor($x); return $x - $y;",
    ),
    ("fma", "return $x * $y + $z;"),
    ("sinh", "return 0.5 * (exp($x) - exp(-$x));"),
    ("cosh", "return 0.5 * (exp($x) + exp(-$x));"),
    (
        "tanh",
        "float $e = exp(-2.0 * abs($x)); return sign($x) * (1.0 - $e) / (1.0 + $e);",
    ),
    (
        "asinh",
        "return sign($x) * log(abs($x) + sqrt($x * $x + 1.0));",
    ),
    ("acosh", "return log($x + sqrt($x * $x - 1.0));"),
    ("atanh", "return 0.5 * log((1.0 + $x) / (1.0 - $x));"),
    ("isnan", "return $x != $x;"),
    ("isinf", "return $x != 0.0 && $x * 0.5 == $x;"),
];

const ON_INTS: [Spelling; 5] = [
    ("abs", "return $x < 0 ? -$x : $x;"),
    ("sign", "return int($x > 0) - int($x < 0);"),
    ("min", "return $y < $x ? $y : $x;"),
    ("max", "return $y > $x ? $y : $x;"),
    (
        "clamp",
        "int $r = $x < $y ? $y : $x; return $r > $z ? $z : $r;",
    ),
];

const MIX_BY_BOOL: Spelling = ("mix", "return $z ? $y : $x;");

/// Takes the lowest bit off each operand until only their signs are left, then subtracts the bit
/// that stands for all the signs. `$a` and `$b` are the two bits.
macro_rules! bit_by_bit {
    ($bit:literal) => {
        concat!(
            "int $r = 0, $unit = 1; for (int $k = 0; $k < 32; $k++) {",
            "bool $a = $x / 2 * 2 != $x, $b = $y / 2 * 2 != $y;",
            "int $bit = ",
            $bit,
            " ? $unit : 0;",
            "if ($x >= -1 && $x <= 0 && $y >= -1 && $y <= 0) { $r -= $bit; break; }",
            "$r += $bit; $unit *= 2; $x = ($x - int($a)) / 2; $y = ($y - int($b)) / 2;",
            "} return $r;"
        )
    };
}

impl Writer<'_> {
    pub(super) fn int_operator(&mut self, operator: Operator, ty: Type, of: [Type; 2]) -> String {
        let spelling = match operator {
            Operator::BitAnd => ("and", bit_by_bit!("$a && $b")),
            Operator::BitOr => ("or", bit_by_bit!("$a || $b")),
            Operator::BitXor => ("xor", bit_by_bit!("$a ^^ $b")),
            Operator::ShiftLeft => ("left", "return $x * int(exp2(float($y)) + 0.5);"),
            Operator::ShiftRight => (
                "right",
                "int $d = int(exp2(float($y)) + 0.5); return $x < 0 ? ($x + 1) / $d - 1 : $x / $d;",
            ),
            _ => ("remainder", "return $x - $x / $y * $y;"),
        };
        self.componentwise(spelling, Helper::new(spelling.0, ty, &of))
    }

    /// A function of vectors that applies a function of scalars to each component.
    fn componentwise(&mut self, spelling: Spelling, helper: Helper) -> String {
        let scalar = |ty: Type| ty.indexed().map_or(ty, |(each, _)| each);
        let parameters = helper.parameters.iter();
        let of_scalars = Helper {
            result: scalar(helper.result),
            parameters: parameters
                .map(|&(storage, ty)| (storage, scalar(ty)))
                .collect(),
            ..helper
        };
        let name = self.helper(of_scalars, |_| spelling.1.to_owned());
        let (result, parameters) = (helper.result, helper.parameters.clone());
        self.helper(helper, |this| {
            let call = |k: usize| {
                let each = parameters
                    .iter()
                    .enumerate()
                    .map(|(at, (_, ty))| match ty.size() {
                        Some(1) => parameter(at),
                        _ => format!("{}[{k}]", parameter(at)),
                    });
                format!("{name}({})", each.collect::<Vec<_>>().join(", "))
            };
            let components = (0..result.element.components()).map(call).collect();
            format!("return {};", this.composed(result, components))
        })
    }

    pub(super) fn built_in_call(&mut self, id: ExprId, name: &str, list: &[ExprId]) -> Written {
        let expr = &self.tree[id];
        let types: Vec<_> = list.iter().map(|&it| self.tree[it].used_type()).collect();
        let mut callee = Callee::pure(name, expr.ty, Known::Constant);
        if expr.ty == Type::UNKNOWN {
            if is_later_function(name) && !is_built_in_function(name) {
                self.note(expr.line, Gap::MissingFunction(name.to_owned()));
            }
        } else if matches!(name, "textureSize" | "texelFetch") {
            return self.by_texels(callee, list);
        } else if FRAME_FUNCTIONS.contains(&name) {
            callee = Callee::pure(self.frame_function(name), expr.ty, Known::AtRunTime);
        } else if matches!(name, "dFdx" | "dFdy" | "fwidth") {
            callee.known = Known::AtRunTime;
            if !self.code.enables(DERIVATIVES) {
                self.note(expr.line, Gap::Derivative(name.to_owned()));
            }
        } else if let Some(Element::Sampler(sampler)) = types.first().map(|it| it.element) {
            return self.lookup(callee, sampler, list);
        } else if let Some(helper) = self.spelled_out(name, expr.ty, &types) {
            self.note(expr.line, Gap::Function(name.to_owned()));
            callee = Callee::pure(helper, expr.ty, Known::AtRunTime);
            if name == "modf" {
                callee.outputs.push((1, Storage::Out, expr.ty));
            }
        }
        self.call(&callee, list)
    }

    /// The helper that stands for a built-in, if ES lacks it for these arguments.
    fn spelled_out(&mut self, name: &str, result: Type, arguments: &[Type]) -> Option<String> {
        if name.starts_with("noise") {
            // Few drivers ever made noise here, and GLSL 4.40 defines it as zero.
            let zero = format!("return {}(0.0);", result.element);
            return Some(self.helper(Helper::new("noise", result, arguments), |_| zero));
        }
        let spellings: &[Spelling] = match arguments.last()?.scalar()? {
            Scalar::Float => &ON_FLOATS,
            Scalar::Int => &ON_INTS,
            Scalar::Bool => &[MIX_BY_BOOL],
        };
        let Some(&spelling) = spellings.iter().find(|it| it.0 == name) else {
            return self.matrix_function(name, result, arguments);
        };
        let mut helper = Helper::new(spelling.0, result, arguments);
        if name == "modf" {
            helper.parameters[1].0 = Storage::Out;
        }
        Some(self.componentwise(spelling, helper))
    }
}
