// A part of a texture, with none of what lies beside it. With ERASE, transparency.
// variants: ERASE

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
varying vec4 v_rect; // the outermost texel centres: least, then greatest

void main()
{
#ifdef ERASE
    gl_FragColor = vec4(0.0);
#else
    gl_FragColor = v_fragmentColor * texture2D(CC_Texture0, clamp(v_texCoord, v_rect.xy, v_rect.zw));
#endif
}
