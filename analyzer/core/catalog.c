#include "analyzer/core/catalog.h"

#include <string.h>

static const RuleInfo rules[RULE_COUNT] = {
    [RULE_SYNTAX_ERROR] =
        {
            .name = "syntax-error",
            .summary = "A statement that the machine can't parse",
            .severity = "error; warning where the machine passes over the text",
            .reason = "BASIC checks a statement only when it gets there, so a typo on a rare path can hide "
                      "for years. The "
                      "message names the likely slip: a letter for a digit, a misspelt keyword, a missing "
                      "colon or bracket, "
                      "or a stray character. Text after a jump's target is skipped without "
                      "a word, and an "
                      "unclosed quote swallows the statements after it; both are warnings.",
            .dialect = "ms8k",
            .example = "10 FOR I=1 T0 3\n20 PRINT I\n30 NEXT I\n",
            .fixed = "10 FOR I=1 TO 3\n20 PRINT I\n30 NEXT I\n",
        },
    [RULE_FOREIGN_KEYWORD] =
        {
            .name = "foreign-keyword",
            .summary = "A word or a form of statement from another dialect",
            .severity = "error; warning where it silently reads as a variable",
            .reason = "A listing typed into the wrong machine keeps words that the machine lacks. Most stop "
                      "it with a syntax "
                      "error. A missing function is worse: it reads as an array, and gives 0.",
            .dialect = "mc10",
            .example = "10 P=4*ATN(1)\n20 PRINT P\n",
            .fixed = "10 P=3.14159265\n20 PRINT P\n",
        },
    [RULE_TYPE_MISMATCH] =
        {
            .name = "type-mismatch",
            .summary = "A string where a number belongs, or the other way round",
            .severity = "error",
            .reason = "The usual cause is a dropped dollar sign, which makes a different variable of a "
                      "different type.",
            .dialect = "ms8k",
            .example = "10 INPUT A$\n20 IF A=\"YES\" THEN PRINT A$\n",
            .fixed = "10 INPUT A$\n20 IF A$=\"YES\" THEN PRINT A$\n",
        },
    [RULE_UNDEFINED_LINE] =
        {
            .name = "undefined-line",
            .summary = "A jump to a line that isn't there",
            .severity = "error; warning in an ON list or where a MERGE or a library may supply the line; "
                        "note for an empty "
                        "place in an ON list",
            .reason = "The machine looks for the line only when it takes the jump. The message suggests a "
                      "line whose number is "
                      "one slip away, above all one that nothing else leads to. Jumps into a library or "
                      "another missing part of the program get one finding between them.",
            .dialect = "ms8k",
            .example = "10 GOSUB 210\n20 END\n120 PRINT \"HELLO\"\n130 RETURN\n",
            .fixed = "10 GOSUB 120\n20 END\n120 PRINT \"HELLO\"\n130 RETURN\n",
        },
    [RULE_LINE_ORDER] =
        {
            .name = "line-order",
            .summary = "A line number that is repeated, out of order or too large",
            .severity = "warning",
            .reason = "A listing is loaded as if it were typed: lines are sorted by number, and a later line "
                      "replaces an "
                      "earlier one with the same number. So a mistyped number moves a line or loses another.",
            .dialect = "ms8k",
            .example = "10 PRINT \"ONE\"\n20 PRINT \"TWO\"\n20 PRINT \"THREE\"\n",
            .fixed = "10 PRINT \"ONE\"\n20 PRINT \"TWO\"\n30 PRINT \"THREE\"\n",
        },
    [RULE_STRAY_TEXT] =
        {
            .name = "stray-text",
            .summary = "Text without a line number",
            .severity = "note; warning where rows were wrapped or run together, or a line's number is hidden",
            .reason = "Unnumbered text is no part of the program, and is set aside. Often it is a title or "
                      "the machine's `OK`. "
                      "It can also be the tail of a long line that a printer or an editor wrapped. Wrapped "
                      "rows, lost line ends and page headers are one warning, whose guess repairs them all. "
                      "Markup around the listing is a note.",
            .dialect = "ms8k",
            .example = "10 PRINT \"READY\":\nPRINT \"GO\"\n",
            .fixed = "10 PRINT \"READY\":PRINT \"GO\"\n",
        },
    [RULE_MISSING_CHARACTER] =
        {
            .name = "missing-character",
            .summary = "A character that the machine lacks",
            .severity = "warning",
            .reason = "A word processor or a web page puts curly quotes, dashes and no-break spaces in place "
                      "of the plain ones. Each is read as its plain form, a letter without its accent, and "
                      "anything else as `?`. The machine itself would read two or three other characters.",
            .dialect = "ms8k",
            .example = "10 PRINT “GO”\n",
            .fixed = "10 PRINT \"GO\"\n",
        },
    [RULE_CHECKSUM] =
        {
            .name = "checksum",
            .summary = "A line that does not have the checksum that its magazine printed",
            .severity = "warning",
            .reason =
                "The line is not as it was printed. The sums may be pasted with the listing, or be in a file "
                "beside it. A line that has a sum but is missing is reported too.",
            .dialect = "c64",
            .example = "10 PRINT \"HELLO WORLD\"    :rem 46\n250 FOR I=1 TO 70:NEXT    :rem 178\n",
            .fixed = "10 PRINT \"HELLO WORLD\"    :rem 46\n250 FOR I=1 TO 10:NEXT    :rem 178\n",
        },
    [RULE_NAME_CLASH] =
        {
            .name = "name-clash",
            .summary = "A keyword inside a name, or two names for one variable",
            .severity =
                "error for a keyword; warning for two names, or note if one plainly shortens the other",
            .reason =
                "The small BASICs find keywords anywhere, so SCORE holds OR, and they read only two letters "
                "of a name, "
                "so SPEED and SPIN are one variable. GW-BASIC only forbids a name that is a whole keyword.",
            .dialect = "mc10",
            .example = "10 SPEED=5:SPIN=2\n20 PRINT SPEED;SPIN\n",
            .fixed = "10 VE=5:SPIN=2\n20 PRINT VE;SPIN\n",
        },
    [RULE_HIDDEN_KEYWORD] =
        {
            .name = "hidden-keyword",
            .summary = "A keyword that has run into the name before it",
            .severity = "error if the statement fails; otherwise warning",
            .reason =
                "The Color Computer looks for no keyword inside a name, so the space after a name matters. "
                "Without it `IFA=BTHEN` is a syntax error, and `AORB` is silently a new variable.",
            .dialect = "coco",
            .example = "10 INPUT A,B\n20 IF AORB THEN PRINT \"ONE AT LEAST\"\n",
            .fixed = "10 INPUT A,B\n20 IF A OR B THEN PRINT \"ONE AT LEAST\"\n",
        },
    [RULE_LATER_MODEL] =
        {
            .name = "later-model",
            .summary = "A word that only a later model has",
            .severity = "warning at the first statement, unless the listing tests which model it is on; "
                        "otherwise note",
            .reason = "The CoCo 3 added WIDTH, PALETTE, HSCREEN and other words. Earlier models read them as "
                      "names, and so does typein.",
            .dialect = "coco",
            .example = "10 HSCREEN 2:HCIRCLE(160,96),50\n20 EXEC 44539\n",
            .fixed = "10 PMODE 4,1:PCLS:SCREEN 1,1:CIRCLE(128,96),50\n20 EXEC 44539\n",
        },
    [RULE_UNINITIALIZED] =
        {
            .name = "uninitialized",
            .summary = "A variable that is read before anything gives it a value",
            .severity = "warning; note for a counter or a flag; error for a function that is never defined",
            .reason = "An unset variable reads as 0 or as an empty string, so a mistyped name fails without "
                      "a message. Where "
                      "only some paths miss the assignment, the rule speaks only if the player or chance can "
                      "force one of them. "
                      "Counters and flags that start from zero are deliberate.",
            .dialect = "ms8k",
            .example = "10 INPUT \"PRICE\";P1\n20 PRINT P1;\"WITH TAX IS\";PI*1.05\n",
            .fixed = "10 INPUT \"PRICE\";P1\n20 PRINT P1;\"WITH TAX IS\";P1*1.05\n",
        },
    [RULE_UNUSED_VARIABLE] =
        {
            .name = "unused-variable",
            .summary = "A variable or an array whose values never affect anything",
            .severity = "note; warning if something suggests a slip",
            .reason = "A value that nothing prints or tests, even through other variables, was often meant "
                      "for a variable "
                      "with a similar name. The signs of that are a look-alike that is unset or is used "
                      "next, a new value that goes astray, text that is never shown, and a name that appears "
                      "once, after a test or as an array with no DIM. Loop counters, and dummies as in "
                      "`X=RND(-T)`, are not reported.",
            .dialect = "ms8k",
            .example = "10 S=100\n20 INPUT \"STAKE\";B\n30 S1=S-B\n40 PRINT \"LEFT:\";S\n",
            .fixed = "10 S=100\n20 INPUT \"STAKE\";B\n30 S=S-B\n40 PRINT \"LEFT:\";S\n",
        },
    [RULE_DEAD_STORE] =
        {
            .name = "dead-store",
            .summary = "A value that is overwritten, or left behind, before any read",
            .severity = "note; warning if a list of assignments sets one place twice",
            .reason = "The assignment can go. It is worth a look first, since it may have been meant for "
                      "another variable.",
            .dialect = "gw",
            .example = "10 N=5\n20 INPUT N\n30 PRINT N*N\n",
            .fixed = "20 INPUT N\n30 PRINT N*N\n",
        },
    [RULE_UNREACHABLE] =
        {
            .name = "unreachable",
            .summary = "Statements that can never run",
            .severity = "note; warning if something suggests a slip",
            .reason =
                "Dead code is either left over, or the real target of a jump that goes somewhere else. "
                "The signs of a slip are text that the player never sees, a jump that just misses it, a "
                "place after a jump on the same line, and a variable that only it sets. Each run of dead "
                "statements is one finding. REM and DATA never count.",
            .dialect = "ms8k",
            .example = "10 INPUT A\n20 IF A>0 THEN 50\n30 END\n40 PRINT \"POSITIVE\"\n50 PRINT A\n",
            .fixed = "10 INPUT A\n20 IF A>0 THEN 40\n30 END\n40 PRINT \"POSITIVE\"\n50 PRINT A\n",
        },
    [RULE_GOTO_CHAIN] =
        {
            .name = "goto-chain",
            .summary = "A jump to another jump",
            .severity = "note",
            .reason = "Going straight to the end of the chain does the same, and is easier to follow.",
            .dialect = "ms8k",
            .example = "10 INPUT A\n20 IF A=0 THEN 40\n30 PRINT 1/A\n40 GOTO 60\n50 DATA 1\n60 END\n",
            .fixed = "10 INPUT A\n20 IF A=0 THEN 60\n30 PRINT 1/A\n40 GOTO 60\n50 DATA 1\n60 END\n",
        },
    [RULE_NO_EXIT] =
        {
            .name = "no-exit",
            .summary = "A loop with no way out",
            .severity = "note",
            .reason = "Only BREAK ends it. Many games do this on purpose, to play for ever or to keep the "
                      "last screen.",
            .dialect = "mc10",
            .example = "10 PRINT \"PRESS A KEY\"\n20 K$=INKEY$:GOTO 20\n",
            .fixed = "10 PRINT \"PRESS A KEY\"\n20 K$=INKEY$:IF K$=\"\" THEN 20\n",
        },
    [RULE_FOR_SELF_BOUND] =
        {
            .name = "for-self-bound",
            .summary = "A FOR whose limit or step reads the loop's own variable",
            .severity = "warning; note where the dialect reads the old value, or where the limit is an "
                        "offset from the start",
            .reason = "8K BASIC and the MC-10 set the variable first and then read the limit, so they see "
                      "the start value. "
                      "GW-BASIC reads the limit first, and sees the old one. The same line means two "
                      "different loops.",
            .dialect = "mc10",
            .example = "10 FOR D=-2 TO D STEP 4\n20 PRINT D\n30 NEXT D\n",
            .fixed = "10 FOR D=-2 TO 2 STEP 4\n20 PRINT D\n30 NEXT D\n",
        },
    [RULE_FOR_RANGE] =
        {
            .name = "for-range",
            .summary =
                "A loop that can't count as it is written, stops one short, or runs once with nothing to do",
            .severity = "warning",
            .reason = "A loop whose step leads away from its limit runs once in the small BASICs, and not at "
                      "all in GW-BASIC. A loop that stops at N-1, beside one that takes the same array to N, "
                      "usually misses the last item. In the small BASICs, a loop over a list that is still "
                      "empty handles one item that is not there.",
            .dialect = "ms8k",
            .example = "10 FOR T=10 TO 1\n20 PRINT T\n30 NEXT T\n",
            .fixed = "10 FOR T=10 TO 1 STEP -1\n20 PRINT T\n30 NEXT T\n",
        },
    [RULE_REUSED_COUNTER] =
        {
            .name = "reused-counter",
            .summary = "A subroutine that uses its caller's loop counter for a loop of its own",
            .severity = "warning; note if a test makes the call",
            .reason = "Every variable is global. After the call, the outer loop goes on from where the inner "
                      "one ended, so it stops early or never. The rule is silent if the counter is put back, "
                      "or the loop is left.",
            .dialect = "ms8k",
            .example = "10 FOR I=1 TO 3:PRINT I:GOSUB 90:NEXT I\n20 END\n90 FOR I=1 TO 500:NEXT I:RETURN\n",
            .fixed = "10 FOR I=1 TO 3:PRINT I:GOSUB 90:NEXT I\n20 END\n90 FOR T=1 TO 500:NEXT T:RETURN\n",
        },
    [RULE_NEXT_WITHOUT_FOR] =
        {
            .name = "next-without-for",
            .summary = "A NEXT or a WEND with no loop to close",
            .severity = "error if it never has one; otherwise warning",
            .reason = "The small BASICs match NEXT on a stack at run time, and never look past a GOSUB. "
                      "GW-BASIC pairs each FOR "
                      "with one NEXT by counting through the text, and any other NEXT fails.",
            .dialect = "ms8k",
            .example = "10 FOR I=1 TO 3\n20 PRINT I\n30 NEXT J\n",
            .fixed = "10 FOR I=1 TO 3\n20 PRINT I\n30 NEXT I\n",
        },
    [RULE_FOR_WITHOUT_NEXT] =
        {
            .name = "for-without-next",
            .summary = "A FOR or a WHILE that nothing closes",
            .severity = "error where the dialect looks for the NEXT first; otherwise warning",
            .reason = "GW-BASIC stops at the FOR. The small BASICs say nothing, and run the body once.",
            .dialect = "ms8k",
            .example = "10 FOR I=1 TO 3\n20 PRINT I\n",
            .fixed = "10 FOR I=1 TO 3\n20 PRINT I\n30 NEXT I\n",
        },
    [RULE_RETURN_WITHOUT_GOSUB] =
        {
            .name = "return-without-gosub",
            .summary = "A RETURN that is reached with no GOSUB waiting",
            .severity = "error if there never is one; otherwise warning",
            .reason = "The main program runs on into a subroutine, or enters one by GOTO or THEN.",
            .dialect = "ms8k",
            .example = "10 GOSUB 100\n100 PRINT \"HELLO\"\n110 RETURN\n",
            .fixed = "10 GOSUB 100\n20 END\n100 PRINT \"HELLO\"\n110 RETURN\n",
        },
    [RULE_STACK_LEAK] =
        {
            .name = "stack-leak",
            .summary = "A GOSUB that never returns",
            .severity = "warning if it can happen again and again; note if it happens once a game",
            .reason = "Each GOSUB that is left by GOTO stays on the stack, until memory runs out or a later "
                      "RETURN goes back to "
                      "the wrong place. A GOSUB that can never return often has the wrong line number. A "
                      "Commodore has room for only 23 GOSUBs or 9 FOR loops, so there a jump back into the "
                      "main program is a warning too.",
            .dialect = "ms8k",
            .example =
                "10 INPUT A\n20 IF A=0 THEN END\n30 GOSUB 100\n40 GOTO 10\n100 PRINT 1/A\n110 GOTO 10\n",
            .fixed = "10 INPUT A\n20 IF A=0 THEN END\n30 GOSUB 100\n40 GOTO 10\n100 PRINT 1/A\n110 RETURN\n",
        },
    [RULE_FALL_THROUGH] =
        {
            .name = "fall-through",
            .summary = "An ON whose choice can miss its list, or the one case of a choice that runs on into "
                       "the next",
            .severity = "warning; note where the choice is not checked at all",
            .reason = "ON goes on to the next statement when its value is 0 or past the end of the list. "
                      "That is often meant, so the rule speaks only when the next statement is one of the "
                      "cases or a subroutine. A case that prints its message and then the next one's has "
                      "usually lost its last line.",
            .dialect = "ms8k",
            .example = "10 INPUT N:IF N<0 OR N>2 THEN 10\n20 ON N GOTO 30,40\n30 PRINT \"ONE\":END\n40 PRINT "
                       "\"TWO\"\n",
            .fixed = "10 INPUT N:IF N<1 OR N>2 THEN 10\n20 ON N GOTO 30,40\n30 PRINT \"ONE\":END\n40 PRINT "
                     "\"TWO\"\n",
        },
    [RULE_REDIM] =
        {
            .name = "redim",
            .summary = "A DIM of an array that already exists",
            .severity = "error if it always does; otherwise warning",
            .reason = "An array can be dimensioned once, and using it first dimensions it to 10. The usual "
                      "cause is a "
                      "\"play again\" that jumps back too far.",
            .dialect = "ms8k",
            .example = "10 DIM A(20)\n20 INPUT A(1):PRINT A(1)\n30 INPUT \"AGAIN\";A$:IF A$=\"Y\" THEN 10\n",
            .fixed = "10 DIM A(20)\n20 INPUT A(1):PRINT A(1)\n30 INPUT \"AGAIN\";A$:IF A$=\"Y\" THEN 20\n",
        },
    [RULE_SUBSCRIPT] =
        {
            .name = "subscript",
            .summary = "A subscript outside its array, or the wrong number of them",
            .severity = "error if it always is; otherwise warning",
            .reason = "An array runs from 0 to the bound in its DIM, or to 10 if it has none. The rule "
                      "follows the range of each value, and warns where a loop, RND or the player really "
                      "takes it outside. The message gives the chain: where the value comes from, the test "
                      "that lets it through, and the DIM.",
            .dialect = "ms8k",
            .example = "10 FOR M=1 TO 12\n20 INPUT D(M):PRINT D(M)\n30 NEXT M\n",
            .fixed = "5 DIM D(12)\n10 FOR M=1 TO 12\n20 INPUT D(M):PRINT D(M)\n30 NEXT M\n",
        },
    [RULE_ILLEGAL_ARGUMENT] =
        {
            .name = "illegal-argument",
            .summary = "An argument outside what a function or a statement takes",
            .severity = "error if it always is; otherwise warning",
            .reason = "Screen positions, character codes, string positions, LOG, SQR and ASC all have "
                      "limits. Literal DRAW and PLAY strings are tried on the machine.",
            .dialect = "mc10",
            .example = "10 FOR X=1 TO 64:SET(X,15,4):NEXT\n",
            .fixed = "10 FOR X=0 TO 63:SET(X,15,4):NEXT\n",
        },
    [RULE_DIVISION_BY_ZERO] =
        {
            .name = "division-by-zero",
            .summary = "A divisor that is, or can be, zero",
            .severity =
                "error if it always is; otherwise warning; one step lower where the machine carries on",
            .reason = "The small BASICs stop. GW-BASIC prints a message in the middle of the output, and "
                      "goes on with its largest number.",
            .dialect = "ms8k",
            .example = "10 INPUT \"PLAYERS\";N\n20 PRINT 52/N;\"CARDS EACH\"\n",
            .fixed = "10 INPUT \"PLAYERS\";N:IF N<1 THEN 10\n20 PRINT 52/N;\"CARDS EACH\"\n",
        },
    [RULE_OUT_OF_DATA] =
        {
            .name = "out-of-data",
            .summary = "A READ that can find no DATA left",
            .severity = "error if there is none at all; otherwise warning",
            .reason = "READ goes on from where it last stopped, so a second game needs a RESTORE. The rule "
                      "also counts the READs exactly, by running the listing past its first questions, and "
                      "points at the row that has probably lost an item.",
            .dialect = "ms8k",
            .example = "10 FOR I=1 TO 2:READ W$:PRINT W$:NEXT\n20 INPUT \"AGAIN\";A$:IF A$=\"Y\" THEN 10\n30 "
                       "DATA CAT,DOG\n",
            .fixed = "10 RESTORE:FOR I=1 TO 2:READ W$:PRINT W$:NEXT\n20 INPUT \"AGAIN\";A$:IF A$=\"Y\" THEN "
                     "10\n30 DATA CAT,DOG\n",
        },
    [RULE_DATA_SHAPE] =
        {
            .name = "data-shape",
            .summary = "DATA that is unlike its neighbours, or is not what READ expects",
            .severity = "warning; note for a value far outside its column",
            .reason =
                "A lost comma joins two items, and moves all the rest up by one. The rule compares each row "
                "with those around it, and runs the listing to see which READ takes what. It finds a lost or "
                "spare comma, a point for a comma, a lost quote, a letter for a digit, and text where a "
                "number is wanted. If the DATA runs out, out-of-data names the same row.",
            .dialect = "ms8k",
            .example = "10 FOR I=1 TO 3:READ C$:PRINT C$:NEXT\n20 DATA \"RED\",GREEN\",\"BLUE\"\n",
            .fixed = "10 FOR I=1 TO 3:READ C$:PRINT C$:NEXT\n20 DATA \"RED\",\"GREEN\",\"BLUE\"\n",
        },
    [RULE_STATEMENT_AFTER_DATA] =
        {
            .name = "statement-after-data",
            .summary = "A statement or a remark that READ takes for DATA",
            .severity = "warning if more DATA follows; otherwise note",
            .reason = "On the Color Computer a colon after an item acts as a comma, so the rest of the line "
                      "is read as items too.",
            .dialect = "coco",
            .example = "10 READ A$,B$:PRINT A$,B$\n20 DATA NORTH:REM THE FIRST ROOM\n30 DATA SOUTH\n",
            .fixed = "10 READ A$,B$:PRINT A$,B$\n15 REM THE FIRST ROOM\n20 DATA NORTH\n30 DATA SOUTH\n",
        },
    [RULE_CONSTANT_CONDITION] =
        {
            .name = "constant-condition",
            .summary = "A test that always goes one way",
            .severity = "warning if it is wrong as written, or shuts out a case or a message; otherwise note",
            .reason = "The usual causes are AND for OR, `A=1 OR 2`, a mask without brackets, a string of the "
                      "wrong length, a value left in from testing, and an earlier test that has already "
                      "turned the value away. A check that can never fire is harmless, and gets a note.",
            .dialect = "ms8k",
            .example = "10 INPUT N:IF N<1 AND N>9 THEN 10\n20 PRINT N\n",
            .fixed = "10 INPUT N:IF N<1 OR N>9 THEN 10\n20 PRINT N\n",
        },
    [RULE_STRAY_COMPARISON] =
        {
            .name = "stray-comparison",
            .summary = "A comparison where a quantity belongs",
            .severity = "warning",
            .reason =
                "A second `=` compares, and gives only true or false. It is usually a slip for `+` or `-`, "
                "or an attempt to set two variables at once. A test such as `1<X<9` compares that truth "
                "value with 9. A comparison in brackets is deliberate, and so is one that sets a flag.",
            .dialect = "ms8k",
            .example = "10 INPUT S,B\n20 S=S=B*10\n30 PRINT S\n",
            .fixed = "10 INPUT S,B\n20 S=S+B*10\n30 PRINT S\n",
        },
    [RULE_FIXED_RANDOM] =
        {
            .name = "fixed-random",
            .summary = "A random number that is always the same",
            .severity = "warning",
            .reason = "The usual causes are `+` for `*`, a misplaced bracket, and a listing for another "
                      "machine: RND(6) is a die on some, and a fraction on others.",
            .dialect = "ms8k",
            .example = "10 PRINT INT(RND(1)+6)+1\n",
            .fixed = "10 PRINT INT(RND(1)*6)+1\n",
        },
    [RULE_ODD_ONE_OUT] =
        {
            .name = "odd-one-out",
            .summary = "A copied statement with one name left unchanged",
            .severity = "warning",
            .reason = "Statements for X and Y, or for rows and columns, are typed by copying. The rule "
                      "speaks only when the listing shows which name is missing: the other axis, an idle "
                      "loop counter, or the name that is changed everywhere else.",
            .dialect = "ms8k",
            .example = "10 INPUT X,Y,DX,DY\n20 X=X+DX:Y=Y+DX\n30 PRINT X;Y;DY\n",
            .fixed = "10 INPUT X,Y,DX,DY\n20 X=X+DX:Y=Y+DY\n30 PRINT X;Y;DY\n",
        },
    [RULE_NEGATIVE_ANSWER] =
        {
            .name = "negative-answer",
            .summary = "A bet or a purchase that is checked only against the funds",
            .severity = "warning",
            .reason = "A negative amount passes the test, and taking it away makes the player richer.",
            .dialect = "ms8k",
            .example = "10 M=100\n20 INPUT \"BET\";B:IF B>M THEN 20\n30 M=M-B:PRINT M\n",
            .fixed = "10 M=100\n20 INPUT \"BET\";B:IF B<0 OR B>M THEN 20\n30 M=M-B:PRINT M\n",
        },
    [RULE_SPRITE_SIZE] =
        {
            .name = "sprite-size",
            .summary = "An array that is too small for GET, or far too large",
            .severity = "error if it is too small; otherwise note",
            .reason =
                "On a PC the picture takes 4 bytes and then whole bytes for each row, at the bits a pixel of "
                "the SCREEN mode. An element holds 2, 4 or 8 of them, which the formula in the manuals "
                "leaves to the reader.",
            .dialect = "gw",
            .example = "10 SCREEN 1:DIM S%(16)\n20 GET (0,0)-(15,15),S%:PUT (50,50),S%\n",
            .fixed = "10 SCREEN 1:DIM S%(33)\n20 GET (0,0)-(15,15),S%:PUT (50,50),S%\n",
        },
    [RULE_OFF_SCREEN] =
        {
            .name = "off-screen",
            .summary =
                "A point outside the screen of the listing's graphics mode, or a POKE past the screen's end",
            .severity = "note; error or warning for GET and PUT, which fail; warning for POKE",
            .reason = "The last pixel is one less than the width and the height. The rule is silent in a "
                      "listing that uses WINDOW, VIEW or several graphics modes.",
            .dialect = "gw",
            .example = "10 SCREEN 1:LINE (0,0)-(320,200),3,B\n",
            .fixed = "10 SCREEN 1:LINE (0,0)-(319,199),3,B\n",
        },
    [RULE_HIDDEN_GRAPHICS] =
        {
            .name = "hidden-graphics",
            .summary = "Graphics that are drawn and not seen",
            .severity = "warning",
            .reason = "On the Color Computer, drawing shows only after a SCREEN 1, and anything that is "
                      "printed brings back the text screen.",
            .dialect = "coco",
            .example = "10 PMODE 4,1:PCLS\n20 CIRCLE(128,96),50\n30 EXEC 44539\n",
            .fixed = "10 PMODE 4,1:PCLS:SCREEN 1,1\n20 CIRCLE(128,96),50\n30 EXEC 44539\n",
        },
    [RULE_PAGE_OVERLAP] =
        {
            .name = "page-overlap",
            .summary = "A program or its variables in the memory that HGR clears",
            .severity = "warning",
            .reason = "On the Apple II, a program starts at 2049 and its variables follow it. HGR's picture "
                      "lies from 8192 and HGR2's from 16384, and nothing keeps them apart. The rule is "
                      "silent if the listing moves itself.",
            .dialect = "applesoft",
            .example = "10 DIM A(1500):A(1500)=9\n20 HGR:HPLOT A(1500),0\n",
            .fixed = "10 LOMEM:16384:DIM A(1500):A(1500)=9\n20 HGR:HPLOT A(1500),0\n",
        },
    [RULE_DOS_COMMAND] =
        {
            .name = "dos-command",
            .summary = "A command that DOS does not see",
            .severity = "warning",
            .reason = "The Apple's DOS 3.3 obeys a printed line that starts with Ctrl-D. After a GET or a "
                      "semicolon, the next PRINT does not start a line. And a Ctrl-D in quotes is invisible "
                      "on paper, so it gets left out.",
            .dialect = "applesoft",
            .example = "10 GET A$:PRINT CHR$(4);\"RUN GAME\";A$\n",
            .fixed = "10 GET A$:PRINT:PRINT CHR$(4);\"RUN GAME\";A$\n",
        },
    [RULE_FOREIGN_OPERATOR] =
        {
            .name = "foreign-operator",
            .summary = "An expression that means something else in Applesoft",
            .severity = "warning",
            .reason = "In Applesoft, true is 1, AND and OR do not work on bits, and `-X^2` is the square of "
                      "`-X`. A listing that was adapted from another machine may count on the opposite.",
            .dialect = "applesoft",
            .example = "10 PRINT CHR$(PEEK(49152) AND 127)\n",
            .fixed = "10 K=PEEK(49152):PRINT CHR$(K-128*(K>127))\n",
        },
    [RULE_ERASED_ROW] =
        {
            .name = "erased-row",
            .summary = "A PRINT@ whose new line blanks the row just printed",
            .severity = "warning",
            .reason = "On a TRS-80 a new line blanks the row that it comes to, so a lost `;` wipes what is "
                      "under the text.",
            .dialect = "trs80",
            .example = "10 PRINT@64,\"SCORE\";:PRINT@0,\"TIME\"\n",
            .fixed = "10 PRINT@64,\"SCORE\";:PRINT@0,\"TIME\";\n",
        },
    [RULE_STRING_SPACE] =
        {
            .name = "string-space",
            .summary = "Strings that need more room than CLEAR sets aside",
            .severity = "error for one string that is too long; otherwise warning",
            .reason =
                "A TRS-80 has 50 bytes for strings until a CLEAR sets more aside, and a Color Computer 200.",
            .dialect = "trs80",
            .example = "10 PRINT STRING$(64,\"*\")\n",
            .fixed = "10 CLEAR 500:PRINT STRING$(64,\"*\")\n",
        },
    [RULE_WRONG_ADDRESS] =
        {
            .name = "wrong-address",
            .summary = "An address that is one slip from a register, or a POKE into the program",
            .severity = "warning",
            .reason = "A POKE to the wrong address gives no message. The rule suggests a register if the "
                      "address leads nowhere, or to memory that nothing else in the listing uses. It also "
                      "reports a loop that POKEs over the program's own lines.",
            .dialect = "c64",
            .example = "10 POKE 53820,0:POKE 53281,0\n",
            .fixed = "10 POKE 53280,0:POKE 53281,0\n",
        },
    [RULE_MISSING_CODE] =
        {
            .name = "missing-code",
            .summary = "A SYS or an EXEC of an address where nothing was loaded",
            .severity = "warning",
            .reason = "The address is mistyped, or the loader is another listing that must be run first. The "
                      "rule is silent if a POKE may reach the address, if code follows the last line there, "
                      "or if the listing loads a file.",
            .dialect = "c64",
            .example = "10 FOR A=828 TO 831:READ B:POKE A,B:NEXT\n20 SYS 882\n30 DATA 238,32,208,96\n",
            .fixed = "10 FOR A=828 TO 831:READ B:POKE A,B:NEXT\n20 SYS 828\n30 DATA 238,32,208,96\n",
        },
    [RULE_DATA_LOADER] =
        {
            .name = "data-loader",
            .summary = "DATA for POKE that fails the listing's own checksum, or has too many items",
            .severity = "warning; note if far more is left over than a slip would leave",
            .reason = "One wrong number spoils machine code, a sprite or a font. The rule runs a loader that "
                      "adds up its DATA, and gives both sums. It also counts the items against the loops "
                      "that read them; too few are out-of-data.",
            .dialect = "c64",
            .example = "10 S=0:FOR A=828 TO 831:READ B:POKE A,B:S=S+B:NEXT\n20 IF S<>574 THEN PRINT \"BAD "
                       "DATA\":END\n30 DATA 238,23,208,96\n",
            .fixed = "10 S=0:FOR A=828 TO 831:READ B:POKE A,B:S=S+B:NEXT\n20 IF S<>574 THEN PRINT \"BAD "
                     "DATA\":END\n30 DATA 238,32,208,96\n",
        },
    [RULE_LIKELY_SLIP] =
        {
            .name = "likely-slip",
            .summary = "Valid code that one typing slip explains better",
            .severity = "warning",
            .reason = "The line is of a form that working programs seldom have, and one look-alike character "
                      "or wrong key would make it like the listing's other lines.",
            .dialect = "ms8k",
            .example = "10 INPUT A\n20 IF A-1 THEN 10\n30 IF A=2 THEN 10\n",
            .fixed = "10 INPUT A\n20 IF A=1 THEN 10\n30 IF A=2 THEN 10\n",
        },
    [RULE_RUN_TIME_ERROR] =
        {
            .name = "run-time-error",
            .summary = "A crash of a kind that no other rule covers (with --confirm)",
            .severity = "warning; error if the program has only one run; note if it takes an absurd answer",
            .reason =
                "The search for input has made the program stop with an overflow, a string that is too "
                "long, or another error that has no rule of its own. The finding comes with the command "
                "that replays the run.",
            .option = "--confirm",
            .dialect = "ms8k",
            .example = "10 INPUT N\n20 F=1:FOR I=1 TO N:F=F*I:NEXT I\n30 PRINT F\n",
            .fixed = "10 INPUT N:IF N>33 THEN 10\n20 F=1:FOR I=1 TO N:F=F*I:NEXT I\n30 PRINT F\n",
        },
    [RULE_PORTABILITY] =
        {
            .name = "portability",
            .summary = "Something that another machine does differently (with --portable-to)",
            .severity = "warning if the program's logic changes; note if it may, or if only its look does",
            .reason = "A listing can load on another machine without an error and still play differently. "
                      "The machines disagree on how long a name is, on what RND gives, on loops with nothing "
                      "to do and on fractions in subscripts.",
            .option = "--portable-to gw",
            .dialect = "ms8k",
            .example = "10 LIVES=3\n20 PRINT LI\n",
            .fixed = "10 LIVES=3\n20 PRINT LIVES\n",
        },
};

const RuleInfo *rule_info(Rule rule) {
    return &rules[rule];
}

Rule rule_named(const char *name) {
    Rule rule = 0;
    while (rule < RULE_COUNT && strcmp(rules[rule].name, name) != 0)
        rule++;
    return rule;
}
