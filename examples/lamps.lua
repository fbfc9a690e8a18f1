-- Lights a hut at night: a lamp behind windows, a turning beam, and glowing embers. Space switches smooth light.

---@param boxes integer[][] Each x, y, z, width, depth, height and colour.
---@return se.Tile
local function tile(boxes)
  local stack = se.stack.new(24, 24, 32)
  for _, box in ipairs(boxes) do
    stack:fill(box[1], box[2], box[3], box[4], box[5], box[6], box[7])
  end
  return se.tile.new({ stack = stack })
end

local EMBER, PLASTER, CAP = 0xFFD070, 0xE8D8B8, { 0, 0, 26, 24, 3, 2, 0xB86048 }
local paving = tile({ { 0, 0, 0, 24, 24, 2, 0xA8A498 }, { 1, 1, 1, 22, 22, 1, 0xC4C0B0 } })
local wall = tile({ { 0, 0, 0, 24, 3, 26, PLASTER }, CAP })
local window =
  tile({ { 0, 0, 0, 24, 3, 6, PLASTER }, { 0, 0, 0, 3, 3, 26, PLASTER }, { 21, 0, 0, 3, 3, 26, PLASTER }, CAP })
local brazier =
  tile({ { 10, 10, 2, 4, 4, 10, 0x484050 }, { 7, 7, 12, 10, 10, 3, 0x585060 }, { 9, 9, 15, 6, 6, 3, EMBER } })
local beacon =
  tile({ { 9, 9, 2, 6, 6, 22, 0xD0D8E8 }, { 8, 8, 24, 8, 8, 5, 0xB0F0FF }, { 7, 7, 29, 10, 10, 2, 0x484050 } })

local world = se.world.new(14, 12, 1)
for row = 0, 11 do
  for col = 0, 13 do
    world:set("floor", col, row, 0, paving)
  end
end
for i = 0, 2 do
  local side = i == 1 and window or wall
  world:set("we_wall", 2 + i, 3, 0, side)
  world:set("we_wall", 2 + i, 6, 0, side)
  world:set("ns_wall", 2, 3 + i, 0, side, 3)
  world:set("ns_wall", 5, 3 + i, 0, side, 3)
end
world:set("prop", 3, 4, 0, brazier)
world:set("prop", 9, 7, 0, beacon)

world:set_ambient(0x3C4070)
world:set_glow({ EMBER, 0xB0F0FF })
world:set_sun({ color = 0x000000, shadows = false }) -- A black sun only shades the sides.
local fire = world:add_light({ x = 84, y = 108, z = 18, radius = 240, color = 0xFFB860 })
local beam = world:add_light({ x = 228, y = 180, z = 26, radius = 240, color = 0xA0E0FF, cone = 0.9 })
local smooth = true

function se.update()
  local time = se.time.now()
  fire:set_color(se.rgb(255, 180 + 8 * math.sin(time * 11) + 5 * math.sin(time * 29), 96))
  beam:set_cone(time * 0.8, 0.9)
  smooth = smooth ~= se.input.pressed("space")
  world:set_smooth_light(smooth)
  if se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  se.gfx.clear(0x14142A)
  world:draw({ x = 140, y = 128, z = 12, yaw = -0.5, view = 0.6, zoom = 1.8 })
  se.gfx.text("Space: turn smooth light " .. (smooth and "off" or "on"), 8, 8)
end
