// How GW-BASIC reads each statement, in the notation of dialect/forms.h.
#include "grammars/dialect/forms.h"

#include "grammars/families/pc/pc.h"

#define PAIR "( number , number ) "
#define POINT "[ STEP ] " PAIR
#define STATE "ON|OFF|STOP ."
#define PROMPT "[ ; ] [ literal ;|, ] "
#define LINES "[ line ] [ - [ line ] ] "
#define LETTERS "letter [ - letter ] [ , letter [ - letter ] ]* ."
#define PLOT "graphics " POINT "[ , byte ] ."
#define CORNERS PAIR "- " PAIR
#define VIEWPORT "( integer , integer ) - ( integer , integer ) [ , integer? [ , integer ] ] ."
#define RECORD "[ # ] record-file [ , number ]"
#define LOCKED "[ # ] file [ , [ ?. /22 ] [ number ] [ TO number ] ] ."
#define RIGHTS "[ READ [ WRITE ] ] [ WRITE ] "
#define CHAINED                                                                                              \
    "string [ , [ address ] [ , [ ALL ] _ [ , ] [ DELETE [ ?.|, /5 ] [ line ] [ - line/5 ] [ , [ any ] ]* "  \
    "] ] ] ."
#define CALLED "name [ ( declaration [ , declaration ]* ) ] ."

