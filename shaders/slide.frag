#version 330 core

// cairo's layer, pixel for pixel. Its alpha is premultiplied.
uniform sampler2D source;

in vec2 source_point;
out vec4 colour;

void main() {
    colour = texelFetch(source, ivec2(source_point * vec2(textureSize(source, 0))), 0);
}
