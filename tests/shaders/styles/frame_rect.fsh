varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

void main()
{
    vec2 uv = mix(CC_FrameRect.xy, CC_FrameRect.zw, v_texCoord);
    gl_FragColor = (v_fragmentColor * texture2D(CC_Texture0, uv)).bgra;
}
