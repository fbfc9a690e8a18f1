-- The things that there is one of: the tower's spire, the fountain and the windmill.

local palette = require("art.palette")
local roofs = require("art.roofs")
local shapes = require("art.shapes")

local disc = shapes.disc

local landmarks = {}

---One course of a four-sided roof, about the middle of a stack.
---@param stack se.Stack
---@param z integer
---@param half integer Half its width.
---@param ramp Ramp
local function course(stack, z, half, ramp)
  local low, high = stack:size() / 2 - half, stack:size() / 2 + half - 1
  for u = low, high do
    local color = (u == low or u == high) and ramp[3] or roofs.tile(ramp, u, z)
    stack:fill(u, low, z, 1, 3, 1, color)
    stack:fill(u, high - 2, z, 1, 3, 1, color)
    stack:fill(low, u, z, 3, 1, 1, color)
    stack:fill(high - 2, u, z, 3, 1, 1, color)
  end
end

---The hipped roof of a tower that is 3 cells wide.
---@param color string
---@return se.Stack
function landmarks.hip(color)
  local stack = se.stack.new(82, 82, 24)
  for z = 0, 23 do
    course(stack, z, 41 - math.floor(z * 1.15), palette.ramp(color))
  end
  return stack
end

---The bell and the spire that stand on that roof.
---@param color string
---@return se.Stack
function landmarks.belfry(color)
  local stack = se.stack.new(34, 34, 62)
  stack:fill(2, 2, 0, 30, 30, 3, palette.stone[2])
  stack:fill(5, 5, 3, 24, 24, 22, palette.white[2])
  for z = 6, 21 do
    local half = math.min(8, 3 + (21 - z) * 2)
    stack:fill(17 - half, 0, z, 2 * half, 34, 1, nil)
    stack:fill(0, 17 - half, z, 34, 2 * half, 1, nil)
  end
  stack:fill(7, 7, 5, 20, 20, 1, palette.timber[1])
  for z = 9, 21 do
    disc(stack, z, z < 11 and 7 or z < 17 and 5 or 21.8 - z, palette.gold[z < 11 and 3 or 2])
  end
  for z = 0, 33 do
    course(stack, 25 + z, 2 + math.floor(15 * (1 - z / 34) ^ 1.6), palette.ramp(color))
  end
  stack:fill(15, 15, 58, 4, 4, 4, palette.gold[3])
  return stack
end

---@return se.Stack
function landmarks.weathercock()
  local stack, gold = se.stack.new(16, 2, 17), palette.gold
  stack:fill(7, 0, 0, 2, 2, 9, palette.iron[2])
  stack:fill(0, 0, 4, 16, 2, 1, gold[1])
  stack:fill(13, 0, 3, 1, 2, 3, gold[1])
  stack:fill(5, 0, 9, 7, 2, 3, gold[2])
  stack:fill(2, 0, 11, 3, 2, 4, gold[3])
  stack:fill(10, 0, 12, 2, 2, 3, gold[3])
  stack:fill(10, 0, 15, 2, 2, 1, palette.red[2])
  stack:fill(12, 0, 13, 1, 2, 1, gold[1])
  return stack
end

---It takes 2 x 2 cells.
---@return se.Stack
function landmarks.fountain()
  local stack, stone, water = se.stack.new(48, 48, 28), palette.stone, palette.water
  disc(stack, 0, 24, stone[1])
  for z = 1, 6 do
    disc(stack, z, z == 6 and 23 or 22, stone[z == 6 and 3 or z == 3 and 1 or 2], 19)
  end
  for ring, radius in ipairs({ 19, 17, 14, 13, 8 }) do
    disc(stack, 4, radius, water[({ 1, 2, 3, 2, 1 })[ring]])
  end
  for z = 5, 27 do
    local bowl = z >= 13 and z <= 17 and (z - 12) * 2 or z >= 25 and z - 22 or 0
    disc(stack, z, math.max(bowl, z < 8 and 5 or 2.5), stone[(z == 17 or z == 27) and 3 or 2])
  end
  disc(stack, 17, 8, water[2], 2.5)
  disc(stack, 27, 3.5, water[3])
  return stack
end

---The fountain's jets, at one moment.
---@param phase number From 0 up to 1.
---@return se.Stack
function landmarks.spray(phase)
  local stack = se.stack.new(36, 36, 40)
  for jet = 0, 7 do
    local dx, dy = math.cos(jet * math.pi / 4 + 0.3), math.sin(jet * math.pi / 4 + 0.3)
    for drop = 0, 9 do
      local t = (drop + (phase + jet * 0.375) % 1) / 10
      local color = (drop + jet) % 3 == 0 and palette.white[3] or palette.water[3]
      stack:fill(18 + dx * t * 15, 18 + dy * t * 15, 28 + 48 * t - 71 * t * t, 1, 1, 2, color)
    end
  end
  return stack
end

---It takes 2 x 2 cells, and its sails go on the south side.
---@return se.Stack
function landmarks.windmill()
  local stack = se.stack.new(46, 46, 80)
  local function paint(x, y, z)
    if z >= 58 then
      return roofs.tile(palette.red, x + y, z - 58)
    end
    return z < 12 and shapes.masonry(palette.cobble, x + y, z, 7, 3) or palette.butter[z % 5 == 0 and 1 or 3]
  end
  for z = 0, 79 do
    local radius = z < 58 and 21 - z / 8 or 17 * math.sqrt(1 - (z - 58) / 22) - (z - 58) / 8
    disc(stack, z, radius, paint, math.max(radius - 4, 0))
  end
  disc(stack, 26, 21, palette.timber[2], 16)
  stack:fill(17, 38, 0, 12, 6, 20, palette.timber[2])
  stack:fill(19, 43, 0, 8, 1, 18, palette.blue[2])
  stack:fill(25, 43, 8, 1, 1, 2, palette.gold[3])
  stack:fill(37, 21, 36, 3, 5, 8, palette.slate[1])
  stack:fill(6, 21, 36, 3, 5, 8, palette.slate[1])
  stack:fill(21, 36, 60, 4, 10, 4, palette.timber[2])
  return stack
end

---Objects turn only about the upright, so the sails are drawn again for each angle.
---@param phase number From 0 up to 1, which is a quarter turn.
---@return se.Stack
function landmarks.sails(phase)
  local stack = se.stack.new(84, 2, 84)
  for arm = 0, 3 do
    local angle = (arm + phase + 0.6) * math.pi / 2
    local cos, sin = math.cos(angle), math.sin(angle)
    for out = 0, 39, 0.7 do
      for across = -1, out > 9 and 10 or 0.5, 0.7 do
        local batten = across > 9.4 or out % 6 < 0.9
        local color = across < 0.6 and palette.timber[2] or batten and palette.wood[2] or palette.white[3]
        stack:fill(42 + out * cos - across * sin, 0, 42 + out * sin + across * cos, 1, 2, 1, color)
      end
    end
  end
  return stack
end

return landmarks
