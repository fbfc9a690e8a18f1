-- Pitched roofs. A roof is put together from a few parts, which houses share, and is later cut into tiles.
-- The parts are drawn with the ridge running west to east.

local palette = require("art.palette")
local shapes = require("art.shapes")
local walls = require("art.walls")

local roofs = {}

---How far the eaves stand out from the corner posts.
roofs.EAVES = 3
local END = roofs.EAVES + 2 -- The length of a gable end.
local RIDGE = 30

---@param cells integer
---@return integer voxels From eaves to eaves.
local function extent(cells)
  return cells * 24 + 2 * END
end

---@param width integer
---@param y integer
---@return integer height Of the roof, `y` voxels in from the eaves.
local function pitch(width, y)
  return 2 + math.floor(math.min(y, width - 1 - y) * (RIDGE - 2) / (width / 2 - 1))
end

---The colour of a roof's tiles at one voxel.
---@param ramp Ramp
---@param along integer
---@param z integer
---@return integer
function roofs.tile(ramp, along, z)
  local course = math.floor(z / 4)
  local u = along + course % 2 * 2
  if z % 4 == 0 or (z % 4 == 1 and u % 4 == 0) then
    return ramp[1]
  end
  return shapes.noise(math.floor(u / 4) % 6, course) < 0.25 and ramp[3] or ramp[2]
end

---One cell's length of roof.
---@param color string
---@param width integer
---@return se.Stack
local function section(color, width)
  local stack, ramp = se.stack.new(24, width, RIDGE), palette.ramp(color)
  for y = 0, width - 1 do
    local top = pitch(width, y)
    for x = 0, 23 do
      stack:fill(x, y, math.max(top - 3, 0), 1, 1, math.min(top, 3), ramp[1])
      stack:set(x, y, top - 1, top >= RIDGE - 1 and ramp[3] or roofs.tile(ramp, x, top - 2))
    end
  end
  for _, y in ipairs({ END - 1, width - END - 1 }) do
    stack:fill(0, y, 0, 24, 2, 2, palette.timber[1]) -- The beams that it rests on.
  end
  return stack
end

---The west end: a triangle of wall, and the boards that hang over it.
---@param style Style
---@param color string
---@param width integer
---@return se.Stack
local function gable(style, color, width)
  local stack, frame, middle = se.stack.new(END, width, RIDGE), walls.frame(style), width / 2
  for y = 0, width - 1 do
    local top = pitch(width, y)
    for z = 0, top - 3 do
      local beam = z < 2 or (style.build == "timber" and (z == 18 or math.floor(math.abs(y + 0.5 - middle)) % 9 == 5))
      stack:set(END - 1, y, z, beam and frame or walls.face(style, y, z))
    end
    stack:fill(0, y, top - 3, END, 1, 3, palette.ramp(color)[2])
    stack:fill(0, y, top - 3, 1, 1, 3, frame)
  end
  stack:fill(END - 1, middle - 4, 6, 1, 8, 10, palette.white[3])
  stack:fill(END - 1, middle - 3, 7, 1, 6, 8, palette.slate[1])
  stack:fill(END - 1, middle - 3, 11, 1, 6, 1, palette.white[3])
  return stack
end

---A little window in the south slope.
---@param color string
---@return se.Stack
local function dormer(color)
  local stack = se.stack.new(14, 22, 17)
  stack:fill(2, 0, 0, 10, 21, 11, palette.white[2])
  stack:fill(4, 20, 3, 6, 1, 7, palette.slate[1])
  stack:fill(4, 20, 6, 6, 1, 1, palette.white[3])
  for step = 0, 6 do
    stack:fill(step, 0, 9 + step, 14 - 2 * step, 21, step > 1 and 1 or 0, palette.white[2])
    stack:fill(step, 0, 9 + step, 1, 22, 2, palette.ramp(color)[step % 3 == 0 and 2 or 3])
    stack:fill(13 - step, 0, 9 + step, 1, 22, 2, palette.ramp(color)[step % 3 == 0 and 2 or 3])
  end
  return stack
end

---@return se.Stack
local function chimney()
  local stack = se.stack.new(9, 9, 26)
  for z = 0, 20 do
    stack:fill(1, 1, z, 7, 7, 1, palette.brick[z % 3 + 1])
  end
  stack:fill(0, 0, 21, 9, 9, 2, palette.stone[3])
  stack:fill(2, 2, 23, 5, 5, 3, palette.clay[2])
  stack:fill(3, 3, 25, 3, 3, 1, palette.iron[1])
  return stack
end

---@type table<string, se.Stack>
local parts = {}

---Draws a part only the first time that it is asked for.
---@param name string
---@param draw function
---@param ... any For `draw`.
---@return se.Stack
local function part(name, draw, ...)
  parts[name] = parts[name] or draw(...)
  return parts[name]
end

---A house's whole roof.
---@param house House
---@return se.Stack roof
---@return number[] flue The x, y and z of the chimney's top, within the roof.
function roofs.pitched(house)
  local turns = house.ridge == "ns" and 1 or 0
  local cells = turns == 0 and house.cols or house.rows
  local length, width = extent(cells), extent(turns == 0 and house.rows or house.cols)
  local roof = se.stack.new(extent(house.cols), extent(house.rows), 42)
  local color, style = house.roof, house.style

  local function put(stack, along, across, z, turn)
    roof:blit(stack, turns == 0 and along or across, turns == 0 and across or along, z, turn)
  end

  for cell = 0, cells - 1 do
    put(part("section" .. color .. width, section, color, width), END + cell * 24, 0, 0, turns)
  end
  local name = "gable" .. style.build .. style.color .. color .. width
  put(part(name, gable, style, color, width), 0, 0, 0, turns)
  put(part(name, gable, style, color, width), length - END, 0, 0, turns + 2)
  for along = 18, length - 28, 32 do
    put(part("dormer" .. color, dormer, color), along, width - 28, 6, -turns)
  end
  local along, across = length - 22, width / 2 - 11
  put(part("chimney", chimney), along, across, 16, 0)
  return roof, turns == 0 and { along + 4, across + 4, 42 } or { across + 4, along + 4, 42 }
end

return roofs
