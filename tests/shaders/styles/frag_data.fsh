varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

void main()
{
    vec4 texel = texture2DProj(CC_Texture0, vec3(v_texCoord * 2.0, 2.0), 0.0);
    gl_FragData[0] = (v_fragmentColor * texel).bgra;
}
