// The stock fragment stage. With ALPHA_TEST it draws the stencil of a clipping node.
// variants: ALPHA_TEST

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

#ifdef ALPHA_TEST
uniform float u_alphaThreshold;
#endif

void main()
{
    vec4 texel = texture2D(CC_Texture0, v_texCoord);
#ifdef ALPHA_TEST
    if (texel.a <= u_alphaThreshold) discard;
#endif
    gl_FragColor = v_fragmentColor * texel;
}
