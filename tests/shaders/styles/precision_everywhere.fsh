#version 100
precision highp float;
precision lowp sampler2D;
uniform lowp sampler2D CC_Texture0;
varying lowp vec4 v_fragmentColor;
varying highp vec2 v_texCoord;

mediump vec4 swap(const in lowp vec4 color) { return color.bgra; }

void main()
{
    precision mediump int;
    gl_FragColor = swap(v_fragmentColor * texture2D(CC_Texture0, v_texCoord));
}
