-- Uses the language server as a person would, in a Neovim that has the manual's configuration.
local function check(actual, expected)
  assert(vim.deep_equal(actual, expected), vim.inspect(actual) .. ' is not ' .. vim.inspect(expected))
end

local function holds(text, part)
  assert(text:find(part, 1, true), '`' .. part .. '` is not in: ' .. text)
end

local function write(path, text)
  vim.fn.mkdir(vim.fn.fnamemodify(path, ':h'), 'p')
  local file = assert(io.open(path, 'wb'))
  file:write(text)
  file:close()
end

local function read(path)
  return assert(io.open(path, 'rb')):read('*a')
end

local function await(condition)
  assert(vim.wait(30000, condition, 5), 'no answer in time')
end

local publications = 0
local show = vim.lsp.handlers['textDocument/publishDiagnostics']
vim.lsp.handlers['textDocument/publishDiagnostics'] = function(error, result, ...)
  show(error, result, ...)
  publications = publications + (result.uri == vim.uri_from_bufnr(0) and 1 or 0)
end

local function and_await_findings(command)
  local before = publications
  vim.cmd(command)
  await(function() return publications > before end)
end

local function open(path, text)
  write(path, text)
  and_await_findings('edit ' .. vim.fn.fnameescape(path))
end

-- Each as "rule row text", where the text is what Neovim underlines.
local function findings()
  return vim.tbl_map(function(found)
    local text = vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col)
    return string.format('%s %d %s', found.code, found.lnum + 1, text)
  end, vim.diagnostic.get(0))
end

local function go(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search([[\V]] .. pattern, 'c') > 0, pattern)
end

local function ask(method, more)
  local params = vim.tbl_extend('force', vim.lsp.util.make_position_params(), more or {})
  local _, reply = next(assert(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, params, 30000)))
  return reply.result, reply.error
end

local function places(locations)
  return vim.tbl_map(function(at) return { at.range.start.line, at.range.start.character } end, locations)
end

local function press(keys)
  vim.api.nvim_feedkeys(keys, 'x', false)
end

local function and_await_edit(keys)
  local tick = vim.b.changedtick
  press(keys)
  await(function() return vim.b.changedtick > tick end)
  vim.cmd('silent write')
end

local function choose(title)
  vim.ui.select = function(items, options, on_choice)
    on_choice(vim.tbl_filter(function(item) return options.format_item(item):find(title, 1, true) end, items)[1])
  end
end

local function refusal(name)
  local edits, error = ask('rename', { newName = name })
  check(edits, nil)
  return error.message
end

local cases = {}

function cases.findings_follow_typing()
  open('typing.bas', '10 PRINT "HI"\n20 GOTO 15\n')
  check(findings(), { 'undefined-line 2 15' })
  and_await_findings([[call append(1, '15 IF RND(1)>.5 THEN END')]])
  check(findings(), {})
end

function cases.places_and_edits_survive_a_mark_crlf_and_wide_characters()
  local text = '\239\187\19110 PRINT "é😀█":A=1\r\n20 PRINT "😀é";%s:GOTO 99\r\n'
  open('my games/wide é.bas', text:format('A'))
  check(findings(), { 'missing-character 1 é', 'missing-character 1 😀', 'undefined-line 2 99' })
  go('A:GOTO')
  vim.ui.input = function(_, on_confirm) on_confirm('N2') end
  and_await_edit('grn')
  check(read('my games/wide é.bas'), (text:format('N2'):gsub('A=1', 'N2=1')))
end

function cases.a_pasted_character_is_named_and_mended()
  open('pasted.bas', '10 A=5:PRINT "é";A−1\n')
  check(findings(), { 'missing-character 1 −' })
  choose('as it is read')
  and_await_edit('gra')
  check(read('pasted.bas'), '10 A=5:PRINT "é";A-1\n')
end

function cases.the_samples_bug_is_fixed_from_anywhere_on_its_row()
  open('draughts.bas', read(vim.env.ROOT .. '/samples/draughts.bas'))
  go([[\^240]])
  choose('replace `D` with `2`')
  and_await_edit('gra')
  holds(vim.fn.getline('.'), 'FORD=-2TO2STEP4')
