//! Random well-typed desktop shaders, made of all that the adapter mends.
//!
//! Their numbers stay small multiples of a power of two, so no compiler's reordering can change a
//! result. Each value is folded into a checksum, which is the colour.
//!
//! Each block of 2 by 2 pixels has one input, because softpipe writes an original's `a[i]` with one
//! `i` for the whole block.

use fastrand::Rng;

const GLOBALS: &str = "
uniform int u_three = 3;
uniform float u_table[4] = float[](0.5, 2, 1.25f, 3);
uniform vec2 u_pair = vec2(1, 2) * 0.5;
struct Bag { float weights[4]; ivec2 at; };
struct Point { float x; int n; };
uniform Point u_point = Point(2, 1);
const float STEPS[] = float[](1, 0.25, 2.5, 4);
const int COUNT = STEPS.length();
const float TOTAL = STEPS[0] + STEPS[COUNT - 1];
int ticks = u_three;
float sum = floor(gl_FragCoord.x / 2) + 4 * floor(gl_FragCoord.y / 2), shelf[4] = u_table;
float fit(float x) { return floor(mod(x, 8) * 4) / 4; }
int small(int n) { return int(mod(n, 4)); }
int tick() { return small(ticks++); }
void note(float x) { sum = mod(sum * 3 + fit(x) * 4 + floor(mod(x / 8, 8)), 4096); }
float step(float a, int b, float c) { return a + b - c; }
float twice(float x) { return 2 * x; }
float twice(vec2 v) { return v.x + v.y + 1; }
void swap(inout float a, inout float b) { float t = a; a = b + 1; b = t; }
void count(out int n) { n = tick(); }
float[4] turned(float a[4]) { return float[](a[1], a[2], a[3], a[0]); }
float total(float[4] a) { return a[0] + 2 * a[1] + a[2] - a[3]; }
";

/// What each function starts with.
const LOCALS: &str = "
float x = p, y = fit(sum / 4), a[4] = shelf;
int n = q, m = small(int(sum)), bumps = 0;
vec4 v = vec4(1, p, q, 2);
mat2 square = mat2(1, q, 0, 2);
mat3x2 wide = mat3x2(v, p, 1);
Point points[2] = Point[](u_point, Point(q, 2));
Bag bags[2] = Bag[2](Bag(a, ivec2(q)), Bag(STEPS, ivec2(1, 2)));
";

const ENDING: &str = "
note(x); note(y); note(n); note(m); note(bumps); note(ticks); note(dot(v, vec4(1, 2, 3, 4)));
note(total(a)); note(total(shelf)); note(total(bags[0].weights)); note(total(bags[1].weights));
note(points[0].x + 2 * points[1].x + points[1].n); note(bags[1].at.y); note((square * u_pair).y);
note((wide * vec3(1, 2, 3)).x); note(wide[2].y);
return x;
";

// In these forms `F` is a float, `N` an int or a float, `I` an int, `K` an int from 0 to 3 and `H`
// one from 0 to 1, `B` a bool, `V` a vec4, `A` a `float[4]`, `P` a place for a float, `S` a
// statement, and `#` the number of the loop. The first few of each list have no parts.

const FLOATS: &str = "x | y | 1.5f | 2.F | .25 | TOTAL | u_pair.y | v.z \
    | (F + N) | (N - F) | (F * 2) | (F / 2) | (B ? F : N) | (B ? I : F) | fit(N) | twice(N) \
    | twice(ivec2(I, 1)) | step(N, I, N) | max(F, I) | clamp(F, 0, 3) | mix(F, N, 0.5) | A[K] | V[K] \
    | square[H][H] | wide[H + 1][H] | points[H].x | bags[H].weights[K] | total(A) | dot(V, ivec4(I)) \
    | (B ? points[H] : u_point).x | transpose(wide)[H].z | outerProduct(V.xy, vec3(1, 2, N))[H].y \
    | mat3(square)[H + 1].y | (vec2(1, N) * wide).z | (square * wide)[2].x | dFdx(gl_FragCoord.x) \
    | (tick(), F) | (- F)";
