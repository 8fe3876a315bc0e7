// What the three Commodores share, for this folder's files.
//
// The state is in RAM, at the addresses where the ROM keeps it, so PEEK and POKE need no special cases: the
// program, the screen, the editor's cursor and line links, the key buffer. The chips' registers and colour
// memory are in a second bank. A Model says where one machine has each thing. Only the open files are apart.
#pragma once

#include "interp/builtins/call.h"
#include "interp/families/commodore/cia.h"
#include "interp/families/commodore/sid.h"

enum {
    CHIP_BANK = 0x10000, // added to the address of a register or of colour memory
    FILE_LIMIT = 10,
    SECTOR_BYTES = 256,
    KEY_BUFFER_SIZE = 10,
    JIFFY_MICROSECONDS = 16667,

    CODE_RETURN = 13,
    CODE_RIGHT = 29,
    SHIFTED = 0x80,
    REVERSED = 0x80, // in a screen code

    STATUS_TIMEOUT = 2,
    STATUS_DIFFERS = 16,
    STATUS_END = 64,
};

// The ROM's variables. An address of 0 is one that the machine lacks.
typedef struct {
    guint16 channel; // the file that PRINT or INPUT is using, or 0
    guint16 program, variables, arrays, arrays_end, strings, top, line, data_line, seed;
    guint16 status, file_count, clock;
    guint16 key_held, key_held_now, shift_keys, key_count, key_buffer;
    guint16 line_address, column, row, last_column, links, input_row, input_column;
    guint16 reverse, quote, inserts, colour, colour_address, screen_page, case_lock;
    guint16 registers; // that SYS passes
    guint16 file_number, unit, secondary, name, name_length, load_end;
    guint16 interrupt_vector; // BRK's and the NMI's follow it
} WorkArea;

typedef struct {
    guint16 address;
    guint8 byte;
} ColdByte;

typedef struct Commodore Commodore;

// What the video chip shows now. It has no padding, and is compared as bytes.
typedef struct {
    guint16 screen;
    guint16 shapes; // the font or the bitmap, as the model's `fetch` takes it
    guint8 columns, rows, glyph_height;
    gint8 shift_x, shift_y;
    guint8 backgrounds[4], border;
    bool is_lower_case, is_built_in;
    bool is_bitmap, is_multicolour, is_extended, is_inverted;
    bool is_blank, is_narrow, is_short;
    bool has_sprites;
} Display;

typedef struct {
    const WorkArea *work;
    int columns, rows, rows_per_line;
    guint16 screen, top;
    guint16 colours;     // colour memory; 0 if there is none
    int colour_count;    // that control codes can choose
    guint16 font_switch; // the register whose bit 1 chooses lower case
    const Rgb *palette;
    double pixel_aspect;
    const ColdByte *cold;   // ends at a zero byte
    const char *key_matrix; // the unshifted codes, by their place; NULL where a held key reads as its code
    guint8 no_key;
    int string_overhead;         // bytes beside each string's own
    bool clears_to_white;        // otherwise to the text colour
    bool folds_small_letters;    // codes 96 to 127 print as 32 to 63
    bool forgets_wrapped_prompt; // INPUT then reads the whole line
    bool ends_on_empty_answer;
    ProcessorClass processor;
    guint16 usr_jump;
    guint16 acknowledge; // the register that the ROM reads to end the timer's interrupt, or 0
    AddressRange video_chip;

    Display (*display)(const Commodore *cbm);
    guint8 (*fetch)(const Commodore *cbm,
                    guint16 address); // a byte of a shape, as the video chip sees memory
    // The chips and the ROM. Both return false for RAM.
    bool (*peek)(Machine *machine, guint16 address, guint8 *byte);
    bool (*poke)(Machine *machine, guint16 address, guint8 byte);
} Model;

typedef enum {
    UNIT_KEYBOARD,
    UNIT_TAPE,
    UNIT_SECOND_TAPE, // or the serial port
    UNIT_SCREEN,
    UNIT_PRINTER,
    UNIT_SECOND_PRINTER,
    UNIT_DISK = 8,
    UNIT_LAST_DISK = 11,
} Unit;

// It has no padding, and is compared as bytes.
typedef struct {
    guint8 number, unit, secondary;
    bool is_writing;
    guint8 is_directory, is_buffer, unused[2];
    guint32 position;
    DiskPath path; // empty unless a file was found or made
} OpenFile;

// What the disk drive's command channel reads.
typedef struct {
    guint8 code, track;
    guint8 position;   // in its message, or in the buffer
    bool reads_buffer; // after M-R
} DriveStatus;

// What the chips keep beyond their registers. It has no padding, and is compared as bytes.
typedef struct {
    Cia cias[2];
    Sid sid;
    gint64 hit_frames[2]; // by HitKind: the last in which they were looked for, or 0 if they have never been
                          // read
    guint8 hits[2];
    gint64 raster_due;  // the cycle at which the beam next comes to the line that interrupts
    gint64 last_tick;   // the jiffy of a VIC-20's or a PET's last interrupt
    guint8 video_flags; // the VIC-II's causes of an interrupt
    bool is_nmi_held, is_tick_masked;
    guint8 unused[3];
} Chips;

