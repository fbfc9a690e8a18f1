-- The scenery that moves. Tiles never change, so these are objects, each with a function that poses it.

local landmarks = require("art.landmarks")
local palette = require("art.palette")
local plants = require("art.plants")
local street = require("art.street")
local tiles = require("tiles")

local scenery = {}

---@type fun(time: number)[]
local poses = {}

---Poses everything. A pose depends only on the time, so it can be any time between two steps.
---@param time number In seconds.
function scenery.pose(time)
  for _, pose in ipairs(poses) do
    pose(time)
  end
end

---Adds an object that plays a loop of stacks.
---@param world se.World
---@param draw fun(phase: number): se.Stack
---@param count integer How many frames to draw.
---@param seconds number How long the loop takes.
---@param x number
---@param y number
---@param z number
function scenery.flipbook(world, draw, count, seconds, x, y, z)
  local frames = {}
  for i = 1, count do
    frames[i] = draw((i - 1) / count)
  end
  local object = world:add_object(frames[1], x, y, z)
  poses[#poses + 1] = function(time)
    object:set_stack(frames[math.floor(time / seconds * count) % count + 1])
  end
end

---@type table<string, se.Stack>
local crowns = {}

---Adds the head of a tree, whose higher slices lean further in the wind.
---@param world se.World
---@param color string A name in the palette.
---@param x number
---@param y number
function scenery.crown(world, color, x, y)
  crowns[color] = crowns[color] or tiles.finish(plants.crown(palette.ramp(color), 48))
  local object = world:add_object(crowns[color], x, y, 19)
  local _, _, height = crowns[color]:size()
  poses[#poses + 1] = function(time)
    local lean = math.sin(time * 1.1 + (x + y) / 70) * 1.6
    for z = 0, height - 1 do
      object:set_slice_offset(z, lean * z / height, 0)
    end
  end
end

---Hangs flags from west to east between two lamps.
---@param world se.World
---@param x number Of the western lamp.
---@param y number
---@param length integer
function scenery.bunting(world, x, y, length)
  local object = world:add_object(street.bunting(length), x + length / 2, y, 16)
  poses[#poses + 1] = function(time)
    for z = 0, 15 do
      object:set_slice_offset(z, 0, math.sin(time * 2 + x) * (15 - z) / 6)
    end
  end
end

---@param world se.World
---@param x number
---@param y number
---@param z number
function scenery.weathercock(world, x, y, z)
  local object = world:add_object(landmarks.weathercock(), x, y, z)
  poses[#poses + 1] = function(time)
    object:set_angle(math.sin(time * 0.4) * 0.9 + math.sin(time * 1.3) * 0.2 - 0.5)
  end
end

---Adds puffs that rise from a chimney, swell and fade.
---@param world se.World
---@param x number
---@param y number
---@param z number
function scenery.smoke(world, x, y, z)
  local stack = street.puff()
  for i = 1, 4 do
    local object = world:add_object(stack, x, y, z)
    poses[#poses + 1] = function(time)
      local age = (time / 6 + i / 4 + x / 97) % 1
      object:set_position(x + age * age * 22, y - age * 5, z + age * 34)
      object:set_scale(0.5 + age)
      object:set_tint(se.rgb(255, 255, 255, 230 * (1 - age)))
    end
  end
end

---@param world se.World
---@param color string A name in the palette.
---@param x number
---@param y number
function scenery.boat(world, color, x, y)
  local object = world:add_object(tiles.finish(street.boat(palette.ramp(color))), x, y, 1)
  poses[#poses + 1] = function(time)
    object:set_angle(math.sin(time * 0.6 + x) * 0.08)
  end
end

---Adds a duck that leads her ducklings round a point.
---@param world se.World
---@param x number
---@param y number
function scenery.ducks(world, x, y)
  local stack = street.duck()
  for i = 0, 3 do
    local object = world:add_object(stack, x, y, 1)
    if i > 0 then
      object:set_scale(0.65)
      object:set_tint(palette.gold[3])
    end
    poses[#poses + 1] = function(time)
      local angle = time * 0.3 - i * 0.45
      object:set_position(x + math.cos(angle) * 30, y + math.sin(angle) * 18)
      object:set_angle(angle + math.pi / 2)
    end
  end
end

return scenery
