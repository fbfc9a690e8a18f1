-- Steers a crowd with one flow field. Click to move the goal.

local SIZE, COLS, ROWS = 10, 64, 36
local COLORS = { 0xFFE9A8, 0xFFB870, 0xFF8F8F }

math.randomseed(7)
local grid = se.path.grid(COLS, ROWS)
for i = 1, 56 do
  local x, y, across = math.random(2, COLS - 3), math.random(2, ROWS - 3), i % 2
  for along = 0, math.random(3, 9) do
    grid:set_blocked(math.min(x + along * across, COLS - 2), math.min(y + along * (1 - across), ROWS - 2), true)
  end
end
grid:set_blocked(32, 18, false)

-- One search serves every walker, however many there are.
local flow = grid:flow({ { 32, 18 } })

---@param walker table
local function restart(walker)
  walker.x, walker.y, walker.speed = math.random() * COLS, math.random() * ROWS, 3 + math.random() * 4
  return walker
end

local crowd = {}
for i = 1, 2000 do
  crowd[i] = restart({})
end

function se.update(dt)
  local x, y = se.input.pointer()
  if se.input.down("mouse_left") and not grid:blocked(x / SIZE, y / SIZE) then
    flow = grid:flow({ { x / SIZE, y / SIZE } })
  end
  for _, walker in ipairs(crowd) do
    local dx, dy = flow:direction(walker.x, walker.y)
    if not dx or dx == 0 and dy == 0 then
      restart(walker)
    else
      walker.x, walker.y = walker.x + dx * walker.speed * dt, walker.y + dy * walker.speed * dt
    end
  end
  if se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  for y = 0, ROWS - 1 do
    for x = 0, COLS - 1 do
      local glow = 0.93 ^ (flow:cost(x, y) or 99)
      local color = grid:blocked(x, y) and 0x8C93B8 or se.rgb(26 + glow * 30, 24 + glow * 150, 48 + glow * 130)
      se.gfx.rect(x * SIZE, y * SIZE, SIZE, SIZE, color)
    end
  end
  for i, walker in ipairs(crowd) do
    se.gfx.rect(walker.x * SIZE - 1, walker.y * SIZE - 1, 2, 2, COLORS[i % #COLORS + 1])
  end
  se.gfx.text("Click to move the goal", 6, 345)
end
