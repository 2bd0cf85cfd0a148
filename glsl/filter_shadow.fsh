// The last pass of a drop shadow: the filter's input, over the alpha of CC_Texture0 in one colour.

varying vec2 v_texCoord;

uniform sampler2D u_filterInput;
uniform vec2 u_pointSize;
uniform vec2 u_offset; // in points
uniform vec4 u_color;  // straight

void main()
{
    vec4 picture = texture2D(u_filterInput, v_texCoord);
    float shade = texture2D(CC_Texture0, v_texCoord - u_offset * u_pointSize).a * u_color.a;
    gl_FragColor = picture + vec4(u_color.rgb, 1.0) * (shade * (1.0 - picture.a));
}
