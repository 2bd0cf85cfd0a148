varying vec4 v_fragmentColor;

void main()
{
    vec2 uv = (gl_FragCoord.xy - 2.0) / 2.0;
    gl_FragColor = (v_fragmentColor * texture2D(CC_Texture0, vec2(uv.x, 1.0 - uv.y))).bgra;
}
