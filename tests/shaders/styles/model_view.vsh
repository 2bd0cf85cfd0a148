attribute vec3 a_position;
attribute vec4 a_color;
attribute vec2 a_texCoord;
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

void main()
{
    vec4 world = CC_MVMatrix * vec4(a_position, 1.0);
    gl_Position = CC_PMatrix * world;
    v_fragmentColor = a_color;
    v_texCoord = a_texCoord;
}
