// A graded outline, shaded by the least distance to the shape among those of twelve directions
// whose probe at the full width touches it.
// variants: EVEN_DIRECTIONS FADE_OUTWARD; OPTION_UNIFORMS; OPTION_UNIFORMS STEPS=64

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform vec2 my_size; // of the texture, in texels

#ifdef OPTION_UNIFORMS
uniform float u_width;
uniform float u_limit;
uniform vec4 u_color;
#else
const float u_width = 5.0;
const float u_limit = 0.1;
const vec4 u_color = vec4(1.0);
#endif

// The search advances by half a texel, at most this many times.
#ifndef STEPS
#define STEPS 16
#endif

// From one direction to the next: 30 degrees, or the published look's 30 radians.
#ifdef EVEN_DIRECTIONS
const mat2 TURN = mat2(0.8660254, 0.5, -0.5, 0.8660254);
#else
const mat2 TURN = mat2(0.15425145, -0.98803162, 0.98803162, 0.15425145);
#endif

// The slack lets an alpha that equals the limit count, however the GPU rounded it.
bool solidAt(vec2 texels)
{
    return texture2D(CC_Texture0, v_texCoord + texels / my_size).a >= u_limit - 0.001;
}

vec4 border(float radius)
{
#ifdef FADE_OUTWARD
    return u_color * (1.0 - radius / u_width);
#else
    return u_color * (radius / u_width);
#endif
}

// How far the shape is in a direction, or `bound` if it is no nearer than that.
float march(vec2 direction, float bound)
{
    for (int n = 1; n <= STEPS; n++) {
        float radius = 0.5 * float(n);
        if (radius >= bound) break;
        if (solidAt(direction * radius)) return radius;
    }
    return bound;
}

void main()
{
    gl_FragColor = texture2D(CC_Texture0, v_texCoord);
    if (solidAt(vec2(0.0))) return;

    vec2 direction = vec2(1.0, 0.0);
    float nearest = u_width;
    for (int i = 0; i < 12; i++) {
        if (solidAt(direction * u_width)) {
            nearest = march(direction, nearest);
            gl_FragColor = border(nearest);
        }
        direction = TURN * direction;
    }
}
