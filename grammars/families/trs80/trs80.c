// The ROM has a token for each of Disk BASIC's words too, so the two dialects share one table.
#include "grammars/families/trs80/trs80.h"

#include "grammars/dialect/lexicon.h"

static const WordEntry words[] = {
    {KW_END, 0x80},
    {KW_FOR, 0x81},
    {KW_RESET, 0x82, .command = COMMAND_RESET_BLOCK},
    {KW_SET, 0x83, .command = COMMAND_SET_PLAIN_BLOCK},
    {KW_CLS, 0x84, .command = COMMAND_CLS_PLAIN},
    {KW_CMD, 0x85, .command = COMMAND_DOS_COMMAND, .token = TOKEN_COMMAND},
    {KW_RANDOM, 0x86, .command = COMMAND_RESEED, .token = TOKEN_COMMAND},
    {KW_NEXT, 0x87},
    {KW_DATA, 0x88},
    {KW_INPUT, 0x89},
    {KW_DIM, 0x8A},
    {KW_READ, 0x8B},
    {KW_LET, 0x8C},
    {KW_GOTO, 0x8D},
    {KW_RUN, 0x8E},
    {KW_IF, 0x8F},
    {KW_RESTORE, 0x90},
    {KW_GOSUB, 0x91},
    {KW_RETURN, 0x92},
    {KW_REM, 0x93},
    {KW_STOP, 0x94},
    {KW_ELSE, 0x95},
    {KW_TRON, 0x96},
    {KW_TROFF, 0x97},
    {KW_DEFSTR, 0x98},
    {KW_DEFINT, 0x99},
    {KW_DEFSNG, 0x9A},
    {KW_DEFDBL, 0x9B},
    {KW_LINE, 0x9C, .command = COMMAND_NEW, .token = TOKEN_OPEN_OPTION},
    {KW_EDIT, 0x9D},
    {KW_ERROR, 0x9E},
    {KW_RESUME, 0x9F},
    {KW_OUT, 0xA0},
    {KW_ON, 0xA1},
    {KW_OPEN, 0xA2},
    {KW_FIELD, 0xA3},
    {KW_GET, 0xA4, .command = COMMAND_GET_RECORD, .token = TOKEN_COMMAND},
    {KW_PUT, 0xA5, .command = COMMAND_PUT_RECORD, .token = TOKEN_COMMAND},
    {KW_CLOSE, 0xA6},
    {KW_LOAD, 0xA7},
    {KW_MERGE, 0xA8},
    {KW_NAME, 0xA9, .command = COMMAND_EDITING, .token = TOKEN_EDITING},
    {KW_KILL, 0xAA},
    {KW_LSET, 0xAB},
    {KW_RSET, 0xAC},
    {KW_SAVE, 0xAD},
    {KW_SYSTEM, 0xAE},
    {KW_LPRINT, 0xAF},
    {KW_DEF, 0xB0},
    {KW_POKE, 0xB1},
    {KW_PRINT, 0xB2},
    {KW_CONT, 0xB3},
    {KW_LIST, 0xB4},
    {KW_LLIST, 0xB5},
    {KW_DELETE, 0xB6},
    {KW_AUTO, 0xB7},
    {KW_CLEAR, 0xB8},
    {KW_CLOAD, 0xB9},
    {KW_CSAVE, 0xBA},
    {KW_NEW, 0xBB},
    {KW_TAB, 0xBC},
    {KW_TO, 0xBD},
    {KW_FN, 0xBE},
    {KW_USING, 0xBF},
    {KW_VARPTR, 0xC0},
    {KW_USR, 0xC1},
    {KW_ERL, 0xC2},
    {KW_ERR, 0xC3},
    {KW_STRING, 0xC4},
    {KW_INSTR, 0xC5},
    {KW_POINT, 0xC6, .function = FUNCTION_POINT_BLOCK},
    {KW_TIME, 0xC7, .token = TOKEN_FUNCTION},
    {KW_MEM, 0xC8},
    {KW_INKEY, 0xC9},
    {KW_THEN, 0xCA},
    {KW_NOT, 0xCB},
    {KW_STEP, 0xCC},
    {KW_AND, 0xD2},
    {KW_OR, 0xD3},
    {KW_SGN, 0xD7},
    {KW_INT, 0xD8},
    {KW_ABS, 0xD9},
    {KW_FRE, 0xDA},
    {KW_INP, 0xDB},
    {KW_POS, 0xDC},
    {KW_SQR, 0xDD},
    {KW_RND, 0xDE, .function = FUNCTION_RND_WHOLE},
    {KW_LOG, 0xDF},
    {KW_EXP, 0xE0},
    {KW_COS, 0xE1},
    {KW_SIN, 0xE2},
    {KW_TAN, 0xE3},
    {KW_ATN, 0xE4},
    {KW_PEEK, 0xE5},
    {KW_CVI, 0xE6},
    {KW_CVS, 0xE7},
    {KW_CVD, 0xE8},
    {KW_END_OF_FILE, 0xE9},
    {KW_LOC, 0xEA},
    {KW_LOF, 0xEB},
    {KW_MKI, 0xEC},
    {KW_MKS, 0xED},
    {KW_MKD, 0xEE},
    {KW_CINT, 0xEF},
    {KW_CSNG, 0xF0},
    {KW_CDBL, 0xF1},
    {KW_FIX, 0xF2},
    {KW_LEN, 0xF3},
    {KW_STR, 0xF4},
    {KW_VAL, 0xF5},
    {KW_ASC, 0xF6},
    {KW_CHR, 0xF7},
    {KW_LEFT, 0xF8},
    {KW_RIGHT, 0xF9},
    {KW_MID, 0xFA},
    {KW_GOTO, 0x8D, .spelling = "GO TO"},
    {KW_ON_ERROR},
    {KW_ON_ERROR, .spelling = "ONERROR"},
    {KW_NONE},
};

