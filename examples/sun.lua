-- Moves the sun over a ring of arches that are built with world:fill and world:stamp.

local world, turf = se.world.new(10, 10, 2), se.stack.new(24, 24, 4)
turf:fill(0, 0, 0, 24, 24, 3, 0x8A6A4A)
turf:fill(0, 0, 3, 24, 24, 1, 0x94C46E)
for i = 1, 14 do
  turf:set(i * 7 % 24, i * i * 5 % 24, 3, 0xA8D480)
end
local lawn = se.tile.new({ stack = turf })
for row = 0, 9 do
  for col = 0, 9 do
    world:set("floor", col, row, 0, lawn, (col * 3 + row * row) % 4)
  end
end

-- An arch is wider than a cell and higher than a storey. A stamp spreads it over the cells that it covers.
local arch = se.stack.new(60, 10, 48)
for z = 0, 47 do
  for x = 0, 59 do
    if (x - 29.5) ^ 2 + math.max(z - 18, 0) ^ 2 > 20 ^ 2 then
      arch:fill(x, 0, z, 1, 10, 1, (z % 6 == 0 or (x + math.floor(z / 6) * 5) % 10 == 0) and 0xD8C8A8 or 0xF0E4C8)
    end
  end
end
world:stamp(arch, 90, 40, 4)
world:stamp(arch, 90, 190, 4)
world:stamp(arch, 40, 90, 4, 1)
world:stamp(arch, 190, 90, 4, 1)
for tier = 0, 3 do
  world:fill(100 + tier * 4, 100 + tier * 4, 4 + tier * 3, 40 - tier * 8, 40 - tier * 8, 3, 0xE08868)
end

-- Objects cast shadows too.
local gold = se.stack.new(10, 10, 10)
gold:fill(0, 0, 0, 10, 10, 10, 0xFFD860)
local prize = world:add_object(gold, 120, 120, 30)

function se.update()
  local time = se.time.now()
  local height = 0.5 + 0.5 * math.cos(time * 0.4)
  world:set_sun({
    direction = 2.2 + time * 0.2,
    elevation = 0.3 + 0.5 * height,
    color = se.rgb(255, 180 + 66 * height, 130 + 96 * height),
  })
  world:set_ambient(se.rgb(90 + 50 * height, 90 + 60 * height, 140 + 50 * height)) -- The colour of the shadows.
  prize:set_angle(time)
  prize:set_position(120, 120, 28 + 4 * math.sin(time * 2))
  if se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  se.gfx.clear(0x9CC8E4)
  world:draw({ x = 120, y = 120, z = 12, yaw = -0.6, view = 0.55, zoom = 1.7 })
end
