// What a run leaves behind: its screen, sound, printout and report.
#include <cairo.h>
#include <errno.h>

#include "app/cli/run/session.h"
#include "interp/devices/render/framebuffer.h"
#include "interp/devices/sound/synth.h"

static cairo_status_t append_png(void *png, const unsigned char *bytes, unsigned int length) {
    g_byte_array_append(png, bytes, length);
    return CAIRO_STATUS_SUCCESS;
}

static GBytes *make_screenshot(const Session *session) {
    g_autofree Framebuffer *frame = framebuffer_render(machine_console(session->machine));
    Rgb *pixels = g_new(Rgb, frame->width * frame->height);
    for (int i = 0; i < frame->width * frame->height; i++)
        pixels[i] = frame->palette[frame->pixels[i]];
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)pixels, CAIRO_FORMAT_RGB24, frame->width, frame->height, frame->width * sizeof(Rgb));
    GByteArray *png = g_byte_array_new();
    cairo_surface_write_to_png_stream(surface, append_png, png);
    cairo_surface_destroy(surface);
    g_free(pixels);
    return g_byte_array_free_to_bytes(png);
}

static GBytes *make_video_memory(const Session *session) {
    return console_video_memory(machine_console(session->machine));
}

static GBytes *make_wav(const Session *session) {
    return synth_wav((const Tone *)session->tones->data, session->tones->len);
}

static GBytes *make_printout(const Session *session) {
    return g_bytes_new(session->printout->str, session->printout->len);
}

static GBytes *make_report(const Session *session) {
    char *report = session_report(session);
    return g_bytes_new_take(report, strlen(report));
}

// Written in place rather than renamed into it, so that the path can be a pipe or /dev/stdout.
static bool save(const Session *session, const char *path, GBytes *(*make)(const Session *session)) {
    if (!path)
        return true;
    g_autoptr(GBytes) contents = make(session);
    gsize size;
    const void *bytes = g_bytes_get_data(contents, &size);
    FILE *file = fopen(path, "wb");
    bool is_written = file && (size == 0 || fwrite(bytes, size, 1, file) == 1);
    if ((file && fclose(file) != 0) || !is_written) {
        command_fail("%s: %s", path, g_strerror(errno));
        return false;
    }
    return true;
}

bool session_save_screenshot(const Session *session, const char *path) {
    return save(session, path, make_screenshot);
}

bool session_save(const Session *session) {
    const RunOptions *options = session->options;
    bool is_saved = session_save_screenshot(session, options->screenshot);
    is_saved &= save(session, options->video_memory, make_video_memory);
    is_saved &= save(session, options->wav, make_wav);
    is_saved &= save(session, options->printer, make_printout);
    is_saved &= save(session, options->report, make_report);
    return is_saved;
}