struct Commodore {
    Hardware hardware;
    const Model *model;
    guint16 colours; // of the editor's screen, which adding memory to a VIC-20 moves
    Chips chips;
    OpenFile files[FILE_LIMIT];
    guint8 file_count;
    guint8 input, output; // the numbers of the files in use; 0 for the keyboard and the screen
    guint8 line_end;      // while a line is being read from the screen, the column after its text
    bool is_reading_line;
    bool has_typed_line; // from which machine code is reading
    DriveStatus drive;
    char command[64]; // for the drive, so far
    guint8 command_length;
    guint8 buffer[SECTOR_BYTES]; // the drive's, which every file that is opened as # shares
};

static inline Commodore *commodore_of(const Machine *machine) {
    return (Commodore *)machine->hardware;
}

static inline const WorkArea *work_area(const Machine *machine) {
    return commodore_of(machine)->model->work;
}

static inline guint8 cbm_load(const Commodore *cbm, guint32 address) {
    const guint8 *page = ram_page(&cbm->hardware.ram, address);
    return page ? page[address % RAM_PAGE_BYTES] : 0;
}

static inline void cbm_store(Commodore *cbm, guint32 address, guint8 byte) {
    ram_own_page(&cbm->hardware.ram, address)[address % RAM_PAGE_BYTES] = byte;
}

static inline guint16 cbm_load_word(const Commodore *cbm, guint32 address) {
    return cbm_load(cbm, address) | cbm_load(cbm, address + 1) << 8;
}

static inline void cbm_store_word(Commodore *cbm, guint32 address, guint16 word) {
    cbm_store(cbm, address, word);
    cbm_store(cbm, address + 1, word >> 8);
}

static inline guint8 cbm_chip(const Commodore *cbm, guint16 address) {
    return cbm_load(cbm, CHIP_BANK + address);
}

// hardware.c

typedef enum {
    RESET_VIDEO = 1,
    RESET_SCREEN = 2, // the video chip and the editor
    RESET_CHIPS = 4,  // the others
    RESET_VECTORS = 8,
} ResetParts;

void commodore_reset(Machine *machine, ResetParts parts);

// Whether it is one of the two entry points of the routine that reads BASIC's text, which lies in RAM.
bool commodore_is_text_reader(guint16 address, guint16 first);

// For a machine whose one interrupt comes each jiffy. Scheduling follows a POKE that may bear on it.
void commodore_schedule_tick(Machine *machine);
void commodore_poll_tick(Machine *machine);

// c64.c, vic20.c and pet.c
extern const Model c64_model, vic20_model, pet_model;
extern const WorkArea version_2_work_area;
void c64_reset_timers(Commodore *cbm, gint64 clock);

// Adds the memory that a program needs, by its load address, which may be 0, or its size.
void vic20_expand(Commodore *cbm, guint16 load_address, size_t size);

// Where the processor finds what the VIC has at an address of its own.
guint16 vic20_address(guint16 address);

// editor.c
void editor_print(Commodore *cbm, guint8 code);
void editor_clear(Commodore *cbm);
void editor_home(Commodore *cbm);
void editor_scroll(Commodore *cbm);
void editor_erase_row(Commodore *cbm, int row);

// Finds the logical line again, after the row or the column has been set.
void editor_place_cursor(Commodore *cbm);

// Notes where an answer starts, types its keys, and after RETURN gives the line from the screen, up to a
// RETURN.
void editor_start_input(Commodore *cbm);
void editor_type(Commodore *cbm, guint8 code);
void editor_enter_line(Commodore *cbm);
guint8 editor_read(Commodore *cbm);

// font.c: a screen code in one of the two built-in fonts.
Glyph commodore_glyph(guint8 code, bool is_lower_case);

// A byte of the 4 KB that hold both fonts.
guint8 commodore_font_byte(guint16 offset);

// video.c: HardwareClass's own.
ScreenInfo video_screen(const Hardware *hardware);
void video_cells(const Hardware *hardware, Cell *cells);
void video_render(const Hardware *hardware, Framebuffer *frame);
bool video_looks_same(const Hardware *left, const Hardware *right);
guint32 video_sample_cell(const Hardware *hardware, int column, int row);
GBytes *video_memory(const Hardware *hardware);
FontInfo video_font(const Hardware *hardware);
Framebuffer *video_draw_font(const Hardware *hardware);
int video_point(const Hardware *hardware, int x, int y);

enum {
    PIXEL_FOREGROUND = 16, // added to a colour that sprites hit, and can go behind
    SPRITE_COUNT = 8,
};

// Without the sprites and the border.
guint8 video_pixel(const Commodore *cbm, const Display *display, int x, int y);
Framebuffer *video_new_frame(const Commodore *cbm, int width, int height);

// sprites.c

typedef enum {
    HIT_SPRITE,
    HIT_FOREGROUND,
} HitKind;

