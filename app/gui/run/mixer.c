#include "app/gui/run/mixer.h"

enum {
    LEAD_MICROSECONDS = 30000,
    DRIFT_LIMIT = 150000,
};

static gint64 mixer_now(const Mixer *mixer) {
    return mixer->next_sample * G_USEC_PER_SEC / SYNTH_RATE;
}

Mixer mixer_new(void) {
    return (Mixer){.tones = g_array_new(FALSE, FALSE, sizeof(Tone))};
}

void mixer_clear(Mixer *mixer) {
    g_array_unref(mixer->tones);
}

void mixer_add(Mixer *mixer, const GArray *tones, gint64 clock) {
    gint64 lead = clock + mixer->shift - mixer_now(mixer);
    if (lead < 0 || lead > DRIFT_LIMIT || mixer_is_silent(mixer))
        mixer->shift = mixer_now(mixer) + LEAD_MICROSECONDS - clock;
    for (guint i = 0; i < tones->len; i++) {
        Tone tone = g_array_index(tones, Tone, i);
        tone.start += mixer->shift;
        g_array_append_val(mixer->tones, tone);
    }
}

void mixer_hush(Mixer *mixer) {
    g_array_set_size(mixer->tones, 0);
}

bool mixer_is_silent(const Mixer *mixer) {
    return mixer->tones->len == 0;
}

// A cut takes with it the tones that it silenced, however long they were to last.
static void drop_finished(Mixer *mixer) {
    Tone *tones = (Tone *)mixer->tones->data;
    bool is_cut[SOUND_CHANNELS] = {false};
    guint first_kept = mixer->tones->len;
    for (guint i = mixer->tones->len; i-- > 0;) {
        Tone tone = tones[i];
        bool is_over = tone.start + tone.duration <= mixer_now(mixer);
        is_cut[tone.voice] |= is_over && tone.waveform == WAVE_CUT;
        if (!is_over && !is_cut[tone.voice])
            tones[--first_kept] = tone;
    }
    g_array_remove_range(mixer->tones, 0, first_kept);
}

void mixer_render(Mixer *mixer, gint16 *samples, size_t count) {
    synth_render((const Tone *)mixer->tones->data, mixer->tones->len, mixer->next_sample, samples, count);
    mixer->next_sample += (gint64)count;
    drop_finished(mixer);
}
