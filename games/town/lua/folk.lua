-- The townsfolk. Each strolls round a route from the map, and rests a moment at every stop.

local Walker = require("walker")
local shapes = require("art.shapes")
local town = require("town")

local SPEED = 22 -- Voxels a second.

local folk = {}

---@type { walker: Walker, route: number[][], stop: integer, rest: number }[]
local strollers = {}

---@param world se.World
---@param map Map
function folk.add(world, map)
  for i, person in ipairs(map.folk) do
    local walker = Walker.new(world, person.look, town.position(person.route[1]))
    strollers[i] = { walker = walker, route = person.route, stop = 1, rest = 0 }
  end
end

---@param dt number
function folk.update(dt)
  for i, stroller in ipairs(strollers) do
    local walker = stroller.walker
    local x, y = town.position(stroller.route[stroller.stop])
    local dx, dy = x - walker.x, y - walker.y
    if math.abs(dx) + math.abs(dy) < 1 then
      stroller.stop = stroller.stop % #stroller.route + 1
      stroller.rest = shapes.noise(i, stroller.stop) * 3
    end
    stroller.rest = stroller.rest - dt
    if stroller.rest > 0 then
      dx, dy = 0, 0
    end
    walker:step(dx, dy, SPEED, dt)
  end
end

---@param alpha number
function folk.pose(alpha)
  for _, stroller in ipairs(strollers) do
    stroller.walker:pose(alpha)
  end
end

return folk
