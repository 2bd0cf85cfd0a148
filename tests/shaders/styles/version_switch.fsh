#if __VERSION__ >= 130
#define IN in
out vec4 result;
#else
#define IN varying
#define texture texture2D
#define result gl_FragColor
#endif
IN vec4 v_fragmentColor;
IN vec2 v_texCoord;

void main()
{
    result = (v_fragmentColor * texture(CC_Texture0, v_texCoord)).bgra;
}
