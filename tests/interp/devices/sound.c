// The queue, PLAY and the synthesiser.
#include <string.h>

#include "interp/devices/synth.h"
#include "tests/interp/devices/support.h"

enum {
    SECOND = G_USEC_PER_SEC
};

static BasicError play(Sound *sound, gint64 *clock, const char *tune) {
    return sound_play(sound, clock, &(PlayString){tune, strlen(tune)}, 1, &test_variables);
}

// Each tone as Hz@start+duration, in milliseconds.
static char *take_tones(Sound *sound) {
    g_autoptr(GArray) log = sound_take_log(sound);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < log->len; i++) {
        Tone tone = g_array_index(log, Tone, i);
        if (tone.waveform == WAVE_CUT)
            g_string_append_printf(text, "cut@%d ", (int)(tone.start / 1000));
        else
            g_string_append_printf(text, "%.0f@%d+%d ", tone.frequency, (int)(tone.start / 1000),
                                   (int)(tone.duration / 1000));
    }
    return g_strchomp(g_string_free(text, FALSE));
}

static void assert_tune(const char *tune, const char *tones, int milliseconds) {
    g_autoptr(Sound) sound = sound_new(SOUND_SPEAKER);
    gint64 clock = 0;
    assert_ok(play(sound, &clock, tune));
    assert_text(take_tones(sound), tones);
    g_assert_cmpint(clock / 1000, ==, milliseconds);
}

static void beep_and_the_mc10_wait_for_the_end(void) {
    g_autoptr(Sound) sound = sound_new(SOUND_SPEAKER);
    gint64 clock = SECOND;
    sound_beep(sound, &clock);
    g_assert_cmpint(clock, ==, 1250000);
    assert_text(take_tones(sound), "800@1000+250");
    g_autoptr(Program) program = program_parse_text("1 SOUND 89,4:SOUND 0,1", dialect_named("mc10"));
    g_autoptr(Machine) machine = machine_new(program, 0);
    g_assert_cmpint(machine_run(machine, 10, NULL), ==, MACHINE_FAILED);
    assert_illegal(machine_failure(machine)->error);
    assert_text(take_tones(machine_sound(machine)), "262@0+300");
    g_assert_cmpint(machine_clock(machine), >=, 300000);
}

static void sound_waits_only_for_the_tone_before(void) {
    g_autoptr(Sound) sound = sound_new(SOUND_SPEAKER);
    gint64 clock = 0;
    assert_ok(sound_pc(sound, &clock, 440, 18.2, OMITTED, OMITTED));
    g_assert_cmpint(clock, ==, 0);
    assert_ok(sound_pc(sound, &clock, 880, 18.2, OMITTED, OMITTED));
    g_assert_cmpint(clock, ==, SECOND);
    g_assert_cmpint(sound_end(sound), ==, 2 * SECOND);
    assert_illegal(sound_pc(sound, &clock, 36, 1, OMITTED, OMITTED));
    assert_illegal(sound_pc(sound, &clock, 440, -65536, OMITTED, OMITTED));
    g_autoptr(Sound) chip = sound_new(SOUND_THREE_VOICES);
    assert_ok(sound_pc(chip, &clock, 36, 1, OMITTED, OMITTED));
}

static void a_tiny_duration_holds_and_zero_stops(void) {
    g_autoptr(Sound) sound = sound_new(SOUND_SPEAKER);
    gint64 clock = 0;
    assert_ok(sound_pc(sound, &clock, 440, 0.01, OMITTED, OMITTED));
    clock = SECOND;
    assert_ok(sound_pc(sound, &clock, 880, 182, OMITTED, OMITTED));
    clock = 2 * SECOND;
    assert_ok(sound_pc(sound, &clock, 100, 0, OMITTED, OMITTED));
    assert_text(take_tones(sound), "440@0+10000 cut@1000 880@1000+10000 cut@2000");
}

static void notes_have_pitch(void) {
    assert_tune("ML O2 A >C# <B- N34", "440@0+500 554@500+500 466@1000+500 440@1500+500", 2000);
    assert_tune("ML O6>C O0<C", "4186@0+500 65@500+500", 1000);
}

