#include "app/gui/run/speaker.h"

#ifdef HAVE_PULSE
#include <pulse/error.h>
#include <pulse/simple.h>
#endif

#include "app/gui/run/mixer.h"

enum {
    BLOCK_SAMPLES = SYNTH_RATE / 100,
    BUFFERED_BLOCKS = 6,
};

struct Speaker {
    GThread *thread; // from the first tone on
    GMutex lock;     // over all that follows
    GCond wake;
    Mixer mixer;
    bool is_closing;
    const char *trouble;
};

#ifdef HAVE_PULSE
// Waits until there is something to play. False when the speaker closes.
static bool next_block(Speaker *speaker, gint16 block[BLOCK_SAMPLES]) {
    g_mutex_lock(&speaker->lock);
    while (mixer_is_silent(&speaker->mixer) && !speaker->is_closing)
        g_cond_wait(&speaker->wake, &speaker->lock);
    mixer_render(&speaker->mixer, block, BLOCK_SAMPLES);
    bool is_open = !speaker->is_closing;
    g_mutex_unlock(&speaker->lock);
    return is_open;
}

// Returns why it ended.
static const char *stream(Speaker *speaker) {
    gint16 block[BLOCK_SAMPLES];
    const pa_sample_spec format = {PA_SAMPLE_S16NE, SYNTH_RATE, 1};
    const pa_buffer_attr buffering = {G_MAXUINT32, BUFFERED_BLOCKS * sizeof block, sizeof block, G_MAXUINT32,
                                      G_MAXUINT32};
    int error = 0;
    pa_simple *server =
        pa_simple_new(NULL, "typein", PA_STREAM_PLAYBACK, NULL, "BASIC", &format, NULL, &buffering, &error);
    if (server) {
        while (next_block(speaker, block) && pa_simple_write(server, block, sizeof block, &error) == 0)
            continue;
        pa_simple_free(server);
    }
    return pa_strerror(error);
}
#else
static const char *stream(G_GNUC_UNUSED Speaker *speaker) {
    return "typein was built without libpulse";
}
#endif

static gpointer play(gpointer data) {
    Speaker *speaker = data;
    const char *trouble = stream(speaker);
    g_mutex_lock(&speaker->lock);
    speaker->trouble = trouble;
    g_mutex_unlock(&speaker->lock);
    return NULL;
}

Speaker *speaker_new(void) {
    Speaker *speaker = g_new0(Speaker, 1);
    g_mutex_init(&speaker->lock);
    g_cond_init(&speaker->wake);
    speaker->mixer = mixer_new();
    return speaker;
}

void speaker_free(Speaker *speaker) {
    g_mutex_lock(&speaker->lock);
    speaker->is_closing = true;
    g_cond_signal(&speaker->wake);
    g_mutex_unlock(&speaker->lock);
    if (speaker->thread)
        g_thread_join(speaker->thread);
    mixer_clear(&speaker->mixer);
    g_cond_clear(&speaker->wake);
    g_mutex_clear(&speaker->lock);
    g_free(speaker);
}

static bool has_audible_tone(const GArray *tones) {
    for (guint i = 0; i < tones->len; i++) {
        if (g_array_index(tones, Tone, i).waveform != WAVE_CUT && g_array_index(tones, Tone, i).volume > 0)
            return true;
    }
    return false;
}

void speaker_play(Speaker *speaker, const GArray *tones, gint64 clock) {
    if (!speaker->thread && has_audible_tone(tones))
        speaker->thread = g_thread_new("speaker", play, speaker);
    g_mutex_lock(&speaker->lock);
    if (speaker->thread && !speaker->trouble && tones->len > 0) {
        mixer_add(&speaker->mixer, tones, clock);
        g_cond_signal(&speaker->wake);
    }
    g_mutex_unlock(&speaker->lock);
}

void speaker_hush(Speaker *speaker) {
    g_mutex_lock(&speaker->lock);
    mixer_hush(&speaker->mixer);
    g_mutex_unlock(&speaker->lock);
}

const char *speaker_trouble(Speaker *speaker) {
    g_mutex_lock(&speaker->lock);
    const char *trouble = speaker->trouble;
    g_mutex_unlock(&speaker->lock);
    return trouble;
}
