// A flat outline inside the shape, wherever a ring of twelve probes sticks out of it.
// variants: EVEN_DIRECTIONS; OPTION_UNIFORMS

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

uniform vec2 my_size; // of the texture, in texels

#ifdef OPTION_UNIFORMS
uniform float u_width;
uniform float u_limit;
uniform vec4 u_color;
#else
const float u_width = 2.5;
const float u_limit = 0.4;
const vec4 u_color = vec4(1.0);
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

bool ringSticksOut()
{
    vec2 probe = vec2(u_width, 0.0);
    for (int i = 0; i < 12; i++) {
        if (!solidAt(probe)) return true;
        probe = TURN * probe;
    }
    return false;
}

void main()
{
    gl_FragColor = texture2D(CC_Texture0, v_texCoord);
    if (solidAt(vec2(0.0)) && ringSticksOut()) gl_FragColor = u_color;
}
