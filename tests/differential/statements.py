"""Every statement and function of GW-BASIC, sound and then with one or two things wrong.

In a template, <...> holds an argument that suits. Each argument is replaced by values at the edges of the usual
ranges, by the other type and by nothing; two are replaced at once, so that the order of the checks shows; and the
statement is cut short at each token, and made too long.
"""
import itertools
import re
from typing import NamedTuple

NUMBERS = ["-1", "0", "1.7", "255", "256", "32768", "-32769", "65536", '"x"', ""]
STRINGS = ['""', "1", ""]
VARIABLES = ["1", "A$", "A", "V(11)", "V(-1)", "NEVER", ""]
ENDINGS = [",", ",1", ",,", " X", ")", ";", " PRINT"]
TOKEN = re.compile(r'"[^"]*"|[A-Z][A-Z0-9]*[$%]?|[\d.]+|\S')


class Case(NamedTuple):
    dialect: str
    setting: str  # a key of SETTINGS
    statement: str


# What runs before each case, and what is printed after it. A name that starts with `screen` is also run, once.
FILES = 'OPEN "O",1,"D":PRINT#1,"12,ab":PRINT#1,"cdefghijklmnopq,":CLOSE 1:'
SETTINGS = {
    "plain": ("", "A;A$;I%;V(1)"),
    "text": ("SCREEN 0,0,0,0:WIDTH 80:VIEW PRINT:KEY OFF:LOCATE 2,2", "CSRLIN;POS(0)"),
    "sound": ("SOUND 100,0", "A"),
    "chip": ("SOUND ON:SOUND 100,0", "A"),
    "input": (FILES + 'OPEN "I",1,"D"', "A;A$"),
    "output": ('OPEN "O",1,"D"', "A;A$"),
    "random": (FILES + 'OPEN "R",1,"D",8:FIELD 1,4 AS F$:GET 1', "A;A$;F$"),
    "bytes": ('OPEN "O",2,"D":Q$=CHR$(34):C$=CHR$(13):L$=CHR$(10):Z$=CHR$(0)', "A"),
    "closed": (FILES + 'OPEN "A",1,"E":CLOSE 1:KILL "E"', "A;A$"),
    "chain": ('OPEN "O",1,"N.BAS":FOR K=1 TO 4:READ L$:PRINT#1,L$:NEXT:CLOSE 1:RESTORE', "A"),
    **{f"screen {mode}:KEY OFF": ("WINDOW:VIEW:CLS:DIM P%(600)", '"":GOSUB 8') for mode in (1, 2, 7, 9)},
    **{f"screen {mode}": ("WINDOW:VIEW:LINE(0,0)-(9,9),0,BF:VIEW SCREEN(0,0)-(7,2):GET(0,0)-(1,1),G%", "POINT(1,1)")
       for mode in (1, 2, 3, 4, 7, 8, 9)},
}

FUNCTIONS = [
    *(f"{name}(<1>)" for name in """ABS CDBL CHR$ CINT CSNG FIX HEX$ INT MKD$ MKI$ MKS$ OCT$ SGN SPACE$ STR$ EXTERR LPOS
      FNA V""".split()),
    *(f"0*{name}(<1>)" for name in "ATN COS EXP LOG SIN SQR TAN RND FRE PEEK INP PEN STICK STRIG PLAY POS".split()),
    *(f'{name}(<"12345678">)' for name in "ASC LEN VAL CVI CVS".split()), '0*CVD(<"12345678">)',
    *(f"{name}(<1>)" for name in "ERL ERR ERDEV ERDEV$ INKEY$ FNB".split()),
    'LEFT$(<"abc">,<2>)', 'RIGHT$(<"abc">,<2>)', 'MID$(<"abc">,<2>,<1>)', 'MID$(<"abc">,<2>)', "STRING$(<2>,<65>)",
    'STRING$(<2>,<"ab">)', 'INSTR(<1>,<"abc">,<"b">)', 'INSTR(<"abc">,<"b">)', 'ENVIRON$(<"NONE">)', "FNU(<1>)",
    'FNS$(<"abc">,<2>)', "0*VARPTR(<A>)", "LEN(VARPTR$(<A>))", "0*VARPTR(#<1>)", "W(<1>,<1>)", "<1>;TAB(<9>);SPC(<2>)",
    'USING <"## &">;<1>,<"a">', *(f"<7> {operator} <2>" for operator in "+ * \\ MOD AND IMP <=".split()), "NOT <1>",
]
FILE_FUNCTIONS = ["EOF(<1>)", "LOC(<1>)", "LOF(<1>)", "INPUT$(<2>,#<1>)", "INPUT$(<2>,<1>)", "IOCTL$(#<1>)"]
GRAPHICS_FUNCTIONS = ["POINT(<1>,<1>)", "0*POINT(<1>)", "PMAP(<1>,<1>)"]

