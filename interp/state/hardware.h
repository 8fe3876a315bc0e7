// A machine's own devices and RAM, behind the one interface that each family implements.
//
// Hardware is a value: it has no globals, does no I/O, and can be copied and compared. A family's struct
// starts with a Hardware, and whatever it adds is copied as bytes. Positions count from 0; a pixel is one of
// hardware_render()'s.
#pragma once

#include "grammars/ast/program.h"
#include "interp/devices/picture.h"
#include "interp/devices/ram.h"
#include "interp/devices/transcript.h"
#include "interp/value/key.h"
#include "interp/value/value.h"

typedef struct Machine Machine;
typedef struct Builtin Builtin;
typedef struct Console Console;
typedef struct ErrorHandling ErrorHandling;
typedef struct HardwareClass HardwareClass;
typedef struct ProcessorClass ProcessorClass;

typedef struct {
    const HardwareClass *klass;
    const Dialect *dialect;
    Ram ram;

    // Output, which is not compared
    Transcript transcript;
    guint64 scroll_count; // of times that the visible rows have moved up by one
    int bells;            // that the machine has still to sound
} Hardware;

typedef struct {
    int columns, rows, cell_height;
    double pixel_aspect;
    int cursor_column, cursor_row; // on paper, which wraps late, the column is the width after a full line
    int scroll_top, scroll_bottom; // the rows that would move now
    int point_width, point_height; // the pixels in one of BASIC's points
    bool cursor_shown, is_graphics;
    bool has_border;
    Rgb border;
    int cell_width; // 0 for GLYPH_WIDTH; see screen_cell_width()
} ScreenInfo;

static inline int screen_cell_width(const ScreenInfo *screen) {
    return screen->cell_width ?: GLYPH_WIDTH;
}

// One that the video chip draws by itself.
typedef struct {
    bool is_shown, is_behind, is_multicolour;
    bool is_shape; // an entry of a shape table, which DRAW plots; x and y are then where it starts in its
                   // picture
    int x, y, width, height; // in pixels; it may be off the screen
    int colour;
    int address, size; // of its shape
} SpriteInfo;

typedef struct {
    int address; // of the first glyph's rows, a byte each
    int count, height;
    bool is_built_in;
} FontInfo;

enum {
    FONT_SHEET_COLUMNS = 16
};

typedef struct {
    int number; // as in SCREEN; 0 if there is no such mode
    int width, height;
} GraphicsMode;

typedef struct {
    int start, end;
} AddressRange;

// Where VARPTR finds variables and their texts, and which bytes of a string's descriptor hold its address.
typedef struct {
    AddressRange variables, texts;
    int high_byte, low_byte;
} VariableLayout;

// The addresses that bound a 6502 BASIC's variables; see heap.h.
typedef struct {
    int program, variables, top;
    int string_overhead; // bytes beside each string's own
} Heap;

// What follows `video_memory` may be left out.
struct HardwareClass {
    size_t struct_size;
    guint type_ahead; // keys
    void (*init)(Hardware *hardware);
    bool (*equal)(const Hardware *left, const Hardware *right);
    void (*write)(Hardware *hardware, Text text); // obeys control characters, wraps and scrolls
    void (*newline)(Hardware *hardware);
    ScreenInfo (*screen)(const Hardware *hardware);
    void (*cells)(const Hardware *hardware, Cell *cells);
    void (*render)(const Hardware *hardware, Framebuffer *frame);          // its palette too
    bool (*looks_same)(const Hardware *left, const Hardware *right);       // may be false for two that do
    guint32 (*sample_cell)(const Hardware *hardware, int column, int row); // changes when the cell does
    GBytes *(*video_memory)(const Hardware *hardware); // the visible screen, as the machine stores it

    // For a struct that points to anything
    void (*share)(Hardware *copy);
    void (*release)(Hardware *hardware);
    size_t (*size)(const Hardware *hardware);

    const Builtin *const *builtins; // tables that are searched before the shared ones, and then NULL
    const Console *console;         // in place of the shared PRINT and INPUT
    const ErrorHandling *errors;    // in place of the shared ON ERROR, RESUME and messages
    void (*answer)(Machine *machine, Text line); // types it, and fills in the machine's Answer
    void (*load)(Machine *machine,
                 const Program *program); // before the first program runs, and each later one
    void (*edit)(Machine *machine, const Program *program); // it is about to replace the one that is running
    void (*clear)(Machine *machine);                        // RUN and CLEAR
    char *(*dos_name)(Text spelling); // of a file, where the machine spells names in its own way
    void (*print_at)(Hardware *hardware, int position);
    const char *(*key_text)(const Hardware *hardware, Key key); // what a function key types, or ""

