// The inside of the Apple, for this folder.
//
// Programs POKE the monitor's and Applesoft's variables freely, so those live in RAM at their own addresses,
// and every routine copes with any value there. The struct holds only what no address shows.
#pragma once

#include "interp/builtins/basic6502.h"

// The monitor's and Applesoft's variables
enum {
    IS_STRING = 17,
    IS_INTEGER = 18,
    PEN_COLOUR = 28,
    WINDOW_LEFT = 32,
    WINDOW_WIDTH = 33,
    WINDOW_TOP = 34,
    WINDOW_BOTTOM = 35,
    CURSOR_COLUMN = 36,
    CURSOR_ROW = 37,
    PEN_ROW_ADDRESS = 38, // of either kind of graphics
    ROW_ADDRESS = 40,
    LINE_END_COLUMN = 44,
    LINE_END_ROW = 45,
    BLOCK_COLOUR = 48, // in both halves of the byte...
    PEN_MASK = 48,     // ...or, in hi-res, the dot's bit with bit 7
    INVERSE_MASK = 50,
    PROMPT = 51,
    OUTPUT_HOOK = 54,
    INPUT_HOOK = 56,
    KEY_COUNTER = 78,
    INTEGER = 80,
    PROGRAM_START = 103,
    VARIABLES_START = 105,
    MEMORY_TOP = 115,
    PROGRAM_END = 175,
    TEXT_POINTER = 184,
    TRAP_SWITCH = 216,
    ERROR_LINE = 218,
    ERROR_STATEMENT = 220,
    ERROR_CODE = 222,
    ERROR_STACK = 223,
    PEN_X = 224,
    PEN_Y = 226,
    HIRES_COLOUR = 228,
    PEN_COLUMN = 229,
    HIRES_PAGE = 230,
    SHAPE_SCALE = 231,
    SHAPE_TABLE = 232,
    COLLISIONS = 234,
    PRINT_DELAY = 241,
    FLASH_MASK = 243,
    SHAPE_ROTATION = 249,
    INPUT_BUFFER = 0x200,
};

// The memory map, with the entry points that the hooks may hold
enum {
    TEXT_PAGE = 0x400,
    HIRES_PAGE_BYTES = 0x2000,
    DOS_START = 0x9D00,
    DOS_INPUT = 0x9E81,
    DOS_OUTPUT = 0x9EBD,
    DOS_OUTPUT_HOOK = 0xAA53, // where DOS passes characters on to
    DOS_INPUT_HOOK = 0xAA55,
    IO_START = 0xC000,
    SLOT_BYTES = 0x100,
    QUEUE_ENTRY = 0xCFF0, // no machine's: our routine that hands queued characters to a program's own hook
    KEYBOARD_INPUT = 0xFD1B,
    SCREEN_OUTPUT = 0xFDF0,
    CARD_MEMORY = 0x10000, // of the 80-column card, which holds the even columns
};

enum {
    COLUMNS = 40,
    ROWS = 24,
    MIXED_ROWS = 20, // of graphics, over the text
    DOTS_IN_BYTE = 7,
    HIRES_WIDTH = 280,
    HIRES_HEIGHT = 192,
    HIGH_BIT = 0x80, // of an ordinary character
    CODE_BELL = 0x87,
    CODE_RETURN = 0x8D,
    CODE_BLANK = 0xA0,
};

typedef enum {
    SHOWS_GRAPHICS = 1,
    SHOWS_MIXED = 2,
    SHOWS_PAGE_2 = 4,
    SHOWS_HIRES = 8,
    SHOWS_80_COLUMNS = 16,
} Switches;

// What DOS will do with the next character that is printed.
typedef enum {
    DOS_AT_LINE_START,
    DOS_IN_COMMAND,
    DOS_IN_LINE,
    DOS_AFTER_KEY,
    DOS_WRITING,
    DOS_WRITING_AT_LINE_START,
    DOS_AFTER_FILE_INPUT,
} DosState;

enum {
    FILE_NAME_SIZE = 32,
    OPEN_FILE_LIMIT = 16,
    NOTED_FILE_LIMIT = 32,
    QUEUE_LIMIT = 256,
};

// An unused one has no name.
typedef struct {
    char name[FILE_NAME_SIZE];
    DiskPath path;
    guint32 position;
    guint16 record_length;
    guint16 is_written; // in this opening
} OpenFile;

// What a run has done to a file that the machine's disk can't show: see files.c.
typedef struct {
    char name[FILE_NAME_SIZE];
    bool is_locked, is_deleted;
} NotedFile;

typedef struct {
    OpenFile files[OPEN_FILE_LIMIT];
    NotedFile noted[NOTED_FILE_LIMIT];
    guint8 state;      // a DosState
    guint8 file_limit; // MAXFILES
    guint8 current;    // the file of READ or WRITE
    guint8 command_length;
    guint8 echoes; // MON
    bool is_reading;
    bool is_prodos; // the program came from there, and so any PRINT may start a command
    guint8 unused;
} Dos;

