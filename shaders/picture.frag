#version 330 core

uniform sampler2D source;

in vec2 source_point;
out vec4 colour;

// Four taps from a sharper mipmap level come close to the area average that a screenshot uses. A single
// trilinear tap would blur the specks away.
void main() {
    vec2 across = 0.25 * dFdx(source_point), down = 0.25 * dFdy(source_point);
    vec3 sum = texture(source, source_point - across - down, -1.5).rgb +
               texture(source, source_point + across - down, -1.5).rgb +
               texture(source, source_point - across + down, -1.5).rgb +
               texture(source, source_point + across + down, -1.5).rgb;
    colour = vec4(0.25 * sum, 1.0);
}