PLAIN = [
    "<A>=<1>", 'LET <A$>=<"b">', "V(<1>)=<2>", "I%=<1>", "DIM Q(<2>),R(<1>,<1>)", "ERASE <V>,<W>", "SWAP <A>,<V(1)>",
    "READ <A>,<A$>", 'LSET <A$>=<"b">', 'RSET <A$>=<"b">', 'MID$(<A$>,<2>,<1>)=<"xy">', 'MID$(<A$>,<2>)=<"xy">',
    "OPTION BASE <0>", "DEFINT X-Y,Z", "DEFSTR X", "RANDOMIZE <1>+1", "ERROR <7>", "IF <1> THEN A=2", "IF <0>,GOTO 9",
    "ON <0> GOTO 9,9", "ON <2> GOSUB 9", "RESTORE <9>", "GOSUB <9>", "RETURN <9>", "ON ERROR GOTO <9>",
    "DEF FNC(<A>,<A$>)=<1>", 'DEF FNC(<A>)=<1>:A=FNC(2)', "DEF FNC$=<1>:A$=FNC$", "COMMON <A>,V()",
    "POKE <1100>,<0>", "OUT <1>,<1>", "WAIT <1>,<255>,<255>", "DEF SEG=<0>", "DEF USR1=<0>", "CALL <A$>(<A>)",
    'DATE$=<"1-2-90">', 'TIME$=<"1:2">', 'ENVIRON <"A=B">', "MOTOR <1>", "LCOPY <1>", "TROFF", "CONT",
    "KEY(<1>) OFF", "COM(<1>) OFF", "STRIG(<0>) OFF", "STRIG OFF", "PEN OFF", "TIMER OFF", "PLAY OFF", 'KEY <1>,<"a">',
    'KEY <15>,<"ab">', *(f"ON {event}(<2>) GOSUB <0>" for event in "KEY COM PLAY STRIG TIMER".split()),
    "ON PEN GOSUB <0>", 'WRITE#3,<1>,<"a">', 'LPRINT <"">;', "WIDTH LPRINT <80>", 'WIDTH <"LPT1:">,<80>',
    "FOR <I%>=<1> TO <1> STEP <1>:I%=9:NEXT", "WHILE <A>:A=0:WEND", "CLEAR <1>,,<512>", "CLEAR ,-1", "CLEAR ,0",
]
EDITING = [
    "DELETE <8>-<9>", "EDIT <9>", "AUTO <9>,", "RENUM <9>,<9>,0", 'LIST <8>-<9>,""', "LIST 8,1", "LLIST <8>-<9> X", "DELETE 8 X",
    "EDIT", "EDIT 1 X", "RENUM ,,", "RENUM 65520", "RENUM 1,1000", "LIST 1,", "LIST A",
]
TEXT = [
    "CLS <0>", "COLOR <1>,<1>,<1>", "LOCATE <3>,<4>,<1>,<1>,<2>", "SCREEN <0>,<0>,<0>,<0>", "PCOPY <0>,<1>",
    "VIEW PRINT <3> TO <9>", "WIDTH <80>,<25>", 'WIDTH <"SCRN:">,<80>', "PALETTE <1>,<1>", "PALETTE USING <G%>(<0>)",
    "KEY OFF", "A=SCREEN(<1>,<1>,<0>)",
]
GRAPHICS = [
    "PSET(<1>,<1>),<1>", "PRESET STEP(<1>,<1>),<0>", "LINE(<1>,<1>)-(<2>,<2>),<1>,B,<-1>", "LINE -STEP(<1>,<1>),<0>,BF",
    "CIRCLE(<5>,<90>),<2>,<1>,<0>,<1>,<1>", "PAINT(<1>,<1>),<1>,<1>", 'PAINT(<1>,<1>),<"U">,<1>,<"a">', 'DRAW <"BU1">',
    "GET(<0>,<0>)-(<1>,<1>),<G%>", "PUT(<0>,<0>),<G%>,XOR", "VIEW(<4>,<4>)-(<6>,<6>),<0>,<0>",
    "VIEW SCREEN(<1>,<1>)-(<6>,<6>)", "WINDOW(<0>,<0>)-(<9>,<9>)", "WINDOW SCREEN(<0>,<0>)-(<9>,<9>)",
]
BY_MODE = ["COLOR <1>,<1>,<1>", "PALETTE <1>,<1>", "PALETTE USING G%(<0>)", "PSET(1,1),<1>", "PAINT(1,1),<1>", "PCOPY <0>,<0>"]
SOUND = ["SOUND <440>,<.1>", 'PLAY <"MB">', "BEEP"]
CHIP = ["SOUND <440>,<.1>,<8>,<1>", "NOISE <1>,<8>,<.1>", 'PLAY <"MB">,<"MB">,<"MB">', "SOUND ON", "BEEP ON"]
OPEN_FILE = [
    'PRINT#<1>,<"a">', 'WRITE#<1>,<"a">', "INPUT#<1>,<A>,<A$>", "LINE INPUT#<1>,<A$>", "FIELD#<1>,<2> AS <A$>,<2> AS <B$>",
    "GET#<1>,<1>", "PUT <1>,<1>", "LOCK#<1>,<1> TO <2>", "UNLOCK <1>,<1>", "WIDTH#<1>,<40>", 'IOCTL#<1>,<"a">',
    "CLOSE#<1>,<2>",
]
CLOSED_FILE = [
    'OPEN <"R">,#<1>,<"D">,<8>', 'OPEN <"D"> FOR RANDOM ACCESS READ WRITE LOCK WRITE AS #<1> LEN=<8>',
    'OPEN <"E"> FOR INPUT SHARED AS <1>', 'NAME <"D"> AS <"E">', 'NAME <"E"> AS <"D">', 'KILL <"D">', 'FILES <"E">',
    'CHDIR <"E">', 'MKDIR <"D">', 'RMDIR <"E">', 'BLOAD <"E">,<0>', 'BSAVE <"M">,<0>,<1>', 'RUN <"E">,R', 'LOAD <"E">,R',
    'MERGE <"E">', 'SAVE <"Q:Q:">,A', 'CHAIN <"E">,<9>,ALL,DELETE <8>-<9>', 'CHAIN MERGE <"E">,,DELETE <9>', "RESET",
]


