// Whatever a recording that opens may hold, it can be written again, drawn and exported.
#include <string.h>

#include "app/lessons/flowers/figures.h"
#include "app/present/export/figure_csv.h"
#include "app/record/record_json.h"
#include "app/record/recording_file.h"
#include "app/screen/frame.h"
#include "tests/parsers/properties.h"

enum { MOST_DRAWN = 4 };

static void draw_scene(void *scene, Canvas *canvas, cairo_t *cairo, CanvasSetup frame) {
    frame.pointer = &(Point){250, 130};
    frame.zoom = 1;
    draw_frame(canvas, canvas_begin(canvas, cairo, frame), scene);
}

// The flowers draw a recording only beside live pictures.
static Record *live_pictures(void) {
    Record *record = record_new(lesson_at(0), 0, &(Settings){{0}});
    g_autoptr(Picture) picture = picture_new(1, 1);
    memset(picture->rgb, 0, picture_bytes(picture));
    record_set_picture(record, "query.0", picture);
    record_set_series(record, figure_recent, (double[5]){0}, 1, 5);
    return record;
}

static const Recording *shipped(void) {
    static Recording *recording;
    Error error;
    return recording ? recording : (recording = recording_builtin(&error));
}

// Among its shipped peers, so that ratios and curves are drawn from it too.
static bool draws(Record *record, uint32_t choices) {
    static Canvas *canvas;
    static Setup opened;
    Error error;
    canvas = canvas ? canvas : canvas_create();
    if (!opened.lesson_data && !setup_open_lessons(&opened, &error))
        return false;
    g_autoptr(Recording) recording = recording_new();
    for (unsigned i = 0; i < shipped()->records->len; i++)
        g_ptr_array_add(recording->records, record_ref(shipped()->records->pdata[i]));
    recording_add(recording, record);
    Setup setup = {.lesson_data = opened.lesson_data, .recording = recording, .replaying = true};
    g_auto(State) state = state_new(false);
    state.lesson = lesson_index(record->lesson->name);
    state.phase = (choices >> 8 & 255) / 256.0;
    state.timing = choices % 4 == 0;
    state.panel = choices & 4 ? "service" : NULL;
    state.code = choices % 8 == 1 ? CODE_PANE_CHANGES : CODE_PANE_OFF;
    state.choices[state.lesson] =
        (Choice){(record->mode + (choices >> 16 & 1)) % record->lesson->mode_count, 0, record->settings};
    g_autoptr(Record) latest = record->lesson->streams ? live_pictures() : NULL;
    Results results = {.latest = latest};
    g_auto(Scene) scene = scene_of(&setup, &state, &results);
    scene.baseline = choices & 8 ? record : NULL;
    scene.as_slide = choices & 16;
    g_bytes_unref(figure_csv(&scene));
    cairo_surface_t *image = export_render(draw_scene, &scene, canvas, 384, 240, &error);
    cairo_surface_destroy(image);
    return image != NULL;
}

static bool survives_writing(const Record *record) {
    Error error;
    json_auto_t *written = record_to_json(record);
    g_autoptr(Record) again = written ? record_from_json(written, &error) : NULL;
    json_auto_t *rewritten = again ? record_to_json(again) : NULL;
    return json_equal(written, rewritten);
}

Finding recording_property(const char *bytes, size_t length) {
    Error error = {""};
    g_autoptr(Recording) recording = recording_new();
    if (!recording_parse(recording, bytes, length, &error))
        return (Finding){false, *error.text ? NULL : "a refusal gives its cause"};
    for (unsigned i = 0; i < MIN(recording->records->len, MOST_DRAWN); i++) {
        if (!survives_writing(recording->records->pdata[i]))
            return (Finding){true, "a record that is written reads back as itself"};
        if (!draws(recording->records->pdata[i], hash32((uint32_t)length + i)))
            return (Finding){true, "a record can be drawn"};
    }
    return (Finding){true};
}

static json_t *absurd_like(GRand *dice, const json_t *old) {
    static const double numbers[] = {0,   -1,  1,    2,    3,    0.5,   33,   1e5,
                                     9e8, 3e9, -3e9, 1e19, 1e99, -1e99, 1e-9, 1e-300};
    if (json_is_string(old)) {
        g_autofree char *run = g_strnfill((size_t)g_rand_int_range(dice, 0, 120), 'x');
        return json_sprintf("%s%s", g_rand_boolean(dice) ? "%n<\n" : "", *run && run[1] ? run : "");
    }
    if (json_is_array(old) || json_is_object(old))
        return json_is_array(old) ? json_array() : json_object();
    int pick = g_rand_int_range(dice, -1, G_N_ELEMENTS(numbers));
    bool whole = pick >= 0 && numbers[pick] == floor(numbers[pick]) && fabs(numbers[pick]) < 1e15;
    return pick < 0 ? json_null()
           : whole  ? json_integer((json_int_t)numbers[pick])
                    : json_real(numbers[pick]);
}

// Walks down at random, and changes or removes what it ends on.
static void spoil(GRand *dice, json_t *node) {
    for (size_t size; (size = json_array_size(node) + json_object_size(node)) > 0;) {
        size_t index = (size_t)g_rand_int_range(dice, 0, (int)size);
        void *member = json_object_iter(node);
        for (size_t i = 0; member && i < index; i++)
            member = json_object_iter_next(node, member);
        json_t *child = member ? json_object_iter_value(member) : json_array_get(node, index);
        if (json_array_size(child) + json_object_size(child) > 0 && g_rand_int_range(dice, 0, 12) > 0) {
            node = child;
            continue;
        }
        if (!member)
            json_array_set_new(node, index, absurd_like(dice, child));
        else if (g_rand_int_range(dice, 0, 6) > 0)
            json_object_iter_set_new(node, member, absurd_like(dice, child));
        else
            json_object_del(node, json_object_iter_key(member));
        return;
    }
}

char *recording_mutated(GRand *dice, const char *bytes, size_t length) {
    static const char *const parts[] = {"figures", "figures", "figures", "series",
                                        "series",  "series",  "texts",   "spans"};
    json_auto_t *root = json_loadb(bytes, length, 0, NULL);
    if (!json_array_get(json_object_get(root, "records"), 0)) {
        json_decref(root);
        const Record *record =
            shipped()->records->pdata[g_rand_int_range(dice, 0, (int)shipped()->records->len)];
        root = json_pack("{ss si s[o]}", "format", "petalscope-recording", "version", 1, "records",
                         record_to_json(record));
    }
    json_t *record = json_array_get(json_object_get(root, "records"), 0);
    for (int hits = g_rand_int_range(dice, 1, 8); hits > 0; hits--) {
        int part = g_rand_int_range(dice, -1, G_N_ELEMENTS(parts));
        spoil(dice, part < 0 ? record : json_object_get(record, parts[part]));
    }
    return json_dumps(root, JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(8));
}
