-- What stands in the streets and floats on the canal. A thing with a front has it to the south.

local palette = require("art.palette")
local shapes = require("art.shapes")

local wood, iron, stone, white = palette.wood, palette.iron, palette.stone, palette.white

local street = {}

---@return se.Stack
function street.lamp()
  local stack = se.stack.new(8, 8, 30)
  stack:fill(2, 2, 0, 4, 4, 5, iron[2])
  stack:fill(3, 3, 4, 2, 2, 17, iron[2])
  stack:fill(2, 2, 20, 4, 4, 1, iron[2])
  stack:fill(1, 1, 21, 6, 6, 6, palette.lamp_flame)
  for step = 0, 2 do
    stack:fill(1 + step, 1 + step, 27 + step, 6 - 2 * step, 6 - 2 * step, 1, iron[step == 0 and 2 or 3])
  end
  return stack
end

---@return se.Stack
function street.bench()
  local stack = se.stack.new(20, 8, 12)
  for _, x in ipairs({ 1, 17 }) do
    stack:fill(x, 0, 0, 2, 7, 4, iron[2])
    stack:fill(x, 0, 0, 2, 1, 11, iron[2])
  end
  stack:fill(0, 1, 4, 20, 7, 1, wood[3])
  stack:fill(0, 4, 4, 20, 1, 1, wood[1])
  stack:fill(0, 1, 7, 20, 1, 2, wood[2])
  stack:fill(0, 1, 10, 20, 1, 2, wood[2])
  return stack
end

---@return se.Stack
function street.barrels()
  local barrel = se.stack.new(10, 10, 12)
  for z = 0, 11 do
    shapes.disc(barrel, z, (z < 2 or z > 9) and 4.2 or 5, function(x, y)
      return (z == 2 or z == 9) and iron[3] or wood[1 + (x + y) % 2]
    end)
  end
  shapes.disc(barrel, 11, 3, wood[3])
  local stack = se.stack.new(19, 19, 12)
  stack:blit(barrel, 0, 0, 0)
  stack:blit(barrel, 9, 3, 0)
  stack:fill(2, 11, 0, 8, 8, 7, wood[3])
  stack:fill(2, 11, 3, 8, 8, 1, wood[1])
  stack:fill(3, 12, 6, 6, 6, 2, palette.red[2])
  return stack
end

---A market stall with a striped awning.
---@param stripe Ramp
---@param goods Ramp[] What is in each of its three trays.
---@return se.Stack
function street.stall(stripe, goods)
  local stack = se.stack.new(24, 22, 30)
  for _, post in ipairs({ { 1, 1 }, { 22, 1 }, { 1, 18 }, { 22, 18 } }) do
    stack:fill(post[1], post[2], 0, 1, 2, 25, palette.timber[2])
  end
  for x = 1, 22 do
    stack:fill(x, 10, 0, 1, 11, 8, wood[x % 4 == 0 and 1 or 2])
  end
  stack:fill(0, 10, 7, 24, 12, 1, wood[3])
  for tray, ramp in ipairs(goods) do
    for i = 0, 14 do
      local x, y = tray * 7 - 5 + i % 3 * 2, 11 + math.floor(i / 3) * 2
      stack:fill(x, y, 8, 2, 2, 2 + i % 2, ramp[2 + i % 2])
    end
  end
  for x = 0, 23 do
    local color = x % 8 < 4 and stripe[2] or white[3]
    for y = 0, 21 do
      stack:fill(x, y, 28 - math.floor(math.abs(y - 10.5) / 2.2), 1, 1, 2, color)
    end
    local scallop = (x % 4 == 1 or x % 4 == 2) and 2 or 1
    stack:fill(x, 21, 24 - scallop, 1, 1, scallop, color)
    stack:fill(x, 0, 24 - scallop, 1, 1, scallop, color)
  end
  return stack
end

---A table and two stools under a parasol.
---@return se.Stack
function street.cafe()
  local stack = se.stack.new(22, 22, 27)
  stack:fill(10, 10, 0, 2, 2, 27, palette.timber[2])
  shapes.disc(stack, 7, 5.5, white[3], 1)
  for _, x in ipairs({ 0, 18 }) do
    stack:fill(x + 1, 10, 0, 2, 2, 4, iron[2])
    stack:fill(x, 9, 4, 4, 4, 1, palette.red[2])
  end
  for z, radius in ipairs({ 11, 11, 9, 6.5, 4 }) do
    shapes.disc(stack, 20 + z, radius, function(x, y)
      local east, south = x - 10.5, y - 10.5
      return (east * south > 0) == (math.abs(east) > math.abs(south)) and palette.clay[3] or white[3]
    end)
  end
  return stack