def macro_cases():
    for letters, verb, setting in (("U M1, M+1, A TA C S P1, B Z", "DRAW", "screen 1"), ("A A# B# C- N L T O P M V Z", "PLAY", "sound")):
        for letter, value in itertools.product(letters.split(), [
                "", ";", "0", "1", "-1", "+1", "4", "7", "65", "85", "255", "256", "361", "10000", "100000", "1.", " 1 ;;",
                "=A;", "=A", "=A$;", "=V(1);", "=V(11);", "=", "=1;"]):
            yield Case("gw", setting, f'{verb} "{"MB" if verb == "PLAY" else "B"}{letter}{value}"')


def name_cases():
    names = ["", " ", "D ", " D", "D.", "D.E.F", "LONGERTHAN8.TEXT", "D*", "D?", "A B", "A+B", ".", ".E", "E\\D", "\\D", "QQ:", "QQ:D",
             "SCRN:", "KYBD:", "LPT1:", "LPT2:", "COM1:", "CAS1:", "NUL", "PRN"]
    for name in names:
        for statement in ['OPEN "I",1,"{}"', 'OPEN "O",1,"{}":A=LOF(1)', 'OPEN "A",1,"{}":A=LOC(1)', 'OPEN "R",1,"{}":A=LOF(1)',
                          'KILL "{}"', 'CHDIR "{}"']:
            yield Case("gw", "closed", statement.format(name))