end

function cases.a_close_guess_can_be_chosen()
  open('close.bas', '10 INPUT X:PRINT AN(X)\n')
  choose('TAN(X)')
  and_await_edit('gra')
  holds(vim.fn.getline('.'), 'TAN(X)')
end

function cases.a_remark_silences()
  open('remark.bas', '10 GOSUB 99\n20 PRINT Q;"OPEN\n')
  choose('Silence undefined-line')
  and_await_edit('gra')
  await(function() return not vim.tbl_contains(findings(), 'undefined-line 1 99') end)
  check(vim.fn.getline(1), '10 GOSUB 99:REM TYPEIN IGNORE UNDEFINED-LINE')
  go('Q;')
  check(findings(), { 'uninitialized 2 Q' })
  check(ask('codeAction', vim.lsp.util.make_range_params()), {})
end

function cases.all_safe_fixes_are_one_action()
  open('chain.bas', '10 INPUT A:IF A THEN 30\n20 END\n30 GOTO 40\n40 PRINT A\n')
  local range = vim.lsp.util.make_range_params().range
  local actions = ask('codeAction', { range = range, context = { only = { 'source.fixAll' } } })
  vim.lsp.util.apply_workspace_edit(actions[1].edit, 'utf-16')
  check(vim.fn.getline(1), '10 INPUT A:IF A THEN 40')
end

function cases.settings_apply_and_are_read_again()
  write('set/.typein', '[typein]\ndialect=mc10\nignore=undefined-line\n')
  open('set/game.bas', '10 PRINT ATN(1):GOTO 99\n')
  check(findings(), { 'foreign-keyword 1 ATN' })
  write('set/.typein', '[typein]\ndialect=gw\n')
  and_await_findings('silent write')
  check(findings(), { 'undefined-line 1 99' })
  vim.fn.system({ 'typein', 'lint', '--write-baseline', 'set/known.json', 'set' })
  write('set/.typein', '[typein]\nbaseline=known.json\n')
  and_await_findings('silent write')
  check(findings(), {})
  write('set/.typein', '[typein]\ndialect=algol\n')
  and_await_findings('silent write')
  holds(vim.diagnostic.get(0)[1].message, '.typein is not used: there is no dialect `algol`')
end

local game = [[
10 DIM B(3):S=0:DEF FNH(X)=X/2
20 FORI=1TO3:GOSUB100:NEXTI
30 PRINT FNH(S);B(1):GOSUB 100:END
100 REM ADD UP
110 S=S+I:B(1)=S:RETURN
]]

