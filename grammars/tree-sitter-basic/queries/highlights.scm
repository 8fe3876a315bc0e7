[(comment) (apostrophe_comment) (skipped_text)] @comment
[(line_number) (line_reference)] @label
(number) @number
[(string) (data_text)] @string

(user_function_call (name) @function)
(def_statement "FN" . (name) @function)
(name) @variable

[(function_keyword) (spacing_keyword) "MID$"] @function.builtin

[
  "IF" "THEN" "ELSE" "FOR" "TO" "STEP" "NEXT" "GOTO" "GOSUB" "ON" "ON ERROR"
  (resuming_keyword)
] @keyword.control

[
  "AS" "CHAIN" "COMMON" "DATA" "DEF" "FIELD" "FN" "INPUT" "LEN" "LET" "OPEN" "PRINT" "USING"
  (action_keyword) (at_keyword) (call_keyword) (command_keyword) (deftype_keyword) (editing_keyword) (event_keyword)
  (graphics_keyword) (justify_keyword) (open_option) (range_keyword) (setting_keyword) (switch_keyword)
  (variables_keyword)
] @keyword

["AND" "OR" "XOR" "EQV" "IMP" "MOD" "NOT"] @keyword.operator
["+" "-" "*" "/" "\\" "^" "=" (comparison) (tight_prefix)] @operator
["(" ")"] @punctuation.bracket
[":" "," ";" "#" "@"] @punctuation.delimiter
