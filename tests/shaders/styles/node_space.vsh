uniform mat4 CC_MVPMatrix;
attribute vec4 a_position;
attribute vec4 a_color;
attribute vec2 a_texCoord;
#ifdef GL_ES
varying lowp vec4 tint;
varying mediump vec2 uv;
#else
varying vec4 tint;
varying vec2 uv;
#endif

void main()
{
    gl_Position = CC_MVPMatrix * a_position;
    tint = a_color;
    uv = a_texCoord;
}