// It has no padding, and is compared as bytes.
typedef struct {
    gint64 paddles_moved, paddles_triggered; // on the clock
    gint32 paddles[2];                       // in microseconds of travel from the middle
    LineNumber handler;                      // of ONERR
    guint16 queue_length;                    // characters that wait for a program's own output hook
    guint16 code_to_run;                     // after them, for BRUN; or 0
    guint16 program_address;                 // where the running program was put
    guint8 queue[QUEUE_LIMIT];
    guint8 switches;
    guint8 key; // the keyboard's latch
    bool speaker_is_high;
    bool hook_is_behind_dos; // while the queue is being handed over
    guint8 unused[2];
    Dos dos;
} AppleState;

typedef struct {
    Hardware hardware;
    AppleState state;
    guint32 busy; // microseconds that the screen's routines have taken, until apple_spend() counts them
} Apple;

static inline Apple *apple_of(const Machine *machine) {
    return (Apple *)machine->hardware;
}

static inline guint8 apple_load(const Apple *apple, guint32 address) {
    const guint8 *page = ram_page(&apple->hardware.ram, address);
    return page ? page[address % RAM_PAGE_BYTES] : 0;
}

static inline guint16 apple_load_word(const Apple *apple, guint16 address) {
    return apple_load(apple, address) | apple_load(apple, (guint16)(address + 1)) << 8;
}

static inline void apple_store(Apple *apple, guint32 address, guint8 byte) {
    if ((guint16)address < IO_START)
        ram_own_page(&apple->hardware.ram, address)[address % RAM_PAGE_BYTES] = byte;
}

static inline void apple_store_word(Apple *apple, guint16 address, guint16 word) {
    apple_store(apple, address, word);
    apple_store(apple, (guint16)(address + 1), word >> 8);
}

