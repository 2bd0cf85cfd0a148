varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

float round(float x) { return 2.0 * x; }
mat2 transpose(mat2 m) { return m; }
vec4 texture(sampler2D map, vec2 uv) { return texture2D(map, uv).bgra; }
vec4 texture2DLod(sampler2D map, vec2 uv, float level) { return texture(map, uv); }

void main()
{
    float one = round(0.5) * transpose(mat2(0.0, 1.0, 0.0, 0.0))[0][1];
    gl_FragColor = one * v_fragmentColor.bgra * texture2DLod(CC_Texture0, v_texCoord, 0.0);
}
