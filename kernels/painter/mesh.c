#include "kernels/painter/mesh.h"

enum { MOST_SIDES = 48 };

Mesh painter_mesh_new(int pixels) {
    return (Mesh){.vertices = g_array_new(FALSE, FALSE, sizeof(Vertex)),
                  .patches = g_array_new(FALSE, FALSE, sizeof(Patch)),
                  .pixels = pixels};
}

void painter_mesh_free(Mesh *mesh) {
    g_array_unref(mesh->vertices);
    g_array_unref(mesh->patches);
}

static Vec rotate(Vec v, Vec axis, float angle) {
    Vec along = axis * vec_dot(axis, v);
    return along + (v - along) * cosf(angle) + vec_cross(axis, v) * sinf(angle);
}

Pose painter_pose(Vec origin, float scale, float spin, float tilt, float heading) {
    Vec hinge = vec_polar(heading + TURN / 4, 1, 0);
    Vec x = rotate(vec_polar(spin, 1, 0), hinge, tilt), z = rotate((Vec){0, 0, 1, 0}, hinge, tilt);
    return (Pose){origin, x, vec_cross(z, x), z, scale};
}

int painter_mesh_steps(const Mesh *mesh, float length, float spacing, int least, int most) {
    // Grids stop getting finer at 1000 pixels, which bounds the memory.
    float pixels = length * mesh->pose.scale * (float)MIN(mesh->pixels, 1000);
    return (int)clamp(pixels / spacing + 2, (float)least, (float)most);
}

Vertex *painter_mesh_add(Mesh *mesh, Material material, int rows, int columns) {
    Patch patch = {material, (int)mesh->vertices->len, rows, columns};
    g_array_append_val(mesh->patches, patch);
    g_array_set_size(mesh->vertices, patch.first_vertex + rows * columns);
    return &g_array_index(mesh->vertices, Vertex, patch.first_vertex);
}

// Unit vectors round `axis`; the last of the `count` repeats the first.
static void make_ring(Vec axis, int count, Vec *ring) {
    Vec spoke = vec_unit(vec_cross(axis, (Vec){0.8f, 0.6f, 0.01f, 0}));
    Vec step = vec_polar(TURN / (float)(count - 1), 1, 0);
    for (int i = 0; i < count - 1; i++) {
        ring[i] = spoke;
        spoke = spoke * step[0] + vec_cross(axis, spoke) * step[1];
    }
    ring[count - 1] = ring[0];
}

void painter_mesh_add_spindle(Mesh *mesh, const Spindle *spindle) {
    Vec from = pose_point(&mesh->pose, spindle->from), via = pose_point(&mesh->pose, spindle->via);
    Vec to = pose_point(&mesh->pose, spindle->to), chord = spindle->to - spindle->from;
    float length = sqrtf(vec_dot(chord, chord));
    int shaft = painter_mesh_steps(mesh, length, 22, 2, 9);
    int cap = painter_mesh_steps(mesh, spindle->radius, 9, 1, 6);
    int columns = painter_mesh_steps(mesh, TURN * spindle->radius, spindle->lobes ? 4 : 8, 5, MOST_SIDES);
    Vec ring[MOST_SIDES], axis = vec_unit(to - from), end_axis = vec_unit(to - via);
    make_ring(axis, columns, ring);

    Vertex *vertex = painter_mesh_add(mesh, spindle->material, shaft + cap, columns);
    for (int row = 0; row < shaft + cap; row++) {
        float t = lesser((float)row / (float)(shaft - 1), 1);
        float rise = (float)MAX(row - shaft + 1, 0) / (float)cap;
        rise *= 2 - rise;
        float girth = sqrtf(greater(1 - rise * rise, 0));
        float radius = spindle->radius * mesh->pose.scale * (1 - spindle->taper * t * t);
        Vec centre = vec_mix(vec_mix(from, via, t), vec_mix(via, to, t), t);
        Vec colour = vec_mix(spindle->from_colour, spindle->to_colour, 0.7f * t + 0.3f * rise);
        for (int column = 0; column < columns; column++) {
            Vec normal = ring[column] * girth + end_axis * rise;
            float flute = 0;
            if (spindle->lobes)
                flute = girth * cosf(TURN * (float)(spindle->lobes * column) / (float)(columns - 1));
            *vertex++ = (Vertex){.position = centre + normal * (radius * (1 + 0.22f * flute)),
                                 .normal = normal,
                                 .colour = colour * (1 + 0.25f * flute)};
        }
    }
}

void painter_mesh_add_dome(Mesh *mesh, Material material, Vec centre, Vec axis, float radius, float height,
                           Vec colour) {
    int rows = painter_mesh_steps(mesh, radius, 3, 3, 8);
    int columns = painter_mesh_steps(mesh, TURN * radius, 3, 7, 32);
    Vec ring[MOST_SIDES];
    centre = pose_point(&mesh->pose, centre);
    axis = pose_direction(&mesh->pose, axis);
    radius *= mesh->pose.scale;
    make_ring(axis, columns, ring);

    Vertex *vertex = painter_mesh_add(mesh, material, rows, columns);
    for (int row = 0; row < rows; row++) {
        Vec arc = vec_polar(TURN / 4 * (float)row / (float)(rows - 1), 1, 0);
        for (int column = 0; column < columns; column++) {
            Vec out = ring[column] * arc[0], up = axis * arc[1];
            *vertex++ = (Vertex){
                .position = centre + (out + up * height) * radius, .normal = out + up, .colour = colour};
        }
    }
}