static const WordEntry disk_phrases[] = {
    {KW_AS},
    {KW_DEF_USR},
    {KW_DEF_USR, .spelling = "DEFUSR"},
    {KW_LINE_INPUT},
    {KW_LINE_INPUT, .spelling = "LINEINPUT"},
    {KW_NONE},
};

static const Keyword disk_keywords[] = {
    KW_CLOSE, KW_CMD,  KW_CVD,  KW_CVI,  KW_CVS,  KW_DEF,  KW_END_OF_FILE, KW_FIELD, KW_FN,  KW_GET,
    KW_INSTR, KW_KILL, KW_LINE, KW_LOAD, KW_LOC,  KW_LOF,  KW_LSET,        KW_MERGE, KW_MKD, KW_MKI,
    KW_MKS,   KW_NAME, KW_OPEN, KW_PUT,  KW_RSET, KW_SAVE, KW_TIME,        KW_NONE,
};

// A token is listed as the first symbol that has it.
static const SymbolCode symbol_codes[] = {
    {'+', 0xCD}, {'-', 0xCE}, {'*', 0xCF}, {'/', 0xD0},    {'[', 0xD1}, {'^', 0xD1},
    {'>', 0xD4}, {'=', 0xD5}, {'<', 0xD6}, {'\'', 0x93FB}, {0},
};

// Braille has the two columns of three that a block has, and is in every font.
static const Charset charset = {
    CHARSET_ASCII u"⠀⠁⠈⠉⠂⠃⠊⠋⠐⠑⠘⠙⠒⠓⠚⠛⠄⠅⠌⠍⠆⠇⠎⠏⠔⠕⠜⠝⠖⠗⠞⠟⠠⠡⠨⠩⠢⠣⠪⠫⠰⠱⠸⠹⠲⠳⠺⠻⠤⠥⠬⠭⠦⠧⠮⠯⠴⠵⠼⠽⠶⠷⠾⠿",
    192,
    64,
    u"↑[",
};

// Errors

enum {
    LAST_SHARED_ERROR = ERR_CANT_CONTINUE,
    FIRST_DISK_ERROR = ERR_FIELD_OVERFLOW,
    LAST_DISK_ERROR = ERR_TOO_MANY_FILES,
    UNPRINTABLE = 21, // a number that has no name
};

// Those that follow the seventeen that every Microsoft BASIC numbers alike.
static const struct {
    BasicError error;
    const char *code;
} later_errors[] = {
    {ERR_NO_RESUME, "NR"},           {ERR_RESUME_WITHOUT_ERROR, "RW"},
    {(BasicError)UNPRINTABLE, "UE"}, {ERR_MISSING_OPERAND, "MO"},
    {ERR_FILE_DATA, "FD"},           {ERR_ADVANCED_FEATURE, "L3"},
};

static bool is_disk_error(const Dialect *dialect, int error) {
    return !dialect->stub_keywords && error >= FIRST_DISK_ERROR && error <= LAST_DISK_ERROR;
}

// 0 for one that the dialect lacks.
static int own_number(const Dialect *dialect, BasicError error) {
    for (guint i = 0; i < G_N_ELEMENTS(later_errors); i++) {
        if (later_errors[i].error == error)
            return LAST_SHARED_ERROR + 1 + (int)i;
    }
    return is_disk_error(dialect, error) ? (int)error + 1 : (int)error <= LAST_SHARED_ERROR ? (int)error : 0;
}

int trs80_error_number(const Dialect *dialect, BasicError error) {
    return own_number(dialect, error) ?: own_number(dialect, (BasicError)UNPRINTABLE);
}

BasicError trs80_error_numbered(const Dialect *dialect, int number) {
    if (number <= LAST_SHARED_ERROR)
        return (BasicError)number;
    if (number <= LAST_SHARED_ERROR + (int)G_N_ELEMENTS(later_errors))
        return later_errors[number - LAST_SHARED_ERROR - 1].error;
    return (BasicError)(is_disk_error(dialect, number - 1) ? number - 1 : UNPRINTABLE);
}

