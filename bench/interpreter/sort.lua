local a = {}
for _ = 1, tonumber(arg[1]) do
  local seed, gap = 1, 40
  for i = 1, 100 do
    seed = (seed * 75 + 74) % 8192
    a[i] = seed
  end
  while gap > 0 do
    for i = gap + 1, 100 do
      local value, j = a[i], i
      while j > gap and a[j - gap] > value do
        a[j] = a[j - gap]
        j = j - gap
      end
      a[j] = value
    end
    gap = gap // 3
  end
end
print(a[50])
