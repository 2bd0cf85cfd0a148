//! The operators of expressions.

use std::fmt;

macro_rules! operators {
    ($($name:ident $text:literal $precedence:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(in crate::shader) enum Operator {
            $($name,)*
        }

        impl Operator {
            pub fn spelled(text: &str) -> Option<Self> {
                match text {
                    $($text => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// How tightly it binds between two operands: the higher, the tighter. Those that
            /// take one operand have none, nor has the comma, which binds less than `=`.
            pub fn precedence(self) -> Option<u8> {
                match self {
                    $(Self::$name => $precedence,)*
                }
            }
        }

        impl fmt::Display for Operator {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self {
                    $(Self::$name => $text,)*
                })
            }
        }
    };
}

operators! {
    Comma "," None,
    Or "||" Some(1),
    Xor "^^" Some(2),
    And "&&" Some(3),
    BitOr "|" Some(4),
    BitXor "^" Some(5),
    BitAnd "&" Some(6),
    Equal "==" Some(7),
    NotEqual "!=" Some(7),
    Less "<" Some(8),
    Greater ">" Some(8),
    AtMost "<=" Some(8),
    AtLeast ">=" Some(8),
    ShiftLeft "<<" Some(9),
    ShiftRight ">>" Some(9),
    Add "+" Some(10),
    Subtract "-" Some(10),
    Multiply "*" Some(11),
    Divide "/" Some(11),
    Remainder "%" Some(11),
    Not "!" None,
    BitNot "~" None,
}

impl Operator {
    pub fn is_arithmetic(self) -> bool {
        use Operator::*;
        matches!(self, Add | Subtract | Multiply | Divide)
    }

    pub fn is_comparison(self) -> bool {
        use Operator::*;
        matches!(self, Equal | NotEqual | Less | Greater | AtMost | AtLeast)
    }

    /// Whether it is one of the operators on ints that came with GLSL 1.30.
    pub fn is_reserved(self) -> bool {
        use Operator::*;
        matches!(
            self,
            Remainder | BitOr | BitXor | BitAnd | BitNot | ShiftLeft | ShiftRight
        )
    }

    /// The comparison that says the same with its operands exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::Greater => Self::Less,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            other => other,
        }
    }

    /// The comparison that holds where this one does not.
    pub fn negated(self) -> Option<Self> {
        Some(match self {
            Self::Less => Self::AtLeast,
            Self::Greater => Self::AtMost,
            Self::AtMost => Self::Greater,
            Self::AtLeast => Self::Less,
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            _ => return None,
        })
    }

    /// Its result for two ints, with 1 for true. `None` where that is undefined.
    pub fn on_ints(self, left: i64, right: i64) -> Option<i64> {
        Some(match self {
            Self::Or => (left != 0 || right != 0).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Xor => ((left != 0) != (right != 0)).into(),
            Self::BitOr => left | right,
            Self::BitXor => left ^ right,
            Self::BitAnd => left & right,
            Self::ShiftLeft => left.checked_shl(right.try_into().ok()?)?,
            Self::ShiftRight => left.checked_shr(right.try_into().ok()?)?,
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => left.checked_div(right)?,
            Self::Remainder => left.checked_rem(right)?,
            _ => self.compare(left, right)?.into(),
        })
    }

    /// Its result, if it is a comparison.
    pub fn compare<T: PartialOrd>(self, left: T, right: T) -> Option<bool> {
        Some(match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::Greater => left > right,
            Self::AtMost => left <= right,
            Self::AtLeast => left >= right,
            _ => return None,
        })
    }
}
