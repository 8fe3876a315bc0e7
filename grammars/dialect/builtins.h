// The built-in functions and commands of every dialect, with their parameters.
//
// A signature has a letter for each parameter (see ParameterKind). Those after `|` may be left out, and a
// final
// `*` lets the last one repeat. Coordinates count as two numbers, and punctuation such as `#` or AS leaves no
// trace, so LINE (a,b)-(c,d),e has the arguments a, b, c, d and e.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    PARAMETER_NONE = 0, // past the end of the signature
    PARAMETER_NUMBER = 'n',
    PARAMETER_STRING = 's',
    PARAMETER_ANY = 'x',
    PARAMETER_FILE = 'f',          // a number, after an optional #
    PARAMETER_VARIABLE = 'v',      // of any type; may be read and written
    PARAMETER_STRING_TARGET = 't', // a string variable, changed in place
    PARAMETER_ARRAY_READ = 'a',    // a whole array, or an element that marks where to start
    PARAMETER_ARRAY_WRITTEN = 'b',
    PARAMETER_ARRAY_NAME = 'e', // a whole array whose values are not touched
    PARAMETER_WORD = 'w', // such as BF or XOR: kept in the statement's `word`, while the argument is NULL
} ParameterKind;

// Where a dialect has one numeric type, every numeric result is of that type.
typedef enum {
    RESULT_INTEGER,
    RESULT_SINGLE,
    RESULT_DOUBLE,
    RESULT_STRING,
    RESULT_AS_ARGUMENT,
} ResultKind;

// X(name, result, signature)
#define FUNCTIONS(X)                                                                                         \
    X(ABS, AS_ARGUMENT, "n")                                                                                 \
    X(ASC, INTEGER, "s")                                                                                     \
    X(ATN, SINGLE, "n")                                                                                      \
    X(CDBL, DOUBLE, "n")                                                                                     \
    X(CHR, STRING, "n")                                                                                      \
    X(CINT, INTEGER, "n")                                                                                    \
    X(COS, SINGLE, "n")                                                                                      \
    X(CSNG, SINGLE, "n")                                                                                     \
    X(CSRLIN, INTEGER, "")                                                                                   \
    X(CVD, DOUBLE, "s")                                                                                      \
    X(CVI, INTEGER, "s")                                                                                     \
    X(CVS, SINGLE, "s")                                                                                      \
    X(DATE, STRING, "")                                                                                      \
    X(DRIVE_MESSAGE, STRING, "")                                                                             \
    X(DRIVE_STATUS, INTEGER, "")                                                                             \
    X(END_OF_FILE, INTEGER, "n")                                                                             \
    X(ENVIRON, STRING, "x")                                                                                  \
    X(ERDEV, INTEGER, "")                                                                                    \
    X(ERDEV_NAME, STRING, "")                                                                                \
    X(ERL, SINGLE, "")                                                                                       \
    X(ERR, INTEGER, "")                                                                                      \
    X(EXP, SINGLE, "n")                                                                                      \
    X(EXTERR, INTEGER, "n")                                                                                  \
    X(FIX, AS_ARGUMENT, "n")                                                                                 \
    X(FRE, SINGLE, "x")                                                                                      \
    X(FREE_GRANULES, INTEGER, "n")                                                                           \
    X(HEX, STRING, "n")                                                                                      \
    X(INKEY, STRING, "")                                                                                     \
    X(INP, INTEGER, "n")                                                                                     \
    X(INPUT, STRING, "n|f")                                                                                  \
    X(INSTR, INTEGER, "nss") /* the start is NULL when it is left out */                                     \
    X(INT, AS_ARGUMENT, "n")                                                                                 \
    X(IOCTL, STRING, "f")                                                                                    \
    X(LEFT, STRING, "sn")                                                                                    \
    X(LEN, INTEGER, "s")                                                                                     \
    X(LOC, SINGLE, "n")                                                                                      \
    X(LOF, SINGLE, "n")                                                                                      \
    X(LOG, SINGLE, "n")                                                                                      \
    X(LPOS, INTEGER, "x")                                                                                    \
    X(MEM, SINGLE, "")                                                                                       \
    X(MID, STRING, "sn|n")                                                                                   \
    X(MKD, STRING, "n")                                                                                      \
    X(MKI, STRING, "n")                                                                                      \
    X(MKS, STRING, "n")                                                                                      \
    X(OCT, STRING, "n")                                                                                      \
    X(PDL, INTEGER, "n")                                                                                     \
    X(PEEK, INTEGER, "n")                                                                                    \
    X(PEN, INTEGER, "n")                                                                                     \
    X(PLAY, INTEGER, "n")                                                                                    \
    X(PMAP, SINGLE, "nn")                                                                                    \
    X(POINT, SINGLE, "n|n")                                                                                  \
    X(POINT_BLOCK, INTEGER, "nn")                                                                            \
    X(POS, INTEGER, "x")                                                                                     \
    X(PPOINT, INTEGER, "nn")                                                                                 \
    X(RIGHT, STRING, "sn")                                                                                   \
    X(RND, SINGLE, "n")                                                                                      \
    X(RND_OPTIONAL, SINGLE, "|n")                                                                            \
    X(RND_WHOLE, SINGLE, "n") /* RND(6) throws a die */                                                      \
    X(SCREEN, INTEGER, "nn|n")                                                                               \
    X(SCRN, INTEGER, "nn")                                                                                   \
    X(SGN, INTEGER, "n")                                                                                     \
    X(SIN, SINGLE, "n")                                                                                      \
    X(SPACE, STRING, "n")                                                                                    \
    X(SQR, SINGLE, "n")                                                                                      \
    X(STATUS, INTEGER, "")                                                                                   \
    X(STICK, INTEGER, "n")                                                                                   \
    X(STR, STRING, "n")                                                                                      \
    X(STRIG, INTEGER, "n")                                                                                   \
    X(STRING, STRING, "nx")                                                                                  \
    X(TAN, SINGLE, "n")                                                                                      \
    X(TICKS, SINGLE, "")                                                                                     \
    X(TIME, STRING, "")                                                                                      \
    X(TIMER, SINGLE, "")                                                                                     \
    X(USR, AS_ARGUMENT, "x")                                                                                 \
    X(VAL, DOUBLE, "s")                                                                                      \
    X(VARPTR, INTEGER, "v")                                                                                  \
    X(VARPTR_FILE, INTEGER, "f")                                                                             \
    X(VARPTR_STRING, STRING, "v")

