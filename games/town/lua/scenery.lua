-- The scenery that moves. These are objects, most with a function that poses them.

local landmarks = require("art.landmarks")
local palette = require("art.palette")
local plants = require("art.plants")
local street = require("art.street")

local scenery = {}

---@type fun(time: number)[]
local poses = {}

---Adds an object that stops nobody.
---@param world se.World
---@param stack se.Stack
---@param x number
---@param y number
---@param z number
---@return se.Object
local function add(world, stack, x, y, z)
  local object = world:add_object(stack, x, y, z)
  object:set_body({ layers = 0 })
  return object
end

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
  add(world, frames[1], x, y, z):play(frames, seconds / count)
end

---@type table<string, se.Stack>
local crowns = {}

---Adds the head of a tree, whose higher slices lean further in the wind.
---@param world se.World
---@param color string A name in the palette.
---@param x number
---@param y number
function scenery.crown(world, color, x, y)
  crowns[color] = crowns[color] or plants.crown(palette.ramp(color), 48)
  local object = add(world, crowns[color], x, y, 19)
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
  local object = add(world, street.bunting(length), x + length / 2, y, 16)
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
  local object = add(world, landmarks.weathercock(), x, y, z)
  poses[#poses + 1] = function(time)
    object:set_angle(math.sin(time * 0.4) * 0.9 + math.sin(time * 1.3) * 0.2 - 0.5)
  end
end

---@param world se.World
---@param color string A name in the palette.
---@param x number
---@param y number
function scenery.boat(world, color, x, y)
  local object = add(world, street.boat(palette.ramp(color)), x, y, 1)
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
    local object = add(world, stack, x, y, 1)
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
