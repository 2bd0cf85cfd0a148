//! GLSL's types, and how the components of vectors and matrices are laid out and combined.

use std::fmt;

use super::StructId;

const SAMPLERS: [&str; 8] = [
    "sampler2D",
    "samplerCube",
    "sampler3D",
    "samplerExternalOES",
    "sampler2DShadow",
    "sampler1D",
    "sampler1DShadow",
    "sampler2DRect",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::shader) enum Scalar {
    Float,
    Int,
    Bool,
}

/// A type that is not an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::shader) enum Element {
    Void,
    /// With a size of 1, a scalar.
    Vector(Scalar, usize),
    Matrix {
        columns: usize,
        rows: usize,
    },
    Sampler(&'static str),
    Struct(StructId),
    /// The type of a mistake, or of something that only an extension has.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::shader) struct Type {
    pub element: Element,
    /// The number of elements, if it is an array.
    pub length: Option<usize>,
}

impl Element {
    /// The type that a keyword names.
    pub fn named(word: &str) -> Option<Self> {
        let size = |digit: &u8| usize::from(digit - b'0');
        Some(match word.as_bytes() {
            b"void" => Self::Void,
            b"float" => Self::Vector(Scalar::Float, 1),
            b"int" => Self::Vector(Scalar::Int, 1),
            b"bool" => Self::Vector(Scalar::Bool, 1),
            [prefix @ .., b'v', b'e', b'c', n @ b'2'..=b'4'] => match prefix {
                b"" => Self::Vector(Scalar::Float, size(n)),
                b"i" => Self::Vector(Scalar::Int, size(n)),
                b"b" => Self::Vector(Scalar::Bool, size(n)),
                _ => return None,
            },
            [b'm', b'a', b't', n @ b'2'..=b'4'] => Type::matrix(size(n), size(n)).element,
            [b'm', b'a', b't', c @ b'2'..=b'4', b'x', r @ b'2'..=b'4'] => {
                Type::matrix(size(c), size(r)).element
            }
            [b's', ..] => Self::Sampler(SAMPLERS.into_iter().find(|&name| name == word)?),
            _ => return None,
        })
    }

    /// How many numbers make a scalar, a vector or a matrix.
    pub fn components(self) -> usize {
        match self {
            Self::Vector(_, size) => size,
            Self::Matrix { columns, rows } => columns * rows,
            _ => 0,
        }
    }
}

/// Prints the keyword that ES has for it. A matrix that is not square is kept in one that is.
impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Vector(Scalar::Float, 1) => f.write_str("float"),
            Self::Vector(Scalar::Int, 1) => f.write_str("int"),
            Self::Vector(Scalar::Bool, 1) => f.write_str("bool"),
            Self::Vector(Scalar::Float, size) => write!(f, "vec{size}"),
            Self::Vector(Scalar::Int, size) => write!(f, "ivec{size}"),
            Self::Vector(Scalar::Bool, size) => write!(f, "bvec{size}"),
            Self::Matrix { columns, rows } => write!(f, "mat{}", columns.max(rows)),
            Self::Sampler(name) => f.write_str(name),
            Self::Void | Self::Struct(_) | Self::Unknown => f.write_str("void"),
        }
    }
}

impl From<Element> for Type {
    fn from(element: Element) -> Self {
        Self::single(element)
    }
}

impl Type {
    pub const VOID: Self = Self::single(Element::Void);
    pub const UNKNOWN: Self = Self::single(Element::Unknown);
    pub const FLOAT: Self = Self::vector(Scalar::Float, 1);
    pub const INT: Self = Self::vector(Scalar::Int, 1);
    pub const BOOL: Self = Self::vector(Scalar::Bool, 1);

    const fn single(element: Element) -> Self {
        Self {
            element,
            length: None,
        }
    }

    pub const fn vector(scalar: Scalar, size: usize) -> Self {
        Self::single(Element::Vector(scalar, size))
    }

    pub const fn matrix(columns: usize, rows: usize) -> Self {
        Self::single(Element::Matrix { columns, rows })
    }

