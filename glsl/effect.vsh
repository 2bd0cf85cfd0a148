// The vertex stage of every effect. Options travel in the vertices, so unlike effects batch.

attribute vec4 a_position;
attribute vec4 a_color;
attribute vec4 a_texCoord;
attribute vec4 a_effectFieldCoord;
attribute vec4 a_effectRect;
attribute vec4 a_effectParams;
attribute vec4 a_effectPaint;

varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
varying vec2 v_fieldOrigin;
varying vec4 v_field;
varying vec4 v_rect;
varying vec4 v_params;
varying vec4 v_paint;

void main()
{
    v_fragmentColor = a_color;
    v_texCoord = a_texCoord.xy;
    v_fieldOrigin = a_texCoord.zw;
    v_field = a_effectFieldCoord;
    v_rect = a_effectRect;
    v_params = a_effectParams;
    v_paint = vec4(a_effectPaint.rgb * a_effectPaint.a, a_effectPaint.a);
    gl_Position = CC_PMatrix * a_position;
}
