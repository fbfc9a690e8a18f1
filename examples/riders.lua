-- Builds a roundabout from objects that ride on one another.

local world = se.world.new(1, 1, 1)

---@param radius integer
---@param height integer
---@param colors integer[] One for each wedge, in turn.
---@return se.Stack
local function disc(radius, height, colors)
  local stack = se.stack.new(radius * 2, radius * 2, height)
  for y = 0, radius * 2 - 1 do
    for x = 0, radius * 2 - 1 do
      local dx, dy = x + 0.5 - radius, y + 0.5 - radius
      local wedge = math.floor(math.acos(dx / math.sqrt(dx * dx + dy * dy)) / math.pi * 6) + (dy > 0 and 1 or 0)
      if dx * dx + dy * dy < radius * radius then
        stack:fill(x, y, 0, 1, 1, height - 1, 0x5A4A6A)
        stack:set(x, y, height - 1, colors[wedge % #colors + 1])
      end
    end
  end
  return stack
end

local guest = se.stack.new(4, 4, 10)
guest:fill(0, 0, 0, 4, 4, 6, 0xFFFFFF)
guest:fill(0, 0, 6, 4, 4, 3, 0xF2C9A0)
guest:fill(0, 0, 9, 4, 4, 1, 0x7A5640)

local platform = world:add_object(disc(44, 4, { 0xE07050, 0xF4E8CC }), 0, 0, 0)
local cups, guests = {}, {}
for i, color in ipairs({ 0x6FB7D9, 0x9BD88A, 0xF5CF7A, 0xC9A0E8, 0xF2A0B8 }) do
  -- A rider's position counts from its parent's centre, and turns with it.
  cups[i] = world:add_object(disc(11, 4, { color, 0xFFFFFF }), 28 * math.cos(i * 1.257), 28 * math.sin(i * 1.257), 4)
  cups[i]:set_parent(platform)
  guests[i] = world:add_object(guest, 6, 0, 4)
  guests[i]:set_parent(cups[i])
end

function se.update()
  local time = se.time.now()
  platform:set_angle(time * 0.6)
  for i, cup in ipairs(cups) do
    cup:set_angle(-time * 2 + i)
    guests[i]:set_position(6, 0, 4 + math.abs(math.sin(time * 4 + i)) * 4)
  end
  if se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  se.gfx.clear(0x2B2840)
  world:draw({ z = 6, zoom = 4 })
end
