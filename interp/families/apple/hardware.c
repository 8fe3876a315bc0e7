#include "interp/families/apple/hardware.h"

#include "interp/families/apple/state.h"

enum {
    BELL_HERTZ = 935,
    BELL_MICROSECONDS = 100000,
    JMP = 0x4C,
};

G_STATIC_ASSERT(sizeof(AppleState) ==
                2 * sizeof(gint64) + 4 * sizeof(guint32) + QUEUE_LIMIT + 8 + sizeof(Dos));

BasicError apple_spend(Machine *machine, BasicError outcome) {
    Apple *apple = apple_of(machine);
    machine->clock += apple->busy;
    apple->busy = 0;
    for (; apple->hardware.bells > 0; apple->hardware.bells--)
        sound_whole_tone(machine->sound, &machine->clock, BELL_HERTZ, BELL_MICROSECONDS);
    return outcome;
}

// What a cold start and DOS leave in RAM, as far as programs look.
static void store_vectors(Apple *apple) {
    static const struct {
        guint16 address, target;
    } jumps[] = {{0, 0xD43C},     {3, 0xDB3A},     {10, 0xE199},    {0x3D0, 0x9DBF}, {0x3D3, 0x9D84},
                 {0x3D6, 0xAAFD}, {0x3D9, 0xB7B5}, {0x3DC, 0xAAFD}, {0x3E3, 0xAAC1}, {0x3EA, 0xA851},
                 {0x3EF, 0xFA59}, {0x3F5, 0xFF58}, {0x3F8, 0xFF65}, {0x3FB, 0xFF65}},
      words[] = {{0x3F2, 0x9DBF},
                 {0x3F4, 0x4C38},
                 {0x3FE, 0xFF65},
                 {OUTPUT_HOOK, SCREEN_OUTPUT},
                 {INPUT_HOOK, KEYBOARD_INPUT},
                 {MEMORY_TOP, 0x9600},
                 {0xAA57, 0x0303},
                 {0xAA68, 1},
                 {0xAA6A, 6},
                 {0xB7E8, 0x6001},
                 {0xB7EA, 1},
                 {0xB7F6, 0x60FE}};
    for (guint i = 0; i < G_N_ELEMENTS(jumps); i++) {
        apple_store(apple, jumps[i].address, JMP);
        apple_store_word(apple, jumps[i].address + 1, jumps[i].target);
    }
    for (guint i = 0; i < G_N_ELEMENTS(words); i++)
        apple_store_word(apple, words[i].address, words[i].target);
}

static void init(Hardware *hardware) {
    Apple *apple = (Apple *)hardware;
    store_vectors(apple);
    apple_store_word(apple, PROGRAM_START, hardware->dialect->program_start);
    apple_store(apple, INVERSE_MASK, 0xFF);
    apple_store(apple, PROMPT, 6);
    apple_store(apple, PRINT_DELAY, 1);
    apple->state.dos.file_limit = 3;
    dos_connect(apple);
    text_reset_window(apple, 0);
    text_home(apple);
    transcript_clear(&hardware->transcript);
    apple->busy = 0;
}

static bool equal(const Hardware *left, const Hardware *right) {
    return memcmp(&((const Apple *)left)->state, &((const Apple *)right)->state, sizeof(AppleState)) == 0;
}

// Straight to the screen, for BREAK and the debugger. The caller counts the time.
static void write_text(Hardware *hardware, Text text) {
    Apple *apple = (Apple *)hardware;
    for (size_t i = 0; i < text.length; i++) {
        guint8 code = text.bytes[i] | HIGH_BIT;
        text_print(apple, code >= CODE_BLANK ? code | apple_load(apple, FLASH_MASK) : code);
    }
    apple->busy = 0;
}

static void newline(Hardware *hardware) {
    write_text(hardware, text_of("\r"));
}

static const ProcessorClass *processor(G_GNUC_UNUSED const Hardware *hardware) {
    return &apple_processor;
}

const HardwareClass apple_hardware = {
    .struct_size = sizeof(Apple),
    .type_ahead = 1,
    .init = init,
    .equal = equal,
    .write = write_text,
    .newline = newline,
    .screen = apple_screen,
    .cells = apple_cells,
    .render = apple_render,
    .looks_same = apple_looks_same,
    .sample_cell = apple_sample_cell,
    .video_memory = apple_video_memory,
    .builtins =
        (const Builtin *const[]){apple_console_builtins, apple_graphics_builtins, apple_memory_builtins,
                                 apple_error_builtins, apple_rom_builtins, NULL},
    .console = &apple_console,
    .errors = &apple_errors,
    .answer = apple_answer,
    .load = apple_load_program,
    .edit = apple_edit_program,
    .point = apple_point,
    .sprite_count = shapes_count,
    .sprite = shapes_describe,
    .draw_sprite = shapes_draw_one,
    .peek = apple_peek,
    .poke = apple_poke,
    .variable_layout = apple_variable_layout,
    .heap = apple_heap,
    .processor = processor,
};
