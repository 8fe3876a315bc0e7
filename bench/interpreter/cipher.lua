local sub, byte, char, seen = string.sub, string.byte, string.char, 0
for _ = 1, tonumber(arg[1]) do
  local text = "PACK MY BOX WITH FIVE DOZEN JUGS"
  seen = 0
  for _ = 1, 26 do
    local shifted = ""
    for i = 1, #text do
      local letter = sub(text, i, i)
      if letter ~= " " then
        local code = byte(letter) + 1
        if code > 90 then code = 65 end
        letter = char(code)
        if letter == "E" then seen = seen + 1 end
      end
      shifted = shifted .. letter
    end
    text = shifted
  end
end
print(seen)
