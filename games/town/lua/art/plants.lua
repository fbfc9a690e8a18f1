-- Trees, bushes and crops.

local palette = require("art.palette")
local shapes = require("art.shapes")

local noise, floor = shapes.noise, math.floor

local plants = {}

---@return se.Stack
function plants.trunk()
  local stack = se.stack.new(10, 10, 24)
  for z = 0, 23 do
    shapes.disc(stack, z, math.max(2.6, 4.6 - z * 0.7), function(x, y)
      return shapes.fleck(palette.timber, 0.3, x, y, floor(z / 5))
    end)
  end
  return stack
end

---A round head of leaves, made of smaller balls.
---@param ramp Ramp
---@param width integer
---@return se.Stack
function plants.crown(ramp, width)
  local stack, middle = se.stack.new(width, width, width - 10), floor(width / 2)
  -- Each tier: how many balls, how far out, how high and how large, as shares of the width.
  for tier, balls in ipairs({ { 7, 0.3, 0.16, 0.19 }, { 5, 0.22, 0.36, 0.2 }, { 2, 0.08, 0.5, 0.2 } }) do
    for i = 1, balls[1] do
      local angle, out = (i / balls[1]) * 2 * math.pi + tier, balls[2] * width
      local x, y = middle + floor(math.cos(angle) * out), middle + floor(math.sin(angle) * out)
      shapes.foliage(stack, x, y, floor((balls[3] + noise(i, tier) * 0.12) * width), floor(balls[4] * width), ramp)
    end
  end
  return stack
end

---A whole tree that is no wider than a cell, for the forest.
---@param ramp Ramp
---@param height integer
---@return se.Stack
function plants.broadleaf(ramp, height)
  local stack = se.stack.new(24, 24, height)
  stack:fill(10, 10, 0, 4, 4, height - 12, palette.timber[2])
  for i, z in ipairs({ 24, 22, 21, 15, 14 }) do
    local angle = i * 2.3 + height
    shapes.foliage(stack, floor(12 + math.cos(angle) * 4), floor(12 + math.sin(angle) * 4), height - z, 8, ramp)
  end
  shapes.foliage(stack, 12, 12, height - 8, 8, ramp)
  return stack
end

---@param height integer
---@return se.Stack
function plants.pine(height)
  local stack = se.stack.new(24, 24, height)
  stack:fill(10, 10, 0, 4, 4, 10, palette.timber[2])
  for z = 7, height - 1 do
    local tier = (z - 7) % 9
    local radius = math.min(12, 1.5 + (height - z) / height * 12.5) * (1 - tier * 0.05)
    shapes.disc(stack, z, radius, function(x, y)
      local n = tier + noise(x, y, z) * 2
      return palette.pine[n < 2.2 and 3 or n < 6 and 2 or 1]
    end, math.max(radius - 4, 0))
  end
  return stack
end

---@param petals integer?
---@return se.Stack
function plants.bush(petals)
  local stack = se.stack.new(20, 20, 14)
  shapes.foliage(stack, 7, 8, 4, 7, palette.leaf)
  shapes.foliage(stack, 13, 12, 3, 6, palette.leaf)
  shapes.foliage(stack, 10, 9, 7, 6, palette.leaf)
  for i = 1, petals and 26 or 0 do
    local x, y = floor(noise(i, 1) * 19), floor(noise(i, 2) * 19)
    for z = 12, 2, -1 do
      if stack:get(x, y, z) then
        stack:fill(x, y, z, 2, 2, 2, petals)
        break
      end
    end
  end
  return stack
end

---A clay tub of flowers.
---@return se.Stack
function plants.tub()
  local stack = se.stack.new(14, 14, 13)
  shapes.foliage(stack, 7, 7, 6, 6, palette.leaf)
  for z = 0, 5 do
    shapes.disc(stack, z, 5 + z / 3, palette.clay[z == 5 and 3 or 2])
  end
  for i = 0, 8 do
    local x, y = 2 + i % 3 * 4, 2 + floor(i / 3) * 4
    stack:fill(x, y, i == 4 and 11 or 8 + i % 2, 2, 2, 2, palette.petals[i % 4 + 1])
  end
  return stack
end

---A bed of earth with rows of one plant, each a stalk with a head.
---@param stalk integer
---@param head Ramp
---@param height integer
---@return se.Stack
function plants.crop(stalk, head, height)
  local stack = se.stack.new(24, 20, height + 4)
  stack:fill(0, 0, 0, 24, 20, 1, palette.earth[1])
  for y = 2, 17, 5 do
    for x = 0, 23, 4 do
      local top = height + floor(noise(x, y) * 2)
      stack:fill(x + y % 2, y, 1, 2, 1, top, stalk)
      stack:fill(x + y % 2, y - 1, top, 3, 3, 3, head[2])
      stack:fill(x + y % 2, y - 1, top + 2, 2, 2, 1, head[3])
    end
  end
  return stack
end

---@return se.Stack
function plants.lilies()
  local stack = se.stack.new(20, 20, 3)
  for _, at in ipairs({ { 1, 3 }, { 11, 6 }, { 5, 13 } }) do
    stack:fill(at[1] + 1, at[2], 0, 4, 6, 1, palette.leaf[3])
    stack:fill(at[1], at[2] + 1, 0, 6, 4, 1, palette.leaf[3])
  end
  stack:fill(13, 8, 1, 2, 2, 2, palette.blossom[3])
  return stack
end

return plants