function cases.going_and_references()
  open('go.bas', game)
  go('100:NEXT')
  press('gd')
  await(function() return vim.fn.line('.') == 4 end)
  check(places(ask('references', { context = { includeDeclaration = false } })), { { 1, 18 }, { 2, 27 } })
  go('I:B')
  check(places(ask('definition')), { { 1, 6 } })
  go('S);')
  check(places(ask('definition')), { { 0, 12 }, { 4, 4 } })
  check(#ask('references', { context = { includeDeclaration = true } }), 5)
  check(vim.tbl_map(function(mark) return mark.kind end, ask('documentHighlight')), { 3, 2, 3, 2, 2 })
end

function cases.hover_and_outline_show_notes()
  write('noted.bas.notes', '[typein notes]\nversion=1\n[variable S]\nname=the <b>sum</b>\n'
    .. '[line 20]\ncomment=three turns\n')
  open('noted.bas', game)
  go('S);')
  check(ask('hover').contents.kind, 'plaintext')
  holds(ask('hover').contents.value, 'S: numeric variable\nNote: the <b>sum</b>\nWritten on 10, 110\nRead on 30, 110')
  go('20 FOR')
  holds(ask('hover').contents.value, 'Note: three turns')
  go('100:END')
  holds(ask('hover').contents.value, 'subroutine: ADD UP\nIt reads S, I\nIt changes B(), S\nCalled from 20, 30')
  local symbols = ask('documentSymbol')
  check(vim.tbl_map(function(symbol) return symbol.name end, symbols), { '10 main', '100 ADD UP', 'FNH' })
  check({ symbols[2].range.start.line, symbols[2].range['end'].line }, { 3, 4 })
end

function cases.tokens_part_a_crunched_line()
  open('tokens.bas', '10 PRINT"😀";:FORA=-2TOASTEP4\n20 NEXT:GOTO10:REM X\n')
  local _, client = next(vim.lsp.buf_get_clients())
  local types = client.server_capabilities.semanticTokensProvider.legend.tokenTypes
  local data, words, row, unit = ask('semanticTokens/full').data, {}, 1, 0
  for i = 1, #data, 5 do
    row, unit = row + data[i], (data[i] == 0 and unit or 0) + data[i + 1]
    local text = vim.fn.getline(row)
    local word = text:sub(vim.str_byteindex(text, unit, true) + 1, vim.str_byteindex(text, unit + data[i + 2], true))
    table.insert(words, word .. '=' .. types[data[i + 3] + 1])
  end
  check(table.concat(words, ' '), '10=label PRINT=keyword "😀"=string FOR=keyword A=variable 2=number TO=keyword '
    .. 'A=variable STEP=keyword 4=number 20=label NEXT=keyword GOTO=keyword 10=label REM X=comment')
end

function cases.renaming_knows_crunched_dialects()
  write('mc10/.typein', '[typein]\ndialect=mc10\n')
  open('mc10/names.bas', '10 S=1:LIVES=3:A$="S"\n20 FORI=STOLIVES:PRINTA$:NEXT\n')
  go('S=1')
  holds(refusal('SCORE'), 'SCORE holds the keyword OR')
  holds(refusal('LIMIT'), 'the same as LIVES on line 10')
  holds(refusal('I'), 'I is in use already, on line 20')
  holds(refusal('GO'), 'on line 20')
  holds(refusal('S2$'), 'would not have the type')
  holds(refusal('2S'), 'a name is a letter')
  go('A$')
  vim.lsp.util.apply_workspace_edit(ask('rename', { newName = 'S' }), 'utf-16')
  check(vim.fn.getline(1, 2), { '10 S=1:LIVES=3:S$="S"', '20 FORI=STOLIVES:PRINTS$:NEXT' })
end

function cases.renaming_knows_what_else_a_name_means()
  open('names.bas', '10 DEFINT K:COMMON C:SCREEN 1\n20 S=1:D=2:DRAW "U=D;":PRINT S!;C\n')
  go('S=1')
  holds(refusal('color'), 'color is the keyword COLOR')
  holds(refusal('K'), 'would not have the type')
  holds(refusal('FNS'), 'FN')
  vim.lsp.util.apply_workspace_edit(ask('rename', { newName = 'SCORE' }), 'utf-16')
  holds(vim.fn.getline(2), 'SCORE=1:D=2:DRAW "U=D;":PRINT SCORE!;C')
  go('D=2')
  holds(refusal('E'), 'DRAW or PLAY string')
  go('C:SCREEN')
  holds(refusal('E'), 'chained program')
  open('detected.bas', '10 A=1:PRINT A\n')
  go('A=1')
  holds(refusal(('A'):rep(41)), 'up to 39')
end

vim.o.hidden = true
local failures = 0
for name, case in pairs(cases) do
  local passed, problem = xpcall(case, debug.traceback)
  if not passed then
    io.stdout:write('\n', name, ': ', problem, '\n')
    failures = failures + 1
  end
  vim.cmd('silent! wall')
end

-- Whatever the server writes on its standard error, such as a sanitizer's report, goes to Neovim's log.
local _, client = next(vim.lsp.get_active_clients())
client.stop()
await(function() return not vim.lsp.get_client_by_id(client.id) end)
assert(not read(vim.lsp.get_log_path()):find('stderr'), read(vim.lsp.get_log_path()))
if failures == 0 then
  io.stdout:write('every case passed\n')
  vim.cmd('qall!')
end
