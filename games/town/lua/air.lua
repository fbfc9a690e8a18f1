-- What drifts in the air, as particles: smoke from the chimneys, and at night their sparks and the fireflies.

local palette = require("art.palette")
local shapes = require("art.shapes")
local sky = require("sky")
local tiles = require("tiles")

local PUFF = shapes.circle(6)
local PUFF_STEPS = 24 -- Between one puff and the next.
local SWARM = 30 -- Fireflies come out in a square this many cells wide, around the player.

local air = {}

---@type { x: number, y: number, z: number }[]
local chimneys = {}

---@param x number
---@param y number
---@param z number
function air.add_chimney(x, y, z)
  chimneys[#chimneys + 1] = { x = x, y = y, z = z }
end

---@param world se.World
---@param top { x: number, y: number, z: number }
local function smoke(world, top)
  world:emit({
    x = top.x,
    y = top.y,
    z = top.z,
    vx = 3,
    vz = 8,
    speed = 2,
    life = 5,
    image = PUFF,
    size = 4,
    end_size = 14,
    color = "#f4f0f0d8",
    end_color = "#f4f0f000",
  })
  if sky.dark(1) then
    local spark = palette.fire[2]
    world:emit({ x = top.x, y = top.y, z = top.z, vx = 4, vz = 16, speed = 7, life = 1.4, color = spark, glow = true })
  end
end

---@param world se.World
---@param col integer
---@param row integer
local function firefly(world, col, row)
  local floor = world:get("floor", col, row, 0)
  if floor and floor:props().green then
    local x, y = tiles.middle(col, row)
    world:emit({
      x = x,
      y = y,
      z = 18,
      spread = 12,
      speed = 6,
      life = 5,
      size = 2,
      end_size = 1,
      color = "#eaff80",
      end_color = "#90e06060",
      glow = true,
    })
  end
end

---@param world se.World
---@param col integer Where the player is.
---@param row integer
function air.update(world, col, row)
  local step = se.time.steps()
  for i, top in ipairs(chimneys) do
    if (step + i * 7) % PUFF_STEPS == 0 then
      smoke(world, top)
    end
  end
  if sky.dark(1) then
    for try = 1, 2 do
      local east, south = shapes.noise(step, try, 1) - 0.5, shapes.noise(step, try, 2) - 0.5
      firefly(world, col + math.floor(east * SWARM), row + math.floor(south * SWARM))
    end
  end
end

return air