end

---@return se.Stack
function street.fence()
  local stack = se.stack.new(24, 2, 12)
  stack:fill(0, 0, 4, 24, 1, 1, white[1])
  stack:fill(0, 0, 8, 24, 1, 1, white[1])
  for x = 0, 23, 4 do
    stack:fill(x, 0, 2, 2, 2, 9, white[3])
  end
  return stack
end

---The low wall along the canal, or with a `hump` the side of a bridge. The water is to its north.
---@param hump integer? Which of the bridge's three cells this is, from 0.
---@return se.Stack
function street.parapet(hump)
  local stack = se.stack.new(24, 4, 20)
  for x = 0, 23 do
    local rise = hump and 1 - ((hump * 24 + x - 35.5) / 36) ^ 2 or 0
    local top, arch = 6 + math.floor(rise * 11), math.floor(rise * 18) - 9
    for z = 0, top - 1 do
      stack:fill(x, 0, z, 1, 4, 1, shapes.masonry(hump and stone or palette.cobble, x, z, 6, 3))
      if z < arch + 2 then
        stack:set(x, 0, z, z < arch and palette.slate[1] or stone[3])
      end
    end
    stack:fill(x, 0, top, 1, 4, 1, stone[x % 8 == 0 and 2 or 3])
  end
  return stack
end

---A string of little flags, from west to east.
---@param length integer
---@return se.Stack
function street.bunting(length)
  local stack = se.stack.new(length, 1, 16)
  local colors = { palette.red[2], palette.gold[3], palette.blue[3], white[3], palette.teal[3] }
  for x = 0, length - 1 do
    local z = 6 + math.floor(9 * (2 * x / length - 1) ^ 2)
    local drop = ({ 0, 2, 4, 6, 4, 2, 0 })[x % 7 + 1]
    stack:fill(x, 0, z - drop, 1, 1, drop, colors[math.floor(x / 7) % #colors + 1])
    stack:set(x, 0, z, palette.timber[2])
  end
  return stack
end

---A sailing boat with its bow to the east.
---@param paint Ramp
---@return se.Stack
function street.boat(paint)
  local stack = se.stack.new(40, 16, 40)
  for z = 0, 5 do
    for x = 5 - z, 34 + z do
      local half = math.max(1, math.floor((5.5 + z / 2) * (1 - math.abs((x - 17) / 23) ^ 3)))
      stack:fill(x, 8 - half, z, 1, 2 * half, 1, z == 5 and white[3] or paint[2])
      if x > 6 - z and half > 1 and z > 1 then
        stack:fill(x, 9 - half, z, 1, 2 * half - 2, 1, z == 2 and wood[2] or x % 14 > 10 and wood[3] or nil)
      end
    end
  end
  stack:fill(26, 7, 2, 1, 2, 38, palette.timber[2])
  for z = 10, 35 do
    local width = math.floor((37 - z) * 0.75)
    stack:fill(26 - width, 8, z, width, 1, 1, z % 12 < 3 and paint[3] or white[3])
  end
  stack:fill(21, 8, 37, 5, 1, 2, palette.gold[3])
  return stack
end

---@return se.Stack
function street.duck()
  local stack = se.stack.new(9, 5, 7)
  stack:fill(1, 0, 0, 6, 5, 3, white[3])
  stack:fill(0, 1, 2, 2, 3, 2, white[2])
  stack:fill(4, 1, 3, 3, 3, 4, white[3])
  stack:fill(7, 1, 4, 2, 3, 1, palette.autumn[2])
  return stack
end

---@return se.Stack
function street.lantern()
  local stack = se.stack.new(3, 3, 6)
  stack:fill(0, 0, 0, 3, 3, 1, iron[2])
  stack:fill(0, 0, 1, 3, 3, 3, palette.lamp_flame)
  stack:fill(1, 1, 4, 1, 1, 2, iron[2])
  return stack
end

return street
