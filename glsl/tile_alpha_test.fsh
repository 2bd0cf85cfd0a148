// Tiles of a layer with `cc_alpha_func`: texels no more opaque than the threshold are left out.

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
uniform float u_threshold;

void main()
{
    vec4 texel = texture2D(CC_Texture0, v_texCoord);
    if (texel.a <= u_threshold) discard;
    gl_FragColor = texel * v_fragmentColor;
}