def sharing_cases():
    ways = [f"FOR {mode}{access}{lock}" for lock in ("", " SHARED", " LOCK READ", " LOCK WRITE", " LOCK READ WRITE")
            for mode, access in (("RANDOM", ""), ("RANDOM", " ACCESS READ"), ("RANDOM", " ACCESS WRITE"), ("INPUT", ""), ("APPEND", ""))]
    for first, second in itertools.product(ways, ways):
        opening = f'OPEN "D" {first} AS 1:A=1:OPEN "D" {second} AS 2:A=2:'
        for use in ["GET 2", "PUT 2", "PUT 1"] if "RANDOM" in first and "RANDOM" in second else ["A$=INPUT$(1,2)", "PRINT#1,1"]:
            yield Case("gw", "closed", opening + use)
    ranges = ["", ",2", ",1 TO 3", ",3 TO 4"]
    for first, second, locked in itertools.product(["RANDOM", "INPUT", "OUTPUT"], ["RANDOM", "INPUT"], ranges):
        opening = f'OPEN "D" FOR {first} AS 1:OPEN "D" FOR {second} AS 2:LOCK 1{locked}:A=1:'
        for use in ["GET 2,2", "PUT 2,4", "GET 1,2", "A$=INPUT$(1,2)", "INPUT#2,A$", "CLOSE 1:LOCK 2",
                    *(verb + other for verb in ("LOCK 1", "LOCK 2", "UNLOCK 1", "UNLOCK 2") for other in ranges)]:
            yield Case("gw", "closed", opening + use)


def record_cases():
    uses = ['LSET F$="xy"', 'RSET F$="xy"', 'MID$(F$,2)="z"', "F$=F$", 'F$="q"', "SWAP F$,A$", "A$=F$", "GET 1,2", "PUT 1,3:GET 1,1",
            'PRINT#1,"pq";', "WRITE#1,1", "A$=INPUT$(3,1)", "INPUT#1,A$", "LINE INPUT#1,A$", "FIELD 1,2 AS A$,3 AS F$", "CLOSE 1",
            "A=LOC(1)+10*LOF(1)+EOF(1)/2", "INPUT#1,F$", "READ A,F$"]
    for first, second in itertools.product(uses, uses):
        yield Case("gw", "random", f"{first}:{second}")


def reading_cases():
    texts = ['" 1 , 2 3"', 'Q$+"a"+Q$+"b,c"', 'Q$+"a,"+C$+L$+"b"+Q$+" ,c"', '"a"+L$+"b"+C$+"c"', '"a"+L$+C$+"b"+C$+C$+L$', '",,"', '"1"+C$+" "',
             'Z$+"a"+Z$+",1"+Z$+"2"', 'L$+Q$+"a"+Q$', '"a"+CHR$(9)+" ,"+CHR$(9)+"1"', '"a"+CHR$(26)+"b"', '"1E39,&H10"', '"1.5X,-"',
             'Q$+"a"', '"1"+CHR$(28)+",2"', 'STRING$(255,"1");C$;L$;"b"', 'STRING$(255,"a");"bc,d"', '""']
    reads = ["INPUT#1,A", "INPUT#1,A$", "LINE INPUT#1,A$", "A$=INPUT$(2,1)"]
    for text, first, second in itertools.product(texts, reads, reads):
        yield Case("gw", "bytes", f'PRINT#2,{text};:CLOSE 2:OPEN "I",1,"D":{first}:GOSUB 7:{second}:GOSUB 7')


def printing_cases():
    uses = ['PRINT#1,"abc";', 'PRINT#1,1,2,', "PRINT#1,TAB(5);", "PRINT#1,SPC(12);", "WIDTH#1,10", "WIDTH#1,0", 'WRITE#1,1,"abcdefghi",2',
            'PRINT#1,USING"###";1;2;3;4;', "PRINT#1,CHR$(9);CHR$(8);CHR$(10);", 'PRINT#1,STRING$(250,"x");', "PRINT#1,"]
    for first, second, third in itertools.product(uses[4:6] + uses[:1], uses, uses):
        yield Case("gw", "output", f"{first}:{second}:{third}:A=LOF(1)+LOC(1)/4")


