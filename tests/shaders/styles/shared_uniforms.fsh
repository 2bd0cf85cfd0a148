precision mediump float;
precision lowp int;
struct Wave { lowp float height; int count; };
uniform Wave wave;
uniform lowp float u_shift;
uniform int u_mode;
uniform mediump vec4 CC_Time;
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

void main()
{
    vec4 color = v_fragmentColor * texture2D(CC_Texture0, v_texCoord);
    gl_FragColor = color.bgra + wave.height + float(wave.count + u_mode) + u_shift + CC_Time.y;
}
