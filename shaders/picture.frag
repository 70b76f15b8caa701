#version 330 core

uniform sampler2D source;
uniform vec4 crop;
uniform vec2 grain; // zero, or the size of the squares that each show one pixel, as a share of the picture

in vec2 source_point;
out vec4 colour;

// ui/canvas_picture.c picks the same pixel.
vec3 picked() {
    vec2 middle = crop.xy + (floor((source_point - crop.xy) / grain) + 0.5) * grain;
    ivec2 size = textureSize(source, 0);
    return texelFetch(source, min(ivec2(middle * vec2(size)), size - 1), 0).rgb;
}

// Four taps from a sharper mipmap level come close to the area average that a screenshot uses. A single
// trilinear tap would blur the specks away.
void main() {
    vec2 across = 0.25 * dFdx(source_point), down = 0.25 * dFdy(source_point);
    vec3 sum = texture(source, source_point - across - down, -1.5).rgb +
               texture(source, source_point + across - down, -1.5).rgb +
               texture(source, source_point - across + down, -1.5).rgb +
               texture(source, source_point + across + down, -1.5).rgb;
    colour = vec4(grain.x > 0.0 ? picked() : 0.25 * sum, 1.0);
}
