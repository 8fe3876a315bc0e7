local columns, ups, downs, ways = {}, {}, {}, 0
for i = 0, 12 do columns[i], ups[i], downs[i] = 0, 0, 0 end

local function mark(x, y, taken)
  columns[x], ups[x + y], downs[x - y + 6] = taken, taken, taken
end

local function place(y)
  if y >= 7 then ways = ways + 1 return end
  for x = 1, 6 do
    if columns[x] + ups[x + y] + downs[x - y + 6] == 0 then
      mark(x, y, 1)
      place(y + 1)
      mark(x, y, 0)
    end
  end
end

for _ = 1, tonumber(arg[1]) do
  ways = 0
  place(1)
end
print(ways)
