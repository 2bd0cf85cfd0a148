attribute vec4 a_position;
attribute vec4 a_color;
attribute vec2 a_texCoord;
varying vec4 smooth;
varying vec2 texture;

void main()
{
    gl_Position = CC_PMatrix * a_position;
    smooth = a_color;
    texture = a_texCoord;
}
