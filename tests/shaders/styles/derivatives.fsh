precision mediump float;
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
#extension GL_OES_standard_derivatives : require

void main()
{
    vec4 color = v_fragmentColor * texture2D(CC_Texture0, v_texCoord);
    gl_FragColor = color.bgra * sign(fwidth(v_texCoord.x));
}
