// JPEG, by libjpeg-turbo, which shrinks a large photo as it decodes.
#include "app/photos/formats/format.h" // jpeglib.h needs stdio.h before it

#include <jerror.h>
#include <jpeglib.h>
#include <setjmp.h>
#include <string.h>

#include "app/photos/load.h"

enum { MAX_SCANS = 500, MAX_SHRINK = 8 };

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    bool lacks_end, damaged;
    bool has_pixels; // all that the file seemed to hold
    Picture *picture;
} Decoding;

static void on_error(j_common_ptr jpeg) {
    longjmp(((Decoding *)jpeg->client_data)->escape, 1);
}

// Stray bytes and a missing end marker lose no pixel. The warnings below mean that some would be made up.
static void on_message(j_common_ptr jpeg, G_GNUC_UNUSED int level) {
    Decoding *d = jpeg->client_data;
    int code = jpeg->err->msg_code;
    d->lacks_end = d->lacks_end || code == JWRN_JPEG_EOF;
    d->damaged = code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC || code == JWRN_HUFF_BAD_CODE;
    if (d->damaged)
        on_error(jpeg);
}

// A scan takes a few bytes to ask for, and a pass over the whole picture to do.
static void on_progress(j_common_ptr jpeg) {
    Decoding *d = jpeg->client_data;
    d->damaged = d->jpeg.input_scan_number > MAX_SCANS;
    if (d->damaged)
        on_error(jpeg);
}

// A file that ends between two scans gets no other warning than the missing marker's.
static bool has_every_scan(const struct jpeg_decompress_struct *jpeg) {
    for (int c = 0; c < jpeg->num_components; c++) {
        if (!jpeg->comp_info[c].quant_table)
            return false;
        for (int k = 0; jpeg->coef_bits && k < DCTSIZE2; k++)
            if (jpeg->coef_bits[c][k] != 0)
                return false;
    }
    return !jpeg->arith_code; // that decoder pads a short scan without a word
}

static int orientation_of(const struct jpeg_decompress_struct *jpeg) {
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length > 6 && memcmp(marker->data, "Exif", 4) == 0)
            return exif_orientation(marker->data, marker->data_length);
    return UPRIGHT;
}

static bool read_pixels(Decoding *d, PhotoFile *file, Error *error) {
    j_decompress_ptr jpeg = &d->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &d->progress;
    jpeg_stdio_src(jpeg, file->stream);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    if (!decoding_admit(file, jpeg->image_width, jpeg->image_height, error))
        return false;
    file->orientation = orientation_of(jpeg);
    bool inks = jpeg->out_color_space == JCS_CMYK;
    jpeg->out_color_space = inks ? JCS_CMYK : JCS_RGB;
    while (jpeg->scale_denom < MAX_SHRINK &&
           MAX(jpeg->image_width, jpeg->image_height) > PHOTO_MAX_SIDE * jpeg->scale_denom)
        jpeg->scale_denom *= 2;
    jpeg_start_decompress(jpeg);

    int width = (int)jpeg->output_width;
    d->picture = picture_new(width, (int)jpeg->output_height);
    JSAMPARRAY cmyk = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, 4 * jpeg->output_width, 1);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = d->picture->rgb + 3 * (size_t)width * jpeg->output_scanline;
        if (jpeg_read_scanlines(jpeg, inks ? cmyk : &row, 1) != 1)
            return decoding_cut_off(file, error);
        if (inks)
            inks_to_rgb(row, cmyk[0], width, jpeg->saw_Adobe_marker);
    }
    d->has_pixels = !d->lacks_end || has_every_scan(jpeg);
    jpeg_finish_decompress(jpeg); // looks for the end marker
    return true;
}

// Zeros can pass for the rest of a scan.
static bool is_whole(const Decoding *d, const PhotoFile *file, Error *error) {
    return (d->has_pixels && !(d->lacks_end && byte_before_zero_tail(file) != NO_ZERO_TAIL)) ||
           decoding_cut_off(file, error);
}

static bool read_or_explain(Decoding *d, PhotoFile *file, Error *error) {
    if (setjmp(d->escape) == 0)
        return read_pixels(d, file, error) && is_whole(d, file, error);
    if (d->has_pixels || d->damaged || d->lacks_end)
        return is_whole(d, file, error);
    char cause[JMSG_LENGTH_MAX];
    d->errors.format_message((j_common_ptr)&d->jpeg, cause);
    return fail(error, "cannot decode the JPEG: %s", cause);
}

Picture *decode_jpeg(PhotoFile *file, Error *error) {
    Decoding d = {.progress.progress_monitor = on_progress};
    d.jpeg.err = jpeg_std_error(&d.errors);
    d.jpeg.client_data = &d;
    d.errors.error_exit = on_error;
    d.errors.emit_message = on_message;
    if (!read_or_explain(&d, file, error))
        g_clear_pointer(&d.picture, picture_unref);
    jpeg_destroy_decompress(&d.jpeg);
    return d.picture;
}
