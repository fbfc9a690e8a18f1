-- Draws one world through two cameras, and finds the cell under the pointer in each.

---@param color integer
---@param size integer
---@param height integer
---@return se.Tile
local function block(color, size, height)
  local stack = se.stack.new(size, size, height)
  local r, g, b = se.channels(color)
  stack:fill(0, 0, 0, size, size, height, se.rgb(r * 0.7, g * 0.7, b * 0.8))
  stack:fill(1, 0, 0, size - 2, size, height, se.rgb(r * 0.85, g * 0.85, b * 0.9))
  stack:fill(0, 0, height - 1, size, size, 1, color)
  return se.tile.new({ stack = stack })
end

local world = se.world.new(8, 8, 1)
local grass, tower = { block(0x7FB862, 24, 2), block(0x72AC58, 24, 2) }, block(0xF4E8CC, 16, 24)
for row = 0, 7 do
  for col = 0, 7 do
    world:set("floor", col, row, 0, grass[(col + row) % 2 + 1])
    world:set("prop", col, row, 0, (col * 5 + row * 3) % 11 == 0 and tower or nil)
  end
end

local cameras = { { x = 96, y = 96, view = "isometric" }, { x = 96, y = 96, view = "military" } }

function se.update()
  for _, camera in ipairs(cameras) do
    camera.yaw = 0.5 + se.time.now() * 0.2
  end
  if se.input.pressed("mouse_left") then
    local x, y = se.input.pointer()
    local side = x < 320 and 1 or 2
    x, y = se.camera.to_world(cameras[side], x, y, 2, (side - 1) * 320, 0, 320, 360)
    if world:get("floor", x / 24, y / 24, 0) then
      world:set("prop", x / 24, y / 24, 0, not world:get("prop", x / 24, y / 24, 0) and tower or nil)
    end
  elseif se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  se.gfx.clear(0x2B2840)
  for side, camera in ipairs(cameras) do
    world:draw(camera, (side - 1) * 320, 0, 320, 360)
    se.gfx.text(camera.view, (side - 1) * 320 + 8, 8, 0xF4F0E6)
  end
  se.gfx.text("Click the ground to add or take a tower.", 8, 340, 0x8E8AA8)
end
