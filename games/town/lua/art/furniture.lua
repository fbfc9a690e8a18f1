-- What is inside the houses. A thing with a front has it to the south.

local palette = require("art.palette")
local shapes = require("art.shapes")

local wood, timber, white = palette.wood, palette.timber, palette.white

local furniture = {}

---@return se.Stack
function furniture.boards()
  local stack = se.stack.new(24, 24, 2)
  for y = 0, 23 do
    for x = 0, 23 do
      stack:fill(x, y, 0, 1, 1, 2, shapes.masonry(wood, x, y, 24, 4))
    end
  end
  return stack
end

---Boards with a rug woven into them, so that it is no higher to walk on.
---@return se.Stack
function furniture.rug()
  local stack = furniture.boards()
  for ring, color in ipairs({ palette.gold[2], palette.red[1], palette.red[2], white[2], palette.teal[2] }) do
    shapes.disc(stack, 1, 13 - ring * 2, color)
  end
  return stack
end

---Eight steps that climb to the east, from the floor at 2 to the top of the storey.
---@return se.Stack
function furniture.stairs()
  local stack = se.stack.new(24, 24, 32)
  for step = 1, 8 do
    local top = 2 + math.floor(step * 30 / 8)
    stack:fill(step * 3 - 3, 0, 0, 3, 24, top, wood[1])
    stack:fill(step * 3 - 3, 0, top - 1, 3, 24, 1, wood[3])
    stack:fill(step * 3 - 3, 8, top - 1, 3, 10, 1, palette.red[1 + step % 2])
  end
  return stack
end

---@return se.Stack
function furniture.bed()
  local stack = se.stack.new(14, 20, 12)
  stack:fill(0, 0, 0, 14, 20, 4, timber[3])
  stack:fill(0, 0, 0, 14, 1, 12, timber[3])
  stack:fill(1, 1, 4, 12, 18, 2, white[2])
  stack:fill(3, 2, 6, 8, 4, 2, white[3])
  for y = 0, 3 do
    for x = 0, 3 do
      stack:fill(1 + x * 3, 7 + y * 3, 4, 3, 3, 3, palette.blue[2 + (x + y) % 2])
    end
  end
  return stack
end

---@return se.Stack
function furniture.table()
  local stack = se.stack.new(16, 16, 14)
  stack:fill(6, 6, 0, 4, 4, 7, timber[2])
  shapes.disc(stack, 7, 8, wood[3])
  shapes.disc(stack, 8, 6, white[3])
  stack:fill(4, 8, 9, 4, 3, 2, palette.gold[1])
  stack:fill(9, 6, 9, 2, 2, 3, palette.blue[2])
  stack:fill(9, 6, 12, 2, 2, 2, palette.red[2])
  return stack
end

---@return se.Stack
function furniture.shelf()
  local stack = se.stack.new(16, 6, 22)
  local covers = { palette.red[1], palette.teal[2], palette.gold[2], palette.blue[2], white[1] }
  stack:fill(0, 0, 0, 16, 6, 22, timber[3])
  for z = 1, 15, 7 do
    stack:fill(1, 1, z, 14, 5, 6, nil)
    for x = 1, 13, 2 do
      stack:fill(x, 1, z, 2, 4, 3 + math.floor(shapes.noise(x, z) * 3), shapes.pick(covers, x, z, 1))
    end
  end
  return stack
end

---@return se.Stack
function furniture.hearth()
  local stack = se.stack.new(18, 10, 30)
  for z = 0, 29 do
    local inset = z > 14 and 4 or 1
    for x = inset, 17 - inset do
      stack:fill(x, 0, z, 1, 10 - inset, 1, shapes.masonry(palette.brick, x, z, 6, 3))
    end
  end
  stack:fill(0, 0, 14, 18, 10, 1, timber[3])
  stack:fill(4, 2, 1, 10, 1, 10, palette.iron[1])
  stack:fill(4, 3, 1, 10, 7, 10, nil)
  stack:fill(5, 5, 1, 8, 3, 1, timber[1])
  for x = 6, 11 do
    stack:fill(x, 5, 2, 1, 2, 2 + x * 2 % 5, palette.hearth_flame)
  end
  return stack
end

return furniture