const LATER_FLOATS: &str = "round(F) | trunc(F - 3) | roundEven(V).y | determinant(square) \
    | mix(V, V, bvec4(B, B, true, false)).y | float(isnan(F))";
const INTS: &str = "n | m | 2 | u_three | COUNT | a.length() \
    | (I + I) | (I - I) | (I * 2) | (I / 2) | int(F) | (B ? I : I) | K | bags[H].at[H] | points[H].n \
    | max(I, I) | clamp(I, 0, 2) | sign(I - 1) | abs(I)";
const LATER_INTS: &str = "(abs(I) % 3) | (ivec2(K, 7) % (K + 1)).y | (I & I) | (I ^ 5) | (~ I) \
    | (K << K) | (I >> H) | (7 % 4)";
const INDICES: &str = "1 | tick() | small(bumps++) | small(I) | small(I)";
const BOOLS: &str = "(m > 1) | (tick() < 2) | true \
    | (F < I) | (I >= F) | (I == F) | (B && B) | !(B && B) | (B ^^ B) | (A == A) | (bags[H] != bags[0]) \
    | any(lessThan(V, ivec4(I))) | (wide == mat3x2(v, p, 1))";
const VECTORS: &str =
    "v | vec4(0.5f) | (V * 2) | (ivec4(I) + V) | vec4(N, N, square[H]) | vec4(wide)";
const ARRAYS: &str = "a | shelf | STEPS | u_table \
    | turned(A) | float[](N, N, 1, F) | bags[H].weights | (B ? A : A)";
const PLACES: &str = "x | y | a[K] | shelf[K] | v[K] | points[H].x | bags[H].weights[K] \
    | square[H][H] | wide[H][H] | v.wy[H]";
const STATEMENTS: &str = "note(N); | P = fit(N); | P = K; | P += K; | n = small(I); | m = K; \
    | note(P++); | --P; | note(P = fit(F)); | swap(P, P); | count(y); | count(bags[H].at[H]); \
    | a = turned(a); | shelf = float[](fit(N), K, shelf[0], 1); | bags[H] = Bag(STEPS, ivec2(K)); \
    | { float a[4] = turned(a); note(a[K]); } | if (B) return fit(F); \
    | if (B) S else S | if (B) { S } else if (B) S | { S S }";
const LATER_STATEMENTS: &str = "{ n = K + 5; n %= K + 1; } | bags[H].at[H] ^= K;";
const LOOPS: &str = "for (int i# = 0; i# < K; i#++) { S S } \
    | for (int i# = 0; i# < u_three; ++i#) { note(a[i#]); S } \
    | for (int i# = 0; i# < COUNT; ++i#) { S note(a[i#]); } \
    | for (int i# = K; i# >= 0; i#--) { S note(shelf[i#]); } \
    | for (int i# = 0; 3 > i# && B; i# = i# + 1) S \
    | for (int i# = 0; i# < 4; i#++) { if (B) i#++; S } \
    | for (int i# = 1; i# < 9; i# *= 2) S \
    | for (int i# = 9; i# > 0; i# /= 3) S \
    | for (int i# = 0, j# = 5; i# < j#; i#++, j# -= K) { S note(j#); } \
    | for (float i# = 0; i# <= fit(F) / 2; i# += u_pair.y) { S note(i#); } \
    | for (int i# = 0; i# < 3; i#++) for (int j# = i#; j# != 3; j#++) { note(j#); S } \
    | { float by# = 0.75, end# = by# * 3; for (float i# = 0; i# <= end#; i# += by#) { note(i#); S } } \
    | { int i#; for (i# = K; i# < 4; i# += tick() + 1) S note(i#); } \
    | { int i# = 0; while (i#++ < K) { S S } note(i#); } \
    | { int i# = u_three; while (bool more# = --i# > 0) S } \
    | { int i# = 0; do { i#++; S } while (i# < K); note(i#); } \
    | { int i# = 0; for (;;) { if (i# >= 3) break; i#++; S } note(i#); } \
    | { int i# = 0; while (i# < 3) { i# += 1; S if (B) i#++; } note(i#); }";