// X(name, coordinates that it starts with, signature)
#define COMMANDS(X)                                                                                          \
    X(BEEP, 0, "")                                                                                           \
    X(BLOAD, 0, "s|n")                                                                                       \
    X(BSAVE, 0, "snn")                                                                                       \
    X(CALL, 0, "n|v*")                                                                                       \
    X(CHAIN, 0, "s|nwnn") /* file, line, ALL, and DELETE's range; CHAIN MERGE differs in its keyword */      \
    X(CHDIR, 0, "s")                                                                                         \
    X(CIRCLE, 2, "nnn|nnnn")                                                                                 \
    X(CIRCLE_TURNS, 2, "nnn|nnnn") /* colour, height over width, and an arc's ends in turns */               \
    X(CLEAR, 0, "|nn")                                                                                       \
    X(CLEAR_EXTENDED, 0, "|nnnn")                                                                            \
    X(CLOAD, 0, "|sn")                                                                                       \
    X(CLOAD_ARRAY, 0, "b|s")                                                                                 \
    X(CLOSE, 0, "|f*")                                                                                       \
    X(CLOSE_DEVICE, 0, "n")                                                                                  \
    X(CLS, 0, "|n")                                                                                          \
    X(CLS_PLAIN, 0, "")                                                                                      \
    X(COLOR, 0, "|nnn")                                                                                      \
    X(COLOR_PEN, 0, "|nn")                                                                                   \
    X(CONT, 0, "")                                                                                           \
    X(COPY_FILE, 0, "s|s")                                                                                   \
    X(CSAVE, 0, "|s")                                                                                        \
    X(CSAVE_ARRAY, 0, "a|s")                                                                                 \
    X(DATE, 0, "s")                                                                                          \
    X(DEF_SEG, 0, "|n")                                                                                      \
    X(DEF_USR, 0, "n")                                                                                       \
    X(DIR, 0, "|n")                                                                                          \
    X(DISK, 0, "") /* DOPEN and its kin, whose arguments are not kept */                                     \
    X(DOS_COMMAND, 0, "s|x*")                                                                                \
    X(DRAW, 0, "s")                                                                                          \
    X(DRAW_SHAPE, 0, "n|nn") /* XDRAW differs in its keyword */                                              \
    X(DRIVE, 0, "n")                                                                                         \
    X(EDITING, 0, "|x*") /* LIST, DELETE and their kin, told apart by the keyword */                         \
    X(ENVIRON, 0, "s")                                                                                       \
    X(ERASE, 0, "e*")                                                                                        \
    X(ERROR, 0, "n")                                                                                         \
    X(EXEC, 0, "|nx*")  /* machine code may read arguments of its own */                                     \
    X(FIELD, 0, "f|x*") /* widths and string variables by turns */                                           \
    X(FILES, 0, "|s")                                                                                        \
    X(FILE_BUFFERS, 0, "|nn")                                                                                \
    X(GET_CHARACTER, 0, "") /* built as an INPUT */                                                          \
    X(GET_IMAGE, 4, "nnnnb")                                                                                 \
    X(GET_RECORD, 0, "f|n")                                                                                  \
    X(GET_RECTANGLE, 4, "nnnnb|w")                                                                           \
    X(GR, 0, "")                                                                                             \
    X(HGR, 0, "") /* HGR2 differs in its keyword */                                                          \
    X(HIMEM, 0, "n")                                                                                         \
    X(HLIN, 0, "nnn")                                                                                        \
    X(HOME, 0, "")                                                                                           \
    X(HPLOT, 0, "|n*") /* x and y by turns; the first two are NULL after a bare TO */                        \
    X(HPLOT_COLOR, 0, "n")                                                                                   \
    X(HTAB, 0, "n")                                                                                          \
    X(IOCTL, 0, "fs")                                                                                        \
    X(KEY, 0, "ns")                                                                                          \
    X(KILL, 0, "s")                                                                                          \
    X(LCOPY, 0, "|n")                                                                                        \
    X(LINE, 4, "|nnnnnwn")    /* the first point is NULL when it is left out */                              \
    X(LINE_PEN, 4, "|nnnnww") /* `word` is PSET or PRESET, and `second_word` B or BF */                      \
    X(LOAD, 0, "s|w")                                                                                        \
    X(LOAD_DEVICE, 0, "|snn") /* VERIFY differs in its keyword */                                            \
    X(LOCATE, 0, "|nnnnn")                                                                                   \
    X(LOCK, 0, "f|nn")                                                                                       \
    X(LOMEM, 0, "n")                                                                                         \
    X(LSET, 0, "ts")                                                                                         \
    X(MERGE, 0, "s")                                                                                         \
    X(MID, 0, "tn|ns") /* the length may be NULL; the last argument is the replacement */                    \
    X(MKDIR, 0, "s")                                                                                         \
    X(MOTOR, 0, "|n")                                                                                        \
    X(NAME, 0, "ss")                                                                                         \
    X(NEW, 0, "")                                                                                            \
    X(NOISE, 0, "nnn")                                                                                       \
    X(NULLS, 0, "n")                                                                                         \
    X(OPEN, 0, "sf|n") /* file, number, record length; `word` is the mode */                                 \
    X(OPEN_BY_MODE, 0, "sf|sn")                                                                              \
    X(OPEN_DEVICE, 0, "n|nns") /* number, device, secondary address, name */                                 \
    X(OPEN_SHORT, 0, "sfs|n")                                                                                \
    X(OPTION_BASE, 0, "n")                                                                                   \
    X(OUT, 0, "nn")                                                                                          \
    X(PAINT, 2, "nn|xns")                                                                                    \
    X(PAINT_PLAIN, 2, "nn|nn")                                                                               \
    X(PALETTE, 0, "|nn")                                                                                     \
    X(PALETTE_USING, 0, "a")                                                                                 \
    X(PCLEAR, 0, "n")                                                                                        \
    X(PCLS, 0, "|n")                                                                                         \
    X(PCOPY, 0, "nn")                                                                                        \
    X(PLAY, 0, "s")                                                                                          \
    X(PLAY_VOICES, 0, "|sss")                                                                                \
    X(PLOT, 0, "nn")                                                                                         \
    X(PLOT_COLOR, 0, "n")                                                                                    \
    X(PMODE, 0, "|nn")                                                                                       \
    X(POKE, 0, "nn")                                                                                         \
    X(POP, 0, "")                                                                                            \
    X(PRESET, 2, "nn|n")                                                                                     \
    X(PRESET_POINT, 2, "nn|n")                                                                               \
    X(PSET, 2, "nn|n")                                                                                       \
    X(PSET_POINT, 2, "nn|n") /* the colour is inside the brackets */                                         \
    X(PUT_IMAGE, 2, "nna|w")                                                                                 \
    X(PUT_RECORD, 0, "f|n")                                                                                  \
    X(PUT_RECTANGLE, 4, "nnnna|w")                                                                           \
    X(RANDOMIZE, 0, "|n")                                                                                    \
    X(RESEED, 0, "")                                                                                         \
    X(READ_SECTOR, 0, "nnnvv")                                                                               \
    X(RESET_BLOCK, 2, "nn")                                                                                  \
    X(RESET_FILES, 0, "")                                                                                    \
    X(RMDIR, 0, "s")                                                                                         \
    X(ROT, 0, "n")                                                                                           \
    X(RSET, 0, "ts")                                                                                         \
    X(RUN_FILE, 0, "s|w")                                                                                    \
    X(SAVE, 0, "s|w")                                                                                        \
    X(SAVE_DEVICE, 0, "|snn")                                                                                \
    X(SAVE_MEMORY, 0, "snnn")                                                                                \
    X(SAVE_TAPE, 0, "|sw")                                                                                   \
    X(SCALE, 0, "n")                                                                                         \
    X(SCREEN, 0, "|nnnnn")                                                                                   \
    X(SCREEN_SET, 0, "|nn") /* text or graphics, and the set of colours */                                   \
    X(SELECT_SLOT, 0, "n")  /* PR# and IN# */                                                                \
    X(SET_BLOCK, 3, "nnn")                                                                                   \
    X(SET_PLAIN_BLOCK, 2, "nn")                                                                              \
    X(SHELL, 0, "|s")                                                                                        \
    X(SKIPF, 0, "|s")                                                                                        \
    X(SOUND, 0, "nn")                                                                                        \
    X(SOUND_VOICES, 0, "nn|nn")                                                                              \
    X(SPEED, 0, "n")                                                                                         \
    X(SWAP, 0, "vv")                                                                                         \
    X(SWITCH, 0, "|n") /* KEY(1) ON, BEEP OFF, KEY LIST: the keyword is the subject and `word` the state */  \
    X(SYSTEM, 0, "")                                                                                         \
    X(TERM, 0, "")                                                                                           \
    X(TEXT, 0, "")                                                                                           \
    X(TEXT_STYLE, 0, "") /* NORMAL, INVERSE and FLASH */                                                     \
    X(TICKS, 0, "n")                                                                                         \
    X(TIME, 0, "s")                                                                                          \
    X(TROFF, 0, "")                                                                                          \
    X(TRON, 0, "")                                                                                           \
    X(UNLOAD, 0, "|n")                                                                                       \
    X(UNLOCK, 0, "f|nn")                                                                                     \
    X(VIEW, 4, "|nnnnnn") /* VIEW SCREEN differs in its keyword */                                           \
    X(VIEW_PRINT, 0, "|nn")                                                                                  \
    X(VLIN, 0, "nnn")                                                                                        \
    X(VTAB, 0, "n")                                                                                          \
    X(WAIT, 0, "nn|n")                                                                                       \
    X(WIDTH, 0, "x|n") /* columns and rows, or a device's name and its columns */                            \
    X(WIDTH_FILE, 0, "fn")                                                                                   \
    X(WIDTH_LPRINT, 0, "n")                                                                                  \
    X(WRITE_SECTOR, 0, "nnnss")                                                                              \
    X(WINDOW, 4, "|nnnn") /* WINDOW SCREEN differs in its keyword */

typedef enum {
    FUNCTION_NONE,
#define X(name, result, signature) FUNCTION_##name,
    FUNCTIONS(X)
#undef X
} Function;

typedef enum {
    COMMAND_NONE,
#define X(name, coordinates, signature) COMMAND_##name,
    COMMANDS(X)
#undef X
} Command;

typedef const char *Signature;

Signature function_signature(Function function);
ResultKind function_result(Function function);
Signature command_signature(Command command);
guint command_coordinate_count(Command command);

ParameterKind signature_parameter(Signature signature, guint position);
guint signature_required_count(Signature signature);

// G_MAXUINT when the last parameter repeats.
guint signature_allowed_count(Signature signature);

// The whole numbers that an argument may be; any other is an illegal function call. Lint and the interpreter
// both read these. A table of them ends at a row without a role.
typedef struct {
    Function function;
    Command command;
    guint position;
    int low, high;
    const char *role;
} ArgumentRange;
