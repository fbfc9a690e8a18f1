-- Takes a walker to a cell: `world:find_path` gives the way, and they head for the middle of each cell on it in turn.

local Walker = require("walker")
local tiles = require("tiles")

local STEP = 4 -- The highest ledge that a walker climbs, which is the engine's default.
local PATIENCE = 0.4 -- Seconds for which they push at whoever is in the way, before they squeeze past.
local SQUEEZE = 1 -- Seconds for which nobody stops them then.
local GIVE_UP = 2 -- Seconds without getting nearer, after which the route is lost.

---@class Route
---@field walker Walker
---@field path se.Cell[]
---@field next integer The place in the path that they are heading for.
---@field nearest number The least that their distance to it has been.
---@field stuck number Seconds since then.
---@field squeeze number Seconds of squeezing that are left.
local Route = {}
Route.__index = Route

---The nearest cell whose middle they can walk straight to. Their own may have a lamp or a table there.
---@param walker Walker
---@return integer col
---@return integer row
---@return integer storey
local function first_cell(walker)
  local world, x, y, z = walker.world, walker.body:position()
  local col, row, storey = walker:cell()
  local floor = world:get("floor", col, row, storey)
  if floor and floor:props().stairs then
    return col, row, storey
  end
  local best_col, best_row, least = col, row, math.huge
  for r = row - 1, row + 1 do
    for c = col - 1, col + 1 do
      local to_x, to_y = tiles.middle(c, r)
      local dx, dy = to_x - x, to_y - y
      local distance, height = math.sqrt(dx * dx + dy * dy), world:standing_height(c, r, storey)
      local level = height and math.abs(height - z) <= STEP
      if level and distance < least and (distance < 1 or not world:raycast(x, y, z + STEP, dx, dy, 0, distance, 0)) then
        best_col, best_row, least = c, r, distance
      end
    end
  end
  return best_col, best_row, storey
end

---A route to a cell, or nil if there is none.
---@param walker Walker
---@param col integer
---@param row integer
---@param storey integer
---@param nearest boolean Whether getting as near as they can will do.
---@return Route?
function Route.new(walker, col, row, storey, nearest)
  local from_col, from_row, from_storey = first_cell(walker)
  local options = { width = Walker.WIDTH, height = Walker.HEIGHT, smooth = true, nearest = nearest }
  local path = walker.world:find_path(from_col, from_row, from_storey, col, row, storey, options)
  local route = { walker = walker, path = path, next = 1, nearest = math.huge, stuck = 0, squeeze = 0 }
  return path and setmetatable(route, Route)
end

---Takes one step along it.
---@param speed number Voxels a second.
---@param dt number
---@return "walking"|"arrived"|"lost"
function Route:follow(speed, dt)
  local walker, cell = self.walker, self.path[self.next]
  local x, y = walker.body:position()
  local to_x, to_y = tiles.middle(cell.col, cell.row)
  local distance = math.sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2)

  self.squeeze = self.stuck > PATIENCE and SQUEEZE or self.squeeze - dt
  walker.body:set_body({ stopped_by = self.squeeze > 0 and 0 or 1 })
  walker:step(to_x - x, to_y - y, math.min(speed, distance / dt), dt)
  walker.body:set_body({ stopped_by = 1 })

  if distance <= speed * dt then
    self.next, self.nearest, self.stuck = self.next + 1, math.huge, 0
  elseif distance < self.nearest - 1 then
    self.nearest, self.stuck = distance, 0
  else
    self.stuck = self.stuck + dt
  end
  return self.next > #self.path and "arrived" or self.stuck > GIVE_UP and "lost" or "walking"
end

return Route
