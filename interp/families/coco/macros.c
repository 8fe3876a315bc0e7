// DRAW and PLAY, and SOUND. Every number in a string is a byte.
#include <math.h>

#include "interp/families/coco/state.h"

enum {
    COMMAND_CYCLES = 450,
    MIDDLE_LEVEL = 126, // of the converter; PLAY swings it by four for each step of volume
    LOUDEST = 31,
};

// Blanks are passed over, but the ROM has already counted on a character when it meets those that end a
// string.
static bool has_more(MacroReader *reader) {
    return !macro_is_used_up(reader) && macro_require(reader, macro_peek(reader) != MACRO_END);
}

// The first character of the next command, or MACRO_END.
static int next_command(MacroReader *reader) {
    while (!reader->error) {
        int command = has_more(reader) ? macro_take(reader) : MACRO_END;
        if (command == 'X')
            macro_include(reader);
        else if (command == MACRO_END && reader->depth > 0)
            reader->depth--;
        else if (command != ';' && command != '\'')
            return command;
    }
    return MACRO_END;
}

// digits | = variable ;
static int read_rest_of_byte(MacroReader *reader, int first) {
    double value = first == '=' ? macro_variable(reader) : first - '0';
    macro_require(reader, first == '=' || within(first, '0', '9'));
    while (first != '=' && value <= G_MAXUINT8 && has_more(reader) && within(macro_peek(reader), '0', '9'))
        value = value * 10 + macro_take(reader) - '0';
    return macro_require(reader, value >= 0 && value < G_MAXUINT8 + 1) ? (int)value : 0;
}

static int read_byte(MacroReader *reader) {
    return read_rest_of_byte(reader, macro_take(reader));
}

static BasicError finish(Call *call, const MacroReader *reader) {
    if (reader->error != ERR_ILLEGAL_FUNCTION_CALL)
        return reader->error;
    const MacroFrame *frame = &reader->frames[reader->depth];
    g_autofree char *text =
        machine_describe_value(call->machine, value_of_text((Text){frame->string.bytes, frame->position}));
    return call_fail(call, reader->error, "a command is unknown, unfinished or out of range at the end of %s",
                     text);
}

// DRAW

typedef struct {
    Machine *machine;
    MacroReader reader;
    bool is_blank, comes_back;
} Drawing;

static void draw_to(Drawing *drawing, Point to) {
    Machine *machine = drawing->machine;
    Point from = coco_last_point(machine);
    to = (Point){MIN(to.x, MC6847_WIDTH - 1), to.y < 0 ? MC6847_HEIGHT - 1 : MIN(to.y, MC6847_HEIGHT - 1)};
    if (drawing->reader.error)
        return;
    if (!drawing->comes_back)
        coco_set_last_point(machine, to);
    if (!drawing->is_blank)
        coco_draw_line(machine, coco_scale(machine, from), coco_scale(machine, to),
                       coco_pattern(settings_of(machine)[FOREGROUND]));
    drawing->is_blank = drawing->comes_back = false;
}

static void draw_by(Drawing *drawing, int across, int down) {
    const guint8 *settings = settings_of(drawing->machine);
    int scale = settings[SCALE] ?: 4;
    Point by = {across * scale / 4, down * scale / 4}, from = coco_last_point(drawing->machine);
    for (int i = 0; i < settings[ANGLE] % 4; i++)
        by = (Point){-by.y, by.x};
    draw_to(drawing, (Point){MAX(from.x + by.x, 0), MAX(from.y + by.y, 0)});
}

static int read_signed(MacroReader *reader) {
    return !macro_accept(reader, '+') && macro_accept(reader, '-') ? -read_byte(reader) : read_byte(reader);
}

static void move(Drawing *drawing) {
    MacroReader *reader = &drawing->reader;
    bool is_relative = macro_peek(reader) == '+' || macro_peek(reader) == '-';
    int x = read_signed(reader);
    macro_require(reader, macro_accept(reader, ','));
    int y = read_signed(reader);
    if (is_relative)
        draw_by(drawing, x, y);
    else
        draw_to(drawing, (Point){x, y});
}

static void obey_with_count(Drawing *drawing, int command) {
    static const char directions[] = "RFDGLHUE";
    static const int across[] = {1, 1, 0, -1, -1, -1, 0, 1};
    MacroReader *reader = &drawing->reader;
    guint8 *settings = settings_of(drawing->machine);
    int count = has_more(reader) && !within(macro_peek(reader), 'A', 'Z') ? read_byte(reader) : 1;
    const char *direction = command ? strchr(directions, command) : NULL;
    if (direction)
        draw_by(drawing, count * across[direction - directions],
                count * across[(direction - directions + 6) % 8]);
    else if (command == 'C' && macro_require(reader, count <= 8))
        settings[FOREGROUND] = coco_colour_code(drawing->machine, count);
    else if (command == 'A' && macro_require(reader, count <= 3))
        settings[ANGLE] = count;
    else if (macro_require(reader, command == 'S' && count <= 62))
        settings[SCALE] = count;
}

static BasicError draw(Call *call) {
    Text text = take_text(call, 0);
    TRY(call->error);
    MacroHost host = macro_host(call);
    Drawing drawing;
    drawing.machine = call->machine;
    drawing.is_blank = drawing.comes_back = false;
    macro_open(&drawing.reader, text.bytes, text.length, &host);
    for (int command; (command = next_command(&drawing.reader)) != MACRO_END;) {
        if (command == 'N')
            drawing.comes_back ^= true;
        else if (command == 'B')
            drawing.is_blank ^= true;
        else if (command == 'M')
            move(&drawing);
        else
            obey_with_count(&drawing, command);
        coco_spend(call->machine, COMMAND_CYCLES);
    }
    return finish(call, &drawing.reader);
}

