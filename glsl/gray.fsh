// The tinted texture in shades of grey, by Rec. 709 luma.

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);

void main()
{
    vec4 tinted = v_fragmentColor * texture2D(CC_Texture0, v_texCoord);
    gl_FragColor = vec4(vec3(dot(tinted.rgb, LUMA)), tinted.a);
}