    /// What a scalar, a vector or a matrix is made of.
    pub fn scalar(self) -> Option<Scalar> {
        match (self.element, self.length) {
            (Element::Vector(scalar, _), None) => Some(scalar),
            (Element::Matrix { .. }, None) => Some(Scalar::Float),
            _ => None,
        }
    }

    /// The size of a vector, or 1 for a scalar.
    pub fn size(self) -> Option<usize> {
        match (self.element, self.length) {
            (Element::Vector(_, size), None) => Some(size),
            _ => None,
        }
    }

    /// A matrix's columns and rows.
    pub fn shape(self) -> Option<(usize, usize)> {
        match (self.element, self.length) {
            (Element::Matrix { columns, rows }, None) => Some((columns, rows)),
            _ => None,
        }
    }

    /// Whether it is a matrix that is not square.
    pub fn is_oblong(self) -> bool {
        self.shape().is_some_and(|(columns, rows)| columns != rows)
    }

    pub fn with_scalar(self, scalar: Scalar) -> Self {
        self.size().map_or(self, |size| Self::vector(scalar, size))
    }

    /// Whether GLSL 1.20 converts it to another type by itself.
    pub fn converts_to(self, other: Self) -> bool {
        self.scalar() == Some(Scalar::Int) && self.with_scalar(Scalar::Float) == other
    }

    /// What an index selects from it, and how many of those it has.
    pub fn indexed(self) -> Option<(Self, usize)> {
        match (self.element, self.length) {
            (element, Some(length)) => Some((element.into(), length)),
            (Element::Vector(scalar, size @ 2..), _) => Some((Self::vector(scalar, 1), size)),
            (Element::Matrix { columns, rows }, _) => {
                Some((Self::vector(Scalar::Float, rows), columns))
            }
            _ => None,
        }
    }
}

/// The components of a new vector or matrix, by columns, from those of its constructor's
/// arguments. `first` is the first argument's type.
pub(in crate::shader) fn arrange<T: Clone>(
    ty: Type,
    first: Type,
    mut given: Vec<T>,
    [zero, one]: [T; 2],
) -> Option<Vec<T>> {
    let count = ty.element.components();
    let places = |rows: usize| (0..count).map(move |at| (at / rows, at % rows));
    let identity = |column, row, diagonal: &T| if column == row { diagonal } else { &zero }.clone();
    Some(match (ty.shape(), first.shape(), &given[..]) {
        (Some((_, rows)), _, [only]) => places(rows).map(|(c, r)| identity(c, r, only)).collect(),
        (None, _, [only]) => vec![only.clone(); count],
        (Some((_, rows)), Some((old_columns, old_rows)), _) => places(rows)
            .map(|(c, r)| match c < old_columns && r < old_rows {
                true => given[c * old_rows + r].clone(),
                false => identity(c, r, &one),
            })
            .collect(),
        _ if given.len() < count => return None,
        _ => {
            given.truncate(count);
            given
        }
    })
}

/// For the product of a matrix with a matrix or a vector: its type, and for each of its
/// components the pairs of a left and a right component whose products add up to it.
pub(in crate::shader) fn product_terms(
    left: Type,
    right: Type,
) -> Option<(Type, Vec<Vec<[usize; 2]>>)> {
    let length = |ty: Type| ty.size().filter(|&size| size > 1);
    let (inner, rows) = left.shape().or_else(|| Some((length(left)?, 1)))?;
    let (columns, right_rows) = right.shape().or_else(|| Some((1, length(right)?)))?;
    let ty = match (columns, rows) {
        _ if inner != right_rows => return None,
        (1, 1) => return None,
        (1, size) | (size, 1) => Type::vector(Scalar::Float, size),
        _ => Type::matrix(columns, rows),
    };
    let terms = |at: usize| {
        let pair = |k| [k * rows + at % rows, at / rows * inner + k];
        (0..inner).map(pair).collect()
    };
    Some((ty, (0..columns * rows).map(terms).collect()))
}
