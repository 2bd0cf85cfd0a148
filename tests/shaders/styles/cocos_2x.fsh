#ifdef GL_ES
precision lowp float;
#endif
varying vec4 v_Color;
varying vec2 v_TexCoord;
varying vec2 v_neverRead;
uniform sampler2D u_texture, CC_Texture0, u_unused;

void main()
{
    gl_FragColor = (v_Color * texture2D(u_texture, v_TexCoord)).bgra;
}
