#version 120
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
uniform float u_gain = 2.0;
const float WEIGHTS[] = float[](0.25, 0.25);
float scale = u_gain * (WEIGHTS[0] + WEIGHTS[WEIGHTS.length() - 1]);

void main()
{
    vec4 color = v_fragmentColor * texture2D(CC_Texture0, v_texCoord);
    gl_FragColor = color.bgra * scale;
}