int sprites_count(const Hardware *hardware);
SpriteInfo sprites_describe(const Hardware *hardware, int index);
Framebuffer *sprites_draw_one(const Hardware *hardware, int index);
void sprites_draw(const Commodore *cbm, const Display *display, Framebuffer *frame);

// A bit for each sprite that hits something now.
guint8 sprites_hits(const Commodore *cbm, HitKind kind);

// keys.c. Keys that the host has typed ahead join the buffer in RAM whenever the program looks at it.
guint8 keys_code(Key key);
void keys_fill_buffer(Machine *machine);

// The first in the buffer, or 0. keys_get() goes on to the script of keys.
guint8 keys_take_buffered(Machine *machine);
guint8 keys_get(Machine *machine);

// Puts the script's next key in the buffer, if that is empty.
void keys_buffer_scripted(Machine *machine);
guint8 keys_peek_held(Machine *machine);
guint8 keys_peek_shift(const Machine *machine);

// The keyboard's matrix: a 0 bit for a held key in one of the lines that have a 0 bit in `selected`.
guint8 keys_scan(const Machine *machine, guint8 selected);

typedef enum {
    STICK_UP = 1,
    STICK_DOWN = 2,
    STICK_LEFT = 4,
    STICK_RIGHT = 8,
    STICK_FIRE = 16,
} Stick;

// The arrows, the four keys round them on a keypad, and Space or a button.
Stick keys_joystick(Machine *machine);

// memory.c
bool commodore_peek(Machine *machine, int address, guint8 *byte);
bool commodore_poke(Machine *machine, int address, guint8 byte);
Heap commodore_heap(const Machine *machine);
guint32 commodore_ticks(const Machine *machine);
void commodore_set_ticks(Machine *machine, guint32 ticks);
BasicError commodore_set_time(Call *call, Text digits);

// A byte that changes unpredictably with the clock, for a timer or a noise generator.
guint8 commodore_noise(const Machine *machine);
extern const Builtin commodore_memory_builtins[];

// console.c
extern const Console commodore_console;
BasicError console_print_argument(Call *call, guint index);
void commodore_answer(Machine *machine, Text line);

// CHRIN, which waits for a whole line from the keyboard.
BasicError console_read_character(Call *call, guint8 *code);

// files.c: the KERNAL's logical files. A byte goes to, or comes from, the one in use.
BasicError files_open(Call *call, OpenFile file, Text name);
BasicError files_close(Call *call, guint8 number);
BasicError files_use_for_input(Call *call, guint8 number);
BasicError files_use_for_output(Call *call, guint8 number);
void files_use_none(Commodore *cbm);
void files_forget(Commodore *cbm);
Unit files_input_unit(Commodore *cbm);
void files_print(Call *call, Text text);
guint8 files_read(Machine *machine);
extern const Builtin commodore_file_builtins[];

// drive.c: the names and the commands of the disk drive, over the machine's disk.

typedef struct {
    char name[17];
    char type, mode; // P, S, U or L, and R, W or A; 0 where it does not say
    bool replaces;
} FileRequest;

// "@0:SCORES,S,W"
FileRequest drive_parse(Text spelling);

// The file, or NULL. It may be a pattern.
const DiskEntry *drive_find(const Machine *machine, const FileRequest *request);

// Makes a file, or leaves `path` empty and says why in the drive's status.
BasicError drive_create(Call *call, const FileRequest *request, Text bytes, DiskPath *path);
BasicError drive_obey(Call *call, Text command);
void drive_report(Commodore *cbm, guint8 code, guint8 track);

// "00, OK,00,00"
char *drive_message(const Commodore *cbm);

enum {
    DRIVE_OK = 0,
    DRIVE_SCRATCHED = 1,
    DRIVE_PROTECTED = 26,
    DRIVE_SYNTAX = 31,
    DRIVE_NOT_FOUND = 62,
    DRIVE_EXISTS = 63,
    DRIVE_NO_SECTOR = 66,
    DRIVE_NO_CHANNEL = 70,
    DRIVE_FULL = 72,
};

// sectors.c
GString *sectors_list_directory(const Machine *machine);

// False if a disk has no such sector.
bool sectors_read(const Machine *machine, int track, int sector, guint8 bytes[SECTOR_BYTES]);

// programs.c
void commodore_load_program(Machine *machine, const Program *program);
void commodore_edit_program(Machine *machine, const Program *program);
extern const Builtin commodore_program_builtins[];

// The KERNAL's LOAD and SAVE. LOAD sets the end, and takes NO_ADDRESS for the start that the file gives.
BasicError programs_load_memory(Call *call, int unit, Text name, bool verifies, AddressRange *range);
BasicError programs_save_memory(Call *call, int unit, Text name, AddressRange range);

// kernal.c
extern const RomRoutine c64_routines[], vic20_routines[], pet_routines[];

// rom.c
extern const RomRoutine c64_basic_routines[], vic20_basic_routines[], pet_basic_routines[];
extern const Basic6502 c64_basic, pet_basic; // the VIC-20's is the C64's
extern const Builtin commodore_rom_builtins[];
