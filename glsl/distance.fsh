// The signed distance to a silhouette's edge, by jump flooding in RGBA8.
//
// SEED finds the edge beside each pixel. The default pass lets each pixel adopt the nearest edge
// point known to eight others, a jump away; the jump halves with each pass. RESOLVE floods once
// more and writes the distance. SQUARE measures whole pixels along the longer axis.
// variants: SEED; SEED SQUARE; SQUARE; RESOLVE; RESOLVE SQUARE

varying vec2 v_texCoord;
varying vec4 v_rect;   // the cell's edges: least, then greatest
varying vec4 v_params; // xy: the jump in texture coordinates; z: in pixels; w: the edge's alpha
varying vec4 v_field;  // x: pixels to a unit; zw: the scale and bias from distance to storage, 0 to 4

// What is read from a sampler has the sampler's precision. CC_Texture0's is lowp, which ends at 2
// and may not tell all 256 values of a byte apart.
uniform mediump sampler2D u_unit0;

// Offsets are in units of 1, 2 or 4 pixels: the finest that keeps the field's reach below this.
const float FARTHEST = 126.0;
const vec4 NO_EDGE = vec4(1.0);

// Interpolation can leave a constant a hair off, which would settle ties at random.
float whole(float constant)
{
    return floor(constant + 0.5);
}

bool inCell(vec2 uv)
{
    return uv == clamp(uv, v_rect.xy, v_rect.zw);
}

// Whole units in red and green, and 256ths in blue and alpha, so that a jump loses nothing.
vec4 encode(vec2 offset)
{
    // A fraction that would round up to 256 must carry instead.
    vec2 units = floor(offset + 1.0 / 512.0);
    return vec4(units + 128.0, (offset - units) * 256.0) / 255.0;
}

#ifdef SEED

// Where a cell cuts through the picture, there is no edge.
float alphaAt(vec2 direction, float own)
{
    vec2 uv = v_texCoord + direction * v_params.xy;
    float alpha = texture2D(u_unit0, uv).a;
    return inCell(uv) ? alpha : own;
}

#ifdef SQUARE

vec4 findEdge(float own)
{
    float least = own;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            least = min(least, alphaAt(vec2(x, y), own));
        }
    }
    return own > v_params.w && least < v_params.w ? encode(vec2(0.0)) : NO_EDGE;
}

#else

// How far towards a neighbour the edge lies, in pixels; 2 if it is not between them.
float crossing(float own, vec2 direction)
{
    float other = alphaAt(direction, own);
    if ((own > v_params.w) == (other > v_params.w)) return 2.0;
    float solid = max(own, other);
    float clear = min(own, other);
    float fromSolid = (solid - v_params.w) / (solid - clear);
    // An empty pixel holds none of the shape, and a full one nothing else.
    if (clear == 0.0) fromSolid = min(fromSolid, 0.5);
    if (solid == 1.0) fromSolid = max(fromSolid, 0.5);
    return own > other ? fromSolid : 1.0 - fromSolid;
}

float nearerCrossing(float own, vec2 axis)
{
    float ahead = crossing(own, axis);
    float behind = crossing(own, -axis);
    return behind < ahead ? -behind : ahead;
}

vec4 findEdge(float own)
{
    vec2 along = vec2(nearerCrossing(own, vec2(1.0, 0.0)), nearerCrossing(own, vec2(0.0, 1.0)));
    if (along.x > 1.5 && along.y > 1.5) return NO_EDGE;
    // With a crossing on both axes, take the nearest point of the line through the two.
    vec2 squares = along * along + 0.001;
    vec2 offset = along * squares.yx / (squares.x + squares.y);
    if (along.x > 1.5) offset = vec2(0.0, along.y);
    if (along.y > 1.5) offset = vec2(along.x, 0.0);
    return encode(offset / whole(v_field.x));
}

#endif

void main()
{
    gl_FragColor = findEdge(texture2D(u_unit0, v_texCoord).a);
}

#else

float extent(vec2 offset)
{
#ifdef SQUARE
    return max(abs(offset.x), abs(offset.y));
#else
    return length(offset);
#endif
}

// Orders offsets as `extent` does. Square ties go to the straighter one, which floods better.
float rank(vec2 offset)
{
#ifdef SQUARE
    return extent(offset) + min(abs(offset.x), abs(offset.y)) / 1024.0;
#else
    return dot(offset, offset);
#endif
}

void main()
{
    vec2 best = vec2(FARTHEST, 0.0);
    float bestRank = rank(best);
    bool found = false;
    float jump = whole(v_params.z) / whole(v_field.x);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 uv = v_texCoord + vec2(x, y) * v_params.xy;
            vec4 known = floor(texture2D(u_unit0, uv) * 255.0 + 0.5);
            vec2 offset = known.rg - 128.0 + vec2(x, y) * jump + known.ba / 256.0;
            float offsetRank = rank(offset);
            if (offsetRank < bestRank && known.r < 255.0 && inCell(uv)) {
                best = offset;
                bestRank = offsetRank;
                found = true;
            }
        }
    }

#ifdef RESOLVE
    float pixels = extent(best) * whole(v_field.x);
    if (texture2D(CC_Texture1, v_texCoord).a > v_params.w) pixels = -pixels;
#ifdef SQUARE
    // The seeds were the centres of the outermost solid pixels.
    pixels = floor(pixels + 0.5) - 0.5;
#endif
    // Each channel holds a quarter of the range. Their sum has 1,020 steps and filters linearly.
    gl_FragColor = clamp(pixels * v_field.z + v_field.w - vec4(0.0, 1.0, 2.0, 3.0), 0.0, 1.0);
#else
    gl_FragColor = found ? encode(best) : NO_EDGE;
#endif
}

#endif
