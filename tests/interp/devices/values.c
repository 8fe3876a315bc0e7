// Under random statements with awkward arguments, a device never crashes, a copy goes on exactly like its
// original, and neither disturbs the other.
#include <math.h>

#include "interp/devices/sound.h"
#include "interp/families/mc10/hardware.h"
#include "interp/state/hardware.h"
#include "tests/interp/devices/support.h"

enum {
    ROUNDS = 150,
    STATEMENTS_A_ROUND = 25,
};

typedef struct {
    Hardware *hardware;
    Sound *sound;
    gint64 clock;
} Devices;

static int any_int(GRand *random) {
    static const int edges[] = {G_MININT, -32768, -1,  24,  25,    40,    80,
                                199,      255,    319, 511, 32767, 65535, G_MAXINT};
    if (g_rand_int_range(random, 0, 4) == 0)
        return edges[g_rand_int_range(random, 0, G_N_ELEMENTS(edges))];
    return g_rand_int_range(random, 0, g_rand_boolean(random) ? 4 : 16);
}

static double any_real(GRand *random) {
    static const double edges[] = {-1.7e38, 1e-38, -0.5, 0.01, 1.7e38, INFINITY, NAN};
    bool is_edge = g_rand_int_range(random, 0, 8) == 0;
    return is_edge ? edges[g_rand_int_range(random, 0, G_N_ELEMENTS(edges))] : any_int(random);
}

// Drawn before the statement is chosen, so that the order in which C evaluates arguments does not matter.
typedef struct {
    int n[4];
    OptionalInt maybe[5];
    double x[4];
    PcPoint from, to;
    char bytes[24], macro[6];
} Arguments;

static Arguments any_arguments(GRand *random) {
    static const char letters[] = "UDEFMBNACSPTXLO=+-,;.#0123456789\3";
    Arguments a;
    for (int i = 0; i < 4; i++) {
        a.n[i] = any_int(random);
        a.x[i] = any_real(random);
    }
    for (int i = 0; i < 5; i++)
        a.maybe[i] = g_rand_boolean(random) ? GIVEN(any_int(random)) : OMITTED;
    for (size_t i = 0; i < sizeof a.bytes; i++)
        a.bytes[i] = (char)any_int(random);
    for (size_t i = 0; i < sizeof a.macro; i++)
        a.macro[i] = letters[g_rand_int_range(random, 0, sizeof letters - 1)];
    a.from = (PcPoint){a.x[0], a.x[1], g_rand_boolean(random)};
    a.to = (PcPoint){a.x[2], a.x[3], g_rand_boolean(random)};
    return a;
}

static void drive_pc(PcVideo *video, guint32 choice, Arguments a) {
    guint8 *array = (guint8 *)a.bytes;
    switch (choice % 20) {
    case 0: pc_screen(video, (PcScreenArguments){a.maybe[0], OMITTED, a.maybe[1]}); break;
    case 1: pc_width(video, a.n[0]); break;
    case 2: pc_pcopy(video, a.n[0], a.n[1]); break;
    case 3: pc_reserve_memory(video, a.n[0]); break;
    case 4: pc_color(video, a.maybe[0], a.maybe[1], a.maybe[2]); break;
    case 5: pc_palette(video, a.n[0], a.n[1]); break;
    case 6: pc_poke(video, 0xA0000 + (int)(choice >> 15), a.bytes[0]); break;
    case 7: pc_out(video, 0x3C4 + a.n[0] % 22, a.bytes[0]); break;
    case 8: pc_locate(video, (PcLocateArguments){a.maybe[0], a.maybe[1]}); break;
    case 9: pc_cls(video, a.maybe[0]); break;
    case 10: pc_view_print(video, a.n[0], a.n[1]); break;
    case 11: pc_key_line(video, a.maybe[0].given); break;
    case 12: pc_line(video, (PcLine){a.from, a.to, a.maybe[0], (choice >> 8) % 3, a.maybe[1]}); break;
    case 13:
        pc_circle(video, (PcCircle){a.from, a.x[2], a.maybe[0], .start = {a.maybe[1].given, -a.x[0]},
                                    .aspect = {a.maybe[2].given, a.x[3]}});
        break;
    case 14:
        pc_paint(video, (PcPaint){a.from, a.maybe[0], a.maybe[1], a.maybe[2].given ? a.bytes : NULL, 7,
                                  a.maybe[3].given ? a.macro : NULL, a.maybe[3].given});
        break;
    case 15: pc_draw(video, a.macro, sizeof a.macro, &test_variables); break;
    case 16: pc_get(video, a.from, a.to, array, sizeof a.bytes); break;
    case 17: pc_put(video, a.from, array, sizeof a.bytes, (choice >> 8) % 5); break;
    case 18:
        pc_view(video, &(PcView){a.from.step, a.n[0], a.n[1], a.n[2], a.n[3], a.maybe[0], a.maybe[1]});
        break;
    default: pc_window(video, a.to.step ? NULL : &(PcWindow){a.from.step, a.x[0], a.x[1], a.x[2], a.x[3]});
    }
}

