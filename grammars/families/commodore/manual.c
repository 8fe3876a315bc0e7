// What help says of the Commodore BASICs.
#include "grammars/dialect/manual.h"
#include "grammars/families/commodore/commodore.h"
#include "grammars/families/commodore/petscii.h"

static const KeywordHelp help[] = {
    {KW_CLOSE, "CLOSE file", "Closes a file."},
    {KW_CLR, "CLR", "Forgets all variables, arrays and open loops, and makes READ start again."},
    {KW_CMD, "CMD file[, items]", "Sends what PRINT and LIST show to an open file, until a PRINT#."},
    {KW_FOR, NULL, "The stack holds 9 open loops."},
    {KW_FRE, "FRE(x)", "The bytes that are free. Add 65536 if it is negative."},
    {KW_GET, "GET [#file,] variable[,variable...]",
     "Takes one key, or \"\" if none is waiting; or one byte of a file. It does not wait."},
    {KW_GO, "GO TO line", "Another spelling of GOTO."},
    {KW_GOSUB, NULL, "The stack holds 23 open calls."},
    {KW_INPUT_FILE, "INPUT#file, variable[,variable...]", "Reads values from an open file."},
    {KW_LOAD, "LOAD [name$[, device[, secondary address]]]",
     "Loads a program, and in a run starts it with the variables kept. Device 1 is the tape and 8 the disk. "
     "A secondary address of 1 loads a file where it was saved from."},
    {KW_OPEN, "OPEN file[, device[, secondary address[, name$]]]",
     "Device 0 is the keyboard, 1 the tape, 3 the screen, 4 the printer and 8 the disk, whose secondary "
     "address 15 takes commands."},
    {KW_PRINT_FILE, "PRINT#file[, items]", "As PRINT, but to an open file."},
    {KW_RND, "RND(x)",
     "A fraction from 0 up to 1. A positive x gives the next in the sequence, 0 takes one from the timers, "
     "and a negative x sets the seed."},
    {KW_SAVE, "SAVE [name$[, device[, secondary address]]]",
     "Saves the program. Device 1 is the tape and 8 the disk."},
    {KW_ST, "ST", "The status of the last input or output: 64 at the end of a file."},
    {KW_SYS, "SYS address", "Calls machine code."},
    {KW_TI, "TI", "The clock, in sixtieths of a second."},
    {KW_TI_STRING, "TI$\nTI$=\"hhmmss\"", "The clock, as six digits."},
    {KW_VERIFY, "VERIFY [name$[, device]]", "Compares the program with a saved one."},
    {KW_WAIT, "WAIT address, mask[, inverted]",
     "Waits until one of the mask's bits is set there, after turning over those of the third argument."},
    {KW_NONE},
};

static const KeywordHelp disk_help[] = {
    {KW_APPEND, "APPEND#file, name$", "Opens a disk file, to write at its end."},
    {KW_BACKUP, "BACKUP Dn TO Dn", "Copies a whole disk."},
    {KW_CATALOG, "CATALOG [Dn]", "Lists the files on the disk."},
    {KW_COLLECT, "COLLECT [Dn]", "Frees the blocks of files that were never closed."},
    {KW_CONCAT, "CONCAT from$ TO to$", "Adds one disk file to the end of another."},
    {KW_COPY, "COPY from$ TO to$", "Copies a disk file."},
    {KW_DCLOSE, "DCLOSE [#file]", "Closes a disk file, or all of them."},
    {KW_DIRECTORY, "DIRECTORY [Dn]", "Lists the files on the disk."},
    {KW_DLOAD, "DLOAD name$", "Loads a program from the disk."},
    {KW_DOPEN, "DOPEN#file, name$[, Llength][, W]",
     "Opens a disk file: to read, to write (W), or with records of that length."},
    {KW_DS, "DS", "The disk drive's error number, or 0."},
    {KW_DS_STRING, "DS$", "The disk drive's message."},
    {KW_DSAVE, "DSAVE name$", "Saves the program on the disk."},
    {KW_HEADER, "HEADER name$, Dn[, Iid]", "Formats a disk."},
    {KW_RECORD, "RECORD#file, record[, byte]", "Moves to a record of a relative file."},
    {KW_RENAME, "RENAME old$ TO new$", "Renames a disk file."},
    {KW_SCRATCH, "SCRATCH name$", "Deletes a disk file."},
    {KW_NONE},
};

static const CodeGroup code_groups[] = {
    {"Cursor and screen", "\x93\x13\x91\x11\x9d\x1d\x12\x92\x94\x14\x0e\x8e\x08\x09"},
    {"Colours", "\x90\x05\x1c\x9f\x9c\x1e\x1f\x9e\x81\x95\x96\x97\x98\x99\x9a\x9b"},
    {"Function keys", "\x85\x89\x86\x8a\x87\x8b\x88\x8c"},
    {"With Shift",
     "\xc1\xc2\xc3\xc4\xc5\xc6\xc7\xc8\xc9\xca\xcb\xcc\xcd\xce\xcf\xd0"
     "\xd1\xd2\xd3\xd4\xd5\xd6\xd7\xd8\xd9\xda\xc0\xdb\xdd\xba\xa9\xff",
     true},
    {"With the Commodore key",
     "\xa1\xa2\xa3\xa4\xa5\xa6\xa7\xa8\xaa\xab\xac\xad\xae\xaf\xb0\xb1"
     "\xb2\xb3\xb4\xb5\xb6\xb7\xb8\xb9\xbb\xbc\xbd\xbe\xbf\xdc\xdf",
     true},
    {NULL},
};

static guint8 chord(KeyModifier modifier, char key) {
    g_autofree char *escape = g_strdup_printf("{%s-%c}", modifier == MODIFIER_SHIFT ? "SHIFT" : "CBM", key);
    g_autoptr(GString) code = g_string_new(NULL);
    bool is_known = false;
    petscii_notation.read(0, text_of(escape), code, &is_known);
    return is_known ? code->str[0] : 0;
}

static const Keycaps keycaps = {code_groups, petscii_spell, chord, .shifted_home = 147};

const Manual commodore_manual = {
    {help, disk_help}, .keycaps = &keycaps, .proofreaders = commodore_proofreaders};
