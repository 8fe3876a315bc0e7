// Every keyword of every dialect. A dialect's table says which of them it has.
#pragma once

// X(name, spelling, token, function, command). A space in a spelling stands for one or more blanks.
#define KEYWORDS(X)                                                                                          \
    X(ABS, "ABS", NONE, ABS, NONE)                                                                           \
    X(AND, "AND", AND, NONE, NONE)                                                                           \
    X(AS, "AS", AS, NONE, NONE)                                                                              \
    X(ASC, "ASC", NONE, ASC, NONE)                                                                           \
    X(ATN, "ATN", NONE, ATN, NONE)                                                                           \
    X(AUDIO, "AUDIO", COMMAND, NONE, NONE)                                                                   \
    X(AUTO, "AUTO", EDITING, NONE, EDITING)                                                                  \
    X(BACKUP, "BACKUP", NONE, NONE, NONE)                                                                    \
    X(BEEP, "BEEP", COMMAND, NONE, BEEP)                                                                     \
    X(BLOAD, "BLOAD", COMMAND, NONE, BLOAD)                                                                  \
    X(BSAVE, "BSAVE", COMMAND, NONE, BSAVE)                                                                  \
    X(CALL, "CALL", CALL, NONE, CALL)                                                                        \
    X(CALLS, "CALLS", CALL, NONE, CALL)                                                                      \
    X(CATALOG, "CATALOG", NONE, NONE, NONE)                                                                  \
    X(CDBL, "CDBL", NONE, CDBL, NONE)                                                                        \
    X(CHAIN, "CHAIN", CHAIN, NONE, CHAIN)                                                                    \
    X(CHAIN_MERGE, "CHAIN MERGE", CHAIN, NONE, CHAIN)                                                        \
    X(CHDIR, "CHDIR", COMMAND, NONE, CHDIR)                                                                  \
    X(CHR, "CHR$", NONE, CHR, NONE)                                                                          \
    X(CINT, "CINT", NONE, CINT, NONE)                                                                        \
    X(CIRCLE, "CIRCLE", GRAPHICS, NONE, CIRCLE)                                                              \
    X(CLEAR, "CLEAR", COMMAND, NONE, CLEAR)                                                                  \
    X(CLOAD, "CLOAD", COMMAND, NONE, CLOAD)                                                                  \
    X(CLOADM, "CLOADM", COMMAND, NONE, CLOAD)                                                                \
    X(CLOAD_ARRAY, "CLOAD*", COMMAND, NONE, CLOAD_ARRAY)                                                     \
    X(CLOSE, "CLOSE", COMMAND, NONE, CLOSE)                                                                  \
    X(CLR, "CLR", COMMAND, NONE, CLEAR)                                                                      \
    X(CLS, "CLS", COMMAND, NONE, CLS)                                                                        \
    X(CMD, "CMD", PRINT, NONE, NONE)                                                                         \
    X(COLLECT, "COLLECT", NONE, NONE, NONE)                                                                  \
    X(COLOR, "COLOR", COMMAND, NONE, COLOR)                                                                  \
    X(COM, "COM", COMMAND, NONE, NONE)                                                                       \
    X(COMMON, "COMMON", COMMON, NONE, NONE)                                                                  \
    X(CONCAT, "CONCAT", NONE, NONE, NONE)                                                                    \
    X(CONT, "CONT", COMMAND, NONE, CONT)                                                                     \
    X(COPY, "COPY", NONE, NONE, NONE)                                                                        \
    X(COS, "COS", NONE, COS, NONE)                                                                           \
    X(CSAVE, "CSAVE", COMMAND, NONE, CSAVE)                                                                  \
    X(CSAVEM, "CSAVEM", COMMAND, NONE, SAVE_MEMORY)                                                          \
    X(CSAVE_ARRAY, "CSAVE*", COMMAND, NONE, CSAVE_ARRAY)                                                     \
    X(CSNG, "CSNG", NONE, CSNG, NONE)                                                                        \
    X(CSRLIN, "CSRLIN", NONE, CSRLIN, NONE)                                                                  \
    X(CVD, "CVD", NONE, CVD, NONE)                                                                           \
    X(CVI, "CVI", NONE, CVI, NONE)                                                                           \
    X(CVN, "CVN", NONE, CVS, NONE)                                                                           \
    X(CVS, "CVS", NONE, CVS, NONE)                                                                           \
    X(DATA, "DATA", DATA, NONE, NONE)                                                                        \
    X(DATE, "DATE$", SETTING, DATE, DATE)                                                                    \
    X(DCLOSE, "DCLOSE", NONE, NONE, NONE)                                                                    \
    X(DEF, "DEF", DEF, NONE, NONE)                                                                           \
    X(DEFDBL, "DEFDBL", DEFTYPE, NONE, NONE)                                                                 \
    X(DEFINT, "DEFINT", DEFTYPE, NONE, NONE)                                                                 \
    X(DEFSNG, "DEFSNG", DEFTYPE, NONE, NONE)                                                                 \
    X(DEFSTR, "DEFSTR", DEFTYPE, NONE, NONE)                                                                 \
    X(DEF_SEG, "DEF SEG", SETTING, NONE, DEF_SEG)                                                            \
    X(DEF_USR, "DEF USR", SETTING, NONE, DEF_USR)                                                            \
    X(DEL, "DEL", EDITING, NONE, EDITING)                                                                    \
    X(DELETE, "DELETE", EDITING, NONE, EDITING)                                                              \
    X(DIM, "DIM", VARIABLES, NONE, NONE)                                                                     \
    X(DIR, "DIR", COMMAND, NONE, DIR)                                                                        \
    X(DIRECTORY, "DIRECTORY", NONE, NONE, NONE)                                                              \
    X(DLOAD, "DLOAD", NONE, NONE, NONE)                                                                      \
    X(DOPEN, "DOPEN", NONE, NONE, NONE)                                                                      \
    X(DOS, "DOS", COMMAND, NONE, DISK)                                                                       \
    X(DRAW, "DRAW", COMMAND, NONE, DRAW)                                                                     \
    X(DRIVE, "DRIVE", COMMAND, NONE, DRIVE)                                                                  \
    X(DSAVE, "DSAVE", NONE, NONE, NONE)                                                                      \
    X(DSKI, "DSKI$", COMMAND, NONE, READ_SECTOR)                                                             \
    X(DSKINI, "DSKINI", COMMAND, NONE, DISK)                                                                 \
    X(DSKO, "DSKO$", COMMAND, NONE, WRITE_SECTOR)                                                            \
    X(EDIT, "EDIT", EDITING, NONE, EDITING)                                                                  \
    X(ELSE, "ELSE", ELSE, NONE, NONE)                                                                        \
    X(END, "END", COMMAND, NONE, NONE)                                                                       \
    X(END_OF_FILE, "EOF", NONE, END_OF_FILE, NONE)                                                           \
    X(ENVIRON, "ENVIRON", COMMAND, NONE, ENVIRON)                                                            \
    X(ENVIRON_STRING, "ENVIRON$", NONE, ENVIRON, NONE)                                                       \
    X(EQV, "EQV", EQV, NONE, NONE)                                                                           \
    X(ERASE, "ERASE", COMMAND, NONE, ERASE)                                                                  \
    X(ERDEV, "ERDEV", NONE, ERDEV, NONE)                                                                     \
    X(ERDEV_STRING, "ERDEV$", NONE, ERDEV_NAME, NONE)                                                        \
    X(ERL, "ERL", NONE, ERL, NONE)                                                                           \
    X(ERR, "ERR", NONE, ERR, NONE)                                                                           \
    X(ERROR, "ERROR", COMMAND, NONE, ERROR)                                                                  \
    X(EXEC, "EXEC", COMMAND, NONE, EXEC)                                                                     \
    X(EXP, "EXP", NONE, EXP, NONE)                                                                           \
    X(EXTERR, "EXTERR", NONE, EXTERR, NONE)                                                                  \
    X(FIELD, "FIELD", FIELD, NONE, FIELD)                                                                    \
    X(FILES, "FILES", COMMAND, NONE, FILES)                                                                  \
    X(FIX, "FIX", NONE, FIX, NONE)                                                                           \
    X(FN, "FN", FN, NONE, NONE)                                                                              \
    X(FOR, "FOR", FOR, NONE, NONE)                                                                           \
    X(FRE, "FRE", NONE, FRE, NONE)                                                                           \
    X(FREE, "FREE", NONE, FREE_GRANULES, NONE)                                                               \
    X(GET, "GET", GRAPHICS, NONE, GET_IMAGE)                                                                 \
    X(GO, "GO", NONE, NONE, NONE)                                                                            \
    X(GOSUB, "GOSUB", GOSUB, NONE, NONE)                                                                     \
    X(GOTO, "GOTO", GOTO, NONE, NONE)                                                                        \
    X(HEADER, "HEADER", NONE, NONE, NONE)                                                                    \
    X(HEX, "HEX$", NONE, HEX, NONE)                                                                          \
    X(IF, "IF", IF, NONE, NONE)                                                                              \
    X(IMP, "IMP", IMP, NONE, NONE)                                                                           \
    X(INKEY, "INKEY$", NONE, INKEY, NONE)                                                                    \
    X(INP, "INP", NONE, INP, NONE)                                                                           \
    X(INPUT, "INPUT", INPUT, NONE, NONE)                                                                     \
    X(INPUT_FILE, "INPUT#", COMMAND, NONE, NONE)                                                             \
    X(INPUT_STRING, "INPUT$", NONE, INPUT, NONE)                                                             \
    X(INSTR, "INSTR", NONE, INSTR, NONE)                                                                     \
    X(INT, "INT", NONE, INT, NONE)                                                                           \
    X(IOCTL, "IOCTL", COMMAND, NONE, IOCTL)                                                                  \
    X(IOCTL_STRING, "IOCTL$", NONE, IOCTL, NONE)                                                             \
    X(JOYSTK, "JOYSTK", NONE, STICK, NONE)                                                                   \
    X(KEY, "KEY", COMMAND, NONE, KEY)                                                                        \
    X(KILL, "KILL", COMMAND, NONE, KILL)                                                                     \
    X(LCOPY, "LCOPY", COMMAND, NONE, LCOPY)                                                                  \
    X(LEFT, "LEFT$", NONE, LEFT, NONE)                                                                       \
    X(LEN, "LEN", LEN, LEN, NONE)                                                                            \
    X(LET, "LET", LET, NONE, NONE)                                                                           \
    X(LINE, "LINE", GRAPHICS, NONE, LINE)                                                                    \
    X(LINE_INPUT, "LINE INPUT", INPUT, NONE, NONE)                                                           \
    X(LIST, "LIST", EDITING, NONE, EDITING)                                                                  \
    X(LLIST, "LLIST", EDITING, NONE, EDITING)                                                                \
    X(LOAD, "LOAD", COMMAND, NONE, LOAD)                                                                     \
    X(LOADM, "LOADM", COMMAND, NONE, BLOAD)                                                                  \
    X(LOC, "LOC", NONE, LOC, NONE)                                                                           \
    X(LOCATE, "LOCATE", COMMAND, NONE, LOCATE)                                                               \
    X(LOCK, "LOCK", RANGE, NONE, LOCK)                                                                       \
    X(LOF, "LOF", NONE, LOF, NONE)                                                                           \
    X(LOG, "LOG", NONE, LOG, NONE)                                                                           \
    X(LPOS, "LPOS", NONE, LPOS, NONE)                                                                        \
    X(LPRINT, "LPRINT", PRINT, NONE, NONE)                                                                   \
    X(LSET, "LSET", JUSTIFY, NONE, LSET)                                                                     \
    X(MEM, "MEM", NONE, MEM, NONE)                                                                           \
    X(MERGE, "MERGE", COMMAND, NONE, MERGE)                                                                  \
    X(MID, "MID$", MID, MID, MID)                                                                            \
    X(MKD, "MKD$", NONE, MKD, NONE)                                                                          \
    X(MKDIR, "MKDIR", COMMAND, NONE, MKDIR)                                                                  \
    X(MKI, "MKI$", NONE, MKI, NONE)                                                                          \
    X(MKN, "MKN$", NONE, MKS, NONE)                                                                          \
    X(MKS, "MKS$", NONE, MKS, NONE)                                                                          \
    X(MOD, "MOD", MOD, NONE, NONE)                                                                           \
    X(MOTOR, "MOTOR", COMMAND, NONE, MOTOR)                                                                  \
    X(NAME, "NAME", FIELD, NONE, NAME)                                                                       \
    X(NEW, "NEW", COMMAND, NONE, NEW)                                                                        \
    X(NEXT, "NEXT", NEXT, NONE, NONE)                                                                        \
    X(NOISE, "NOISE", COMMAND, NONE, NOISE)                                                                  \
    X(NOT, "NOT", NOT, NONE, NONE)                                                                           \
    X(NULLS, "NULL", COMMAND, NONE, NULLS)                                                                   \
    X(OCT, "OCT$", NONE, OCT, NONE)                                                                          \
    X(OFF, "OFF", NONE, NONE, NONE)                                                                          \
    X(ON, "ON", ON, NONE, NONE)                                                                              \
    X(ON_ERROR, "ON ERROR", ON_ERROR, NONE, NONE)                                                            \
    X(OPEN, "OPEN", OPEN, NONE, OPEN)                                                                        \
    X(OPTION, "OPTION", NONE, NONE, NONE)                                                                    \
    X(OPTION_BASE, "OPTION BASE", COMMAND, NONE, OPTION_BASE)                                                \
    X(OR, "OR", OR, NONE, NONE)                                                                              \
    X(OUT, "OUT", COMMAND, NONE, OUT)                                                                        \
    X(PAINT, "PAINT", GRAPHICS, NONE, PAINT)                                                                 \
    X(PALETTE, "PALETTE", COMMAND, NONE, PALETTE)                                                            \
    X(PALETTE_USING, "PALETTE USING", COMMAND, NONE, PALETTE_USING)                                          \
    X(PCLEAR, "PCLEAR", COMMAND, NONE, PCLEAR)                                                               \
    X(PCLS, "PCLS", COMMAND, NONE, PCLS)                                                                     \
    X(PCOPY, "PCOPY", COMMAND, NONE, PCOPY)                                                                  \
    X(PEEK, "PEEK", NONE, PEEK, NONE)                                                                        \
    X(PEN, "PEN", COMMAND, PEN, NONE)                                                                        \
    X(PLAY, "PLAY", COMMAND, PLAY, PLAY)                                                                     \
    X(PMAP, "PMAP", NONE, PMAP, NONE)                                                                        \
    X(PMODE, "PMODE", COMMAND, NONE, PMODE)                                                                  \
    X(POINT, "POINT", NONE, POINT, NONE)                                                                     \
    X(POKE, "POKE", COMMAND, NONE, POKE)                                                                     \
    X(POS, "POS", NONE, POS, NONE)                                                                           \
    X(PPOINT, "PPOINT", NONE, PPOINT, NONE)                                                                  \
    X(PRESET, "PRESET", GRAPHICS, NONE, PRESET)                                                              \
    X(PRINT, "PRINT", PRINT, NONE, NONE)                                                                     \
    X(PRINT_FILE, "PRINT#", PRINT, NONE, NONE)                                                               \
    X(PSET, "PSET", GRAPHICS, NONE, PSET)                                                                    \
    X(PUT, "PUT", GRAPHICS, NONE, PUT_IMAGE)                                                                 \
    X(RANDOMIZE, "RANDOMIZE", COMMAND, NONE, RANDOMIZE)                                                      \
    X(READ, "READ", VARIABLES, NONE, NONE)                                                                   \
    X(RECORD, "RECORD", NONE, NONE, NONE)                                                                    \
    X(REM, "REM", COMMENT, NONE, NONE)                                                                       \
    X(RENAME, "RENAME", NONE, NONE, NONE)                                                                    \
    X(RENUM, "RENUM", EDITING, NONE, EDITING)                                                                \
    X(RESET, "RESET", COMMAND, NONE, RESET_FILES)                                                            \
    X(RESTORE, "RESTORE", RESUMING, NONE, NONE)                                                              \
    X(RESUME, "RESUME", RESUMING, NONE, NONE)                                                                \
    X(RETURN, "RETURN", RESUMING, NONE, NONE)                                                                \
    X(RIGHT, "RIGHT$", NONE, RIGHT, NONE)                                                                    \
    X(RMDIR, "RMDIR", COMMAND, NONE, RMDIR)                                                                  \
    X(RND, "RND", NONE, RND, NONE)                                                                           \
    X(RSET, "RSET", JUSTIFY, NONE, RSET)                                                                     \
    X(RUN, "RUN", RESUMING, NONE, RUN_FILE)                                                                  \
    X(SAVE, "SAVE", COMMAND, NONE, SAVE)                                                                     \
    X(SAVEM, "SAVEM", COMMAND, NONE, SAVE_MEMORY)                                                            \
    X(SCRATCH, "SCRATCH", NONE, NONE, NONE)                                                                  \
    X(SCREEN, "SCREEN", COMMAND, SCREEN, SCREEN)                                                             \
    X(SET, "SET", GRAPHICS, NONE, SET_BLOCK)                                                                 \
    X(SGN, "SGN", NONE, SGN, NONE)                                                                           \
    X(SHELL, "SHELL", COMMAND, NONE, SHELL)                                                                  \
    X(SIN, "SIN", NONE, SIN, NONE)                                                                           \
    X(SKIPF, "SKIPF", COMMAND, NONE, SKIPF)                                                                  \
    X(SOUND, "SOUND", COMMAND, NONE, SOUND)                                                                  \
    X(SPACE, "SPACE$", NONE, SPACE, NONE)                                                                    \
    X(SPC, "SPC(", SPACING, NONE, NONE)                                                                      \
    X(SQR, "SQR", NONE, SQR, NONE)                                                                           \
    X(STEP, "STEP", STEP, NONE, NONE)                                                                        \
    X(STICK, "STICK", NONE, STICK, NONE)                                                                     \
    X(STOP, "STOP", COMMAND, NONE, NONE)                                                                     \
    X(STR, "STR$", NONE, STR, NONE)                                                                          \
    X(STRIG, "STRIG", COMMAND, STRIG, NONE)                                                                  \
    X(STRING, "STRING$", NONE, STRING, NONE)                                                                 \
    X(SUB, "SUB", NONE, NONE, NONE)                                                                          \
    X(SWAP, "SWAP", COMMAND, NONE, SWAP)                                                                     \
    X(SYS, "SYS", COMMAND, NONE, EXEC)                                                                       \
    X(SYSTEM, "SYSTEM", COMMAND, NONE, SYSTEM)                                                               \
    X(TAB, "TAB(", SPACING, NONE, NONE)                                                                      \
    X(TAN, "TAN", NONE, TAN, NONE)                                                                           \
    X(TERM, "TERM", COMMAND, NONE, TERM)                                                                     \
    X(THEN, "THEN", THEN, NONE, NONE)                                                                        \
    X(TIME, "TIME$", SETTING, TIME, TIME)                                                                    \
    X(TIMER, "TIMER", COMMAND, TIMER, NONE)                                                                  \
    X(TO, "TO", TO, NONE, NONE)                                                                              \
    X(TROFF, "TROFF", COMMAND, NONE, TROFF)                                                                  \
    X(TRON, "TRON", COMMAND, NONE, TRON)                                                                     \
    X(UNLOAD, "UNLOAD", COMMAND, NONE, UNLOAD)                                                               \
    X(UNLOCK, "UNLOCK", RANGE, NONE, UNLOCK)                                                                 \
    X(USING, "USING", USING, NONE, NONE)                                                                     \
    X(USR, "USR", NONE, USR, NONE)                                                                           \
    X(VAL, "VAL", NONE, VAL, NONE)                                                                           \
    X(VARPTR, "VARPTR", NONE, VARPTR, NONE)                                                                  \
    X(VARPTR_STRING, "VARPTR$", NONE, VARPTR_STRING, NONE)                                                   \
    X(VERIFY, "VERIFY", COMMAND, NONE, LOAD_DEVICE)                                                          \
    X(VIEW, "VIEW", GRAPHICS, NONE, VIEW)                                                                    \
    X(VIEW_PRINT, "VIEW PRINT", RANGE, NONE, VIEW_PRINT)                                                     \
    X(VIEW_SCREEN, "VIEW SCREEN", GRAPHICS, NONE, VIEW)                                                      \
    X(WAIT, "WAIT", COMMAND, NONE, WAIT)                                                                     \
    X(WEND, "WEND", COMMAND, NONE, NONE)                                                                     \
    X(WHILE, "WHILE", COMMAND, NONE, NONE)                                                                   \
    X(WIDTH, "WIDTH", COMMAND, NONE, WIDTH)                                                                  \
    X(WIDTH_LPRINT, "WIDTH LPRINT", COMMAND, NONE, WIDTH_LPRINT)                                             \
    X(WINDOW, "WINDOW", GRAPHICS, NONE, WINDOW)                                                              \
    X(WINDOW_SCREEN, "WINDOW SCREEN", GRAPHICS, NONE, WINDOW)                                                \
    X(WRITE, "WRITE", PRINT, NONE, NONE)                                                                     \
    X(XOR, "XOR", XOR, NONE, NONE)                                                                           \
    /* Reserved names, which are read as names are. */                                                       \
    X(DS, "DS", NONE, NONE, NONE)                                                                            \
    X(DS_STRING, "DS$", NONE, NONE, NONE)                                                                    \
    X(ST, "ST", NONE, NONE, NONE)                                                                            \
    X(TI, "TI", NONE, NONE, NONE)                                                                            \
    X(TI_STRING, "TI$", NONE, NONE, NONE)                                                                    \
    /* Options of one statement or another, which no dialect reserves. */                                    \
    X(A, "A", NONE, NONE, NONE)                                                                              \
    X(ACCESS, "ACCESS", NONE, NONE, NONE)                                                                    \
    X(ALL, "ALL", NONE, NONE, NONE)                                                                          \
    X(APPEND, "APPEND", NONE, NONE, NONE)                                                                    \
    X(B, "B", NONE, NONE, NONE)                                                                              \
    X(BF, "BF", NONE, NONE, NONE)                                                                            \
    X(G, "G", NONE, NONE, NONE)                                                                              \
    X(OUTPUT, "OUTPUT", NONE, NONE, NONE)                                                                    \
    X(P, "P", NONE, NONE, NONE)                                                                              \
    X(R, "R", NONE, NONE, NONE)                                                                              \
    X(RANDOM, "RANDOM", NONE, NONE, NONE)                                                                    \
    X(SHARED, "SHARED", NONE, NONE, NONE)

typedef enum {
    KW_NONE,
#define X(name, spelling, token, function, command) KW_##name,
    KEYWORDS(X)
#undef X
    KEYWORD_COUNT,
} Keyword;

const char *keyword_spelling(Keyword keyword);
