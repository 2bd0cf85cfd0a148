//! Splitting text into tokens, without its comments and spaces.

use std::borrow::Cow;

use super::source::Problem;

/// Operators of more than one character, the longest first.
const LONG_OPERATORS: [&str; 22] = [
    "<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "+=", "-=",
    "*=", "/=", "%=", "&=", "|=", "^=", "##",
];
const SHORT_OPERATORS: &str = "+-*/%<>[](){}^|&~=!:;,?.#";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// An identifier or a keyword.
    Word,
    Number,
    Operator,
    /// A character that GLSL has no use for.
    Stray,
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: Cow<'a, str>,
    /// The user's line. For a token that a macro produced, the line that used the macro.
    pub line: u32,
    /// Nothing but spaces and comments precedes it on its line.
    pub starts_line: bool,
    /// A space or a comment precedes it, which tells `#define F (x)` from `#define F(x)`.
    pub spaced: bool,
}

impl<'a> Token<'a> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&&*self.text)
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn is_precision_qualifier(&self) -> bool {
        self.is_any(&["lowp", "mediump", "highp"])
    }

    /// Another token in this one's place.
    pub fn replaced(&self, kind: Kind, text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        Self {
            kind,
            text,
            ..*self
        }
    }

    /// The same token on a line, with a text of its own.
    pub fn owned_at(self, line: u32) -> Token<'static> {
        Token {
            kind: self.kind,
            text: self.text.into_owned().into(),
            line,
            starts_line: self.starts_line,
            spaced: self.spaced,
        }
    }

    /// How it changes the depth of brackets.
    pub fn nesting(&self) -> isize {
        match &*self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }
}

/// Whether `c` shows as nothing. Web pages and editors leave many such characters in code.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

pub(super) fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The tokens of `text`, whose lines end in `\n`.
pub(super) fn tokenize(text: &str) -> Result<Vec<Token<'_>>, Problem> {
    let mut tokens = Vec::new();
    let (mut line, mut starts_line, mut spaced) = (1, true, false);
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = if let Some(length) = gap_length(rest, first, line)? {
            line += rest[..length].matches('\n').count() as u32;
            starts_line |= first == '\n';
            spaced = true;
            length
        } else {
            let (kind, length) = token_at(rest, first);
            let text = Cow::Borrowed(&rest[..length]);
            tokens.push(Token {
                kind,
                text,
                line,
                starts_line,
                spaced,
            });
            (starts_line, spaced) = (false, false);
            length
        };
        rest = &rest[length..];
    }
    Ok(tokens)
}

/// The length of the space, comment or line continuation that `rest` starts with.
fn gap_length(rest: &str, first: char, line: u32) -> Result<Option<usize>, Problem> {
    Ok(if is_blank(first) {
        Some(first.len_utf8())
    } else if rest.starts_with("//") {
        // As in GLSL ES 1.00, a backslash does not continue a comment. In GBK and Shift JIS it is
        // often the second half of a character.
        Some(rest.find('\n').unwrap_or(rest.len()))
    } else if let Some(comment) = rest.strip_prefix("/*") {
        let unclosed = || Problem::new(line, "this comment has no closing `*/`");
        Some(comment.find("*/").ok_or_else(unclosed)? + "/**/".len())
    } else if let Some(after) = rest.strip_prefix('\\') {
        let end = after.trim_start_matches(|c| c != '\n' && is_blank(c));
        end.strip_prefix('\n').map(|next| rest.len() - next.len())
    } else {
        None
    })
}

fn token_at(rest: &str, first: char) -> (Kind, usize) {
    let digits = rest.strip_prefix('.').unwrap_or(rest);
    if digits.starts_with(|c: char| c.is_ascii_digit()) {
        (Kind::Number, number_length(rest))
    } else if is_word_character(first) {
        let end = rest.find(|c| !is_word_character(c));
        (Kind::Word, end.unwrap_or(rest.len()))
    } else if SHORT_OPERATORS.contains(first) {
        let long = LONG_OPERATORS.iter().find(|long| rest.starts_with(*long));
        (Kind::Operator, long.map_or(1, |long| long.len()))
    } else {
        (Kind::Stray, first.len_utf8())
    }
}

/// Takes any suffix along, so that the driver judges the number as it was written.
fn number_length(rest: &str) -> usize {
    let hexadecimal = rest.starts_with("0x") || rest.starts_with("0X");
    let mut after_exponent = false;
    let end = rest.find(|c: char| {
        let belongs = is_word_character(c) || c == '.' || after_exponent && matches!(c, '+' | '-');
        after_exponent = !hexadecimal && matches!(c, 'e' | 'E');
        !belongs
    });
    end.unwrap_or(rest.len())
}

/// The index of the bracket that closes the one that `tokens` starts with.
pub(super) fn closing_bracket(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    tokens.iter().position(|token| {
        depth += token.nesting();
        depth <= 0
    })
}

/// Splits at each `separator` that lies outside all brackets.
pub(super) fn split_outside_brackets<'t, 'a>(
    tokens: &'t [Token<'a>],
    separator: &'static str,
) -> impl Iterator<Item = &'t [Token<'a>]> {
    let mut depth = 0;
    tokens.split(move |token| {
        depth += token.nesting();
        depth == 0 && token.is(separator)
    })
}

/// The tokens as one line of code.
pub(super) fn join(tokens: &[Token]) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && needs_space(&tokens[index - 1], token) {
            text.push(' ');
        }
        text.push_str(&token.text);
    }
    text
}

fn needs_space(left: &Token, right: &Token) -> bool {
    let selects_field =
        left.is(".") && right.is_word() || right.is(".") && left.kind != Kind::Number;
    let opens = left.is_word() && right.is_any(&["(", "["]);
    !(selects_field || opens || left.is_any(&["(", "["]) || right.is_any(&[")", "]", ",", ";"]))
}
