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

function scenes.town(_, _, options)
  W.TOWN = options.side or W.TOWN
  local world, tiles = se.world.new(W.TOWN, W.TOWN, W.STOREYS), {}
  W.town(function(grid, col, row, storey, name)
    tiles[name] = tiles[name] or se.tile.new({ name = name, stack = model(name) })
    world:set(grid, col, row, storey, tiles[name])
  end)
  local camera = { zoom = options.zoom, snap = false }
  function se.draw()
    camera.x, camera.y, camera.yaw = W.camera(se.time.steps() - 1)
    world:draw(camera)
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
