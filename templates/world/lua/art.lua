-- The game's models, built in code. To use your own, put a .vox file in data/ and load it: se.stack.load("tree.vox").

local art = {}

---Fills a box with a colour that varies a little from voxel to voxel.
---@param stack se.Stack
---@param box integer[] x, y, z, width, depth and height.
---@param color integer
local function speckle(stack, box, color)
  local r, g, b = se.channels(color)
  for z = box[3], box[3] + box[6] - 1 do
    for y = box[2], box[2] + box[5] - 1 do
      for x = box[1], box[1] + box[4] - 1 do
        local shade = 1 - (x * 7 + y * y * 3 + z * 13 + x * y) % 5 * 0.02
        stack:set(x, y, z, se.rgb(r * shade, g * shade, b * shade))
      end
    end
  end
end

---@param color integer
---@return se.Stack
function art.ground(color)
  local stack = se.stack.new(24, 24, 2)
  speckle(stack, { 0, 0, 0, 24, 24, 2 }, color)
  return stack
end

---A wall that runs west to east. A quarter turn makes it run north to south.
---@return se.Stack
function art.wall()
  local stack = se.stack.new(24, 4, 20)
  speckle(stack, { 0, 0, 0, 24, 4, 18 }, 0xC9B99A)
  speckle(stack, { 0, 0, 18, 24, 4, 2 }, 0xC9553F)
  return stack
end

---@return se.Stack
function art.tree()
  local stack = se.stack.new(20, 20, 30)
  speckle(stack, { 8, 8, 0, 4, 4, 8 }, 0x7A5640)
  for tier = 0, 4 do
    local inset = tier * 2
    speckle(stack, { inset, inset, 8 + tier * 4, 20 - 2 * inset, 20 - 2 * inset, 4 }, 0x2F7A4A + tier * 0x0A0E04)
  end
  return stack
end

---The player, facing east.
---@return se.Stack
function art.hero()
  local stack = se.stack.new(8, 8, 18)
  stack:fill(2, 1, 0, 4, 6, 4, 0x3A3556)
  stack:fill(1, 0, 4, 6, 8, 7, 0x4F8FD9)
  stack:fill(1, 1, 11, 6, 6, 5, 0xF2C9A0)
  stack:fill(0, 1, 15, 8, 6, 3, 0xE07050)
  stack:set(6, 2, 13, 0x1D1B2A)
  stack:set(6, 5, 13, 0x1D1B2A)
  return stack
end

return art
