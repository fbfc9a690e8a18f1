-- Builds the world from the plan in `data/plan.lua`.

local ground = require("art.ground")
local houses = require("houses")
local lamps = require("lamps")
local props = require("props")
local scenery = require("scenery")
local shapes = require("art.shapes")
local street = require("art.street")
local tiles = require("tiles")

local CELL = tiles.CELL
local STOREYS = 7 -- Four to live in, and three for the tower's roof and spire.
local VARIANTS = 4 -- Of each kind of ground, so that it does not repeat from cell to cell.
local NEIGHBOURS = { [0] = { 0, 1 }, { -1, 0 }, { 0, -1 }, { 1, 0 } } -- From the south, clockwise.

-- The map's outermost cells repeat this far in every direction, which is further than the camera can see.
local MARGIN = 24

local town = {}

---@class Map
---@field cells string[]
---@field houses House[]
---@field fences { col: integer, row: integer, cols: integer?, rows: integer? }[]
---@field bunting { col: integer, row: integer, cols: integer }[]
---@field start integer[]
---@field folk { look: Look, bed: integer[], haunts: integer[][] }[]

---The world's cell for one of the map's.
---@param cell integer[] Its column, its row and, unless that is 0, its storey.
---@return integer col
---@return integer row
---@return integer storey
function town.cell(cell)
  return cell[1] + MARGIN, cell[2] + MARGIN, cell[3] or 0
end

---@param map Map
---@param col integer Of the world.
---@param row integer
---@return Ground
---@return string prop Its letter.
local function cell_at(map, col, row)
  local line = map.cells[math.min(math.max(row - MARGIN, 0), #map.cells - 1) + 1]
  local at = math.min(math.max(col - MARGIN, 0) * 2, #line - 2) + 1
  return ground.kinds[line:sub(at, at)], line:sub(at + 1, at + 1)
end

---@param world se.World
---@param map Map
---@param col integer
---@param row integer
local function lay_ground(world, map, col, row)
  local kind, borders = cell_at(map, col, row), {}
  for side = 0, kind.border and 3 or -1 do
    local other = cell_at(map, col + NEIGHBOURS[side][1], row + NEIGHBOURS[side][2])
    if kind.name == "water" and other ~= kind then
      local span = (row - MARGIN) % 3
      local hump = other.name == "bridge" and (side == 1 and span or 2 - span) or nil
      local parapet = tiles.get("parapet" .. (hump or ""), nil, street.parapet, hump)
      tiles.set_wall(world, col, row, 0, side, parapet)
      borders[#borders + 1] = side
    elseif other.green then
      borders[#borders + 1] = side
    end
  end
  local seed = #borders > 0 and 0 or math.floor(shapes.noise(col, row, 1) * VARIANTS)
  local name = kind.name .. " " .. seed .. table.concat(borders)
  world:set("floor", col, row, 0, tiles.get(name, kind.traits, ground.frames, kind, seed, borders))
end

---Tufts and flowers are props that walkers pass through. As part of the floor, they would be steps.
---@param world se.World
---@param flowers integer
---@param col integer
---@param row integer
local function plant_tufts(world, flowers, col, row)
  local seed = math.floor(shapes.noise(col, row, 2) * VARIANTS)
  local tufts = tiles.get("tufts " .. flowers .. seed, { solid = false }, ground.tufts, flowers, seed)
  world:set("prop", col, row, 0, tufts)
end

---@param map Map
---@return se.World
function town.build(map)
  local cols, rows = math.floor(#map.cells[1] / 2) + 2 * MARGIN, #map.cells + 2 * MARGIN
  local world = se.world.new(cols, rows, STOREYS)
  for row = 0, rows - 1 do
    for col = 0, cols - 1 do
      lay_ground(world, map, col, row)
      local kind, letter = cell_at(map, col, row)
      local place = kind.name == "forest" and props.f or props[letter]
      if place then
        place(world, col, row)
      end
    end
  end

  for _, house in ipairs(map.houses) do
    house.col, house.row = house.col + MARGIN, house.row + MARGIN
    house.cols, house.rows = #house.plan[1][1], #house.plan[1]
    houses.build(world, house)
  end
  for _, fence in ipairs(map.fences) do
    local col, row = fence.col + MARGIN, fence.row + MARGIN
    for i = 0, (fence.cols or 0) - 1 do
      world:set("we_wall", col + i, row, 0, tiles.get("fence", nil, street.fence))
    end
    for i = 0, (fence.rows or 0) - 1 do
      world:set("ns_wall", col, row + i, 0, tiles.get("fence", nil, street.fence), 1)
    end
  end
  for _, flags in ipairs(map.bunting) do
    local x, y = tiles.middle(flags.col + MARGIN, flags.row + MARGIN)
    scenery.bunting(world, x, y, flags.cols * CELL)
  end

  for row = MARGIN, rows - MARGIN - 1 do
    for col = MARGIN, cols - MARGIN - 1 do
      local flowers = cell_at(map, col, row).flowers
      if flowers and not world:get("prop", col, row, 0) and not houses.at(col, row) then
        plant_tufts(world, flowers, col, row)
      end
      lamps.add(world, col, row)
    end
  end
  return world
end

return town
