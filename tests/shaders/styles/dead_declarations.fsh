// uniform sampler2D CC_Texture0;
/* #version 330
   uniform vec4 CC_Time; */
#if 0
uniform sampler2D CC_Texture0;
varying vec3 v_texCoord;
it's not even GLSL
#endif
#pragma once
#pragma optimize(on)
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;

void main()
{
    gl_FragColor = (v_fragmentColor * texture2D(CC_Texture0, v_texCoord)).bgra;
}
