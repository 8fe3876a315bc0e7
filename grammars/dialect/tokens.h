// The terminals of the grammar. The scanner produces all of them, and grammar.js reads its externals from
// here.
#pragma once

// X(name, name in the grammar): lower case is a named node, anything else an anonymous one.
#define TOKENS(X)                                                                                            \
    X(NEWLINE, "_newline")                                                                                   \
    X(LINE_NUMBER, "line_number")                                                                            \
    X(LINE_REFERENCE, "line_reference")                                                                      \
    X(NUMBER, "number")                                                                                      \
    X(STRING, "string")                                                                                      \
    X(NAME_WHOLE, "_name_whole")                                                                             \
    X(NAME_START, "_name_start")                                                                             \
    X(NAME_MORE, "_name_more")                                                                               \
    X(NAME_SUFFIX, "_name_suffix")                                                                           \
    X(COMMENT, "comment")                                                                                    \
    X(APOSTROPHE_COMMENT, "apostrophe_comment")                                                              \
    X(DATA_TEXT, "data_text")                                                                                \
    X(SKIPPED_TEXT, "skipped_text")                                                                          \
    X(COLON, ":")                                                                                            \
    X(COMMA, ",")                                                                                            \
    X(SEMICOLON, ";")                                                                                        \
    X(OPEN_BRACKET, "(")                                                                                     \
    X(CLOSE_BRACKET, ")")                                                                                    \
    X(HASH, "#")                                                                                             \
    X(AT, "@")                                                                                               \
    X(EQUALS, "=")                                                                                           \
    X(COMPARISON, "comparison")                                                                              \
    X(PLUS, "+")                                                                                             \
    X(MINUS, "-")                                                                                            \
    X(TIMES, "*")                                                                                            \
    X(SLASH, "/")                                                                                            \
    X(BACKSLASH, "\\")                                                                                       \
    X(CARET, "^")                                                                                            \
    X(MOD, "MOD")                                                                                            \
    X(NOT, "NOT")                                                                                            \
    X(AND, "AND")                                                                                            \
    X(OR, "OR")                                                                                              \
    X(XOR, "XOR")                                                                                            \
    X(EQV, "EQV")                                                                                            \
    X(IMP, "IMP")                                                                                            \
    X(AS, "AS")                                                                                              \
    X(CHAIN, "CHAIN")                                                                                        \
    X(COMMON, "COMMON")                                                                                      \
    X(DATA, "DATA")                                                                                          \
    X(DEF, "DEF")                                                                                            \
    X(ELSE, "ELSE")                                                                                          \
    X(FIELD, "FIELD")                                                                                        \
    X(FN, "FN")                                                                                              \
    X(FOR, "FOR")                                                                                            \
    X(GOSUB, "GOSUB")                                                                                        \
    X(GOTO, "GOTO")                                                                                          \
    X(IF, "IF")                                                                                              \
    X(INPUT, "INPUT")                                                                                        \
    X(LEN, "LEN")                                                                                            \
    X(LET, "LET")                                                                                            \
    X(MID, "MID$")                                                                                           \
    X(NEXT, "NEXT")                                                                                          \
    X(ON, "ON")                                                                                              \
    X(ON_ERROR, "ON ERROR")                                                                                  \
    X(OPEN, "OPEN")                                                                                          \
    X(PLACE, "at_keyword")                                                                                   \
    X(PRINT, "PRINT")                                                                                        \
    X(STEP, "STEP")                                                                                          \
    X(THEN, "THEN")                                                                                          \
    X(TO, "TO")                                                                                              \
    X(USING, "USING")                                                                                        \
    X(FUNCTION, "function_keyword")                                                                          \
    X(SPACING, "spacing_keyword")                                                                            \
    X(COMMAND, "command_keyword")                                                                            \
    X(GRAPHICS, "graphics_keyword")                                                                          \
    X(RANGE, "range_keyword")                                                                                \
    X(SETTING, "setting_keyword")                                                                            \
    X(JUSTIFY, "justify_keyword")                                                                            \
    X(CALL, "call_keyword")                                                                                  \
    X(VARIABLES, "variables_keyword")                                                                        \
    X(DEFTYPE, "deftype_keyword")                                                                            \
    X(RESUMING, "resuming_keyword")                                                                          \
    X(EDITING, "editing_keyword")                                                                            \
    X(EVENT, "event_keyword")                                                                                \
    X(SWITCH, "switch_keyword")                                                                              \
    X(ACTION, "action_keyword")                                                                              \
    X(TIGHT_PREFIX, "tight_prefix")                                                                          \
    X(OPEN_OPTION, "open_option")                                                                            \
    X(UNEXPECTED, "unexpected") /* valid nowhere: it marks where a line stops making sense */

typedef enum {
#define X(name, text) TOKEN_##name,
    TOKENS(X)
#undef X
    TOKEN_NONE,
} Token;
