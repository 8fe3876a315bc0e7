"""Where typein is known to differ from PC-BASIC 2.0.5, and why. "The source" is Microsoft's of 1983."""
import re
from typing import NamedTuple


class Rule(NamedTuple):
    count: int  # of cases; one more is a new difference
    statements: str  # matches part of `setting:statement`
    endings: str  # matches the whole of `typein's/PC-BASIC's`, each an error's number, `ok` or `ends`
    reason: str


ERRORS = r"\d+/\d+"
NEW = Rule(0, "", ".*", "New")
RULES = [
    Rule(136, "", r"\w+/ends", "PC-BASIC crashes, waits for ever, or does not let the error be trapped"),
    Rule(17, r"CALL ", ".*", "Machine code is unsupported, and PC-BASIC passes over it"),
    Rule(16, r"-32769", r"6/.*", "A number below -32768 is an overflow, as in the reference"),
    Rule(2, r"ENVIRON\$", "ok/ok", "PC-BASIC shows the host's environment"),
    Rule(2, r'STRING\$\(2,""|:AUTO', ".*", "STRING$ of nothing, and a step of 0, are illegal, as in the reference"),
    Rule(14, r":DEF FN", r"2/.*", "Text after a function's body is a syntax error, as in the source"),
    Rule(5, r":FOR I%", "ok/ok", "A loop that is skipped leaves its variable at the start, as in the source"),
    Rule(10, r"LOCK#1, TO|WIDTH ,|IF 0,GOTO|VIEW.*,,0$", ".*",
         "The User's Guide or the source allows what PC-BASIC's syntax does not"),
    Rule(3, r"LOCK 1,2:.*1 TO 3", "70/ok", "PC-BASIC misses a lock that lies inside the range"),
    Rule(4, r'^closed:OPEN.*25[56]', "ok/.*", "typein has long records and 15 files, as with the switches /S and /F"),
    Rule(34, r'^closed:(OPEN "[IOAR]",1,|KILL|CHDIR|SAVE|NAME)', ".*",
         "Odd names of files and devices, which nothing records"),
    Rule(1, r"^random:", "ok/50", "PRINT# may use a record's last byte"),
    Rule(7, r"^random:FIELD#1,2 AS A", r"(\d+)/\1", "typein finds a wrong type in FIELD before it lays out any field"),
    Rule(63, r"^output:.*WIDTH#1,", "ok/ok",
         "PC-BASIC breaks a file's line inside USING, and after every item at width 0"),
    Rule(101, r"^text:LOCATE 2[45],", "ok/ok", "The cursor wraps at once after column 80, and from row 25 too"),
    Rule(26, r"^text:(LOCATE|CLS)", r"(\d+)/\1",
         "Whether the cursor has moved when the statement fails follows the source"),
    Rule(52, r"PMAP\(3,1\);", "ok/ok",
         "The last point after PAINT off the viewport, or a turned DRAW, follows the source"),
    Rule(68, r"KEY OFF:(CIRCLE|PSET\(20)", "ok/ok", "The pixels of CIRCLE and of a turned DRAW follow the source"),
    Rule(8, r"KEY OFF:LINE\(3,2\)-\(-9", "ok/ok", "A line is clipped, as in the User's Guide. PC-BASIC moves its end"),
    Rule(15, r"KEY OFF:.*WINDOW", "ok/ok", "PC-BASIC rounds a WINDOW's halves to even, and takes STEP from the pixel"),
    Rule(24, r"^screen.*(POINT\(|:VIEW|:WINDOW)", r"(\w+)/\1",
         "POINT is -1 outside the viewport, as in the User's Guide"),
    Rule(14, r"PCOPY|^text:(SCREEN 0,|CLS)", "5/ok|ok/5",
         "PC-BASIC has more pages, and its Tandy refuses a number after CLS and a burst above 1"),
    Rule(18, r':(PLAY|DRAW) "', ".*",
         "PC-BASIC has other ranges and punctuation in DRAW and PLAY. Nothing records them"),
    Rule(8, r"SOUND 440,.1,(,1)?$|VARPTR\$?\(V\(", r"\d+/ok|ok/2",
         "PC-BASIC takes a last comma in SOUND, and any subscript in VARPTR"),
    Rule(1, r"CLEAR 1,,-1", "7/ok", "A negative size counts back from 65536"),
    Rule(1, r"^bytes:.*INPUT\$", "ok/ok", "PC-BASIC remembers a line feed that INPUT$ has read"),
    Rule(7, r"^chain:", ".*",
         "CHAIN keeps OPTION BASE only with variables or MERGE, and with ALL does not read COMMON"),
    Rule(14, "", r"(\d+)/\1", "The same error, after a little more or less was printed"),
    Rule(376, "", ERRORS,
         "Of two faults, the first from the left decides, as in the source. PC-BASIC reads on before it checks"),
    NEW,
]

# Each matches `typein's row/PC-BASIC's row`.
PROGRAM_RULES = [
    (r"([\[ -]|0\.)E[-+]\d\d.*/.*\.\dE", "a USING field with no place for a digit has none, as recorded from GW-BASIC"),
    (r"%703.5781-]/.*%703.5782-]|-1E\+03/.*-1E\+02|7500E-04 ]/.*7500E-03", "PC-BASIC's USING shows another value"),
    (r"^ {14}( *\S+)/\1$", "a comma after text that ends in column 80 goes to the second zone"),
    (r'^"xxxxxx",0/"xxxxxx",$', 'VAL("&Hx") is 0'),
]


def ending(outcome):
    error = re.search(r"error (\d+)", outcome)
    return error[1] if error else "ends" if outcome.endswith("ends") else "ok"


def rule_for(case, ours, theirs):
    return next(rule for rule in RULES if re.search(rule.statements, f"{case.setting}:{case.statement}")
                and re.fullmatch(rule.endings, f"{ending(ours)}/{ending(theirs)}"))


def reason_for_program(ours, theirs):
    return next((reason for pattern, reason in PROGRAM_RULES if re.search(pattern, f"{ours}/{theirs}")), None)
