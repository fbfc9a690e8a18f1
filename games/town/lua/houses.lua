-- Builds a house in the world's grids: floors, stairs and furniture from its plan, then walls, posts and a roof.

local air = require("air")
local furniture = require("art.furniture")
local landmarks = require("art.landmarks")
local lamps = require("lamps")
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

local CANDLE = { props = { light = { z = 20, radius = 110, color = 0xffe0b0 } } }
local FIRE = { frame_time = 0.13, props = { light = { z = 10, radius = 110, color = 0xffb868 } } }
local WINDOW = { window = { 12, 13 } } -- The panes are too narrow to let light out unless the tile says so.

---@type table<string, { name: string, traits: se.TileDefinition }>
local FURNITURE = {
  b = { name = "bed", traits = CANDLE },
  t = { name = "table", traits = CANDLE },
  s = { name = "shelf", traits = CANDLE },
  h = { name = "hearth", traits = FIRE },
}

---@type House[]
local built = {}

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
        local stairs = tiles.get("stairs", { props = { stairs = true } }, furniture.stairs)
        world:set("floor", col, row, storey, stairs, STAIRS[letter])
      elseif not STAIRS[letter_at(house, x, y, storey - 1)] then
        local name = letter == "r" and "rug" or "boards"
        world:set("floor", col, row, storey, tiles.get(name, nil, furniture[name]))
      end
      local piece = FURNITURE[letter]
      if piece then
        local tile = tiles.get(piece.name, piece.traits, furniture[piece.name])
        world:set("prop", col, row, storey, tile, y == house.rows - 1 and 2 or 0)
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
      local glazed = name == "window" or name == "flowers" or name == "lancet"
      local col, row = house.col + x, house.row + y
      local tile = tiles.get(prefix .. name, glazed and WINDOW or nil, walls[name], style, upstairs)
      tiles.set_wall(world, col, row, storey, side, tile)
      if glazed then
        local lit = tiles.get(prefix .. name .. " lit", WINDOW, walls.lit, tile)
        lamps.on_switch(function(on)
          tiles.set_wall(world, col, row, storey, side, on and lit or tile)
        end)
      end
    end
    local post = tiles.get(style.build .. " post", nil, walls.post, style)
    world:set("corner", house.col + side % 2 * house.cols, house.row + (side < 2 and 0 or house.rows), storey, post)
  end
end

---@param world se.World
---@param house House
local function build_roof(world, house)
  local storey, eaves = #house.plan, roofs.EAVES
  local x, y, z = house.col * CELL - eaves, house.row * CELL - eaves, storey * STOREY
  local function lay(stack, inset, lift)
    local pieces = tiles.cut("roof", stack, inset - eaves, inset - eaves, lift)
    tiles.stamp(world, pieces, house.col, house.row, storey)
  end
  -- A sloping roof stops no lamplight, so it needs a ceiling under it.
  for row = house.row, house.row + house.rows - 1 do
    for col = house.col, house.col + house.cols - 1 do
      world:set("floor", col, row, storey, tiles.get("boards", nil, furniture.boards))
    end
  end
  if house.ridge == "spire" then
    lay(landmarks.hip(house.roof), 0, 0)
    lay(landmarks.belfry(house.roof), 24, 22)
    scenery.weathercock(world, x + 41, y + 41, z + 84)
  else
    local roof, flue = roofs.pitched(house)
    lay(roof, 0, 0)
    if table.concat(house.plan[1]):find("h") then
      air.add_chimney(x + flue[1], y + flue[2], z + flue[3])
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
  built[#built + 1] = house
end

---The house that a cell is in, if any.
---@param col integer
---@param row integer
---@return House?
function houses.at(col, row)
  for _, house in ipairs(built) do
    if col >= house.col and col < house.col + house.cols and row >= house.row and row < house.row + house.rows then
      return house
    end
  end
end

return houses
