-- The ground: one cell of each kind, 2 voxels thick, with a border where it meets another kind.

local palette = require("art.palette")
local shapes = require("art.shapes")

local noise, floor = shapes.noise, math.floor

local RIPPLE = { 1, 2, 3, 4, 5, 4, 3, 2, 1, 0, 0, 0 } -- The length of a glint on the water, frame by frame.
local LAWN = { cost = 2, props = { green = true } } -- It costs more to cross, so people keep to the streets.

local ground = {}

---@class Ground
---@field name string
---@field paint fun(x: integer, y: integer, seed: integer, frame: integer): integer
---@field border (fun(inset: integer, along: integer): integer?)? Colours the strip along a side that meets grass.
---@field flowers integer? How many grow among its tufts. Without this it has no tufts either.
---@field green boolean? Whether its neighbours have a border against it.
---@field frames integer? How many its animation has.
---@field traits se.TileDefinition? How it treats walkers.

---@param ramp Ramp
---@return fun(x: integer, y: integer, seed: integer): integer
local function turf(ramp)
  return function(x, y, seed)
    return shapes.fleck(ramp, 0.04, floor(x / 2), floor(y / 2), seed)
  end
end

---@param inset integer
---@param along integer
---@return integer?
local function kerb(inset, along)
  if inset < 3 then
    return (inset == 2 or along % 8 == 0) and palette.stone[1] or palette.stone[3]
  end
end

---@param inset integer
---@param along integer
---@return integer?
local function verge(inset, along)
  local reach = 1 + noise(floor(along / 3)) * 3
  return inset < reach - 1 and palette.grass[2] or inset < reach and palette.grass[1] or nil
end

---@param stack se.Stack
---@param seed integer
---@param count integer
---@param petals integer? Without them, these are tufts of grass.
local function scatter(stack, seed, count, petals)
  for i = 1, count do
    local x, y = 1 + floor(noise(i, seed, count) * 21), 1 + floor(noise(seed, i, count + 1) * 21)
    stack:fill(x, y, 0, 1, 1, 2, petals and palette.leaf[1] or palette.grass[3])
    stack:fill(x, y, petals and 2 or 0, 2, petals and 2 or 1, 1, petals or palette.grass[1])
  end
end

---The kinds, by their letter in the map.
---@type table<string, Ground>
ground.kinds = {
  ["."] = { name = "grass", green = true, flowers = 0, traits = LAWN, paint = turf(palette.grass) },
  [","] = { name = "meadow", green = true, flowers = 5, traits = LAWN, paint = turf(palette.grass) },
  ["^"] = { name = "forest", green = true, traits = { solid = true }, paint = turf(palette.grass) },
  [":"] = { name = "path", paint = turf(palette.sand), border = verge },
  ["#"] = {
    name = "cobbles",
    border = kerb,
    paint = function(x, y, seed)
      return shapes.masonry(palette.cobble, x + seed * 24, y, 6, 4)
    end,
  },
  ["+"] = {
    name = "paving",
    border = kerb,
    paint = function(x, y, seed)
      return shapes.masonry(palette.paving, x + seed * 24, y, 12, 12)
    end,
  },
  ["="] = {
    name = "bridge",
    paint = function(x, y, seed)
      return shapes.masonry(palette.stone, x + seed * 24, y, 8, 6)
    end,
  },
  ["~"] = {
    name = "water",
    frames = #RIPPLE,
    traits = { solid = true, frame_time = 0.16 },
    paint = function(x, y, seed, frame)
      local u, v = (x + floor(y / 2) * 3) % 24, floor(y / 2)
      local n = noise(floor(u / 6), v, seed)
      local length = RIPPLE[(frame + floor(n * 1000)) % #RIPPLE + 1]
      local tone = n > 0.88 and 3 or n < 0.12 and 1 or 2
      return palette.water[math.abs(u % 6 - 2.75) * 2 < length + 1 and length > 0 and tone or 2]
    end,
    border = function(inset, along)
      return inset < 6 + noise(floor(along / 4)) * 4 and palette.water[1] or nil
    end,
  },
}

---@param side integer From 0 for south, clockwise.
---@param x integer
---@param y integer
---@return integer inset How far the voxel is from that side of its cell.
---@return integer along
local function from_side(side, x, y)
  if side % 2 == 0 then
    return side == 0 and 23 - y or y, x
  end
  return side == 1 and x or 23 - x, y
end

---@param kind Ground
---@param seed integer Tells one variant from another.
---@param borders integer[] The sides that have a border, from 0 for south, clockwise.
---@return se.Stack[] frames
function ground.frames(kind, seed, borders)
  local frames = {}
  for frame = 1, kind.frames or 1 do
    local stack = se.stack.new(24, 24, 2)
    for y = 0, 23 do
      for x = 0, 23 do
        local color = kind.paint(x, y, seed, frame)
        for _, side in ipairs(borders) do
          color = kind.border(from_side(side, x, y)) or color
        end
        stack:fill(x, y, 0, 1, 1, kind.name == "water" and 1 or 2, color)
      end
    end
    frames[frame] = stack
  end
  return frames
end

---What grows in one cell of grass.
---@param flowers integer
---@param seed integer
---@return se.Stack
function ground.tufts(flowers, seed)
  local stack = se.stack.new(24, 24, 3)
  scatter(stack, seed, 3)
  scatter(stack, seed, flowers, palette.petals[seed % 4 + 1])
  return stack
end

return ground
