varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
#if defined(GL_OES_standard_derivatives) && !defined(GL_EXT_imaginary)
#extension GL_OES_standard_derivatives : enable
#define SLOPE(x) abs(dFdx(x))
#else
uniform float u_slope;
#define SLOPE(x) (u_slope + 1.0)
#endif

void main()
{
    vec4 color = v_fragmentColor * texture2D(CC_Texture0, v_texCoord);
    gl_FragColor = color.bgra * sign(SLOPE(v_texCoord.x));
}
