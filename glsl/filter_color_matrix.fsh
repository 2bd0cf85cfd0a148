// A colour matrix, as a filter. It works on straight colours.

varying vec2 v_texCoord;

uniform mat4 u_matrix;
uniform vec4 u_offset;

void main()
{
    vec4 texel = texture2D(CC_Texture0, v_texCoord);
    // Colour beyond alpha is light that an additive child has added.
    vec3 body = min(texel.rgb, texel.a);
    vec4 light = u_matrix * vec4(texel.rgb - body, 0.0);
    vec4 color = clamp(u_matrix * vec4(body / max(texel.a, 0.002), texel.a) + u_offset, 0.0, 1.0);
    gl_FragColor = vec4(color.rgb * color.a + max(light.rgb, 0.0), color.a);
}
