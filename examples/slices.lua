-- Gives each slice of an object its own offset, angle, colour or picture, every frame.

local HEIGHT = 24
local world = se.world.new(1, 1, 1)

local column = se.stack.new(12, 12, HEIGHT)
for z = 0, HEIGHT - 1 do
  column:fill(0, 0, z, 12, 12, 1, z % 4 < 2 and 0xD8D2C4 or 0xBDB6AA)
  column:fill(1, 0, z, 10, 12, 1, z % 4 < 2 and 0xFFFFFF or 0xE8E2D6)
end

-- Twelve discs side by side, from small and yellow to large and red.
local discs = se.image.new(12 * 12, 12)
for x = 0, 12 * 12 - 1 do
  local size = math.floor(x / 12) + 1
  for y = 0, 11 do
    if (x % 12 - 5.5) ^ 2 + (y - 5.5) ^ 2 < (size / 2) ^ 2 then
      discs:set(x, y, se.rgb(255, 240 - size * 13, 120 - size * 6))
    end
  end
end

local sway, twist = world:add_object(column, -54, 0), world:add_object(column, -18, 0)
local glow, flame = world:add_object(column, 18, 0), world:add_object(column, 54, 0)
sway:set_tint(0x9BD88A)
twist:set_tint(0x6FB7D9)

function se.update()
  local time = se.time.now()
  for z = 0, HEIGHT - 1 do
    local up = z / HEIGHT
    sway:set_slice_offset(z, math.sin(time * 2 + 1) * 8 * up * up, 0)
    twist:set_slice_angle(z, math.sin(time + 1) * 2 * up)
    glow:set_slice_color(z, se.rgb(190 + 65 * math.sin(time * 4 - z / 2), 110 + 130 * up, 220))
    local size = math.floor((1 - up) * (9.5 + 2 * math.sin(time * 9 - z / 2)))
    flame:set_slice_source(z, discs, size * 12, 0, 12, 12)
  end
  if se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  se.gfx.clear(0x2B2840)
  world:draw({ z = 12, zoom = 4 })
  for i, label in ipairs({ "offset", "angle", "colour", "source" }) do
    se.gfx.text(label, i * 144 - 58, 270, 0x8E8AA8)
  end
end
