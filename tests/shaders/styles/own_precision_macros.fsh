#version 110
#ifndef GL_ES
#define lowp
#define mediump
#define highp
#endif
#ifdef GL_FRAGMENT_PRECISION_HIGH
#define BEST highp
#else
#define BEST mediump
#endif
precision BEST float;
varying lowp vec4 v_fragmentColor;
varying BEST vec2 v_texCoord;

void main()
{
    gl_FragColor = (v_fragmentColor * texture2D(CC_Texture0, v_texCoord)).bgra;
}