#define ROW(keyword, command, terms)                                                                         \
    { KW_##keyword, terms, COMMAND_##command }
#define STRICT(keyword, command, terms)                                                                      \
    { KW_##keyword, terms, COMMAND_##command, .is_strict = true }
#define CALL(keyword, name, terms)                                                                           \
    { KW_##keyword, terms, .function = FUNCTION_##name, .is_call = true }

const SyntaxForm pc_forms[] = {
    // Variables and data
    ROW(NONE, NONE, "variable = any"),
    ROW(LET, NONE, "variable = any"),
    ROW(DIM, NONE, "declaration ! [ , declaration ! ]*"),
    ROW(READ, NONE, "variable ! [ , variable ! ]*"),
    ROW(ERASE, NONE, "name ! [ , name ! ]*"),
    ROW(SWAP, NONE, "variable , variable"),
    ROW(LSET, LSET, "string-variable = string"),
    ROW(RSET, RSET, "string-variable = string"),
    ROW(MID, MID, "( string-variable , 1..255 [ , byte ] ) = string ."),
    ROW(OPTION_BASE, NONE, "0|1"),
    ROW(DEFINT, NONE, LETTERS),
    ROW(DEFSNG, NONE, LETTERS),
    ROW(DEFDBL, NONE, LETTERS),
    ROW(DEFSTR, NONE, LETTERS),
    ROW(DEF, NONE, "FN name [ ( name [ , name ]* ) ] = any ."),
    ROW(CLEAR, CLEAR_EXTENDED,
        "[ 0..32767 ] [ , [ ?. /2 ] address? [ , [ ?. /2 ] address? [ , [ ?. /2 ] number ] ] ] ."),
    ROW(RANDOMIZE, RANDOMIZE, "[ only-number ] ."),

    // Control
    ROW(IF, NONE, "number [ , ] THEN|GOTO"),
    ROW(FOR, NONE, "name = number TO number [ STEP number ] ."),
    ROW(CONT, NONE, ""),
    ROW(WHILE, NONE, "number ."),
    ROW(RETURN, NONE, "gosub [ line ] ."),
    ROW(RESUME, NONE, "handler ."),
    ROW(RESTORE, NONE, "[ line . ] ./8"),
    ROW(ERROR, ERROR, "any ."),
    ROW(ON_ERROR, NONE, "GOTO line"),
    ROW(ON, NONE, "KEY ^ ( 1..20 ) ."),
    ROW(ON, NONE, "COM ^ ( 1..2 ) ."),
    ROW(ON, NONE, "PLAY ^ ( 1..32 ) ."),
    ROW(ON, NONE, "STRIG ^ ( 0..6 ) ."),
    ROW(ON, NONE, "TIMER ^ ( number ) ."),
    ROW(ON, NONE, "PEN ^ ."),
    ROW(ON, NONE, "byte ."),
    ROW(COM, NONE, "( byte ) " STATE),
    ROW(STRIG, NONE, "[ ( byte ) ] " STATE),
    ROW(KEY, NONE, "( ^ byte ) " STATE),
    ROW(KEY, NONE, "ON|OFF|LIST ^"),
    ROW(KEY, KEY, "1..255 , string"),

    // Text
    ROW(INPUT, NONE, "# ^ input-file , variable ! [ , variable ! ]*"),
    ROW(INPUT, NONE, PROMPT "variable [ , variable ]*"),
    ROW(LINE_INPUT, NONE, "# ^ input-file , string-variable"),
    ROW(LINE_INPUT, NONE, PROMPT "string-variable"),
    ROW(WRITE, NONE, "[ # output-file , ] any ! [ ,|; any ! ]* ."),
    ROW(CLS, CLS, "[ 0..2 ] [ , . ] ./5"),
    ROW(COLOR, COLOR, "integer? [ , integer? ]* ./5 /5"),
    ROW(LOCATE, LOCATE, "[ byte ] [ , [ byte ] [ , [ byte ] [ , [ byte ] [ , [ byte ] [ , ] ] ] ] ] ."),
    ROW(SCREEN, SCREEN, "byte? [ , byte? ]* ./5 /5"),
    ROW(PCOPY, PCOPY, "byte , byte ."),
    STRICT(VIEW_PRINT, VIEW_PRINT, "[ integer TO integer ] ."),
    STRICT(WIDTH, WIDTH_FILE, "# ^ file , byte ."),
    ROW(WIDTH, NONE, "?$ ^ string , integer ."),
    ROW(WIDTH, NONE, "byte? [ , [ integer ] [ , ] . ] ./5"),
    ROW(WIDTH_LPRINT, WIDTH_LPRINT, "byte ."),

    // Graphics
    ROW(PSET, PSET, PLOT),
    ROW(PRESET, PRESET, PLOT),
    ROW(LINE, LINE,
        "graphics [ ?(|STEP " POINT "] - " POINT "[ , byte? [ , [ ?. /2 ] [ BF|B ] _ [ , integer ] ] ] ."),
    ROW(CIRCLE, CIRCLE,
        "graphics " POINT ", radius [ , integer? [ , angle? [ , angle? [ , [ ?, /22 ] number ] ] ] ] ."),
    ROW(PAINT, PAINT, "graphics " POINT "[ , tile? [ , byte? [ , [ ?, /22 ] only-string ] ] ]"),
    ROW(DRAW, DRAW, "graphics string"),
    ROW(GET, GET_IMAGE, "?( ^ graphics " PAIR "- " POINT ", declaration ."),
    ROW(PUT, PUT_IMAGE, "?( ^ graphics " PAIR ", declaration [ , PSET|PRESET|AND|OR|XOR ] ."),
    ROW(VIEW, VIEW, "graphics [ ?( " VIEWPORT " ]"),
    STRICT(VIEW_SCREEN, VIEW, "graphics " VIEWPORT),
    ROW(WINDOW, WINDOW, "graphics [ ?( " CORNERS "]"),
    STRICT(WINDOW_SCREEN, WINDOW, "graphics " CORNERS),
    STRICT(PALETTE, PALETTE, "[ integer , [ ?. /2 ] integer ! ] ."),
    STRICT(PALETTE_USING, NONE, "name ( integer [ , integer ]* )"),

    // Sound
    ROW(BEEP, BEEP, "[ ON|OFF ]"),
    ROW(SOUND, NONE, "ON|OFF ^ ."),
    ROW(SOUND, SOUND, "integer , ticks ."),
    ROW(SOUND, SOUND_VOICES, "integer , ticks [ , -1..15? [ , 0..2 ] ] ."),
    ROW(NOISE, NOISE, "0..7 , 0..15 , ticks ."),
    ROW(PLAY, NONE, "ON|OFF|STOP ^ ."),
    ROW(PLAY, PLAY, "[ ?. /22 ] [ string ] ./5"),
    ROW(PLAY, PLAY_VOICES, "string? [ , string? [ , string ] ] ."),

    // Files
    STRICT(OPEN, OPEN_SHORT, "string , ^ mode@0 [ # ] byte , string [ , integer ] ."),
    ROW(OPEN, OPEN,
        "string [ FOR INPUT|OUTPUT|APPEND|RANDOM ] [ ACCESS ?READ|WRITE " RIGHTS
        "] [ LOCK ?READ|WRITE " RIGHTS "] [ SHARED ] AS [ # ] byte [ LEN = integer ] ."),
    ROW(CLOSE, CLOSE, "[ # ] byte ! [ , [ # ] byte ! ]*"),
    STRICT(FIELD, FIELD, "[ # ] random-file [ , byte AS/5 string-variable ! ]*"),
    ROW(GET, GET_RECORD, RECORD),
    ROW(PUT, PUT_RECORD, RECORD),
    STRICT(LOCK, LOCK, LOCKED),
    STRICT(UNLOCK, UNLOCK, LOCKED),
    ROW(IOCTL, IOCTL, "[ # ] file , string"),
    STRICT(NAME, NAME, "existing-name AS string"),
    ROW(KILL, KILL, "string"),
    ROW(FILES, FILES, "[ string ]"),
    ROW(CHDIR, CHDIR, "string"),
    ROW(MKDIR, MKDIR, "string"),
    ROW(RMDIR, RMDIR, "string"),
    ROW(BLOAD, BLOAD, "string [ , address ] ."),
    ROW(BSAVE, BSAVE, "string , address , address ."),

    // Programs
    ROW(RUN, RUN_FILE, "string [ , R ]"),
    ROW(LOAD, LOAD, "string [ , R ] ."),
    ROW(MERGE, MERGE, "string"),
    ROW(SAVE, SAVE, "string [ , A|P ] ."),
    STRICT(CHAIN, CHAIN, CHAINED),
    STRICT(CHAIN_MERGE, CHAIN, CHAINED),
    STRICT(LIST, NONE, LINES "[ , string ] ."),
    STRICT(LLIST, NONE, LINES "."),
    STRICT(DELETE, NONE, LINES "."),
    STRICT(EDIT, NONE, "[ ?. /8 ] line/5 ./5"),
    STRICT(AUTO, NONE, "[ line ] [ , line/5 ] ."),
    STRICT(RENUM, NONE, "[ line ] [ , [ line ] [ , [ ?. /5 ] line ] ] ."),

    // The system
    ROW(POKE, POKE, "address , byte"),
    ROW(OUT, OUT, "address , byte"),
    ROW(WAIT, WAIT, "address , byte [ , byte ] ."),
    ROW(DEF_SEG, DEF_SEG, "[ = address ]"),
    ROW(DEF_USR, DEF_USR, "= address"),
    ROW(CALL, CALL, CALLED),
    ROW(CALLS, NONE, CALLED),
    ROW(DATE, DATE, "= string"),
    ROW(TIME, TIME, "= string ."),
    ROW(ENVIRON, ENVIRON, "string"),
    ROW(SHELL, SHELL, "[ string ] ."),
    ROW(MOTOR, MOTOR, "[ byte ] ."),
    ROW(LCOPY, LCOPY, "[ byte ] ."),

    // Functions that check an argument before they have seen the closing bracket
    CALL(INPUT_STRING, INPUT, "( 1..255 [ , [ # ] read-file ] )"),
    CALL(INSTR, NONE, "( ?$ ^ string , string )"),
    CALL(INSTR, NONE, "( ?% ^ 1..255 , string , string )"),
    CALL(INSTR, INSTR, "( 1..255 , string [ , string ] )"), // DEFSTR may have made the first a string
    CALL(IOCTL_STRING, IOCTL, "( [ # ] file )"),
    CALL(LEFT, LEFT, "( any , any string@0 integer@1 )"),
    CALL(RIGHT, RIGHT, "( any , any string@0 integer@1 )"),
    CALL(MID, MID, "( any , integer string@0 [ , integer ] )"),
    CALL(PLAY, PLAY, "( integer )"),
    CALL(PMAP, PMAP, "( number , integer )"),
    CALL(POINT, POINT, "( number [ , number graphics ] )"),
    CALL(SCREEN, SCREEN, "( [ ?.|, /5 ] 0..25 ,/5 [ ?.|, /5 ] 0..80 [ , [ ?.|, /5 ] byte ] )/5"),
    CALL(STRING, STRING, "( byte , any )"),
    CALL(VARPTR, VARPTR_FILE, "( # ^ byte )"),
    CALL(VARPTR, VARPTR, "( variable )"),
    CALL(VARPTR_STRING, VARPTR_STRING, "( variable )"),
    {KW_NONE},
};
