// What the driver needs to know about the stencil.
#include "app/lessons/stencil/stencil.h"
#include "app/measure/cpu_run.h"
#include "kernels/device/device.h"
#include "kernels/painter/grey_flower.h"

static double bytes_moved(const Run *run) {
    return 2.0 * blur_side(run) * blur_side(run);
}

static Shrink shrink(const Mode *mode) {
    return usual_shrink(mode, 256, 2);
}

static Sweep sweep(G_GNUC_UNUSED const Mode *mode) {
    static const double sides[] = {64, 128, 256, 512, 1024, 2048, 4096, 8192};
    return (Sweep){STENCIL_N, sides, G_N_ELEMENTS(sides), .budget_ms = 5};
}

void pixel_loads_add_to_record(Record *record) {
    const Settings any_size = {{1}}; // the notes are taken on a picture of their own
    const json_t *notes = json_object_get(cpu_run_watch(record->lesson, record->mode, &any_size), "notes");
    int count = (int)json_array_size(notes);
    g_autofree double *values = g_new(double, count);
    for (int i = 0; i < count; i++)
        values[i] = json_number_value(json_array_get(notes, i));
    record_set_series(record, figure_pixel_loads, values, count, 1);
}

Picture *blur_input_corner(int side) {
    Picture *corner = picture_new(side, side);
    for (int i = 0; i < 3 * side * side; i++)
        corner->rgb[i] = blur_input_at(i / 3 % side, i / 3 / side);
    return corner;
}

// A GPU's result stays on the GPU, where the window takes it by interop. Its copy on the host is for
// screenshots. Without room for it, the view blurs the flower itself and says so.
static bool add_picture(const Case *measured, Record *record, Error *error) {
    int shown = MIN(blur_side(&measured->run), GREY_FLOWER_SIDE);
    g_autoptr(Picture) picture = picture_new(shown, shown);
    if (measured->problem == &blur_on_cpu) {
        blur_corner_on_cpu(measured->buffers, &measured->run, shown, picture->rgb);
    } else {
        Error ignored;
        picture->free_device_rgb = device_block_give;
        picture->device_rgb = device_block_take(picture_bytes(picture), &ignored);
        if (!picture->device_rgb)
            return true;
        if (!blur_corner_on_gpu(measured->buffers, &measured->run, shown, picture->device_rgb, picture->rgb,
                                error))
            return false;
    }
    g_autoptr(Picture) input = blur_input_corner(shown);
    record_set_picture(record, INPUT_PICTURE, input);
    record_set_picture(record, BLURRED_PICTURE, picture);
    return true;
}

static bool add_figures(Case *measured, Record *record, Error *error) {
    const Mode *mode = measured->run.mode;
    record_set_figure(record, figure_differing_pixels, measured->check.error);
    if (mode_has(mode, "picture", "reads") || mode_has(mode, "picture", "tile") ||
        mode_has(mode, "picture", "patch"))
        pixel_loads_add_to_record(record);
    return add_picture(measured, record, error);
}

const Experiment stencil_experiment = {
    .bytes = bytes_moved, .shrink = shrink, .sweep = sweep, .add_figures = add_figures};
