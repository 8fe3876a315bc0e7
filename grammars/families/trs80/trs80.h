// Level II BASIC 1.3 on a TRS-80 Model I with 48 KB, alone and with Disk BASIC.
#pragma once

#include "grammars/listing/container.h"
#include "grammars/listing/format.h"

#define TRS80_NUMBERS                                                                                        \
    (NUMBERS_INTEGERS | NUMBERS_DOUBLES | NUMBERS_NEGATIVE_ADDRESSES | NUMBERS_VAL_SIGN_FAULT)

// Addresses. A word is stored low byte first.
enum {
    TRS80_PRINTER_PORT = 14312,
    TRS80_KEYBOARD = 14336,
    TRS80_SCREEN = 15360,
    TRS80_RAM = 16384,
    TRS80_KEYS_SEEN = 16438,
    TRS80_CURSOR = 16416,
    TRS80_UNDER_CURSOR = 16418,
    TRS80_PAGE_LENGTH = 16424,
    TRS80_PRINTED_LINES = 16425,
    TRS80_VIDEO_MODE = 16445,
    TRS80_USR_ADDRESS = 16526,
    TRS80_PENDING_KEY = 16537,
    TRS80_ERROR = 16538,
    TRS80_PRINTER_COLUMN = 16539,
    TRS80_OUTPUT_DEVICE = 16540,
    TRS80_LINE_WIDTH = 16541,
    TRS80_LAST_ZONE = 16542,
    TRS80_STRINGS_POINTER = 16544,
    TRS80_CURRENT_LINE = 16546,
    TRS80_PROGRAM_POINTER = 16548,
    TRS80_COLUMN = 16550,
    TRS80_RANDOM_STATE = 16554,
    TRS80_VALUE_TYPE = 16559,
    TRS80_TOP_POINTER = 16561,
    TRS80_VARIABLES_POINTER = 16633,
    TRS80_ARRAYS_POINTER = 16635,
    TRS80_FREE_POINTER = 16637,
    TRS80_DATA_POINTER = 16639,
    TRS80_TYPE_TABLE = 16641,
    TRS80_ACCUMULATOR = 16673, // an integer, or a single; a double starts four bytes lower
    TRS80_PROGRAM_START = 17129,
    TRS80_DISK_PROGRAM_START = 27174,
};

extern const Dialect dialect_trs80, dialect_trs80disk;

// ERR/2+1 for an error, and the error that ERROR raises for a number.
int trs80_error_number(const Dialect *dialect, BasicError error);
BasicError trs80_error_numbered(const Dialect *dialect, int number);

// manual.c
extern const Manual trs80_manual;
extern const NamedAddress trs80_addresses[];

// tokenised.c and disks.c
extern const Format format_trs80_tokenised, format_trs80_cassette;
extern const ContainerFormat container_trs80_tape, container_trs80_disk;

DialectGuess trs80_guess(const Listing *listing);
