// A premultiplied picture over the mean alpha of a 3 x 3 grid of samples, in one colour.
// It has the interface of the second article's shader, and can replace it. The BlurStroke effect
// gives the same pixels through blur.fsh, which takes its options from vertices so that it batches.

varying vec4 v_Color;
varying vec2 v_TexCoord;

uniform vec2 u_BlurDis; // the span, in texture coordinates
uniform vec3 u_StrokeColor;

void main()
{
    float coverage = 0.0;
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column++) {
            coverage += texture2D(CC_Texture0, v_TexCoord + vec2(column, row) * u_BlurDis).a;
        }
    }
    vec4 stroke = vec4(u_StrokeColor, 1.0) * (v_Color.a * coverage / 9.0);
    vec4 picture = texture2D(CC_Texture0, v_TexCoord) * v_Color;
    gl_FragColor = picture + stroke * (1.0 - picture.a);
}