    // Graphics
    int (*point)(const Hardware *hardware, int x,
                 int y); // the colour that POINT finds at a pixel; -1 in text
    bool (*block)(guint8 byte,
                  Rgb quarters[4]); // whether a byte of a listing prints as a block, and its colours
    GraphicsMode (*graphics_mode)(const Dialect *dialect, int number);
    size_t (*sprite_bytes)(const Dialect *dialect, int number, int width, int height); // that GET needs
    Framebuffer *(*render_sprite)(const Hardware *hardware, const guint8 *array, size_t size);

    // For the viewers of a video chip's own sprites and font
    int (*sprite_count)(const Hardware *hardware);
    SpriteInfo (*sprite)(const Hardware *hardware, int index);
    Framebuffer *(*draw_sprite)(const Hardware *hardware, int index);
    FontInfo (*font)(const Hardware *hardware);
    Framebuffer *(*draw_font)(const Hardware *hardware);

    // Memory. peek and poke return false for an address that is plain RAM. While the machine `is_inspecting`,
    // peek must leave the hardware as it is.
    int data_origin; // the address from which PEEK and VARPTR count
    bool (*peek)(Machine *machine, int address, guint8 *byte);
    bool (*poke)(Machine *machine, int address, guint8 byte);
    guint8 (*initial_byte)(Machine *machine, int address); // in RAM, before anything is POKEd there
    VariableLayout (*variable_layout)(Machine *machine);   // needed with VARPTR
    Heap (*heap)(const Machine *machine);                  // needed with `limits_memory`
    guint8 (*read_port)(Machine *machine, guint16 port);
    void (*write_port)(Machine *machine, guint16 port, guint8 byte);
    const ProcessorClass *(*processor)(const Hardware *hardware); // for machine code; see processor.h
};

Hardware *hardware_new(const HardwareClass *klass, const Dialect *dialect);
Hardware *hardware_copy(const Hardware *hardware);
void hardware_free(Hardware *hardware);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hardware, hardware_free)
bool hardware_equal(const Hardware *left, const Hardware *right);

// The memory that it keeps alive, with the pages that it shares.
size_t hardware_size(const Hardware *hardware);

static inline ScreenInfo hardware_screen(const Hardware *hardware) {
    return hardware->klass->screen(hardware);
}

// Print zones, TAB and moving a whole item to the next line are PRINT's business.
static inline void hardware_write(Hardware *hardware, const char *bytes, size_t length) {
    hardware->klass->write(hardware, (Text){bytes, length});
}

static inline void hardware_newline(Hardware *hardware) {
    hardware->klass->newline(hardware);
}

static inline bool hardware_is_paper(const Hardware *hardware) {
    return hardware->dialect->prints_on_paper;
}

// What a teletype would have shown since the last call, in the machine's character set, with LF line ends.
static inline GBytes *hardware_take_transcript(Hardware *hardware) {
    return transcript_take(&hardware->transcript);
}

static inline size_t hardware_transcript_size(const Hardware *hardware) {
    return transcript_size(&hardware->transcript);
}

// At the native resolution, with no border and no cursor. Free both with g_free().
Framebuffer *hardware_render(const Hardware *hardware);
CellGrid *hardware_cells(const Hardware *hardware);

// What GET left in an array, in the present mode and colours; NULL if it holds no such picture.
Framebuffer *hardware_render_sprite(const Hardware *hardware, const guint8 *array, size_t size);

static inline int hardware_sprite_count(const Hardware *hardware) {
    return hardware->klass->sprite_count ? hardware->klass->sprite_count(hardware) : 0;
}

static inline SpriteInfo hardware_sprite(const Hardware *hardware, int index) {
    return hardware->klass->sprite(hardware, index);
}

// At its size on the screen, over the background colour. Free it with g_free().
static inline Framebuffer *hardware_draw_sprite(const Hardware *hardware, int index) {
    return hardware->klass->draw_sprite(hardware, index);
}

// The font in use. False where a program can't change it.
static inline bool hardware_font(const Hardware *hardware, FontInfo *font) {
    *font = hardware->klass->font ? hardware->klass->font(hardware) : (FontInfo){0};
    return font->count > 0;
}

// Its glyphs, FONT_SHEET_COLUMNS in a row. Free it with g_free().
static inline Framebuffer *hardware_draw_font(const Hardware *hardware) {
    return hardware->klass->draw_font(hardware);
}

// A quick test that needs no rendering: true only if the pictures are the same, wherever the cursors are.
bool hardware_looks_same(const Hardware *left, const Hardware *right);

enum {
    SAMPLE_COLOUR_LIMIT = 256, // a pixel's sample below this is the colour that POINT would give
    SAMPLE_OFF_SCREEN = SAMPLE_COLOUR_LIMIT,
};

// A sample is a number that changes when what is stored for one place does, and is cheap enough to take after
// every statement. The palette plays no part. A pixel of text is its whole character.
guint32 hardware_sample_cell(const Hardware *hardware, int column, int row);
guint32 hardware_sample_pixel(const Hardware *hardware, int x, int y);
