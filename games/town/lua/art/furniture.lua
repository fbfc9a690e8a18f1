-- What is inside the houses. A thing with a front has it to the south.

local palette = require("art.palette")
local shapes = require("art.shapes")

local wood, timber, white = palette.wood, palette.timber, palette.white

local furniture = {}

---@param stack se.Stack
---@param x integer
---@param y integer
---@param z integer
local function candle(stack, x, y, z)
  stack:fill(x, y, z, 2, 2, 3, white[3])
  stack:fill(x, y, z + 3, 2, 2, 2, palette.fire[3])
end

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

---Eight steps that climb to the east, from the floor at 2 to the top of the storey. They are narrower than the
---cell, or they would show through a wall that shares it.
---@return se.Stack
function furniture.stairs()
  local stack = se.stack.new(24, 24, 32)
  stack:blit(furniture.boards(), 0, 0, 0)
  for step = 1, 8 do
    local x, top = step * 3 - 3, 2 + math.floor(step * 30 / 8)
    for y = 3, 20, 3 do
      stack:fill(x, y, 2, 3, 3, top - 2, wood[1 + (step + y) % 2])
    end
    stack:fill(x, 3, top - 2, 3, 18, 2, wood[3])
    stack:fill(x, 7, math.max(top - 4, 2), 3, 10, math.min(top - 2, 4), palette.red[1 + step % 2])
  end
  return stack
end

---@return se.Stack
function furniture.bed()
  local stack = se.stack.new(14, 20, 17)
  stack:fill(0, 0, 0, 14, 20, 4, timber[3])
  stack:fill(0, 0, 0, 14, 1, 12, timber[3])
  candle(stack, 0, 0, 12)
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
  candle(stack, 9, 6, 9)
  return stack
end

---@return se.Stack
function furniture.shelf()
  local stack = se.stack.new(16, 6, 27)
  local covers = { palette.red[1], palette.teal[2], palette.gold[2], palette.blue[2], white[1] }
  stack:fill(0, 0, 0, 16, 6, 22, timber[3])
  candle(stack, 11, 2, 22)
  for z = 1, 15, 7 do
    stack:fill(1, 1, z, 14, 5, 6, nil)
    for x = 1, 13, 2 do
      stack:fill(x, 1, z, 2, 4, 3 + math.floor(shapes.noise(x, z) * 3), shapes.pick(covers, x, z, 1))
    end
  end
  return stack
end

---@return se.Stack[] frames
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
  local frames = {}
  for frame = 1, 4 do
    frames[frame] = stack:clone()
    for x = 5, 12 do
      local height = 2 + math.min(x - 5, 12 - x) + math.floor(shapes.noise(x, frame) * 4)
      for z = 0, height - 1 do
        frames[frame]:fill(x, 5, 2 + z, 1, 3, 1, palette.fire[3 - math.floor(z / height * 3)])
      end
    end
  end
  return frames
end

return furniture