// Defines a function of either kind whose body also has `apple`, and whose time is counted.
#define APPLE_COMMAND(name)                                                                                  \
    static BasicError name##_in(Call *call, Apple *apple);                                                   \
    static BasicError name(Call *call) {                                                                     \
        return apple_spend(call->machine, name##_in(call, apple_of(call->machine)));                         \
    }                                                                                                        \
    static BasicError name##_in(G_GNUC_UNUSED Call *call, G_GNUC_UNUSED Apple *apple)

#define APPLE_ROUTINE(name)                                                                                  \
    static BasicError name##_in(Call *call, Apple *apple, Cpu *cpu);                                         \
    static BasicError name(Call *call, Cpu *cpu) {                                                           \
        return apple_spend(call->machine, name##_in(call, apple_of(call->machine), cpu));                    \
    }                                                                                                        \
    static BasicError name##_in(G_GNUC_UNUSED Call *call, G_GNUC_UNUSED Apple *apple, G_GNUC_UNUSED Cpu *cpu)

// hardware.c. Moves the clock on by `busy`, sounds the bells, and passes `outcome` through.
BasicError apple_spend(Machine *machine, BasicError outcome);

// text.c: the monitor's screen routines, which keep to the text window

guint16 text_row_address(guint8 row);
guint32 text_cursor_address(const Apple *apple);
void text_find_row(Apple *apple, guint8 row); // sets ROW_ADDRESS
void text_move_to_row(Apple *apple, guint8 row);
void text_reset_window(Apple *apple, guint8 top);
void text_clear_row(Apple *apple, guint8 column);
void text_clear_rest(Apple *apple);
void text_home(Apple *apple);
void text_scroll(Apple *apple);
void text_up(Apple *apple);
void text_down(Apple *apple);
void text_left(Apple *apple);
void text_right(Apple *apple);
void text_return(Apple *apple);
void text_put(Apple *apple, guint8 code);   // as it is
void text_print(Apple *apple, guint8 code); // through the inverse mask
void text_start_card(Apple *apple);
void text_print_on_card(Apple *apple, guint8 code);
char text_character(guint8 code); // the ASCII that a byte of the screen shows

// graphics.c

void lores_start(Apple *apple);
void lores_clear(Apple *apple, guint8 last_row);
void lores_set_colour(Apple *apple, guint8 colour);
void lores_fill(Apple *apple, guint8 left, guint8 right, guint8 top, guint8 bottom);
guint8 lores_colour_at(Apple *apple, guint8 column, guint8 row);

guint16 hires_row_offset(guint8 y);
void hires_start(Machine *machine, int page);
void hires_fill(Machine *machine, guint8 colour);
void hires_set_colour(Apple *apple, guint8 number);
void hires_move(Apple *apple, guint16 x, guint8 y);
void hires_plot(Apple *apple);
void hires_line(Apple *apple, guint16 x, guint8 y);
void hires_find_pen(Apple *apple);
void hires_draw(Apple *apple, guint16 shape, guint8 rotation, bool inverts);

typedef enum {
    STEP_UP,
    STEP_RIGHT,
    STEP_DOWN,
    STEP_LEFT,
} Step;

void hires_step(Apple *apple, Step step);
extern const Builtin apple_graphics_builtins[];

// shapes.c

// Calls `visit` for each step of the shape at `address`, and returns its size in bytes.
typedef void StepVisitor(void *context, Step step, bool plots);
guint shape_walk(const Apple *apple, guint16 address, guint8 rotation, guint8 scale, StepVisitor *visit,
                 void *context);
guint16 shape_address(const Apple *apple, guint8 number);
int shapes_count(const Hardware *hardware);
SpriteInfo shapes_describe(const Hardware *hardware, int index);
Framebuffer *shapes_draw_one(const Hardware *hardware, int index);

// video.c

extern const Rgb apple_palette[16];
ScreenInfo apple_screen(const Hardware *hardware);
void apple_cells(const Hardware *hardware, Cell *cells);
void apple_render(const Hardware *hardware, Framebuffer *frame);
bool apple_looks_same(const Hardware *left, const Hardware *right);
guint32 apple_sample_cell(const Hardware *hardware, int column, int row);
int apple_point(const Hardware *hardware, int x, int y);
GBytes *apple_video_memory(const Hardware *hardware);

// memory.c

bool apple_peek(Machine *machine, int address, guint8 *byte);
bool apple_poke(Machine *machine, int address, guint8 byte);
Heap apple_heap(const Machine *machine);
VariableLayout apple_variable_layout(Machine *machine);
void apple_load_program(Machine *machine, const Program *program);
void apple_edit_program(Machine *machine, const Program *program);
guint16 apple_text_address(Machine *machine, guint32 offset);         // of a place in the program's text
StatementId apple_statement_after(Machine *machine, guint16 address); // the first that starts beyond it
guint8 apple_read_paddle(Machine *machine, int number);

// How long a key took is the only chance that the machine has, and programs seed RND with it.
guint16 apple_key_count(const Machine *machine);

// Takes the key in the latch, or else the next. False if there is none.
bool apple_take_key(Machine *machine, guint8 *code);
extern const Builtin apple_memory_builtins[];

// console.c

// COUT: to whatever the output hook leads to. What is for the program's own code waits in the queue.
BasicError apple_output(Call *call, guint8 code);
void apple_output_through(Machine *machine, guint16 hook, guint8 code); // any hook but DOS's
BasicError apple_print(Call *call, Text text);                          // as Applesoft does
void apple_print_message(Machine *machine, const char *text);           // the same, outside any statement
bool apple_is_own_code(const Machine *machine, guint16 address);
BasicError apple_select_slot(Call *call, guint16 hook, int slot);

// RDKEY and GETLN, which may wait. The line goes to the machine's Answer and to the input buffer.
BasicError apple_read_key(Call *call, guint8 *code);
BasicError apple_read_line(Call *call, bool prompts);
void apple_answer(Machine *machine, Text line);
RomFunction apple_hand_over;
extern const Console apple_console;
extern const Builtin apple_console_builtins[];

// errors.c

guint8 apple_stack_pointer(const Machine *machine); // between statements
void apple_unwind(Machine *machine, guint8 stack_pointer);
// Where the original would start it again: at its IF, or at the first variable of its NEXT.
StatementId apple_statement_start(const Program *program, StatementId id);
BasicError apple_error_of_code(guint8 code);
extern const ErrorHandling apple_errors;
extern const Builtin apple_error_builtins[];

// dos.c

void dos_connect(Apple *apple);
BasicError dos_output(Call *call, guint8 code);
void dos_start_print(Apple *apple);
BasicError dos_show_catalog(Call *call);

// Called for each character that is read. `code` is left alone unless it comes from a file.
BasicError dos_input(Call *call, guint8 *code);
bool dos_gives_input(const Apple *apple);

// files.c

typedef enum {
    FILE_TEXT = 'T',
    FILE_INTEGER = 'I',
    FILE_APPLESOFT = 'A',
    FILE_BINARY = 'B',
} FileType;

const DiskEntry *files_find(const Machine *machine, const char *name); // NULL if there is none
FileType files_type(const DiskEntry *file);
bool files_is_locked(const Machine *machine, const char *name);
BasicError files_put(Call *call, const char *name, Text bytes, DiskPath *path);
BasicError files_delete(Call *call, const char *name);
void files_lock(Machine *machine, const char *name, bool is_locked);
GStrv files_list(const Machine *machine);

// arguments.c: what follows the text pointer
guint8 apple_next_character(Call *call);
void apple_pass_character(Call *call);
BasicError apple_evaluate(Call *call, Value *value);
BasicError apple_find_variable(Call *call, Cpu *cpu);

// monitor.c and rom.c

extern const RomRoutine apple_monitor_routines[];
extern const ProcessorClass apple_processor;
extern const Builtin apple_rom_builtins[];

// Calls machine code with the stack as deep as BASIC's is.
BasicError apple_call(Call *call, guint16 address);

// For a ROM routine that has printed: it ends by handing the queue over.
BasicError apple_finish_printing(Call *call, Cpu *cpu, BasicError outcome);
