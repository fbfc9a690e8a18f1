-- A small world to walk in. Change anything, and run it again.

local art = require("art")

local CELL, SPEED, TURN = 24, 70, 2
local map = se.data.load("plan.lua")
local world = se.world.new(#map[1], #map, 1)

local grass, path = se.tile.new({ stack = art.ground(0x7FB862) }), se.tile.new({ stack = art.ground(0xD9C08A) })
local wall, tree = se.tile.new({ stack = art.wall() }), se.tile.new({ stack = art.tree() })
for row = 0, #map - 1 do
  for col = 0, #map[1] - 1 do
    local letter = map[row + 1]:sub(col + 1, col + 1)
    world:set("floor", col, row, 0, letter == ":" and path or grass)
    world:set("prop", col, row, 0, letter == "T" and tree or nil)
    world:set("we_wall", col, row, 0, (letter == "-" or letter == "+") and wall or nil)
    world:set("ns_wall", col, row, 0, (letter == "|" or letter == "+") and wall or nil, 1)
  end
end

world:set_ambient(0x98A0C8) -- The colour of shadows.
world:set_sun({ color = 0xFFF4E0 })

local hero = world:add_object(art.hero(), 4.5 * CELL, 6.5 * CELL, 2)
hero:set_silhouette(0x80E0FF)
local camera = { yaw = 0.5, zoom = 2 }

---@param less se.Button
---@param more se.Button
---@return integer
local function axis(less, more)
  return (se.input.down(more) and 1 or 0) - (se.input.down(less) and 1 or 0)
end

function se.update(dt)
  camera.yaw = camera.yaw + axis("q", "e") * TURN * dt
  local right, down = axis("a", "d"), axis("w", "s")
  if right ~= 0 or down ~= 0 then
    -- The keys point along the screen, so the camera's turn is added.
    local angle = math.atan2(down, right) + camera.yaw
    hero:set_angle(angle)
    hero:move(math.cos(angle) * SPEED * dt, math.sin(angle) * SPEED * dt)
    local x, y = hero:position()
    hero:set_position(math.min(math.max(x, 4), #map[1] * CELL - 4), math.min(math.max(y, 4), #map * CELL - 4))
  end
  if se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  camera.x, camera.y, camera.z = hero:position()
  se.gfx.clear(0x2B2840)
  world:draw(camera)
  se.gfx.text("WASD walk   Q E turn", 8, 8)
end
