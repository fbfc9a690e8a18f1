-- Explores a dungeon under fog of war, with a minimap and a guard who watches. The arrows walk.

local PLAN = {
  "################",
  "#....#.....#...#",
  "#....#.#.#.....#",
  "#..........#...#",
  "###.##.#.#.##.##",
  "#....#.....#...#",
  "#.#..###.###.#.#",
  "#..............#",
  "################",
}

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

local world = se.world.new(#PLAN[1], #PLAN, 1)
local floor = se.tile.new({ stack = block(24, 2, 0xB89870, 0xD0B088) })
local rock = se.tile.new({ stack = block(24, 16, 0x78809C, 0x98A0B8) })
for row, line in ipairs(PLAN) do
  for col = 1, #line do
    world:set("floor", col - 1, row - 1, 0, line:sub(col, col) == "#" and rock or floor)
  end
end
world:set_sun({ shadows = false })
world:set_fog({ unseen = 0x202038 })

local hero = world:add_object(block(8, 12, 0x4F8FD9, 0xF2C9A0), 204, 84, 2)
local guard = world:add_object(block(8, 12, 0xD94F4F, 0xF2C9A0), 204, 180, 2)
local seen = false

---@param less se.Button
---@param more se.Button
---@return integer
local function axis(less, more)
  return (se.input.down(more) and 1 or 0) - (se.input.down(less) and 1 or 0)
end

function se.update(dt)
  local x, y = hero:move(axis("left", "right") * 70 * dt, axis("up", "down") * 70 * dt)
  world:conceal()
  world:reveal(x, y, 10, 130)

  local guard_x, guard_y = guard:move(math.cos(se.time.now() * 0.4) * 40 * dt, 0)
  seen = world:line_of_sight(guard_x, guard_y, 10, x, y, 10)
  guard:set_flash(seen and 0xFFFF80 or nil, 0.5)
  if se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  se.gfx.clear(0x101020)
  world:draw({ x = 192, y = 100, yaw = -0.2, view = 0.7, zoom = 1.4 })
  local map, x, y = world:minimap({ scale = 4 }), hero:position()
  se.gfx.sprite(map, 568, 8)
  se.gfx.rect(567 + x / 6, 7 + y / 6, 2, 2, 0xFFFFFF)
  map:free()
  se.gfx.text(seen and "Arrows walk. The guard sees you!" or "Arrows walk.", 8, 8)
end
