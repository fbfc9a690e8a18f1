-- What each letter in the second column of a map cell puts there.

local landmarks = require("art.landmarks")
local palette = require("art.palette")
local plants = require("art.plants")
local scenery = require("scenery")
local shapes = require("art.shapes")
local street = require("art.street")
local tiles = require("tiles")

local CELL, GROUND = tiles.CELL, tiles.GROUND

---@alias Placer fun(world: se.World, col: integer, row: integer)

---A placer for one tile.
---@param name string
---@param turns integer
---@param traits se.TileDefinition?
---@param draw fun(...): se.Stack
---@param ... any For `draw`.
---@return Placer
local function prop(name, turns, traits, draw, ...)
  local tile = tiles.get(name, traits, draw, ...)
  return function(world, col, row)
    world:set("prop", col, row, 0, tile, turns)
  end
end

---A placer for a stack that is larger than a cell, which goes east, south and up from its letter.
---@param name string
---@param stack se.Stack
---@param inset integer
---@return Placer
local function large(name, stack, inset)
  local pieces = tiles.cut(name, stack, inset, inset, GROUND)
  return function(world, col, row)
    tiles.stamp(world, pieces, col, row, 0)
  end
end

---@param color string A name in the palette.
---@return Placer
local function tree(color)
  local trunk = prop("trunk", 0, nil, plants.trunk)
  return function(world, col, row)
    trunk(world, col, row)
    scenery.crown(world, color, tiles.middle(col, row))
  end
end

local LAMP = { props = { light = { z = 26, radius = 128, color = 0xffdc90, outdoors = true } } }
local BUSH = { solid = true } -- Or walkers would climb it, leaf by leaf.
local stalk = palette.leaf[2]

---@type table<string, Placer>
local props = {
  l = prop("lamp", 0, LAMP, street.lamp),
  b = prop("bench", 0, nil, street.bench),
  d = prop("bench", 3, nil, street.bench),
  o = prop("barrels", 0, nil, street.barrels),
  ["1"] = prop("fruit stall", 0, nil, street.stall, palette.red, { palette.leaf, palette.red, palette.autumn }),
  ["2"] = prop("fish stall", 0, nil, street.stall, palette.blue, { palette.sky, palette.rose, palette.sky }),
  ["3"] = prop("flower stall", 0, nil, street.stall, palette.teal, { palette.blossom, palette.gold, palette.plum }),
  ["4"] = prop("bread stall", 0, nil, street.stall, palette.gold, { palette.wood, palette.sand, palette.autumn }),
  k = prop("cafe table", 0, nil, street.cafe),
  v = prop("flower tub", 0, BUSH, plants.tub),
  u = prop("bush", 0, BUSH, plants.bush),
  ["*"] = prop("rose bush", 0, BUSH, plants.bush, palette.blossom[2]),
  r = prop("red tulips", 0, BUSH, plants.crop, stalk, palette.red, 4),
  y = prop("yellow tulips", 0, BUSH, plants.crop, stalk, palette.gold, 4),
  p = prop("pink tulips", 0, BUSH, plants.crop, stalk, palette.blossom, 4),
  c = prop("cabbages", 0, BUSH, plants.crop, stalk, palette.mint, 1),
  w = prop("lilies", 0, nil, plants.lilies),
  T = tree("leaf"),
  C = tree("blossom"),
  A = tree("autumn"),
}

local fountain = large("fountain", landmarks.fountain(), 0)
function props.F(world, col, row)
  fountain(world, col, row)
  scenery.flipbook(world, landmarks.spray, 6, 0.3, (col + 1) * CELL, (row + 1) * CELL, GROUND)
end

local windmill = large("windmill", landmarks.windmill(), 1)
function props.W(world, col, row)
  windmill(world, col, row)
  scenery.flipbook(world, landmarks.sails, 18, 2.4, (col + 1) * CELL, (row + 2) * CELL, 22)
end

function props.B(world, col, row)
  scenery.boat(world, col % 2 == 0 and "red" or "blue", tiles.middle(col, row))
end

function props.D(world, col, row)
  scenery.ducks(world, tiles.middle(col, row))
end

local pines = {
  large("pine", plants.pine(44), 0),
  large("pine", plants.pine(53), 0),
  large("pine", plants.pine(62), 0),
}
local broadleaves = {
  large("beech", plants.broadleaf(palette.leaf, 36), 0),
  large("beech", plants.broadleaf(palette.leaf, 45), 0),
}
local maple = large("maple", plants.broadleaf(palette.autumn, 41), 0)

---One cell of forest. Trees of a kind grow in patches, with bushes between, which hides the grid.
function props.f(world, col, row)
  local chance = shapes.noise(col, row)
  local patch = shapes.noise(math.floor(col / 4), math.floor(row / 4), 7) + (chance - 0.5) * 0.5
  if chance < 0.35 then
    props.u(world, col, row)
  elseif chance < 0.39 then
    maple(world, col, row)
  else
    shapes.pick(patch < 0.5 and broadleaves or pines, col, row, 3)(world, col, row)
  end
end

return props
