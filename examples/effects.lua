-- A pond with animated, translucent water, a fountain of particles, and a sprite with a blob shadow.

local world = se.world.new(7, 7, 1)
local turf, sand, ripples = se.stack.new(24, 24, 8), se.stack.new(24, 24, 2), {}
turf:fill(0, 0, 0, 24, 24, 7, 0x9A7450)
turf:fill(0, 0, 7, 24, 24, 1, 0x8EC672)
sand:fill(0, 0, 0, 24, 24, 2, 0xE0CC98)
for frame = 1, 8 do
  ripples[frame] = se.stack.new(24, 24, 6)
  ripples[frame]:fill(0, 0, 5, 24, 24, 1, "#3c96dca0")
  for wave = 0, 2 do
    ripples[frame]:fill(wave * 13 % 18, (wave * 8 + frame) % 24, 5, 6, 1, 1, "#b4e6ffc0")
  end
end
local lawn, bed = se.tile.new({ stack = turf }), se.tile.new({ stack = sand })
local water = se.tile.new({ frames = ripples, frame_time = 0.15 })
for row = 0, 6 do
  for col = 0, 6 do
    local wet = (col - 3) ^ 2 + (row - 3) ^ 2 < 6
    world:set("floor", col, row, 0, wet and bed or lawn)
    world:set("prop", col, row, 0, wet and water or nil)
  end
end
world:fill(80, 80, 2, 8, 8, 14, 0xD8D0C0)
world:set_cell_tint(0, 6, 0, "#ffe06080")
world:set_sun({ shadows = false })

---@param w integer
---@param h integer
---@param color se.Color
---@return se.Image
local function oval(w, h, color)
  local image = se.image.new(w, h)
  for y = 0, h - 1 do
    for x = 0, w - 1 do
      image:set(x, y, ((x + 0.5) / w - 0.5) ^ 2 + ((y + 0.5) / h - 0.5) ^ 2 < 0.25 and color or "#00000000")
    end
  end
  return image
end

local frames = { oval(12, 12, 0xF080A8), oval(14, 10, 0xF080A8) }
for _, image in ipairs(frames) do
  image:set(4, 4, 0x302040)
  image:set(8, 4, 0x302040)
end
local slime = world:add_object(frames[1], 0, 0) -- An image makes an upright sprite.
slime:play(frames, 0.2)
local shadow = world:add_decal({ image = oval(14, 14, "#20304060"), x = 0, y = 0, z = 8 })

local scales = se.stack.new(12, 4, 2)
scales:fill(3, 0, 0, 9, 4, 2, 0xFF7030)
scales:fill(0, 1, 0, 3, 2, 2, 0xFFF0E0)
local fish = world:add_object(scales, 0, 0, 2)

function se.update()
  local time = se.time.now()
  local x, y = 84 + 74 * math.cos(time * 0.4 + 1), 84 + 74 * math.sin(time * 0.4 + 1)
  slime:set_position(x, y, 8 + 12 * math.abs(math.sin(time * 4)))
  shadow:set_position(x, y)
  fish:set_position(84 + 30 * math.cos(time), 84 + 30 * math.sin(time))
  fish:set_angle(time + math.pi / 2)
  world:emit({ x = 84, y = 84, z = 16, count = 6, vz = 70, speed = 22, gravity = 150, life = 1.1, color = 0xE0F4FF })
  if se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  se.gfx.clear(0x2B2840)
  world:draw({ x = 84, y = 84, z = 10, yaw = 0.6, view = 0.55, zoom = 2.5 })
end
