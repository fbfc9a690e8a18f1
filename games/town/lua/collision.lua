-- Keeps walkers out of walls, water and props, by the `props` of the ground storey's tiles.

local tiles = require("tiles")

local CELL = tiles.CELL
local WALL = 4 -- How thick a wall is.
local RADIUS = 4 -- Half a walker's width. It is also the spacing of the points tested, so no wall slips between them.

local collision = {}

---@param wall se.Tile?
---@param along number Voxels from the middle of the wall.
---@return boolean
local function wall_blocks(wall, along)
  return wall ~= nil and math.abs(along) * 2 >= (wall:props().doorway or 0)
end

---@param world se.World
---@param x number
---@param y number
---@return boolean
local function solid(world, x, y)
  local col, row = math.floor(x / CELL), math.floor(y / CELL)
  local dx, dy = x % CELL - CELL / 2, y % CELL - CELL / 2
  local floor, prop = world:get("floor", col, row, 0), world:get("prop", col, row, 0)
  if not floor or floor:props().blocked or floor:props().stairs then
    return true
  end
  if prop then
    local size = prop:props().size
    if prop:props().blocked or (size and math.abs(dx) * 2 < size[1] and math.abs(dy) * 2 < size[2]) then
      return true
    end
  end
  local north, west = y % CELL < WALL, x % CELL < WALL
  return (north and wall_blocks(world:get("we_wall", col, row, 0), dx))
    or (west and wall_blocks(world:get("ns_wall", col, row, 0), dy))
    or (north and west and world:get("corner", col, row, 0) ~= nil)
end

---@param world se.World
---@param x number
---@param y number
---@return boolean
local function fits(world, x, y)
  for dy = -RADIUS, RADIUS, RADIUS do
    for dx = -RADIUS, RADIUS, RADIUS do
      if solid(world, x + dx, y + dy) then
        return false
      end
    end
  end
  return true
end

---Moves along each axis in turn, so that a walker slides along what is in the way.
---@param world se.World
---@param x number
---@param y number
---@param dx number
---@param dy number
---@return number x
---@return number y
function collision.move(world, x, y, dx, dy)
  x = fits(world, x + dx, y) and x + dx or x
  y = fits(world, x, y + dy) and y + dy or y
  return x, y
end

return collision
