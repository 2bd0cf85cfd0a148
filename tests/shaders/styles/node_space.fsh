varying vec4 tint;
varying vec2 uv;

void main()
{
    gl_FragColor = (tint * texture2D(CC_Texture0, uv)).bgra;
}
