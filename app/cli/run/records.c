// What a run leaves behind: its screen, sound, printout and report.
#include <errno.h>
#include <png.h>

#include "app/cli/run/session.h"
#include "interp/devices/render/framebuffer.h"
#include "interp/devices/sound/synth.h"

static GBytes *make_screenshot(const Session *session) {
    g_autofree Framebuffer *frame = framebuffer_render(machine_console(session->machine));
    g_autofree guint8 *pixels = g_malloc_n(frame->width, (gsize)frame->height * 3);
    for (int i = 0; i < frame->width * frame->height * 3; i++)
        pixels[i] = frame->palette[frame->pixels[i / 3]] >> (16 - i % 3 * 8);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = frame->width,
                       .height = frame->height,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *png = g_malloc(size);
    if (!png_image_write_to_memory(&image, png, &size, false, pixels, 0, NULL))
        g_error("%s", image.message);
    return g_bytes_new_take(png, size);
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
