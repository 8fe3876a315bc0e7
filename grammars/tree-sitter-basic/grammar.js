// One grammar for every dialect. The scanner holds the dialect's keywords, and gives a token for each family of
// statements with the same shape; how many arguments each one takes is in the table of built-ins.
//
// A line is flat, as it is to the machines: THEN and ELSE separate statements just as a colon does.
const fs = require('fs');

const tokens = [...fs.readFileSync(`${__dirname}/../dialect/tokens.h`, 'utf8').matchAll(/X\(\w+, (".*?")\)/g)]
  .map(match => JSON.parse(match[1]));

// Loosest first. NOT and the signs have their own places in the order.
const LEVELS = ['IMP', 'EQV', 'XOR', 'OR', 'AND', 'NOT', '=', '+', 'MOD', '\\', '*', 'sign', '^', 'tight', 'subscript'];
const level = name => LEVELS.indexOf(name) + 1;

const list = (item, separator = ',') => seq(item, repeat(seq(separator, item)));
const bracketed = inside => seq('(', inside, ')');
// Arguments after the first, any of which may be left out.
const further = item => repeat(seq(',', optional(item)));

module.exports = grammar({
  name: 'basic',
  externals: $ => tokens.map(name => /^[a-z_]/.test(name) ? $[name] : name),
  extras: _ => [/[ \t]/],
  inline: $ => [$._statement, $._expression, $._variable, $._open_statement],

  rules: {
    program: $ => list(optional($.line), $._newline),

    line: $ => choice(seq($.line_number, optional($._statements)), $._statements),

    _statements: $ => choice(seq(repeat1($._closed_statement), optional($._last)), $._last),

    _closed_statement: $ => choice(
      seq(optional($._open_statement), choice(':', 'ELSE')),
      $.if_statement,
    ),

    _open_statement: $ => choice($._statement, seq(alias($._if_without_then, $.if_statement), $.goto_statement)),

    _last: $ => choice(seq($._open_statement, optional($.apostrophe_comment)), $.apostrophe_comment),

    _statement: $ => choice(
      $.comment, $.assignment, $.print_statement, $.input_statement, $.variables_statement, $.data_statement,
      $.def_statement, $.deftype_statement, $.common_statement,
      $.for_statement, $.next_statement, $.goto_statement, $.implied_goto, $.gosub_statement, $.on_statement,
      $.on_error_statement, $.on_event_statement, $.resuming_statement,
      $.command, $.switch_command, $.graphics_command, $.range_command, $.setting_command, $.justify_command,
      $.mid_command, $.call_command, $.field_command, $.open_command, $.chain_command, $.editing_command,
    ),

    // Data

    assignment: $ => seq(optional('LET'), $._variable, '=', $._expression),

    print_statement: $ => seq('PRINT', choice(
      optional(seq(repeat1($._print_item), repeat($._further_position))),
      seq(
        choice($.file_number, $.print_position),
        optional(seq(',', repeat($._print_item), repeat($._further_position))),
      ),
    )),
    _further_position: $ => seq($.print_position, ',', repeat($._print_item)),
    print_position: $ => seq('@', $._expression),
    _print_item: $ => choice($._expression, $.spacing, $.using, ',', ';'),
    spacing: $ => seq($.spacing_keyword, $._expression, ')'),
    using: $ => seq('USING', $._expression, ';'),

    input_statement: $ => seq(
      'INPUT',
      choice(seq($.file_number, ','), seq(optional(';'), optional(seq($.string, choice(';', ','))))),
      list($._variable),
    ),

    // READ, DIM
    variables_statement: $ => seq($.variables_keyword, list($._variable)),

    data_statement: $ => seq('DATA', optional($.data_text)),

    def_statement: $ => seq('DEF', 'FN', $.name, optional(bracketed(list($.name))), '=', $._expression),

    deftype_statement: $ => seq($.deftype_keyword, list($.letter_range)),
    letter_range: $ => seq($.name, optional(seq('-', $.name))),

    common_statement: $ => seq('COMMON', optional(list(choice($.name, $.whole_array)))),
    whole_array: $ => seq($.name, bracketed(optional($.number))),

    // Control

    if_statement: $ => seq($._if_without_then, 'THEN'),
    _if_without_then: $ => seq('IF', $._expression, optional(',')),

    for_statement: $ => seq(
      'FOR', $.name, '=', $._expression, 'TO', $._expression, optional(seq('STEP', $._expression)),
    ),
    next_statement: $ => seq('NEXT', optional(list($.name))),

    goto_statement: $ => seq('GOTO', optional($.line_reference), optional($.skipped_text)),
    // Only after THEN or ELSE.
    implied_goto: $ => seq($.line_reference, optional($.skipped_text)),
    gosub_statement: $ => seq('GOSUB', optional($.line_reference), optional($.skipped_text)),
    on_statement: $ => seq(
      'ON', $._expression, optional(','), choice('GOTO', 'GOSUB'),
      optional($.line_reference), further($.line_reference), optional($.skipped_text),
    ),
    on_error_statement: $ => seq('ON ERROR', 'GOTO', optional($.line_reference)),
    on_event_statement: $ => seq(
      'ON', $.event_keyword, optional(bracketed($._expression)), 'GOSUB', $.line_reference,
    ),

    // RETURN, RESTORE, RESUME, RUN
    resuming_statement: $ => seq($.resuming_keyword, optional(choice(
      seq($.line_reference, optional($.skipped_text)), 'NEXT', list($._expression),
    ))),

    // Commands

    command: $ => seq($.command_keyword, optional($._argument), further($._argument)),
    _argument: $ => choice($._expression, $.file_number),
    file_number: $ => seq('#', $._expression),

    // KEY OFF, STRIG(0) ON
    switch_command: $ => seq($.command_keyword, optional($._expression), $.switch_keyword),

    // GET and PUT also take a file.
    graphics_command: $ => seq(
      $.graphics_keyword,
      optional(choice($.coordinates, seq(optional($.coordinates), '-', $.coordinates), $._argument)),
      further(choice($._expression, $.action_keyword)),
    ),
    coordinates: $ => seq(optional('STEP'), '(', $._expression, repeat1(seq(',', $._expression)), ')'),

    // VIEW PRINT 1 TO 24, LOCK #1,2 TO 3, HLIN 0,39 AT 5
    range_command: $ => seq(
      $.range_keyword, optional($._argument), repeat(seq(choice(',', 'TO', $.at_keyword), optional($._expression))),
    ),

    // DEF SEG=0, TIME$="0"
    setting_command: $ => seq($.setting_keyword, optional(seq('=', $._expression))),

    // LSET, RSET
    justify_command: $ => seq($.justify_keyword, $._variable, '=', $._expression),

    mid_command: $ => seq('MID$', $.arguments, '=', $._expression),

    call_command: $ => seq($.call_keyword, $.name, optional($.arguments)),

    // FIELD #1,8 AS A$ and NAME A$ AS B$
    field_command: $ => seq('FIELD', $._argument, repeat(seq(choice(',', 'AS'), $._expression))),

    open_command: $ => seq('OPEN', $._expression, choice(
      repeat1(seq(',', $._argument)),
      seq(repeat($.open_option), 'AS', $._argument, optional(seq('LEN', '=', $._expression))),
    )),

    chain_command: $ => seq('CHAIN', $._expression, further(choice($._expression, $.editing_command))),

    // LIST 10-20,"FILE" and its kin
    editing_command: $ => prec.right(seq($.editing_keyword, repeat(choice($.number, $.string, $.name, '-', ',')))),

    // Expressions

    _expression: $ => choice(
      $.number, $.string, $._variable, $.function_call, $.user_function_call,
      $.bracketed_expression, $.unary_expression, $.binary_expression,
    ),

    _variable: $ => choice($.name, $.element),
    element: $ => prec(level('subscript'), seq($.name, $.arguments)),
    name: $ => prec.right(choice($._name_whole, seq($._name_start, repeat($._name_more), optional($._name_suffix)))),

    function_call: $ => prec.right(seq($.function_keyword, optional($.arguments))),
    user_function_call: $ => prec.right(seq('FN', $.name, optional($.arguments))),
    arguments: $ => bracketed(list($._argument)),

    bracketed_expression: $ => bracketed($._expression),

    unary_expression: $ => choice(
      prec(level('sign'), seq(choice('-', '+'), $._expression)),
      prec(level('NOT'), seq('NOT', $._expression)),
      // A sign or NOT, where they bind tighter than any operator.
      prec(level('tight'), seq($.tight_prefix, $._expression)),
    ),

    binary_expression: $ => choice(...[
      ['IMP'], ['EQV'], ['XOR'], ['OR'], ['AND'], ['=', $.comparison], ['+', '-'], ['MOD'], ['\\'], ['*', '/'], ['^'],
    ].flatMap(peers => peers.map(operator => prec.left(level(peers[0]), seq($._expression, operator, $._expression))))),
  },
});
