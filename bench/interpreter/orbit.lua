local sqrt, x = math.sqrt, 0
for _ = 1, tonumber(arg[1]) do
  local y, u, v = 0.0, 0.0, 1.1
  x = 1.0
  for _ = 1, 500 do
    local d = x * x + y * y
    local f = .01 / (d * sqrt(d))
    u, v = u - x * f, v - y * f
    x, y = x + u * .01, y + v * .01
  end
end
print(math.floor(x * 100))
