-- Draws text and a sprite, and moves the sprite with the arrow keys.

local face = se.image.new(12, 12)
for y = 0, 11 do
  for x = 0, 11 do
    local is_eye = (x == 3 or x == 8) and (y == 3 or y == 4)
    local is_mouth = y == 8 and x > 3 and x < 8 or y == 7 and (x == 3 or x == 8)
    if (x - 5.5) ^ 2 + (y - 5.5) ^ 2 < 36 then
      face:set(x, y, (is_eye or is_mouth) and 0x1D1B2A or 0xF5CF7A)
    end
  end
end

local x, y = 320, 200

---@param less se.Button
---@param more se.Button
---@return integer
local function axis(less, more)
  return (se.input.down(more) and 1 or 0) - (se.input.down(less) and 1 or 0)
end

function se.update(dt)
  x, y = x + axis("left", "right") * 160 * dt, y + axis("up", "down") * 160 * dt
  if se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  se.gfx.clear(0x2B2840)
  se.gfx.text("Hello! Γειά! Привет!", 200, 90, 0xF4F0E6, 2)
  se.gfx.text("Move with the arrow keys.", 245, 120, 0x8E8AA8)
  se.gfx.sprite(face, x, y, math.sin(se.time.now() * 3) * 0.3, 4, 4, 6, 6)
end
