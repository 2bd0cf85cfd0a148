// A part of a texture, with none of what lies beside it. With UNCLAMPED the vertices see to that.
// With FILL, the colour alone.
// variants: FILL; UNCLAMPED

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
varying vec4 v_rect; // the outermost texel centres: least, then greatest

void main()
{
#if defined(FILL)
    gl_FragColor = v_fragmentColor;
#elif defined(UNCLAMPED)
    gl_FragColor = v_fragmentColor * texture2D(CC_Texture0, v_texCoord);
#else
    gl_FragColor = v_fragmentColor * texture2D(CC_Texture0, clamp(v_texCoord, v_rect.xy, v_rect.zw));
#endif
}
