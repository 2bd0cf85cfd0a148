#version 120
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

void main()
{
    vec4 color = v_fragmentColor * texture2D(CC_Texture0, v_texCoord);
    mat3x4 swap = mat3x4(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0);
    gl_FragColor = vec4(transpose(swap) * color, color.a);
}
