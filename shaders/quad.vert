#version 330 core

// Both are left, top, width and height, from 0 to 1 with y down.
uniform vec4 place;
uniform vec4 crop;

out vec2 source_point;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 point = place.xy + corner * place.zw;
    source_point = crop.xy + corner * crop.zw;
    gl_Position = vec4(2.0 * point.x - 1.0, 1.0 - 2.0 * point.y, 0.0, 1.0);
}
