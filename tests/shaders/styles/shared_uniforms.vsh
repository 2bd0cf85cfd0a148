struct Wave { float height; int count; };
uniform Wave wave;
uniform float u_shift, u_own;
uniform int u_mode;
attribute vec4 a_position;
attribute vec4 a_color;
attribute vec2 a_texCoord;
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

void main()
{
    float zero = wave.height + float(wave.count + u_mode) + u_shift + u_own + CC_Time.y;
    gl_Position = CC_PMatrix * (a_position + zero);
    v_fragmentColor = a_color;
    v_texCoord = a_texCoord;
}