static void notes_have_length(void) {
    assert_tune("O2 ML T60 L8 A A2. P4 N0 A..", "440@0+500 440@500+3000 440@5000+1125", 6125);
    assert_tune("O2 A;MS A", "440@0+437 440@500+375", 1000);
}

static void play_reads_variables(void) {
    assert_tune("ML O=N; XTUNE$;", "523@0+500 587@500+500", 1000);
}

static void bad_tunes_are_illegal(void) {
    static const char *const tunes[] = {"H",
                                        "E#",
                                        "F-",
                                        "B+",
                                        "C-",
                                        "A65",
                                        "A.8",
                                        "L0",
                                        "O7",
                                        "T31",
                                        "N85",
                                        "P",
                                        "P0.",
                                        "MZ",
                                        "A;;;B",
                                        "V8",
                                        "A...................."};
    for (size_t i = 0; i < G_N_ELEMENTS(tunes); i++) {
        g_autoptr(Sound) sound = sound_new(SOUND_SPEAKER);
        assert_illegal(play(sound, &(gint64){0}, tunes[i]));
    }
}

static void the_background_holds_32_notes(void) {
    g_autoptr(Sound) sound = sound_new(SOUND_SPEAKER);
    gint64 clock = 0;
    int notes;
    assert_ok(play(sound, &clock, "MB"));
    for (int i = 0; i < 33; i++)
        assert_ok(play(sound, &clock, "C"));
    g_assert_cmpint(clock, ==, 0);
    assert_ok(play(sound, &clock, "C"));
    g_assert_cmpint(clock, ==, SECOND / 2);
    assert_ok(sound_notes_waiting(sound, 2 * SECOND, 0, &notes));
    g_assert_cmpint(notes, ==, 29);
    sound_reset(sound, clock);
    assert_ok(play(sound, &clock, "C"));
    g_assert_cmpint(clock, ==, SECOND);
}

static void noise_needs_sound_on(void) {
    g_autoptr(Sound) sound = sound_new(SOUND_THREE_VOICES);
    g_autoptr(Sound) speaker = sound_new(SOUND_SPEAKER);
    gint64 clock = 0;
    assert_illegal(sound_noise(sound, &clock, 4, 8, 1));
    g_assert_cmpint(sound_pc(speaker, &clock, 440, 1, GIVEN(8), GIVEN(1)), ==, ERR_SYNTAX);
    g_assert_cmpint(sound_switch(speaker, 0, true), ==, ERR_SYNTAX);
    assert_ok(sound_switch(sound, 0, true));
    assert_ok(sound_pc(sound, &clock, 50, 18.2, GIVEN(8), GIVEN(2)));
    assert_ok(sound_noise(sound, &clock, 7, 8, 18.2));
    assert_ok(sound_noise(sound, &clock, 1, 8, 18.2));
    assert_text(take_tones(sound), "110@0+1000 110@0+1000 3496@1000+1000");
}

static void out_drives_the_speaker(void) {
    g_autoptr(Sound) sound = sound_new(SOUND_SPEAKER);
    sound_out(sound, 0, 0x42, 0x98);
    sound_out(sound, 0, 0x42, 0x0A);
    sound_out(sound, SECOND, 0x61, 3);
    sound_out(sound, SECOND, 0xC0, 0x90);
    g_assert_cmpint(sound_in(sound, 0x61), ==, 3);
    sound_out(sound, (gint64)2 * SECOND, 0x61, 0);
    assert_text(take_tones(sound), "440@1000+10000 cut@2000");
}

static void out_drives_the_chip(void) {
    g_autoptr(Sound) sound = sound_new(SOUND_THREE_VOICES);
    const guint8 bytes[] = {0xAE, 0x0F, 0xB0, 0xBF, 0xE4, 0xF0};
    for (size_t i = 0; i < sizeof bytes; i++)
        sound_out(sound, (gint64)i * SECOND, 0xC0, bytes[i]);
    assert_text(take_tones(sound), "440@2000+10000 cut@3000 6991@5000+10000");
}

