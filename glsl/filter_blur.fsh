// One direction of a Gaussian blur, as a filter. It reaches 12 texels each way, so the picture
// should be small enough for a deviation of at most 4.

varying vec2 v_texCoord;

uniform vec2 u_texelSize;
uniform vec2 u_pointSize;
uniform vec2 u_direction; // (1, 0) or (0, 1)
uniform float u_sigma;    // the standard deviation, in points

void main()
{
    float sigma = max(u_sigma * dot(u_pointSize / u_texelSize, u_direction), 0.1);
    vec2 texel = u_direction * u_texelSize;

    // Each weight is the one before times a ratio, which itself shrinks by a constant factor.
    float ratio = exp(-0.5 / (sigma * sigma));
    float shrink = ratio * ratio;
    float weight = 1.0;
    float total = 1.0;
    vec4 sum = texture2D(CC_Texture0, v_texCoord);
    for (int pair = 0; pair < 6; pair++) {
        float inner = weight * ratio;
        ratio *= shrink;
        weight = inner * ratio;
        ratio *= shrink;
        // One filtered sample between two texels weighs them both.
        float both = inner + weight;
        vec2 offset = texel * (float(pair) * 2.0 + 1.0 + weight / max(both, 0.0001));
        sum += both * texture2D(CC_Texture0, v_texCoord + offset);
        sum += both * texture2D(CC_Texture0, v_texCoord - offset);
        total += 2.0 * both;
    }
    gl_FragColor = sum / total;
}