def cursor_cases():
    uses = ["LOCATE 1,1", "LOCATE 24,79", "LOCATE 25,80", "LOCATE ,80", "VIEW PRINT 3 TO 4", "VIEW PRINT", "KEY ON", 'PRINT "ab";', 'PRINT "a"',
            "PRINT 1,2,3,4,5,6;", "PRINT TAB(80);", 'PRINT STRING$(79,"x");', *(f"PRINT CHR$({code});" for code in (8, 9, 10, 11, 13, 28, 29, 30, 31))]
    for start, first, second in itertools.product(uses[1:3], uses, uses[4:]):
        yield Case("gw", "text", f"{start}:{first}:{second}")


def position_cases():
    uses = ["PSET(3,4)", "PSET STEP(2,-1)", "LINE -(1,1)", "CIRCLE(9,9),2", "PAINT(99,99)", "GET(1,1)-(2,2),G%", "PUT(2,1),G%", 'DRAW "F3"',
            'DRAW "S8A1BR2"', 'DRAW "BM3,2NU1"', "VIEW(2,2)-(9,9)", "VIEW", "WINDOW(0,0)-(7,2)", "WINDOW SCREEN(1,1)-(15,5)", "CLS", "CLS 2"]
    for first, second in itertools.product(uses, uses):
        yield Case("gw", "screen 1", f'{first}:{second}:DRAW "BR1":PRINT#3,POINT(0);POINT(1);CINT(POINT(2));PMAP(3,1);')


def picture_cases():
    shapes = [
        *(f"CIRCLE(20,15),{radius},,,,{aspect}" for radius in (0, 1, 2, 5, 12, 30) for aspect in (1, .5, 2, 0, -1)),
        *(f"CIRCLE(20,15),{radius}" for radius in (3, 7.5, 13)),
        *(f"CIRCLE(20,15),12,1,{start},{end},1" for start in (0, 1, -2, 6.28) for end in (0, 1, 3.14, -4.71)),
        *(f"LINE(3,2)-({x},{y}),1,{box},{style}" for x, y in ((30, 9), (-9, 20), (3, 2)) for box in ("", "B", "BF") for style in (-1, 3855)),
        *(f'PSET(20,15):DRAW "{moves}"' for moves in ("S7E3F5G2H1", "A1R9D4", "TA30R15U9", "TA-135NR9M+3,-7", "C0R5C1BD2L9", "U9R9D9L9BE2P1,1")),
        *(f"LINE(0,0)-(6,3),,BF:PSET(1,1),0:GET(0,0)-(8,4),G%:PUT(3,2),G%,{verb}" for verb in "PSET PRESET AND OR XOR".split()),
    ]
    fills = ["1", "0", "2,1", "1,0", 'CHR$(85),1', 'CHR$(240)+CHR$(0)+CHR$(15),1', "CHR$(0),1", 'CHR$(1)+CHR$(2)+CHR$(4)+CHR$(8)+"abcd",1',
             '"U",1:PAINT(9,9),1,1', '"U",1:PAINT(9,9),"U3",1', '"U",1:PAINT(9,9),"U3",1,"U"', '"U",1:PAINT(9,9),"UUU3",1,"U"', '"U"']
    shapes += [f"VIEW SCREEN(0,0)-(39,29):LINE(2,2)-(33,22),1,B:LINE(12,6)-(20,14),1,B:PAINT({seed}),{fill}"
               for seed in ("9,9", "2,2", "36,9") for fill in fills]
    shapes += [f"{frame}:{shape}" for frame in ("VIEW(5,4)-(25,20),1,2", "VIEW(5,4)-(25,20):WINDOW(0,0)-(40,30)", "WINDOW SCREEN(0,0)-(999,399)")
               for shape in ("CIRCLE(9,9),8,,,,1", "LINE(1,1)-(33,12),,B", "PSET(7,7):PSET STEP(5,5)")]
    return [Case("gw", f"screen {mode}:KEY OFF", shape) for mode in (1, 2, 7, 9) for shape in shapes]