static void three_voices_start_together(void) {
    g_autoptr(Sound) sound = sound_new(SOUND_THREE_VOICES);
    gint64 clock = 0;
    assert_ok(sound_switch(sound, 0, true));
    assert_ok(play(sound, &clock, "MB P4 MF"));
    clock = 0;
    assert_ok(sound_play(sound, &clock, (PlayString[]){{"MLO2A", 5}, {"V0C", 3}, {"MLO3A2", 6}}, 3, NULL));
    assert_text(take_tones(sound), "440@500+500 880@500+1000");
    g_assert_cmpint(clock, ==, 1500000);
}

static void a_square_wave_has_its_frequency(void) {
    g_autofree gint16 *samples = g_new(gint16, SYNTH_RATE);
    const Tone tones[] = {{0, SECOND, 440, WAVE_SQUARE, 0, 15}, {SECOND / 2, .waveform = WAVE_CUT}};
    synth_render(tones, 2, 0, samples, SYNTH_RATE);
    int rises = 0;
    for (int i = 0; i < SYNTH_RATE; i++)
        rises += samples[i] > 0 && (i == 0 || samples[i - 1] <= 0);
    g_assert_cmpint(rises, ==, 220);
}

static void a_speaker_follows_its_bit_and_settles(void) {
    g_autoptr(Sound) sound = sound_new(SOUND_SPEAKER);
    for (gint64 edge = 0; edge < 200; edge++)
        sound_move_speaker(sound, edge * SECOND / 400, edge % 2 == 0);
    g_autoptr(GArray) log = sound_take_log(sound);
    g_autofree gint16 *samples = g_new(gint16, SYNTH_RATE);
    synth_render((const Tone *)log->data, log->len, 0, samples, SYNTH_RATE);
    int rises = 0;
    for (int i = 0; i < SYNTH_RATE; i++)
        rises += samples[i] > 0 && (i == 0 || samples[i - 1] <= 0);
    g_assert_cmpint(rises, ==, 100);
    g_assert_cmpint(samples[SYNTH_RATE * 6 / 10], ==, 0);
}

static void pieces_render_as_the_whole_does(void) {
    const Tone tones[] = {{100, SECOND, 6991, WAVE_WHITE_NOISE, 3, 15}, {0, SECOND, 440, WAVE_SQUARE, 0, 5}};
    gint16 whole[400], piece[100];
    synth_render(tones, 2, 0, whole, 400);
    synth_render(tones, 2, 300, piece, 100);
    g_assert_cmpmem(whole + 300, sizeof piece, piece, sizeof piece);
    g_assert_cmpint(whole[0], ==, 819); // 20 dB below a quarter of full scale
}

static void a_wav_spans_its_tones(void) {
    g_autoptr(GBytes) wav = synth_wav(&(Tone){5 * SECOND, SECOND / 100, 440, WAVE_SQUARE, 0, 15}, 1);
    static const char header[] =
        "RIFF\x96\3\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x44\xAC\0\0\x88\x58\1\0\2\0\x10\0data\x72\3\0\0\xFF\x1F";
    g_assert_cmpuint(g_bytes_get_size(wav), ==, 44 + 2 * 441);
    g_assert_cmpmem(g_bytes_get_data(wav, NULL), 46, header, 46);
    g_autoptr(GBytes) empty = synth_wav(NULL, 0);
    g_assert_cmpuint(g_bytes_get_size(empty), ==, 44);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    ADD_TEST(beep_and_the_mc10_wait_for_the_end);
    ADD_TEST(sound_waits_only_for_the_tone_before);
    ADD_TEST(a_tiny_duration_holds_and_zero_stops);
    ADD_TEST(notes_have_pitch);
    ADD_TEST(notes_have_length);
    ADD_TEST(play_reads_variables);
    ADD_TEST(bad_tunes_are_illegal);
    ADD_TEST(the_background_holds_32_notes);
    ADD_TEST(noise_needs_sound_on);
    ADD_TEST(out_drives_the_speaker);
    ADD_TEST(out_drives_the_chip);
    ADD_TEST(three_voices_start_together);
    ADD_TEST(a_square_wave_has_its_frequency);
    ADD_TEST(a_speaker_follows_its_bit_and_settles);
    ADD_TEST(pieces_render_as_the_whole_does);
    ADD_TEST(a_wav_spans_its_tones);
    return g_test_run();
}