/// Which desktop API takes a shader as it is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Glsl120,
    /// With the operators and functions of later versions.
    Later,
}

struct Generator {
    rng: Rng,
    language: Language,
    loops: usize,
    loops_around: usize,
}

pub fn shader(seed: u64, language: Language) -> String {
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        language,
        loops: 0,
        loops_around: 0,
    };
    let mut text = GLOBALS.to_owned();
    for name in ["first", "second"] {
        let body = generator.expand("S\nS\nS", 5);
        text += &format!("float {name}(float p, int q) {{{LOCALS}{body}{ENDING}}}\n");
    }
    let count = if language == Language::Later {
        "ticks % 4"
    } else {
        "2"
    };
    text + &format!(
        "void main() {{\nnote(first(1, small(int(sum)))); note(second(fit(sum), {count}));\n\
         gl_FragColor = vec4(mod(sum, 64) / 63, floor(sum / 64) / 63, mod(ticks, 64) / 63, 1);\n}}"
    )
}

impl Generator {
    /// Fills in each letter that stands alone in a form.
    fn expand(&mut self, form: &str, depth: usize) -> String {
        let words = form.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_');
        let mut after_point = false;
        let mut fill = |piece: &str| {
            let end = piece.find(|c: char| !c.is_alphanumeric() && c != '_');
            let (word, rest) = piece.split_at(end.unwrap_or(piece.len()));
            match std::mem::replace(&mut after_point, rest == ".") {
                true => piece.to_owned(),
                false => self.part(word, depth.saturating_sub(1)) + rest,
            }
        };
        words.map(&mut fill).collect()
    }

    fn part(&mut self, letter: &str, depth: usize) -> String {
        let is_later = self.language == Language::Later;
        let (forms, plain, extra) = match letter {
            "F" => (FLOATS, 8, if is_later { LATER_FLOATS } else { "" }),
            "I" => (INTS, 6, if is_later { LATER_INTS } else { "" }),
            "K" => (INDICES, 3, ""),
            "B" => (BOOLS, 3, ""),
            "V" => (VECTORS, 2, ""),
            "A" => (ARRAYS, 4, ""),
            "P" => (PLACES, 10, ""),
            "H" => return format!("({} / 2)", self.part("K", depth)),
            "N" => {
                let letter = if self.rng.bool() { "F" } else { "I" };
                return self.part(letter, depth);
            }
            "S" if depth > 1 && self.loops_around < 2 && self.rng.u8(..5) < 2 => {
                return self.repetition(depth);
            }
            "S" if self.loops_around > 0 && self.rng.u8(..4) == 0 => {
                let jump = if self.rng.u8(..3) == 0 {
                    "break"
                } else {
                    "continue"
                };
                return format!("{{ if ({}) {jump}; }}", self.part("B", 2));
            }
            "S" => (STATEMENTS, 17, if is_later { LATER_STATEMENTS } else { "" }),
            _ => return letter.to_owned(),
        };
        let forms = forms.split(" | ").chain(extra.split_terminator(" | "));
        let forms: Vec<_> = forms
            .take(if depth == 0 { plain } else { usize::MAX })
            .collect();
        let form = forms[self.rng.usize(..forms.len())];
        match letter {
            "S" => format!("{{ {} }}", self.expand(form, depth)),
            _ => self.expand(form, depth),
        }
    }

    fn repetition(&mut self, depth: usize) -> String {
        self.loops += 1;
        let forms: Vec<_> = LOOPS.split(" | ").collect();
        let form = forms[self.rng.usize(..forms.len())].replace('#', &self.loops.to_string());
        self.loops_around += 1;
        let text = self.expand(&form, depth);
        self.loops_around -= 1;
        text
    }
}