def chain_cases():
    states = ["A=2", "COMMON A,A$,V()", "COMMON V(1),Q$,A%:A%=3", "COMMON A$():A$(1)=A$+A$", "DEFINT A:A=7:COMMON A", "DEFSTR V", "READ A$",
              'OPEN "R",1,"D",4:FIELD 1,2 AS A$:LSET A$="f":COMMON A$', "IF 0 THEN COMMON A", "A=RND:COMMON A", "ERASE V,W,G%:OPTION BASE 1",
              "ERASE V,W,G%:COMMON V()", "COMMON A,,A$", "COMMON 1", "COMMON V(A)", "COMMON W[2]", "FOR I=1 TO 2:WHILE 1:@:WEND:NEXT"]
    ways = ['CHAIN "N"', 'CHAIN "N",,ALL', 'CHAIN "N",22', 'CHAIN "N",23', 'CHAIN MERGE "N",20', 'CHAIN MERGE "N",20,ALL,DELETE 5-7', 'RUN "N",R']
    return [Case("gw", "chain", state.replace("@", way) if "@" in state else f"V(1)=5:{state}:{way}") for state in states for way in ways]


def values_for(sound):
    return STRINGS if sound.startswith('"') else VARIABLES if sound[0].isalpha() else NUMBERS


def worst_for(sound):
    return ['""', "1"] if sound.startswith('"') else ["1", "V(11)"] if sound[0].isalpha() else ["-1", "65536", '"x"']


def variations(template, is_thorough):
    parts = re.split(r"<([^<>= ][^<>]*)>", template)
    places = range(1, len(parts), 2)

    def spelt(changes, count=len(parts)):
        return "".join(changes.get(index, part) for index, part in enumerate(parts[:count]))

    yield spelt({})
    yield from (spelt({place: value}) for place in places for value in values_for(parts[place]))
    if not is_thorough:
        return
    head, colon, tail = spelt({}).partition(":") if ':"' not in template else (spelt({}), "", "")
    yield from (head + ending + colon + tail for ending in ENDINGS)
    yield from (head[:token.end()] + colon + tail for token in TOKEN.finditer(head))
    for place in places:
        for value in worst_for(parts[place]):
            if not colon:
                yield from (spelt({place: value}, count) for count in (place + 1, place + 2))
                yield spelt({place: value}) + " X"
            for later in places[place // 2 + 1:place // 2 + 3]:
                yield from (spelt({place: value, later: other}) for other in worst_for(parts[later])[-2:])


def all_cases():
    def printed(functions):
        return ["PRINT#3," + function for function in functions]

    groups = [
        ("gw", ["plain"], printed(FUNCTIONS) + PLAIN, True),
        ("gw", ["plain"], EDITING, False),
        ("gw", ["text"], TEXT + GRAPHICS + printed(GRAPHICS_FUNCTIONS), True),
        ("gw", ["screen 1"], GRAPHICS + printed(GRAPHICS_FUNCTIONS), True),
        ("gw", ["screen 1", "screen 2", "screen 7", "screen 8", "screen 9"], BY_MODE + printed(GRAPHICS_FUNCTIONS), False),
        ("pcjr", ["screen 3", "screen 4"], BY_MODE, False),
        ("pcjr", ["text"], TEXT, False),
        ("gw", ["sound"], SOUND, True),
        ("pcjr", ["chip"], CHIP, True),
        ("gw", ["random"], OPEN_FILE + printed(FILE_FUNCTIONS), True),
        ("gw", ["input", "output"], OPEN_FILE + printed(FILE_FUNCTIONS), False),
        ("gw", ["closed"], CLOSED_FILE, True),
    ]
    cases = [Case(dialect, setting, statement) for dialect, settings, templates, is_thorough in groups
             for setting in settings for template in templates for statement in variations(template, is_thorough)]
    return list(dict.fromkeys([*cases, *macro_cases(), *name_cases(), *sharing_cases(), *record_cases(),
                               *reading_cases(), *printing_cases(), *cursor_cases(), *position_cases(),
                               *picture_cases(), *chain_cases()]))
