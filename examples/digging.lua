-- Digs holes in a hill with the pointer, and saves the result as a map. S saves, and L loads.

local soil = se.stack.new(24, 24, 32)
for z, color in ipairs({ 0x68607C, 0x80748C, 0xB07850, 0xC89060, 0xA87450, 0xD8A870, 0x9A7450, 0x9A7450 }) do
  soil:fill(0, 0, z * 4 - 4, 24, 24, 4, color)
end
soil:fill(0, 0, 30, 24, 24, 2, 0x8EC672)
local tiles = { se.tile.new({ name = "soil", stack = soil }) } -- A map knows tiles by name.

local world = se.world.new(7, 7, 2)
for row = 0, 6 do
  for col = 0, 6 do
    world:set("floor", col, row, 0, tiles[1])
    world:set("floor", col, row, 1, col + row < 4 and tiles[1] or nil)
  end
end
world:set_ambient(0x98A0C8)
world:set_sun({ color = 0xFFF4E0, direction = 1.9 })
world:carve(100, 100, 36, 24)
world:carve(130, 168, 24, 20)
world:props().holes = 2 -- The game's own values are saved too.

local camera, news = { x = 84, y = 84, z = 34, yaw = -0.7, view = 0.55, zoom = 1.7 }, ""

function se.update()
  local hit = se.input.pressed("mouse_left") and world:pick(camera, se.input.pointer())
  if hit then
    local color = world:voxel(hit.x, hit.y, hit.z)
    world:carve(hit.x, hit.y, hit.z, 12)
    world:emit({
      x = hit.x,
      y = hit.y,
      z = hit.z,
      count = 60,
      vz = 60,
      speed = 50,
      gravity = 220,
      size = 2,
      color = color,
    })
    world:props().holes = world:props().holes + 1
  end
  if se.input.pressed("s") then
    world:save("hill.lua")
    news = "Saved."
  elseif se.input.pressed("l") then
    local saved = se.world.load_saved("hill.lua", tiles)
    world, news = saved or world, saved and "Loaded." or "Nothing is saved yet."
  end
  if se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  se.gfx.clear(0x2B2840)
  world:draw(camera)
  se.gfx.text(("Click dig   S save   L load   %d holes   %s"):format(world:props().holes, news), 8, 8)
end