static const char *error_code(BasicError error) {
    int number = own_number(&dialect_trs80, error);
    return number > LAST_SHARED_ERROR ? later_errors[number - LAST_SHARED_ERROR - 1].code
           : number > 0               ? basic_error_code(error)
                                      : NULL;
}

static const char *error_message(BasicError error) {
    bool is_named = own_number(&dialect_trs80disk, error) || error == ERR_UNDEFINED_FUNCTION;
    return is_named ? basic_error_message(error) : NULL;
}

static const RuntimeTraits runtime = {
    .zone_width = 16,
    .empty_answer_skips_input = true,
    .finishes_line_before_break = true,
    .parameters_are_local = true,
    .limits_memory = true,
    .limits_strings = true,
    .string_temporaries = 10,
    .newline_blanks_row = true,
    .misreads_compared_join = true,
    .has_percent_fields = true,
    .trace_brackets = "<>",
    .work_microseconds = 400,
};

static const ArgumentRange ranges[] = {
    {FUNCTION_INP, 0, 0, 0, 255, "port"},
    {FUNCTION_POINT_BLOCK, 0, 0, 0, 127, "column"},
    {FUNCTION_POINT_BLOCK, 0, 1, 0, 47, "row"},
    {FUNCTION_RND_WHOLE, 0, 0, 0, G_MAXINT16, "limit"},
    {0, COMMAND_CLEAR, 0, 0, G_MAXINT16, "string space"},
    {0, COMMAND_OUT, 0, 0, 255, "port"},
    {0, COMMAND_OUT, 1, 0, 255, "value"},
    {0, COMMAND_RESET_BLOCK, 0, 0, 127, "column"},
    {0, COMMAND_RESET_BLOCK, 1, 0, 47, "row"},
    {0, COMMAND_SET_PLAIN_BLOCK, 0, 0, 127, "column"},
    {0, COMMAND_SET_PLAIN_BLOCK, 1, 0, 47, "row"},
    {0},
};

#define REGIONS(program)                                                                                     \
    (const MemoryRegion[]) {                                                                                 \
        {REGION_ROM, 0, 12287}, {REGION_UNUSED, 12288, 14303}, {REGION_CHIP, 14304, TRS80_SCREEN - 1},       \
            {REGION_SCREEN, TRS80_SCREEN, TRS80_RAM - 1}, {REGION_PROGRAM, program, G_MAXUINT16}, {          \
            0                                                                                                \
        }                                                                                                    \
    }

#define SHARED_TRAITS                                                                                        \
    .symbol_codes = symbol_codes, .significant_letters = 2, .last_line_number = 65529,                       \
    .longest_typed_line = 255, .charset = &charset, .then_is_optional = true, .bracket_is_power = true,      \
    .print_at_repeats = true, .has_line_feeds = true, .random = RANDOM_DICE_24_BITS,                         \
    .for_assigns_first = true, .has_missing_operand_error = true, .ranges = ranges, .manual = &trs80_manual, \
    .runtime = &runtime, .types_capitals = true,                                                             \
    .control_codes = "\x0E\x0F\x17\x18\x19\x1A\x1B\x1C\x1D\x1E\x1F", .print_positions = 1024,                \
    .addresses = trs80_addresses, .string_space = 50

const Dialect dialect_trs80 = {
    .name = "trs80",
    .title = "TRS-80 Level II BASIC",
    .machine = "the TRS-80",
    .words = {words},
    .stub_keywords = disk_keywords,
    .symbols = "@'#&",
    .extended_keywords = (const Keyword[]){KW_IF, KW_RESUME, KW_NONE},
    .lexicon = &(Lexicon){0},
    .numbers = TRS80_NUMBERS | NUMBERS_DECIMAL_ONLY,
    .messages = {error_code, "?", " ERROR", " IN ", "BREAK", "?REDO"},
    .regions = REGIONS(TRS80_PROGRAM_START),
    .program_start = TRS80_PROGRAM_START,
    .memories = {{"a 16K TRS-80", 15570}, {"a 48K TRS-80", 48338}},
    SHARED_TRAITS,
};

const Dialect dialect_trs80disk = {
    .name = "trs80disk",
    .title = "TRS-80 Disk BASIC",
    .machine = "the TRS-80 with Disk BASIC",
    .words = {words, disk_phrases},
    .symbols = "@'#&",
    .extended_keywords = (const Keyword[]){KW_FN, KW_IF, KW_MID, KW_RESUME, KW_RUN, KW_NONE},
    .lexicon = &(Lexicon){0},
    .numbers = TRS80_NUMBERS,
    .messages = {error_message, "", "", " in ", "Break", "?REDO"},
    .regions = REGIONS(TRS80_DISK_PROGRAM_START),
    .program_start = TRS80_DISK_PROGRAM_START,
    .program_start_varies = true,
    .memories = {{"a 32K TRS-80 with a disk", 21909}, {"a 48K TRS-80 with a disk", 38293}},
    SHARED_TRAITS,
};
