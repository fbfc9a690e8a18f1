-- Walks, climbs stairs, jumps and pushes crates. The arrows walk, and Space jumps.

---@param size integer
---@param height integer
---@param side integer
---@param top integer
---@return se.Stack
local function block(size, height, side, top)
  local stack = se.stack.new(size, size, height)
  stack:fill(0, 0, 0, size, size, height, side)
  stack:fill(1, 1, height - 1, size - 2, size - 2, 1, top)
  return stack
end

local world, lawn = se.world.new(9, 7, 2), se.tile.new({ stack = block(24, 2, 0x86BE6A, 0x90C874) })
for row = 0, 6 do
  for col = 0, 8 do
    world:set("floor", col, row, 0, lawn)
  end
end
for step = 1, 8 do -- Stairs are only voxels.
  world:fill(42 + step * 6, 30, 2, 6, 30, step * 3, step % 2 == 0 and 0xE0C090 or 0xD0B080)
end
world:fill(96, 24, 2, 48, 48, 24, 0xD8CCB4)
world:fill(162, 30, 2, 30, 30, 18, 0xE08868)
world:set_ambient(0x98A0C8)
world:set_sun({ color = 0xFFF4E0 })

local hero, rising = world:add_object(block(8, 16, 0x4F8FD9, 0xF2C9A0), 60, 110, 2), 0
for i = 1, 3 do
  world:add_object(block(14, 14, 0xB07848, 0xD8A068), 70 + i * 32, 100 + i * 10, 2)
end
local camera = { x = 108, y = 84, z = 16, yaw = -0.3, view = 0.6, zoom = 2 }

---@param less se.Button
---@param more se.Button
---@return integer
local function axis(less, more)
  return (se.input.down(more) and 1 or 0) - (se.input.down(less) and 1 or 0)
end

function se.update(dt)
  local dx, dy = axis("left", "right") * 70 * dt, axis("up", "down") * 70 * dt
  rising = rising - 500 * dt
  local _, _, z, grounded, blocked = hero:move(dx, dy, rising * dt)
  if grounded then
    rising = se.input.pressed("space") and 160 or 0
  end
  local crate = hero:bumped()
  if crate and blocked then
    crate:move(dx, dy)
  end
  if z < -200 then -- Off the edge of the world.
    hero:set_position(60, 110, 60)
    rising = 0
  end
  if se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  se.gfx.clear(0x2B2840)
  world:draw(camera)
  se.gfx.text("Arrows walk   Space jump", 8, 8)
end
