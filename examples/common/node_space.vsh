// A vertex stage in the manner of cocos2d-x 2.x, whose vertices are in the node's space.

attribute vec4 a_position;
attribute vec4 a_color;
attribute vec2 a_texCoord;

varying vec4 v_Color;
varying vec2 v_TexCoord;

void main()
{
    v_Color = a_color;
    v_TexCoord = a_texCoord;
    gl_Position = CC_MVPMatrix * a_position;
}
