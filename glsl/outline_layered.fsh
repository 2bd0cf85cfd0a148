// A graded outline, shaded by the smallest ring of twelve probes that touches the shape.
// variants: EVEN_DIRECTIONS FADE_OUTWARD; OPTION_UNIFORMS; OPTION_UNIFORMS STEPS=64

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform vec2 my_size; // of the texture, in texels

#ifdef OPTION_UNIFORMS
uniform float u_width;
uniform float u_limit;
uniform vec4 u_color;
#else
const float u_width = 5.5;
const float u_limit = 0.4;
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

vec4 outlineOr(vec4 texel)
{
    for (int ring = 1; ring <= STEPS; ring++) {
        float radius = 0.5 * float(ring);
        if (radius >= u_width) break;
        vec2 probe = vec2(radius, 0.0);
        for (int i = 0; i < 12; i++) {
            if (solidAt(probe)) return border(radius);
            probe = TURN * probe;
        }
    }
    return texel;
}

void main()
{
    vec4 texel = texture2D(CC_Texture0, v_texCoord);
    gl_FragColor = solidAt(vec2(0.0)) ? texel : outlineOr(texel);
}