static void drive_mc10(Mc6847Console *screen, guint32 choice, Arguments a) {
    switch (choice % 5) {
    case 0: mc6847_print_at(&screen->hardware, a.n[0] & 511); break;
    case 1: mc6847_cls(screen, a.maybe[0]); break;
    case 2: mc6847_set(screen, a.n[0], a.n[1], a.n[2]); break;
    case 3: mc6847_reset(screen, a.n[0], a.n[1]); break;
    default: mc6847_poke(screen, MC10_CURSOR_ADDRESS + a.from.step, a.bytes[0]);
    }
}

static void drive_sound(Sound *sound, gint64 *clock, guint32 choice, Arguments a) {
    switch (choice % 4) {
    case 0: sound_pc(sound, clock, a.n[0], a.x[0], a.maybe[0], a.maybe[1]); break;
    case 1: sound_noise(sound, clock, a.n[0], a.n[1], a.x[0]); break;
    case 2: sound_switch(sound, *clock, a.n[0] != 0); break;
    default: sound_play(sound, clock, &(PlayString){a.macro, sizeof a.macro}, 1, &test_variables);
    }
}

static void drive(Devices *devices, guint32 seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (int i = 0; i < STATEMENTS_A_ROUND; i++) {
        Arguments a = any_arguments(random);
        guint32 choice = g_rand_int(random);
        hardware_write(devices->hardware, a.bytes, choice % 7);
        if (as_pc(devices->hardware))
            drive_pc(as_pc(devices->hardware), choice, a);
        if (as_mc10(devices->hardware))
            drive_mc10(as_mc10(devices->hardware), choice, a);
        drive_sound(devices->sound, &devices->clock, choice, a);
    }
}

static void check_round(Devices *original, guint32 seed) {
    g_autoptr(Hardware) hardware = hardware_copy(original->hardware);
    g_autoptr(Sound) sound = sound_copy(original->sound);
    Devices copy = {hardware, sound, original->clock};
    g_autofree Framebuffer *before = hardware_render(hardware);
    drive(original, seed);
    g_autofree Framebuffer *after = hardware_render(hardware);
    g_assert_cmpmem(before->pixels, before->width * before->height, after->pixels,
                    after->width * after->height);
    drive(&copy, seed);
    g_assert_true(hardware_equal(hardware, original->hardware) && sound_equal(sound, original->sound));
    g_assert_cmpint(copy.clock, ==, original->clock);
    g_autoptr(GBytes) ours = hardware_take_transcript(hardware);
    g_autoptr(GBytes) theirs = hardware_take_transcript(original->hardware);
    g_assert_true(g_bytes_equal(ours, theirs));
}

static void copies_go_on_like_their_originals(void) {
    for (guint kind = 0; kind < DIALECT_COUNT; kind++) {
        g_autoptr(Hardware) hardware = hardware_for(dialect_at(kind)->name);
        g_autoptr(Sound) sound = sound_new(SOUND_THREE_VOICES);
        Devices devices = {hardware, sound};
        for (int round = 0; round < ROUNDS; round++)
            check_round(&devices, kind * ROUNDS + round);
    }
}

static void any_difference_is_unequal(void) {
    for (guint kind = 0; kind < DIALECT_COUNT; kind++) {
        g_autoptr(Hardware) left = hardware_for(dialect_at(kind)->name);
        g_autoptr(Hardware) right = hardware_for(dialect_at(kind)->name);
        g_autoptr(Hardware) other = hardware_for(dialect_at((kind + 2) % DIALECT_COUNT)->name);
        g_assert_false(hardware_equal(left, other));
        print(left, "A");
        print(right, "B");
        g_assert_false(hardware_equal(left, right));
    }
    g_autoptr(Sound) quiet = sound_new(SOUND_SPEAKER);
    g_autoptr(Sound) loud = sound_new(SOUND_SPEAKER);
    sound_beep(loud, &(gint64){0});
    g_assert_false(sound_equal(quiet, loud));
}

static void an_unwritten_page_equals_a_cleared_one(void) {
    g_autoptr(Hardware) fresh = hardware_for("gw");
    g_autoptr(Hardware) cleared = hardware_for("gw");
    print(cleared, "A\f");
    g_assert_true(hardware_equal(fresh, cleared));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    ADD_TEST(copies_go_on_like_their_originals);
    ADD_TEST(any_difference_is_unequal);
    ADD_TEST(an_unwritten_page_equals_a_cleared_one);
    return g_test_run();
}
