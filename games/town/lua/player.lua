-- The player, who walks by the keys or to where the mouse clicks, and carries a lantern at night.

local Route = require("route")
local Walker = require("walker")
local houses = require("houses")
local shapes = require("art.shapes")
local sky = require("sky")
local street = require("art.street")
local tiles = require("tiles")
local view = require("view")

local SPEED = 66 -- Voxels a second.
local LOOK = { coat = "red", hair = "wood", hat = "gold", pack = true }
local CLIMBS = { [0] = { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } } -- Which way stairs go up, by their turns.
local RING = shapes.circle(9, 6)

local player = {}

---@type Walker, se.Object, se.Light
local walker, lantern, light
---@type Route?, se.Decal?
local route, marker

---@param world se.World
---@param col integer
---@param row integer
---@param storey integer
---@return Walker
function player.add(world, col, row, storey)
  walker = Walker.new(world, LOOK, col, row, storey)
  walker.figure:set_silhouette("#ffd83cd0")
  lantern = world:add_object(street.lantern(), 4, 5, 3)
  lantern:set_parent(walker.figure)
  lantern:set_body({ layers = 0 })
  light = world:add_light({ x = 0, y = 0, radius = 84, color = 0x000000 })
  return walker
end

---Starts a route and marks its end, or with nil stops.
---@param new Route?
local function set_route(new)
  if marker then
    marker:remove()
  end
  route, marker = new, nil
  if route then
    local world, goal = walker.world, route.path[#route.path]
    local x, y = tiles.middle(goal.col, goal.row)
    local z = world:standing_height(goal.col, goal.row, goal.storey)
    marker = world:add_decal({ image = RING, x = x, y = y, z = z, tint = 0xff6a48 })
  end
end

---The cell that a click on something means.
---@param hit se.Hit
---@return integer col
---@return integer row
---@return integer storey
local function goal_for(hit)
  local col, row, storey = hit.col, hit.row, hit.storey
  -- A house's south and east walls belong to the cells outside it, but mean the room behind them.
  if hit.grid == "we_wall" and houses.at(col, row - 1) then
    row = row - 1
  elseif hit.grid == "ns_wall" and houses.at(col - 1, row) then
    col = col - 1
  end

  -- Indoors, stairs mean their other end, which the cutaway may be hiding.
  local own_col, own_row, own_storey = walker:cell()
  local floor, turns = walker.world:get("floor", col, row, storey)
  if floor and turns and floor:props().stairs and houses.at(own_col, own_row) == houses.at(col, row) then
    local east, south = CLIMBS[turns][1], CLIMBS[turns][2]
    if storey < own_storey then
      return col - east, row - south, storey
    end
    return col + east, row + south, storey + 1
  end
  return col, row, math.min(storey, own_storey)
end

local function walk_to_pointer()
  local hit = walker.world:pick(view.camera(walker, 1), se.input.pointer())
  if hit then
    local col, row, storey = goal_for(hit)
    set_route(Route.new(walker, col, row, storey, true))
  end
end

---@param key se.Button
---@param other se.Button
---@return integer held 1 if either is, or else 0.
local function held(key, other)
  return (se.input.down(key) or se.input.down(other)) and 1 or 0
end

---@param dt number
function player.update(dt)
  local dx, dy = view.to_world(held("d", "right") - held("a", "left"), held("s", "down") - held("w", "up"))
  if dx ~= 0 or dy ~= 0 then
    set_route(nil)
  elseif se.input.pressed("mouse_left") then
    walk_to_pointer()
  end
  if not route then
    walker:step(dx, dy, SPEED, dt)
  elseif route:follow(SPEED, dt) ~= "walking" then
    set_route(nil)
  end
end

---@param alpha number
function player.pose(alpha)
  walker:pose(alpha)
  lantern:set_visible(sky.dark())
  light:set_color(sky.dark() and 0xffe4b0 or 0x000000)
  if sky.dark() then
    local x, y, z = walker:between(alpha)
    light:set_position(x, y, z + 14)
  end
end

return player
