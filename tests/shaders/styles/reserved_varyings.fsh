varying vec4 smooth;
varying vec2 texture;
uniform sampler2D sample;

void main()
{
    gl_FragColor = (smooth * texture2D(sample, texture)).bgra;
}
