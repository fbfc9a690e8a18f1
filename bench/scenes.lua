-- The benchmark's scenes, drawn through the public API: slice run bench/scenes.lua -- SCENE WIDTH HEIGHT [KEY=N...]
-- They are the workloads that the peer draws.

local W = require("love.workloads") ---@diagnostic disable-line: different-requires

---@param name string
---@return se.Stack
local function model(name)
  local shape = W.models[name]
  local stack = se.stack.new(shape.w, shape.d, shape.h)
  for z = 0, shape.h - 1 do
    for y = 0, shape.d - 1 do
      for x = 0, shape.w - 1 do
        local r, g, b = shape.voxel(x, y, z)
        if r and g and b then
          stack:set(x, y, z, se.rgb(r, g, b))
        end
      end
    end
  end
  return stack
end

---@type table<string, fun(width: integer, height: integer, options: table<string, number>)>
local scenes = {}

---@return table<string, se.Tile>
local function town_tiles()
  local tiles = {}
  for name in pairs(W.models) do
    tiles[name] = se.tile.new({ name = name, stack = model(name) })
  end
  return tiles
end

---@param side number?
---@return se.World
local function town(side)
  W.TOWN = side or W.TOWN
  local world, tiles = se.world.new(W.TOWN, W.TOWN, W.STOREYS), town_tiles()
  W.town(function(grid, col, row, storey, name)
    world:set(grid, col, row, storey, tiles[name])
  end)
  return world
end

---Adds lamps of 8 cells' radius, at every height, scattered over a square in the middle of the town.
---@param world se.World
---@param count number
---@param cells number The square's side.
---@param baked boolean
---@return {light: se.Light, x: number, y: number}[]
local function lamps(world, count, cells, baked)
  local list, first = {}, math.floor((W.TOWN - cells) / 2)
  world:set_ambient(0x202838)
  for i = 1, count do
    local x, y = (first + W.hash(i, 5, 0) % cells + 0.5) * W.TILE, (first + W.hash(i, 6, 0) % cells + 0.5) * W.TILE
    local z, color = 20 + W.hash(i, 7, 0) % W.STOREYS * W.STOREY, se.rgb(255, 140 + i % 100, 60 + i * 7 % 180)
    local light = world:add_light({ x = x, y = y, z = z, radius = 8 * W.TILE, color = color, baked = baked })
    list[i] = { light = light, x = x, y = y }
  end
  return list
end

-- Options: side, zoom; lights (all in view at any yaw, each changing cell every frame); smooth; sun (2 moves it).
function scenes.town(width, _, options)
  local world = town(options.side)
  local moving = options.lights
    and lamps(world, options.lights, math.floor(width * 0.66 / W.TILE), not not options.still)
  world:set_smooth_light(options.smooth ~= nil)
  function se.update()
    local step = se.time.steps()
    for i, lamp in ipairs(not options.still and moving or {}) do
      -- Round a square of four cells.
      local corner = (step + i) % 4
      lamp.light:set_position(lamp.x + (corner % 3 > 0 and W.TILE or 0), lamp.y + (corner > 1 and W.TILE or 0))
    end
    if options.sun then
      world:set_ambient(0x586078)
      world:set_sun({ direction = 2.2 + (options.sun - 1) * step * 0.01 })
    end
  end
  local camera = { zoom = options.zoom, snap = false }
  function se.draw()
    camera.x, camera.y, camera.yaw = W.camera(se.time.steps() - 1)
    world:draw(camera)
  end
end

-- Saves a town with baked lamps, for the next scene.
function scenes.save(_, _, options)
  local world = town(options.side)
  lamps(world, options.lights, W.TOWN, true)
  world:save("town.lua")
end

-- Loads it and works out all of its light.
function scenes.bake()
  assert(se.world.load_saved("town.lua", town_tiles())):bake()
end

-- Makes calls at scattered places in a town that has a walker for every four cells. Options: side, and for a kind of
-- call, how many to make in each step.
function scenes.calls(_, _, options)
  local world, stack, walkers = town(options.side), model("walker"), {}
  local size = W.TOWN * W.TILE
  for i = 1, W.TOWN * W.TOWN / 4 do
    walkers[i] = world:add_object(stack, math.random() * size, math.random() * size, 2)
  end
  world:set_fog({})
  ---@type table<string, fun(x: number, y: number, dx: number, dy: number): any>
  local calls = {
    move = function(_, _, dx, dy)
      walkers[math.random(#walkers)]:move(dx, dy, -1)
    end,
    radius = function(x, y)
      world:objects_in_radius(x, y, 8, 48)
    end,
    ground = function(x, y)
      world:ground_height(x, y, 20)
    end,
    ray = function(x, y, dx, dy)
      world:raycast(x, y, 12, dx, dy, 0, 240)
    end,
    sight = function(x, y, dx, dy)
      world:line_of_sight(x, y, 12, x + dx * 240, y + dy * 240, 12)
    end,
    reveal = function(x, y)
      world:conceal()
      world:reveal(x, y, 12, 240)
    end,
    pick = function(x, y)
      world:pick({ x = x, y = y, yaw = 0.5 }, 8, 8)
    end,
    carve = function(x, y)
      world:carve(x, y, 8, 10)
    end,
    minimap = function(x, y)
      world:minimap({ area = { math.floor(x / W.TILE / 2), math.floor(y / W.TILE / 2), 32, 32 } }):free()
    end,
  }
  function se.update()
    for name, call in pairs(calls) do
      for _ = 1, options[name] or 0 do
        local angle = math.random() * 2 * math.pi
        call(math.random() * size, math.random() * size, math.cos(angle), math.sin(angle))
      end
    end
  end
end

function scenes.crowd(width, height, options)
  local world, walker, objects = se.world.new(1, 1, 1), model("walker"), {}
  local movers = W.movers(options.count, width, 2 * height)
  for i, mover in ipairs(movers) do
    objects[i] = world:add_object(walker, mover.x, mover.y, 0)
  end
  function se.update()
    W.move(movers, width, 2 * height)
    for i, mover in ipairs(movers) do
      objects[i]:set_position(mover.x, mover.y, 0)
      objects[i]:set_angle(mover.angle)
    end
  end
  function se.draw()
    world:draw({ x = width / 2, y = height })
  end
end

function se.load(args)
  local width, height, options = math.floor(tonumber(args[2]) or 640), math.floor(tonumber(args[3]) or 360), {}
  for key, value in table.concat(args, " "):gmatch("(%w+)=(%S+)") do
    options[key] = tonumber(value)
  end
  se.window.set({ width = width, height = height })
  scenes[args[1]](width, height, options)
end
