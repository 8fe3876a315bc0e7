// A sign lists every dialect here that has it. When typein gains a dialect, its name leaves these rows.
#include "grammars/families/foreign_signs.h"

enum {
#define X(id, name, title) id = 1 << FOREIGN_##id,
    FOREIGN_DIALECTS(X)
#undef X
    SINCLAIR = SPECTRUM | ZX81,
    EVERY = (1 << FOREIGN_COUNT) - 1,
};

// An operand, whose brackets may hold commas; a variable; a string variable.
#define E "(?:[^,;()=\\n]|(\\((?:[^()\\n]|(?-1))*+\\)))++"
#define V "[A-Z][A-Z0-9]*+"
#define S "[A-Z0-9]\\$ "

// Statements that are a word alone, with one operand, with two or more, and with anything but an assignment.
#define ALONE(words) "^(?:" words ")$"
#define UNARY(words) "^(?:" words ")(?= " E "$)"
#define LISTED(words) "^(?:" words ")(?= " E ",)"
#define STARTS(words) "^(?:" words ")(?![\\w$%]* (?:\\(.*\\))? =)"

const Sign foreign_signs[] = {
    // Sinclair
    {SINCLAIR, "(?:^L?PRINT|^INPUT|;) AT(?=[\\h(]" E "," E ";|\\d+," E ";)", SIGN_ANYWHERE},
    {SINCLAIR, S "\\((?:" E ")?(?<![A-Z])TO\\b|" S "\\([^()\\n]*\\hTO\\b", SIGN_FAULT, "a slice with TO"},
    {SINCLAIR, "\\b(?:CODE|VAL\\$?|LEN|STR\\$)(?=\\h(?:[A-Z]|\")|\")|\\b(?:CHR\\$|INT|PEEK|USR|TAB|ABS|SGN)(?"
               "=\\h[\\w\"])"},
    {SINCLAIR | BBC | AMSTRAD | DEC | TI, "\\bRND(?= \\*)|\\* RND\\b(?! \\()", SIGN_HINT},
    {SINCLAIR, "^GO\\h(?:TO|SUB)\\b|^LET\\h", SIGN_HINT},
    {SINCLAIR, UNARY("PAUSE")},
    {SINCLAIR | ATARI | AMSTRAD, "^PLOT(?= " E "," E "$)"},
    {SPECTRUM | AMSTRAD, UNARY("BORDER")},
    {SPECTRUM | AMSTRAD | ORIC, UNARY("PAPER")},
    {SPECTRUM | ORIC, UNARY("INK")},
    {SPECTRUM, UNARY("BRIGHT|FLASH|INVERSE|OVER")},
    {SPECTRUM, "(?:^(?:PRINT|PLOT|DRAW|CIRCLE|INPUT)|;) (?:INK|PAPER|BRIGHT|FLASH|INVERSE|OVER)(?=\\h" E ";)",
     SIGN_ANYWHERE},
    {SPECTRUM, LISTED("BEEP")},
    {SPECTRUM,
     "\\b(?:SCREEN\\$|ATTR)(?= \\(" E
     ",)|\\bBIN(?=\\h[01]{4})|^RANDOMIZE USR|^LOAD \"[^\"]*\" (?:CODE|SCREEN\\$)",
     SIGN_ANYWHERE},
    {SPECTRUM | BBC | AMSTRAD | SIMONS | ORIC | ATOM, "^DRAW(?= " E ",)"},
    {ZX81, ALONE("FAST|SLOW|SCROLL|RAND")},
    {ZX81, "^UNPLOT(?= " E ",)|^RAND(?=\\h(?:USR|\\d))"},

    // Acorn
    {BBC, "^DEF PROC|^ENDPROC$"},
    {BBC, "^PROC(?=\\w+ (?:\\(.*\\))?$)"},
    {BBC, STARTS("VDU")},
    {BBC, STARTS("GCOL|CLG|OSCLI|ENVELOPE|LOCAL\\h")},
    {BBC | SIMONS, STARTS("COLOUR")},
    {BBC | AMSTRAD, UNARY("MODE")},
    {BBC | AMSTRAD | ATOM, LISTED("MOVE")},
    {BBC | ATOM | ORIC | SIMONS, "^PLOT(?= " E "," E ",)"},
    {BBC | ORIC | SIMONS, "^REPEAT(?![\\w$%]* =)"},
    {BBC | ORIC | SIMONS | ATOM, "^UNTIL(?! =)"},
    {BBC, "(?:PRINT|INPUT|[;\"]) TAB(?=\\(" E "," E "\\))", SIGN_FAULT, "TAB(x,y)"},
    {BBC, "^\\* (?:FX|KEY|TV|LOAD|SAVE|RUN|TAPE|DIS[CK]|OPT|SPOOL|EXEC|CD|DIR)|^@% =|^[?!]&[0-9A-F]+ ="},
    {BBC, "= GET\\$?$|\\bINKEY\\$?(?= \\(? -?\\d)|\\b(?:ADVAL|OPENIN|OPENOUT|BGET|BPUT|EVAL)(?= [(#\"])",
     SIGN_ANYWHERE},
    {BBC, "^(?:ENDIF|ENDWHILE|ENDCASE|OTHERWISE|REPORT)$|^CASE\\h.*\\hOF$|^WHEN\\h"},
    {BBC, "(?<=[\\h)\\d%])(?:DIV|EOR)(?=[\\h(\\d])"},
    {BBC | AMSTRAD, "(?<=[=,(\\h])&\\d*[A-F][0-9A-F]*\\b"},
    {BBC, "^SOUND(?= " E ", -\\d+," E "," E "$)"},
    {ATOM, "^(?:P|IN|GOS|G|F|N|U)\\.(?=[\"$'A-Za-z\\d])"},
    {ATOM, "[?!]#[0-9A-F]{2,4}\\b|^LINK #|\\$12\\b"},

    // MSX
    {MSX, "^PUT SPRITE"},
    {MSX, "\\bSPRITE\\$(?= \\()", SIGN_ANYWHERE},
    {MSX, "^ON (?:SPRITE|INTERVAL|STOP|STRIG GOSUB|KEY GOSUB)|^(?:SPRITE|INTERVAL|STOP) (?:ON|OFF|STOP)$"},
    {MSX, "^VPOKE(?= " E ",)|\\bVPEEK(?= \\()", SIGN_ANYWHERE},
    {MSX, "\\b(?:VDP|BASE)(?= \\(\\d+\\))", SIGN_HINT},
    {MSX, "^OPEN \"grp:", SIGN_ANYWHERE, "the device GRP:"},
    {MSX, "^SET (?:PAGE|SCROLL|ADJUST|BEEP|VIDEO)|^COLOR (?:=(?= \\(.*,| NEW| RESTORE)|SPRITE)|^MAXFILES "
          "=|^COPY(?= \\()|^(?:_|CALL )(?:TURBO|MUSIC|KANJI)"},
    {MSX, "^SCREEN(?=[0-8](?:$|,[0-3]\\b))|^COLOR(?=\\d+,\\d+,\\d+$)|^KEYOFF$"},
    {MSX, "^BLOAD(?= \"[^\"]*\" , [RS]\\b)"},
    {MSX, "&B[01]{4}|\"&b", SIGN_ANYWHERE, "a binary constant"},
    {MSX, "^SCREEN(?= [1-8] , [23]$)|^COLOR(?= \\d+ , \\d+ , \\d+$)|^KEY OFF|\\bSTICK(?= \\()", SIGN_HINT},

    // Minicomputers
    {DEC, "\\\\ (?=$)", SIGN_FAULT, "\\ between statements"},
    {DEC | HP, "^MAT(?= (?:READ|PRINT|INPUT)| [A-Z]\\d? = (?:ZER|CON|IDN|TRN|INV|\\(|[A-Z]\\d? [-+*]))"},
    {DEC, "^(?:PRI|INP)(?= \"| [A-Z]\\d?\\$?$|$)"},
    {DEC, "^CHANGE(?= .+TO)"},
    {DEC | HP | TI, "^LINPUT|^INPUT LINE(?= [#A-Z])"},
    {DEC, "^(?!FOR|IF|OPEN|REM)[A-Z].*[\\h\";)](?:FOR(?= " V "%? =.+TO)|UNLESS\\h|IF(?=\\h.+[=<>]))",
     SIGN_FAULT, "a statement modifier"},
    {DEC, "^& (?=\"|$)", SIGN_FAULT, "& for PRINT"},
    {DEC | HP, "^!", SIGN_FAULT, "! for REM"},
    {DEC, "^FNEND$|^OPEN.*AS FILE|^DIM #|^RANDOM$|^SLEEP(?= \\d)|\\b(?:SEG|NUM|CVT[%$F]|EDIT)\\$(?= \\()"},
    {DEC, "(?<![A-Z\\d.])\\d+%", SIGN_HINT},
    {DEC | ZX81 | HP, "(?<=[\\w)]) \\*\\*(?= [\\w(])"},
    {DEC, "^(?:LET )?" V "(?: , " V ")+ =", SIGN_FAULT, "an assignment to a list of variables"},
    {HP, "^GO (?:TO|SUB).+OF(?= \\d+ ,)", SIGN_FAULT, "GOTO ... OF"},
    {HP, "^(?:DIM|IF|LET|PRINT)?.*?[A-Z]\\d?\\$?\\[[^\\]\\n]+\\]", SIGN_FAULT,
     "a subscript in square brackets"},
    {HP | INTEGER, "^IF.*[\\w$)\\]] # [\\w\"(-]", SIGN_FAULT, "# for <>"},
    {HP,
     "^IMAGE\\h|^ENTER(?= [#A-Z].*,)|^DISP(?=[\\h\"])|^CONVERT(?=\\h.+TO)|\\b(?:LIN|SPA|TIM)(?=\\(-?\\d)"},

    // Apple
    {ORIC, ALONE("TEXT")},
    {ATARI, ALONE("POP")},
    {INTEGER, UNARY("TAB") "(?! \\()"},
    {INTEGER, "^INPUT \"[^\"]*\" ,", SIGN_HINT},
    {INTEGER, "^GO (?:TO|SUB)(?= [A-Z][A-Z\\d]* (?:[+*]|$))|(?<=[\\h)])MOD\\h|^DIM " V "\\$ \\(\\d+\\)",
     SIGN_HINT},
    {INTEGER, "^[HV]LIN(?= .+,.+AT)|^(?:PR|IN) #(?= \\d)|^CALL -\\d+$|" ALONE("GR|TEXT") "|" UNARY("VTAB"),
     SIGN_HINT},

    // Atari
    {ATARI, UNARY("GRAPHICS|GR\\.")},
    {ATARI, LISTED("SETCOLOR|SE\\.")},
    {ATARI, LISTED("POSITION|POS\\.")},
    {ATARI, LISTED("DRAWTO|DR\\.|XIO")},
    {ATARI | CBM7, UNARY("TRAP")},
    {ATARI, "^OPEN #(?= \\w+ ," E "," E ",)|^(?:PRINT|\\?) #(?= \\d ;)"},
    {ATARI | ORIC, "^SOUND(?= " E "," E "," E "," E "$)"},
    {ATARI,
     "\\b(?:ADR|PADDLE|PTRIG)(?= \\()|^POKE (?:75[26]|764|8[23]|7(?:0[4-9]|1[0-2])|559) ,|^DIM " V
     "\\$ \\(\\d+\\)",
     SIGN_HINT},

    // Amstrad
    {AMSTRAD, LISTED("INK")},
    {AMSTRAD, "^PEN(?= (?:#\\d ,)? " E "$)(?! (?:ON|OFF|STOP)$)"},
    {AMSTRAD, "^SYMBOL(?= AFTER| " E ",)"},
    {AMSTRAD, LISTED("ORIGIN|DRAWR|MOVER|PLOTR|ENV|ENT")},
    {AMSTRAD, "^(?:WINDOW|LOCATE|CLS|PAPER) #|^(?:EVERY|AFTER)(?= .+GOSUB)|^CALL &B[B-D]|^\\|[A-Z]+|^SPEED "
              "(?:INK|KEY|WRITE)|^CLEAR INPUT|^GRAPHICS (?:PEN|PAPER)"},
    {AMSTRAD,
     "^MEMORY(?= [&\\d])|^OPEN(?:IN|OUT)(?= \")|" ALONE("TAG|TAGOFF|FRAME|CLOSEIN|CLOSEOUT|DI|EI|CLG")},
    {AMSTRAD | ATARI, ALONE("DEG|RAD")},
    {AMSTRAD, "\\b(?:UPPER\\$|LOWER\\$|COPYCHR\\$|INKEY|JOY|TESTR?)(?= \\()", SIGN_HINT},

    // Texas Instruments
    {TI,
     "^CALL (?:CLEAR$|(?:[HVG]CHAR|CHAR|JOYST|SPRITE|MAGNIFY|MOTION|COINC|DELSPRITE|PATTERN|SAY)(?= \\())",
     SIGN_ANYWHERE},
    {TI, "^CALL (?:COLOR|SCREEN|SOUND|KEY|LOCATE|LOAD|PEEK)(?= \\()"},
    {TI, "^(?:DISPLAY|ACCEPT) (?:AT|ERASE ALL|BEEP|VALIDATE)|^SUBEND$"},
    {TI | DEC, "\\b(?:SEG|RPT)\\$(?= \\()", SIGN_ANYWHERE},
    {TI | HP, "[\"$] &(?= [\"A-Z])(?!H)", SIGN_FAULT, "& to join strings"},

    // QuickBASIC
    {QUICK, ALONE("END (?:IF|SUB|FUNCTION|SELECT|TYPE|DEF)")},
    {QUICK, "^SELECT CASE|^CASE\\h|^ELSEIF"},
    {QUICK, "^DECLARE (?:SUB|FUNCTION)|^(?:SUB|FUNCTION|CONST|REDIM)(?=\\h[A-Z])|^DIM "
            "SHARED|\\hAS\\h(?:INTEGER|LONG|STRING|SINGLE|DOUBLE)\\b"},
    {QUICK | CBM7, "^(?:DO|LOOP)(?:$| WHILE| UNTIL)"},
    {QUICK, "^EXIT (?:DO|FOR|SUB|FUNCTION)$"},
    {QUICK | CBM7, "^SLEEP(?= \\d*$)"},

    // Commodore's later BASICs and extensions
    // Not GRAPHIC CLR, which a listing for all the Commodores has behind a test of the machine.
    {CBM7, "^SCNCLR|^GRAPHIC(?= \\d)|^GETKEY(?= " V "\\$)"},
    {CBM7, "^CHAR(?= \\d? ," E ",)|^(?:BOX|CIRCLE|PAINT|DRAW)(?= \\d? ," E ",)"},
    {CBM7, LISTED("MOVSPR|SPRITE|SPRSAV|SPRCOLOR|SSHAPE|GSHAPE|COLLISION")},
    {CBM7, "^(?:VOL|BANK|TEMPO)(?= \\d+$)|^(?:DLOAD|DSAVE|DOPEN|DCLOSE)(?= [\"#(])|" ALONE("BEGIN|BEND")},
    {CBM7, "^COLOR(?= [0-6] ,)|^SOUND(?= [1-3] ,)", SIGN_HINT},
    {CBM7 | SIMONS, "^GET(?= " V "\\$)|^SYS|^POKE 5[34]2\\d\\d\\b", SIGN_HINT},
    {SIMONS, LISTED("HIRES|MULTI|REC|BLOCK|MMOB|RLOCMOB|LOW COL|FCHR|FCOL")},
    {SIMONS, "^END PROC$|^(?:PROC|EXEC)(?=\\h[A-Z]{3})|^MOB (?:SET|OFF)|^CSET(?= \\d)|" ALONE("NRM")},

    // Oric and Sharp
    {ORIC, LISTED("CURSET|CURMOV|DOKE")},
    {ORIC, ALONE("HIRES|LORES \\d|ZAP|PING|SHOOT|EXPLODE")},
    {ORIC, "^WAIT(?= \\d+$)|= KEY\\$|^(?:POKE|CALL) #[0-9A-F]+|^MUSIC(?= " E "," E ",)"},
    {SHARP, LISTED("CURSOR")},
    {SHARP, "^MUSIC(?= \"| " V
            "\\$)|^(?:POKE|USR\\() \\$[0-9A-F]{2,4}|^[WR]OPEN|^PRINT/[PT]|^GPRINT|^GCURSOR|^AREAD"},
    {SHARP, "^TEMPO(?= \\d$)|^(?:PAUSE)(?= \")|^BEEP(?= \\d$)|^WAIT(?= \\d+$)"},

    // A listing that is half ported to one of ours is a draft, and its leftovers are what lint is for.
    {EVERY & ~ORIC, "^(?:PRINT|\\?) @", SIGN_AGAINST},
    {EVERY & ~SHARP, "^SET \\(" E "," E "," E "\\)|^CLS [0-8]$", SIGN_AGAINST},
    {EVERY & ~(MSX | QUICK | AMSTRAD), "^SOUND" E "," E "$", SIGN_AGAINST},
    {EVERY,
     "PEEK \\( (?:17023|9 \\) \\* 256)|^POKE (?:1692[56]|49151|1702[34]) ,|^EXEC "
     "6[2-5]\\d\\d\\d$|^C(?:LOAD|SAVE) \\*",
     SIGN_AGAINST},
    {EVERY & ~QUICK, "^DEF SEG", SIGN_AGAINST},
    {EVERY, ALONE("HOME|HGR2?") "|^HPLOT|^HTAB|^HCOLOR =|^ONERR GOTO", SIGN_AGAINST},
};

const guint foreign_sign_count = G_N_ELEMENTS(foreign_signs);