// PLAY and SOUND. A tone is ended by the 60 Hz interrupt.

static void sound_for(Machine *machine, double frequency, int ticks, int loudness) {
    gint64 duration = (gint64)ticks * FRAME_MICROSECONDS - machine->clock % FRAME_MICROSECONDS;
    int volume = loudness > 0 ? SOUND_FULL_VOLUME + (int)lround(10 * log10((double)loudness / LOUDEST)) : 0;
    Tone tone = {machine->clock, duration, frequency, WAVE_SQUARE, 0, CLAMP(volume, 1, SOUND_FULL_VOLUME)};
    sound_replace(machine->sound, 0, machine->clock, &tone, loudness > 0);
    machine->clock += duration;
}

// Each quarter of a wave counts from the pitch up to 256.
void coco_tone(Machine *machine, int duration) {
    int cycles = 20 * (256 - settings_of(machine)[PITCH]) + 100;
    sound_for(machine, (double)COCO_HERTZ / cycles, MAX(4 * duration, 1), LOUDEST);
}

static BasicError sound(Call *call) {
    int pitch = take_listed(call, 0);
    int duration = take_listed(call, 1);
    TRY(call->error);
    settings_of(call->machine)[PITCH] = pitch;
    coco_tone(call->machine, duration);
    return ERR_NONE;
}

// + | - | > | < | byte
static int read_setting(MacroReader *reader, int value, int lowest, int highest) {
    int first = macro_take(reader);
    switch (first) {
    case '+': value++; break;
    case '-': value--; break;
    case '>': value *= 2; break;
    case '<': value = value ? value / 2 : -1; break;
    default: value = read_rest_of_byte(reader, first);
    }
    macro_require(reader, within(value, lowest, highest));
    return value;
}

// From 1 for C. N may come before either form.
static int read_note(MacroReader *reader, int first) {
    static const int numbers[] = {10, 12, 1, 3, 5, 6, 8};
    first = first == 'N' ? macro_take(reader) : first;
    if (!within(first, 'A', 'G'))
        return read_rest_of_byte(reader, first);
    if (!has_more(reader))
        return numbers[first - 'A'];
    bool is_sharp = macro_accept(reader, '#') || macro_accept(reader, '+');
    return numbers[first - 'A'] + (is_sharp ? 1 : -macro_accept(reader, '-'));
}

static int ticks_of(const Machine *machine, int length, int dots) {
    int total = dots ? G_MAXUINT8 * (guint8)(dots + 2) / 2 : G_MAXUINT8;
    int each = MAX(settings_of(machine)[TEMPO] * length, 1);
    return MAX((total + each - 1) / each, 1);
}

static int loudness_of(const Machine *machine) {
    return (settings_of(machine)[VOLUME_HIGH] - MIDDLE_LEVEL) / 4;
}

static void play_note(Machine *machine, MacroReader *reader, int first) {
    const guint8 *settings = settings_of(machine);
    int note = read_note(reader, first);
    double frequency = 440 * exp2(MIN(settings[OCTAVE], 4) - 2 + (note - 10) / 12.0);
    if (macro_require(reader, within(note, 1, 12)))
        sound_for(machine, frequency, ticks_of(machine, settings[NOTE_LENGTH], settings[DOTS]),
                  loudness_of(machine));
}

static void obey_play(Machine *machine, MacroReader *reader, int command) {
    guint8 *settings = settings_of(machine);
    int value = 0;
    switch (command) {
    case 'O':
        value = read_setting(reader, settings[OCTAVE] + 1, 1, 5);
        settings[OCTAVE] = reader->error ? settings[OCTAVE] : value - 1;
        break;
    case 'V':
        value = read_setting(reader, loudness_of(machine), 0, LOUDEST);
        if (!reader->error)
            set_setting_word(machine, VOLUME_HIGH,
                             (MIDDLE_LEVEL + 4 * value) << 8 | (MIDDLE_LEVEL - 4 * value));
        break;
    case 'T':
        value = read_setting(reader, settings[TEMPO], 1, G_MAXUINT8);
        settings[TEMPO] = reader->error ? settings[TEMPO] : value;
        break;
    case 'L':
        value = read_setting(reader, settings[NOTE_LENGTH], 1, G_MAXUINT8);
        settings[NOTE_LENGTH] = reader->error ? settings[NOTE_LENGTH] : value;
        for (settings[DOTS] = 0; has_more(reader) && macro_accept(reader, '.');)
            settings[DOTS]++;
        break;
    case 'P':
        value = read_byte(reader);
        if (macro_require(reader, value > 0))
            sound_for(machine, 0, ticks_of(machine, value, 0), 0);
        break;
    default: play_note(machine, reader, command);
    }
}

static BasicError play(Call *call) {
    Text text = take_text(call, 0);
    TRY(call->error);
    MacroHost host = macro_host(call);
    MacroReader reader;
    macro_open(&reader, text.bytes, text.length, &host);
    for (int command; (command = next_command(&reader)) != MACRO_END;) {
        coco_spend(call->machine, COMMAND_CYCLES);
        obey_play(call->machine, &reader, command);
    }
    return finish(call, &reader);
}

const Builtin coco_macro_builtins[] = {
    {COMMAND(DRAW) = draw, .work = 3},
    {COMMAND(PLAY) = play, .work = 3},
    {COMMAND(SOUND) = sound},
    {0},
};
