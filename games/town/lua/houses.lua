-- Builds a house in the world's grids: floors, stairs and furniture from its plan, then walls, posts and a roof.

local furniture = require("art.furniture")
local landmarks = require("art.landmarks")
local palette = require("art.palette")
local roofs = require("art.roofs")
local scenery = require("scenery")
local tiles = require("tiles")
local walls = require("art.walls")

local CELL, STOREY = tiles.CELL, tiles.STOREY

local houses = {}

---@class House
---@field col integer Of its north-west cell.
---@field row integer
---@field cols integer
---@field rows integer
---@field plan string[][] The rows of each storey, from the ground up.
---@field style Style
---@field roof string A name in the palette.
---@field ridge "we"|"ns"|"spire"
---@field door "south"|"west"|"north"|"east" It is in the second cell of that side.

-- A side's number is also how many turns make a wall face that way.
local SIDES = { south = 0, west = 1, north = 2, east = 3 }
local STAIRS = { [">"] = 0, v = 1, ["<"] = 2, ["^"] = 3 }

---@type table<string, { name: string, props: Props }>
local FURNITURE = {
  b = { name = "bed", props = { size = { 14, 20 } } },
  t = { name = "table", props = { size = { 14, 14 } } },
  s = { name = "shelf", props = { size = { 16, 6 } } },
  h = {
    name = "hearth",
    props = { size = { 18, 10 }, light = { z = 8, radius = 72, color = palette.hearth_flame } },
  },
}

---@param house House
---@param x integer Cells from its west side.
---@param y integer Cells from its north side.
---@param storey integer
---@return string
local function letter_at(house, x, y, storey)
  return storey < 0 and "." or house.plan[storey + 1][y + 1]:sub(x + 1, x + 1)
end

---@param world se.World
---@param house House
---@param storey integer
local function build_rooms(world, house, storey)
  for y = 0, house.rows - 1 do
    for x = 0, house.cols - 1 do
      local col, row, letter = house.col + x, house.row + y, letter_at(house, x, y, storey)
      if STAIRS[letter] then
        world:set("floor", col, row, storey, tiles.get("stairs", STAIRS[letter], { stairs = true }, furniture.stairs))
      elseif not STAIRS[letter_at(house, x, y, storey - 1)] then
        local name = letter == "r" and "rug" or "boards"
        world:set("floor", col, row, storey, tiles.get(name, 0, nil, furniture[name]))
      end
      local piece = FURNITURE[letter]
      if piece then
        world:set("prop", col, row, storey, tiles.get(piece.name, 0, piece.props, furniture[piece.name]))
      end
    end
  end
end

---@param house House
---@param side integer
---@param along integer Cells from the west or north end of that side.
---@param storey integer
---@return string name Of a function in `art/walls.lua`.
local function choose_wall(house, side, along, storey)
  if storey == 0 and side == SIDES[house.door] and along == 1 then
    return "door"
  elseif house.ridge == "spire" then
    local middle = ({ "lancet", "lancet", "banner", "clock" })[storey + 1]
    return along == 1 and middle or storey == 2 and "lancet" or "plain"
  end
  return (storey + side) % 2 == 1 and "flowers" or "window"
end

---@param world se.World
---@param house House
---@param storey integer
local function build_walls(world, house, storey)
  local style, upstairs = house.style, storey > 0
  local prefix = table.concat({ style.build, style.color, style.trim, upstairs and "upper " or "lower " }, " ")
  for side = 0, 3 do
    for along = 0, (side % 2 == 0 and house.cols or house.rows) - 1 do
      local x = side == 1 and 0 or side == 3 and house.cols - 1 or along
      local y = side == 2 and 0 or side == 0 and house.rows - 1 or along
      local name = choose_wall(house, side, along, storey)
      local props = { doorway = name == "door" and walls.DOOR_WIDTH or nil }
      local tile = tiles.get(prefix .. name, side, props, walls[name], style, upstairs)
      tiles.set_wall(world, house.col + x, house.row + y, storey, side, tile)
    end
    local post = tiles.get(style.build .. " post", 0, nil, walls.post, style)
    world:set("corner", house.col + side % 2 * house.cols, house.row + (side < 2 and 0 or house.rows), storey, post)
  end
end

---@param world se.World
---@param house House
local function build_roof(world, house)
  local storey, eaves = #house.plan, roofs.EAVES
  local x, y, z = house.col * CELL - eaves, house.row * CELL - eaves, storey * STOREY
  local function lay(stack, inset, lift)
    local pieces = tiles.cut("roof", stack, inset - eaves, inset - eaves, lift, { roof = true })
    tiles.stamp(world, "floor", pieces, house.col, house.row, storey)
  end
  if house.ridge == "spire" then
    lay(tiles.finish(landmarks.hip(house.roof)), 0, 0)
    lay(tiles.finish(landmarks.belfry(house.roof)), 24, 22)
    scenery.weathercock(world, x + 41, y + 41, z + 84)
  else
    local roof, flue = roofs.pitched(house)
    lay(roof, 0, 0)
    if table.concat(house.plan[1]):find("h") then
      scenery.smoke(world, x + flue[1], y + flue[2], z + flue[3])
    end
  end
end

---@param world se.World
---@param house House
function houses.build(world, house)
  for storey = 0, #house.plan - 1 do
    build_rooms(world, house, storey)
    build_walls(world, house, storey)
  end
  build_roof(world, house)
end

return houses
