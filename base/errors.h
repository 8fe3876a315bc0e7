// The errors that a BASIC program can meet, in any dialect.
#pragma once

// X(name, GW-BASIC's ERR, two-letter code of the small BASICs, GW-BASIC's message)
#define BASIC_ERRORS(X)                                                                                      \
    X(NEXT_WITHOUT_FOR, 1, "NF", "NEXT without FOR")                                                         \
    X(SYNTAX, 2, "SN", "Syntax error")                                                                       \
    X(RETURN_WITHOUT_GOSUB, 3, "RG", "RETURN without GOSUB")                                                 \
    X(OUT_OF_DATA, 4, "OD", "Out of DATA")                                                                   \
    X(ILLEGAL_FUNCTION_CALL, 5, "FC", "Illegal function call")                                               \
    X(OVERFLOW, 6, "OV", "Overflow")                                                                         \
    X(OUT_OF_MEMORY, 7, "OM", "Out of memory")                                                               \
    X(UNDEFINED_LINE, 8, "UL", "Undefined line number")                                                      \
    X(SUBSCRIPT, 9, "BS", "Subscript out of range")                                                          \
    X(DUPLICATE_DEFINITION, 10, "DD", "Duplicate Definition")                                                \
    X(DIVISION_BY_ZERO, 11, "/0", "Division by zero")                                                        \
    X(ILLEGAL_DIRECT, 12, "ID", "Illegal direct")                                                            \
    X(TYPE_MISMATCH, 13, "TM", "Type mismatch")                                                              \
    X(OUT_OF_STRING_SPACE, 14, "OS", "Out of string space")                                                  \
    X(STRING_TOO_LONG, 15, "LS", "String too long")                                                          \
    X(STRING_TOO_COMPLEX, 16, "ST", "String formula too complex")                                            \
    X(CANT_CONTINUE, 17, "CN", "Can't continue")                                                             \
    X(UNDEFINED_FUNCTION, 18, "UF", "Undefined user function")                                               \
    X(NO_RESUME, 19, NULL, "No RESUME")                                                                      \
    X(RESUME_WITHOUT_ERROR, 20, NULL, "RESUME without error")                                                \
    X(MISSING_OPERAND, 22, "MO", "Missing operand")                                                          \
    X(LINE_BUFFER_OVERFLOW, 23, NULL, "Line buffer overflow")                                                \
    X(DEVICE_TIMEOUT, 24, NULL, "Device Timeout")                                                            \
    X(DEVICE_FAULT, 25, NULL, "Device Fault")                                                                \
    X(FOR_WITHOUT_NEXT, 26, NULL, "FOR without NEXT")                                                        \
    X(OUT_OF_PAPER, 27, NULL, "Out of paper")                                                                \
    X(WHILE_WITHOUT_WEND, 29, NULL, "WHILE without WEND")                                                    \
    X(WEND_WITHOUT_WHILE, 30, NULL, "WEND without WHILE")                                                    \
    X(FIELD_OVERFLOW, 50, NULL, "FIELD overflow")                                                            \
    X(INTERNAL, 51, NULL, "Internal error")                                                                  \
    X(BAD_FILE_NUMBER, 52, NULL, "Bad file number")                                                          \
    X(FILE_NOT_FOUND, 53, NULL, "File not found")                                                            \
    X(BAD_FILE_MODE, 54, "FM", "Bad file mode")                                                              \
    X(FILE_ALREADY_OPEN, 55, NULL, "File already open")                                                      \
    X(DEVICE_IO, 57, "IO", "Device I/O error")                                                               \
    X(FILE_ALREADY_EXISTS, 58, NULL, "File already exists")                                                  \
    X(DISK_FULL, 61, NULL, "Disk full")                                                                      \
    X(INPUT_PAST_END, 62, NULL, "Input past end")                                                            \
    X(BAD_RECORD_NUMBER, 63, NULL, "Bad record number")                                                      \
    X(BAD_FILE_NAME, 64, NULL, "Bad file name")                                                              \
    X(DIRECT_STATEMENT_IN_FILE, 66, NULL, "Direct statement in file")                                        \
    X(TOO_MANY_FILES, 67, NULL, "Too many files")                                                            \
    X(DEVICE_UNAVAILABLE, 68, NULL, "Device Unavailable")                                                    \
    X(COMMUNICATION_OVERFLOW, 69, NULL, "Communication buffer overflow")                                     \
    X(PERMISSION_DENIED, 70, NULL, "Permission Denied")                                                      \
    X(DISK_NOT_READY, 71, NULL, "Disk not Ready")                                                            \
    X(DISK_MEDIA, 72, NULL, "Disk media error")                                                              \
    X(ADVANCED_FEATURE, 73, NULL, "Advanced Feature")                                                        \
    X(RENAME_ACROSS_DISKS, 74, NULL, "Rename across disks")                                                  \
    X(PATH_ACCESS, 75, NULL, "Path/File access error")                                                       \
    X(PATH_NOT_FOUND, 76, NULL, "Path not found")                                                            \
    /* Those that GW-BASIC lacks, past the reach of its ERROR. 256 is the interpreter's. */                  \
    X(FILE_DATA, 257, NULL, "Bad data in file")                                                              \
    X(NOT_INPUT_FILE, 258, NULL, "Not an input file")                                                        \
    X(NOT_OUTPUT_FILE, 259, NULL, "Not an output file")                                                      \
    X(ILLEGAL_DEVICE, 260, NULL, "Illegal device number")                                                    \
    X(VERIFY, 261, NULL, "Verify error")                                                                     \
    X(NOT_A_FIELD, 262, NULL, "Set to a string outside a field")                                             \
    X(PAST_END_OF_RECORD, 263, NULL, "Past the end of the record")

// ERROR n can raise any value up to 255, named here or not.
typedef enum {
    ERR_NONE = 0,
#define X(name, number, code, message) ERR_##name = (number),
    BASIC_ERRORS(X)
#undef X
    ERR_LIMIT,
} BasicError;

// "SN", or NULL for an error that the small BASICs lack.
const char *basic_error_code(BasicError error);

// "Syntax error", or "Unprintable error" for a number without a name.
const char *basic_error_message(BasicError error);
